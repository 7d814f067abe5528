#include "io/tiled/layers.hpp"

#include <algorithm>

#include "io/level/ground.hpp"

namespace sidestep::foreign {
namespace {

TiledLayer read_layer(const Element& element, const TiledLayer& group, const TiledView& view, TiledProject& project,
                      Loader& loader) {
  const std::string name(element.text("name"));
  const Point shift = view.from_screen(element.point("offsetx", "offsety"));
  TiledLayer layer{.name = {name, group.name.path + name}, .offset = group.offset + shift};
  if (layer.name.path.size() > bounds::name_bytes) {
    element.place().fail(concat("the layer's name is longer than the limit of ", bounds::name_bytes, " bytes"));
  }
  const std::size_t bytes = 2 * sizeof(TiledLayer) + 3 * layer.name.path.size() + bytes_of(group.properties);
  loader.charge(bytes);
  loader.spend(bytes);
  element.add_properties(layer.properties, loader);
  project.complete(layer.properties, element.text("class"));
  if (const std::optional<SolidFlag> flag = take_solid_flag(layer.properties)) {
    layer.hint = flag->is_solid ? WallHint::plainly : WallHint::denied;
  } else {
    for (const WallHint hint : {wall_hint(element.text("class")), wall_hint(name), group.hint}) {
      layer.hint = layer.hint == WallHint::none ? hint : layer.hint;
    }
  }
  layer.properties.insert(group.properties.begin(), group.properties.end());
  return layer;
}

bool is_collision_layer(const TiledLayer& layer) {
  // One that is not named like walls has a class or a property that says so.
  return layer.hint == WallHint::plainly &&
         (names_collision(layer.name.path) || wall_hint(layer.name.path) <= WallHint::none);
}

/// Whether the option `walls` can name it among others.
bool can_be_listed(const std::string& path) { return path.find(',') == std::string::npos && printable(path) == path; }

void choose_by_names(std::span<TiledLayer> layers, TileEvidence evidence) {
  const bool has_collision = std::ranges::any_of(layers, is_collision_layer);
  const bool has_plain = std::ranges::any_of(layers, [](const TiledLayer& it) { return it.hint == WallHint::plainly; });
  for (TiledLayer& layer : layers) {
    const std::string_view likely = likely_cell_role(layer.name.name);
    // Beside a collision layer, one called Walls may be only what is drawn, with ways through it.
    if (layer.hint == WallHint::plainly && (!has_collision || is_collision_layer(layer) || !layer.has_tiles())) {
      layer.is_walls = true;
    } else if (layer.hint > WallHint::none && layer.has_tiles()) {
      layer.is_guessed = !has_plain && evidence == TileEvidence::none;
      layer.likely_role = likely == "ignore" && !layer.is_guessed ? likely : "wall";
    } else if (likely == "wall" && layer.hint == WallHint::none && has_plain && !has_collision &&
               evidence == TileEvidence::none) {
      layer.likely_role = likely;
    }
  }
}

}  // namespace

std::vector<TiledLayer> layers_of(const Element& parent, const TiledView& view, TiledProject& project, Loader& loader,
                                  const TiledLayer& group, int depth) {
  if (depth > bounds::nesting) {
    parent.place().fail(concat("groups are nested deeper than the limit of ", bounds::nesting));
  }
  std::vector<TiledLayer> layers;
  for (auto& element : parent.parts(Element::Part::layers, loader)) {
    TiledLayer layer = read_layer(*element, group, view, project, loader);
    if (element->kind() == "group") {
      layer.name.path += '/';
      std::ranges::move(layers_of(*element, view, project, loader, layer, depth + 1), std::back_inserter(layers));
    } else if (element->kind() == "tilelayer" || element->kind() == "objectgroup") {
      layer.element = std::move(element);
      layers.push_back(std::move(layer));
    } else if (element->kind() != "imagelayer") {
      element->place().fail(concat("a layer of the type ", in_quotes(element->kind()), " is not known"));
    }
  }
  return layers;
}

bool choose_wall_layers(std::span<TiledLayer> layers, TileEvidence evidence, LevelContext& level) {
  const auto chosen = named_walls(mapped(layers, &TiledLayer::name), level);
  for (const std::size_t index : chosen.value_or(std::vector<std::size_t>{})) {
    layers[index].is_walls = layers[index].is_confirmed = true;
  }
  if (!chosen && evidence != TileEvidence::option) {
    choose_by_names(layers, evidence);
  }
  for (TiledLayer& layer : layers) {
    if (!chosen && evidence == TileEvidence::option && layer.hint > WallHint::none) {
      level.remarks.add("--solid alone picks the walls, even in layers named like walls", in_quotes(layer.name.path));
    }
    if (!layer.has_tiles()) {
      continue;
    }
    if (const std::string_view likely = likely_cell_role(layer.name.name);
        !layer.is_walls && (likely == "deadly" || likely.starts_with("slide"))) {
      layer.likely_role = likely;
      layer.is_guessed = false;
    }
    layer.is_walkable = level.roles.is_walkable_layer(layer.name.name);
    layer.role = level.roles.of_cells("layer:" + layer.name.name);
    if (layer.role || layer.is_walkable) {
      layer.is_walls = layer.is_confirmed = layer.role && layer.role->role == Role::wall;
      layer.likely_role = {};
    }
  }
  return chosen.has_value();
}

void suggest_wall_layers(std::span<const TiledLayer> layers, std::span<const Coverage> coverage, bool has_wall_objects,
                         LevelContext& level) {
  std::string likely;
  std::string possible;
  bool has_denial = false;
  bool has_other_tiles = false;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const TiledLayer& layer = layers[i];
    has_denial = has_denial || layer.hint == WallHint::denied;
    if (coverage[i].is_empty || layer.hint == WallHint::denied || layer.role || !layer.likely_role.empty()) {
      continue;
    }
    has_other_tiles = has_other_tiles || !coverage[i].is_full || !has_wall_objects;
    const bool is_walkable = names_walkable(layer.name.name);
    if (is_walkable && coverage[i].holds_start) {
      ask_about_walls(mapped(layers, &TiledLayer::name), level.roles.setting("layer:" + layer.name.name, "walkable"),
                      level);
      return;
    }
    // Some games draw what cannot be walked on in a layer called Walkable.
    const std::string_view role = is_walkable ? "wall" : likely_cell_role(layer.name.name);
    if (!coverage[i].is_full && !coverage[i].holds_start && can_be_listed(layer.name.path) && role != "ignore") {
      std::string& list = role == "wall" ? likely : possible;
      append(list, ',', layer.name.path);
    }
  }
  if (!has_other_tiles && (has_wall_objects || has_denial)) {
    return;
  }
  if (likely.empty() && !has_wall_objects) {
    likely = possible;
  }
  ask_about_walls(mapped(layers, &TiledLayer::name), {"--walls", likely.empty() ? "none" : likely.substr(1)}, level);
}

}  // namespace sidestep::foreign
