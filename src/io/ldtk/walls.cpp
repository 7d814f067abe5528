// LDtk's IntGrid layers. A level's cells are those of the first that holds walls.
#include <algorithm>
#include <map>
#include <utility>

#include "io/ldtk/layers.hpp"
#include "io/level/ground.hpp"

namespace sidestep::foreign {
namespace {

std::string text_or_empty(Node map, std::string_view key) {
  const auto value = map.find(key);
  return std::string(value ? value->text() : "");
}

struct IntGridValue {
  std::string name{};
  std::string group{};
  bool is_present = false;
  /// Set if an option, or a name that is plain enough, has settled what it is.
  bool is_settled = false;
  CellRole role{};
  /// Where it is, unless it is a wall.
  Cells cells{};

  /// Its own name counts before its group's.
  [[nodiscard]] WallHint hint() const { return wall_hint(name) == WallHint::none ? wall_hint(group) : wall_hint(name); }
  [[nodiscard]] bool is_wall() const { return role.role == Role::wall; }
};

/// One layer of the project, in all the levels that are read.
struct IntGridLayer {
  std::string name;
  /// Those that the project defines or a level holds.
  std::map<std::int64_t, IntGridValue> values{};
  std::map<const LdtkLevel*, Node> instances{};
  bool is_chosen = false;

  [[nodiscard]] std::string label(std::int64_t value) const {
    return values.at(value).name.empty() ? concat(value) : values.at(value).name;
  }
};

/// By the layers' names. A level's own file has none: they are in its project.
std::map<std::string, std::map<std::int64_t, IntGridValue>> defined_values(Node root, Loader& loader) {
  std::map<std::string, std::map<std::int64_t, IntGridValue>> layers;
  for (const Node layer : definitions_of(root, "layers", loader)) {
    std::map<std::string, std::string> groups;
    for (const Node group : items_of(layer, "intGridValuesGroups", loader)) {
      groups.emplace(text_or_empty(group, "uid"), text_or_empty(group, "identifier").substr(0, bounds::name_bytes));
    }
    auto& values = layers[text_or_empty(layer, "identifier")];
    for (const Node value : items_of(layer, "intGridValues", loader)) {
      const std::string& group = groups[text_or_empty(value, "groupUid")];
      loader.charge(4 * (sizeof(IntGridValue) + group.size()));
      // Early versions number the values by their positions.
      values.emplace(value.has("value") ? value.at("value").integer() : std::ssize(values) + 1,
                     IntGridValue{text_or_empty(value, "identifier"), group});
    }
  }
  return layers;
}

void add_instance(IntGridLayer& layer, const LdtkLevel& level, Node node, Loader& loader) {
  if (!node.has("intGridCsv")) {
    node.fail("the layer has no intGridCsv, so it is from an LDtk older than 0.8; save the project with a later one");
  }
  if (layer.name.size() > bounds::name_bytes) {
    node.fail(concat("the layer's name is longer than the limit of ", bounds::name_bytes, " bytes"));
  }
  if (!layer.instances.emplace(&level, node).second) {
    node.fail(concat("the level has two layers called ", in_quotes(layer.name)));
  }
  for (const Node cell : node.at("intGridCsv")) {
    loader.spend(2);
    if (const std::int64_t value = cell.integer(); value != 0 && !std::exchange(layer.values[value].is_present, true)) {
      loader.charge(4 * (sizeof(IntGridValue) + layer.name.size()));
    }
  }
}

void settle_values(IntGridLayer& layer, Roles& roles) {
  for (auto& [number, value] : layer.values) {
    value.role.terrain = terrain_in_name(value.name);
    value.is_settled = has_settings(value.role.terrain);
    value.role.role = value.role.terrain.sight == Visibility::clear ? Role::window : Role::ignore;
    for (const std::string& name : {"layer:" + layer.name, concat(layer.name, ':', value.group),
                                    concat(layer.name, ':', value.name), concat(layer.name, ':', number)}) {
      if (const auto role = name.ends_with(':') ? std::nullopt : roles.of_cells(name)) {
        value.is_settled = true;
        value.role = *role;
      }
    }
  }
}

std::vector<IntGridLayer> int_grids_of(std::span<const LdtkLevel> levels, Node project, Roles& roles, Loader& loader) {
  auto defined = defined_values(project, loader);
  std::vector<IntGridLayer> layers;
  std::map<std::string, std::size_t> known;
  for (const LdtkLevel& level : levels) {
    for (const Node node : level.layers) {
      if (same_word(node.at("__type").text(), "IntGrid")) {
        const auto [entry, is_new] = known.try_emplace(std::string(node.at("__identifier").text()), layers.size());
        if (is_new) {
          layers.push_back({entry->first, std::move(defined[entry->first])});
        }
        add_instance(layers[entry->second], level, node, loader);
      }
    }
  }
  for (IntGridLayer& layer : layers) {
    settle_values(layer, roles);
  }
  return layers;
}

/// The role that a value's name, its group's or its layer's suggests. Empty if none does.
std::string_view likely_role_of(const IntGridValue& value, const IntGridLayer& layer) {
  for (const std::string* name : {&value.name, &value.group, &layer.name}) {
    // Where a game is seen from the side, the ground is what is solid.
    if (const std::string_view role = likely_cell_role(*name); !role.empty() && folded(*name) != "ground") {
      return role;
    }
  }
  return "";
}

/// The values whose names or groups say so, or else all of them. `is_confirmed` if an option has named the layer.
void take_layer_for_walls(IntGridLayer& layer, bool is_confirmed) {
  layer.is_chosen = true;
  const bool is_named = std::ranges::any_of(
      layer.values, [](const auto& entry) { return !entry.second.is_settled && entry.second.hint() > WallHint::none; });
  const bool is_sure = is_confirmed || (layer.values.size() == 1 && wall_hint(layer.name) == WallHint::plainly);
  for (auto& [number, value] : layer.values) {
    if (!value.is_settled && (is_named ? value.hint() > WallHint::none : value.hint() != WallHint::denied)) {
      const std::string_view likely = likely_cell_role(value.name);
      value.role.role = Role::wall;
      value.is_settled = is_named ? value.hint() == WallHint::plainly
                                  : is_sure && (likely.empty() || likely == "wall" || likely.starts_with("slide"));
    }
  }
}

/// Marks the chosen layers and their wall values. False if neither an option nor a name has chosen any.
bool choose_int_grids(std::vector<IntGridLayer>& layers, LevelContext& context) {
  std::vector<LayerName> names;
  std::vector<std::pair<IntGridLayer*, std::vector<IntGridValue*>>> meanings;
  for (IntGridLayer& layer : layers) {
    names.push_back({layer.name, layer.name});
    meanings.push_back({&layer, {}});
    std::map<std::string_view, std::vector<IntGridValue*>> groups;
    for (auto& [number, value] : layer.values) {
      context.loader->charge(8 * (sizeof(LayerName) + layer.name.size()));
      context.loader->spend(5000);
      names.push_back({concat(layer.name, ':', number), concat(layer.name, ':', layer.label(number))});
      meanings.push_back({&layer, {&value}});
      groups[value.group].push_back(&value);
    }
    groups.erase("");
    for (const auto& [group, values] : groups) {
      names.push_back({concat(layer.name, ':', group), concat(layer.name, ':', group)});
      meanings.emplace_back(&layer, values);
    }
  }
  const auto chosen = named_walls(names, context);
  for (const std::size_t index : chosen.value_or(std::vector<std::size_t>{})) {
    const auto& [layer, values] = meanings[index];
    layer->is_chosen = true;
    for (IntGridValue* value : values) {
      value->role.role = Role::wall;
      value->is_settled = true;
    }
    if (values.empty()) {
      take_layer_for_walls(*layer, true);
    }
  }
  for (IntGridLayer& layer : layers) {
    const auto is_named = [](const auto& entry) { return entry.second.hint() > WallHint::none; };
    const WallHint hint = wall_hint(layer.name);
    if (!chosen && hint != WallHint::denied && (hint > WallHint::none || std::ranges::any_of(layer.values, is_named))) {
      take_layer_for_walls(layer, false);
    }
  }
  return chosen || std::ranges::any_of(layers, &IntGridLayer::is_chosen);
}

bool is_used(const IntGridLayer& layer) {
  return layer.is_chosen || std::ranges::any_of(layer.values, [](const auto& entry) {
           return entry.second.role.role != Role::ignore || has_settings(entry.second.role.terrain);
         });
}

/// A value that is neither settled nor plainly floor is in doubt, unless `*` has a role.
void settle_rest(IntGridLayer& layer, std::int64_t number, bool has_walls, LevelContext& context) {
  IntGridValue& value = layer.values.at(number);
  const std::string_view likely = likely_role_of(value, layer);
  const bool is_floor = value.hint() == WallHint::denied || names_walkable(value.name) ||
                        find_word(value.name, word_list("floor", "empty")) ||
                        // An option has left it out of the walls by choice.
                        (context.loader->options().walls && likely != "deadly" &&
                         (value.hint() > WallHint::none || same_word(*context.loader->options().walls, "none")));
  if (value.is_settled && value.is_present && value.is_wall() &&
      !context.roles.of_cells(concat(layer.name, ':', value.name))) {
    context.presumed.emplace(concat(layer.name, ':', value.name), "wall");
  }
  if (value.is_settled || !value.is_present || (is_floor && !value.is_wall())) {
    return;
  }
  if (const auto role = context.roles.of_cells("*")) {
    value.role = value.is_wall() ? value.role : *role;
    return;
  }
  const bool has_plain_name = !value.name.empty() && printable(value.name) == value.name;
  const std::string key = concat(layer.name, ':', has_plain_name ? value.name : concat(number));
  const std::string_view role = likely.empty() ? "wall" : likely;
  LevelAmbiguity& asked = context.remarks.ask(Place(*context.source), "an IntGrid value has no role", in_quotes(key),
                                              context.roles.setting(key, role));
  asked.is_guessed = !has_walls;
  if (!value.is_wall() && role != "start" && role != "goal") {
    asked.cells = value.cells;
  }
}

Cell size_of_layer(Node layer) {
  const std::int64_t width = layer.at("__cWid").integer();
  const std::int64_t height = layer.at("__cHei").integer();
  Place(layer).blame("", [&] { require_map_size(width, height, "the layer"); });
  return {static_cast<int>(width), static_cast<int>(height)};
}

/// The first layer of walls, or else the first that is used, or else any.
void measure(LdtkLevel& level, const std::vector<IntGridLayer>& layers, const Source& source) {
  std::optional<Node> first = level.layers.empty() ? std::nullopt : std::optional{level.layers.front()};
  int best = 0;
  for (const IntGridLayer& layer : layers) {
    const int rank = 1 + (layer.is_chosen ? 1 : 0) + (is_used(layer) ? 1 : 0);
    if (const auto own = layer.instances.find(&level); own != layer.instances.end() && rank > best) {
      best = rank;
      first = own->second;
    }
  }
  if (!first) {
    source.fail(concat("the level ", in_quotes(level.name()), " has no layer that could hold walls"));
  }
  const Cell size = size_of_layer(*first);
  level.grid = grid_of_layer(*first);
  level.area = {0, 0, size.x, size.y};
}

void lay_int_grid(IntGridLayer& layer, const LdtkLevel& level, Node node, Grid& grid, LevelContext& context) {
  Loader& loader = *context.loader;
  const LdtkGrid own = grid_of_layer(node);
  const Cell size = size_of_layer(node);
  const Node cells = node.at("intGridCsv");
  if (cells.size() != static_cast<std::size_t>(size.x) * size.y) {
    cells.fail(concat("it has ", counted(cells.size(), "cell"), ", but the layer is ", size.x, " by ", size.y));
  }
  bool has_walls_outside = false;
  int position = 0;
  for (const Node entry : cells) {
    loader.spend(5);
    const Cell at{position % size.x, position / size.x};
    ++position;
    const std::int64_t number = entry.integer();
    if (number == 0) {
      continue;
    }
    IntGridValue& value = layer.values.at(number);
    const auto rect = Place(node).blame("", [&] { return cells_under({1.0 * at.x, 1.0 * at.y}, own, level); });
    if (!rect) {
      has_walls_outside = has_walls_outside || value.is_wall();
    } else if (value.is_wall()) {
      set_walls(grid, *rect, loader);
    } else {
      loader.charge(4 * sizeof(Rect));
      value.cells.add(*rect);
    }
  }
  if (has_walls_outside) {
    context.remarks.add("walls off the map are ignored, in", in_quotes(layer.name));
  }
}

}  // namespace

LdtkMap read_int_grids(std::span<LdtkLevel> levels, Node project, LevelContext& context) {
  std::vector<IntGridLayer> layers = int_grids_of(levels, project, context.roles, *context.loader);
  const bool has_walls = choose_int_grids(layers, context);
  for (LdtkLevel& level : levels) {
    context.loader->spend(10 * layers.size());
    measure(level, layers, project.source());
  }
  LdtkMap read{.map = lay_out_levels(levels, context), .has_walls = has_walls || !layers.empty()};
  // LDtk lists the top layer first, and later terrain wins.
  std::ranges::reverse(layers);
  for (IntGridLayer& layer : layers) {
    for (const auto& [level, node] : layer.instances) {
      lay_int_grid(layer, *level, node, read.map.grid, context);
    }
    for (auto& [number, value] : layer.values) {
      settle_rest(layer, number, has_walls, context);
      read.add(value.name.empty() ? layer.name : value.name, value.role, std::move(value.cells), context);
    }
  }
  return read;
}

}  // namespace sidestep::foreign
