#include "io/tiled/tiles.hpp"

#include <bit>

namespace sidestep::foreign {
namespace {

/// A tile reaches a further cell only if it covers more than half of it.
constexpr double half_a_cell = 0.501;

/// Folded: the properties whose value says what a tile is.
constexpr auto surface_keys = word_list("type", "kind", "terrain", "surface", "material");

std::optional<Directions> as_drawn(std::optional<Directions> ways, Flips flips) {
  if (ways && flips.diagonal) {
    std::swap(ways->right, ways->down);
    std::swap(ways->left, ways->up);
  }
  if (ways && flips.across) {
    std::swap(ways->left, ways->right);
  }
  if (ways && flips.down) {
    std::swap(ways->up, ways->down);
  }
  return ways;
}

Slide as_drawn(Slide belt, Flips flips) {
  const unsigned way =
      bits_of(as_drawn(ways_in(1U << (static_cast<unsigned>(belt) - 1)), flips).value_or(Directions{}));
  return static_cast<Slide>(std::bit_width(way));
}

std::string_view own_direction(const TiledTile& tile) {
  const auto direction = tile.properties.find("direction");
  return direction == tile.properties.end() ? "" : std::string_view(direction->second.text);
}

}  // namespace

void TilePainter::begin(const TiledLayer& layer) {
  layer_ = &layer;
  kinds_ = {};
  markers_.clear();
  if (layer.is_walkable && !walkable_) {
    const Rect all = area_of(map_->grid);
    set_walls(walkable_.emplace(blank_grid(all.width, all.height, Place(*level_->source), *level_->loader)), all,
              *level_->loader);
  }
}

/// Tiled draws a tile up and to the right from its cell's bottom left corner.
std::vector<Shape> TilePainter::reach_of(const ShownTile& shown, Solidity solidity) const {
  const Point cell = view_.tile_size;
  const Point pixels = shown.flips.diagonal ? Point{shown.size().y, shown.size().x} : shown.size();
  const Point box{pixels.x / cell.x, pixels.y / cell.y};
  if (view_.is_isometric || shown.tileset->fits_grid || std::max(box.x, box.y) < 1 + half_a_cell) {
    return {};
  }
  const Point offset = shown.tileset->drawing_offset;
  const Point corner{offset.x / cell.x, 1 - box.y + offset.y / cell.y};
  if (solidity == Solidity::shapes) {
    return shown.shapes_in(corner, box);
  }
  if (offset.x != 0 || offset.y != 0) {
    // Its maker has shifted the art against the cell that it stands for, as for walls drawn in perspective.
    level_->remarks.ask_to_accept("large-tiles", "large tiles with a drawing offset block only their own cells, in",
                                  in_quotes(layer_->name.path), "--solid shapes takes their collision shapes");
    return {};
  }
  level_->remarks.ask_to_accept("large-tiles",
                                "tiles larger than a cell block all the cells that they are drawn over, in",
                                in_quotes(layer_->name.path), "--solid shapes takes only their collision shapes");
  constexpr double inset = half_a_cell - 0.5;
  return {rectangle({corner.x + inset, corner.y + inset}, box.x - 2 * inset, box.y - 2 * inset)};
}

std::optional<std::pair<std::string, CellRole>> TilePainter::role_of(const ShownTile& shown) {
  const std::string& set = shown.tileset->name;
  for (const std::string& name : {concat(set, ':', shown.id), shown.tile->type, set + ":*"}) {
    if (const auto role = name.empty() ? std::nullopt : level_->roles.of_cells(name, own_direction(*shown.tile))) {
      return std::pair{name.ends_with(":*") ? set : name, *role};
    }
  }
  return layer_->role && !layer_->is_walls ? std::optional{std::pair{layer_->name.name, *layer_->role}} : std::nullopt;
}

void TilePainter::take_role(const std::string& name, const CellRole& role, Kind& kind, Terrain& terrain) {
  if (role.is_solid()) {
    kind.solidity = Solidity::whole;
    rule_->meet_walls();
  } else if (role.is_object()) {
    kind.areas.push_back(&painted_[{name, role.role}]);
  }
  add_settings(terrain, role.terrain);
}

void TilePainter::settle(const std::string& name, std::string_view own, std::string_view likely,
                         const std::string& finding, Kind& kind, Terrain& terrain) {
  const std::string label = name.starts_with("tile.") ? name.substr(name.find('.') + 1) : name;
  if (const auto role = level_->roles.of_cells(name, own)) {
    take_role(label, *role, kind, terrain);
  } else if (auto& cells =
                 level_->remarks.ask_locally(finding, in_quotes(label), level_->roles.setting(name, likely)).cells) {
    kind.areas.push_back(&*cells);
  }
}

void TilePainter::settle_rest(const TiledTile& tile, const Properties& properties, const TileMarks& marks, Kind& kind,
                              Terrain& terrain) {
  std::string_view likely = likely_cell_role(tile.type);
  likely = likely.empty() ? likely_property_role(tile.type) : likely;
  likely = likely_role(tile.type) == "slide" && degrees_of(own_direction(tile)) ? "slide" : likely;
  // A tile that says that it is not solid may still be deadly.
  if (!likely.empty() && likely != "ignore" && !(marks.flag && likely == "wall") && !has_settings(terrain)) {
    settle(level_->roles.of_cells("*") ? "*" : tile.type, "", likely, "a class of tiles has no role", kind, terrain);
  } else if (!tile.type.empty() && !has_settings(terrain)) {
    level_->presumed.emplace(tile.type, "ignore");
  }
  for (const auto& [key, property] : properties) {
    const std::string finding = "a property of tiles may bear on movement, and is not understood";
    const std::string_view by_name = likely_property_role(property.name);
    const std::string_view by_value = likely_role(property.text);
    // An empty `enter_from` closes a tile, and some games look only at whether a property is there.
    const bool is_off = by_name == "wall" ? same_word(property.text, "false")
                                          : property.text.empty() || to_flag(property.text) == false;
    if (!is_off && (!by_name.empty() || level_->roles.of_cells("tile." + property.name, property.text))) {
      settle("tile." + property.name, property.text, by_name, finding, kind, terrain);
    } else if (by_value == "deadly" || (by_value == "wall" && !marks.flag && find_word(key, surface_keys))) {
      settle(concat("tile.", property.name, ':', property.text), "", by_value, finding, kind, terrain);
    }
  }
  if (!layer_->likely_role.empty() && !(marks.flag && layer_->likely_role == "wall") &&
      !(terrain.drain || terrain.slide)) {
    ask_about_layer(kind);
  }
}

void TilePainter::ask_about_layer(Kind& kind) {
  const std::string_view role = layer_->likely_role;
  const bool is_decoration = role == "ignore";
  if (is_decoration && level_->loader->accepts("decoration")) {
    return;
  }
  const std::string name = in_quotes(layer_->name.path);
  LevelAmbiguity& asked =
      is_decoration
          ? level_->remarks.ask_locally("layers are taken for decoration, though named like walls", name,
                                        {"--accept", "decoration"})
          : level_->remarks.ask_locally(concat("by its name, a layer may be ", role == "wall" ? "walls" : role), name,
                                        level_->roles.setting("layer:" + layer_->name.name, role));
  asked.is_guessed = layer_->is_guessed;
  if (asked.cells) {
    kind.areas.push_back(&*asked.cells);
  }
}

/// A tileset that is made for marking collisions has several tiles because they mean different things.
void TilePainter::note_marker(const ShownTile& shown) {
  if (layer_->is_confirmed || !names_collision(shown.tileset->name)) {
    return;
  }
  markers_.insert(concat(shown.tileset->name, ':', shown.id));
  if (markers_.size() > 1) {
    LevelAmbiguity& asked = level_->remarks.ask(
        layer_->element->place(),
        concat("the layer ", in_quotes(layer_->name.path), " has several marks, which may not all be walls"),
        in_quotes(*markers_.begin()), level_->roles.setting("layer:" + layer_->name.name, "wall"));
    asked.items.insert(in_quotes(concat(shown.tileset->name, ':', shown.id)));
    asked.items.insert(in_quotes(*markers_.rbegin()));
    asked.advice = concat("--role ", shell_word(*markers_.begin() + "=ignore"), " makes that one floor");
  }
}

TilePainter::Kind TilePainter::kind_of(std::uint32_t id) {
  static const Tileset no_tileset;
  static const TiledTile plain;
  Kind kind;
  const ShownTile shown =
      find_tile(*tilesets_, id).value_or(ShownTile{&no_tileset, &plain, Flips(id), id & tile_id_mask});
  const TiledTile& tile = *shown.tile;
  level_->loader->spend(2000 + 20 * (bytes_of(tile.properties) + bytes_of(layer_->properties)));
  Properties properties = tile.properties;
  properties.insert(layer_->properties.begin(), layer_->properties.end());
  TileMarks marks = rule_->take_marks(properties, !tile.shapes.empty());
  if (const WallHint hint = wall_hint(tile.type);
      !marks.flag && (hint == WallHint::plainly || hint == WallHint::denied)) {
    marks.flag = SolidFlag{tile.type, hint == WallHint::plainly};
  }
  const Directions sides = take_solid_sides(properties);
  // An option may say that the game's `slide`, say, means something else.
  Properties with_roles;
  for (const char* key : {"drain", "refill", "slide", "sight"}) {
    if (properties.contains(key) && level_->roles.of_cells(concat("tile.", key))) {
      with_roles.insert(properties.extract(key));
    }
  }
  Terrain terrain = take_terrain(properties);
  properties.merge(with_roles);
  marks.has_directions = has_directions(terrain) || sides != Directions{};
  if (const auto role = role_of(shown)) {
    terrain = {};
    take_role(role->first, role->second, kind, terrain);
  } else {
    ask_if_missing(*shown.tileset, *level_);
    kind.solidity = rule_->judge(marks, *layer_, layer_->is_walls);
    if (kind.solidity == Solidity::floor) {
      kind.solid_sides = as_drawn(sides, Flips(id)).value_or(sides);
      settle_rest(tile, properties, marks, kind, terrain);
    } else if (layer_->is_walls && !marks.flag) {
      note_marker(shown);
    }
    if (kind.solidity != Solidity::floor && !tile.type.empty() && !terrain.sight) {
      level_->presumed.emplace(tile.type, "wall");
    }
  }
  if (kind.solidity != Solidity::floor) {
    kind.reach = reach_of(shown, kind.solidity);
    terrain = {.sight = terrain.sight == Visibility::clear ? terrain.sight : std::nullopt};
  }
  if (has_settings(terrain)) {
    terrain.slide = is_belt(terrain) ? as_drawn(terrain.slide.value_or(Slide::none), Flips(id)) : terrain.slide;
    terrain.enter = as_drawn(terrain.enter, Flips(id));
    terrain.leave = as_drawn(terrain.leave, Flips(id));
    kind.terrain = map_->terrain.size();
    map_->terrain.push_back(std::move(terrain));
  }
  std::size_t bytes = 2 * (sizeof(Kind) + sizeof(Terrain));
  for (const Shape& shape : kind.reach) {
    bytes += sizeof(Shape) + sizeof(Point) * shape.points.size();
  }
  level_->loader->charge(bytes);
  return kind;
}

void TilePainter::add_reach(Rect run, const Kind& kind) {
  for (int x = run.x; x < run.x + run.width; ++x) {
    for (Shape shape : kind.reach) {
      level_->loader->spend(10 * shape.points.size());
      for (Point& point : shape.points) {
        point = {point.x + x, point.y + run.y};
      }
      const Cells cells = cells_of(shape, map_->grid, steps_);
      for (const Rect rect : cells.rects()) {
        cells_.take(cell_count(rect));
        set_walls(map_->grid, rect, *level_->loader);
      }
    }
  }
}

void TilePainter::add_fences(Rect run, Directions sides) {
  rule_->meet_walls();
  const auto add = [&](bool is_solid, Cell from, Cell to) {
    if (is_solid) {
      steps_.take(1);
      level_->loader->charge(2 * sizeof(LevelObject));
      fences_.push_back({Shape::Kind::line, {{1.0 * from.x, 1.0 * from.y}, {1.0 * to.x, 1.0 * to.y}}});
    }
  };
  const int y = run.y;
  add(sides.up, {run.x, y}, {run.x + run.width, y});
  add(sides.down, {run.x, y + 1}, {run.x + run.width, y + 1});
  for (int x = run.x; x < run.x + run.width; ++x) {
    add(sides.left, {x, y}, {x, y + 1});
    add(sides.right, {x + 1, y}, {x + 1, y + 1});
  }
}

void TilePainter::add(Rect run, std::uint32_t id) {
  auto known = kinds_.find(id);
  const Kind& kind = (known != kinds_.end() ? known : kinds_.emplace(id, kind_of(id)).first)->second;
  const std::optional<Rect> part = common_part(area_of(map_->grid), run);
  if (kind.solidity != Solidity::floor && part != run) {
    level_->remarks.add("walls off the map are ignored, in", in_quotes(layer_->name.path));
  }
  if (!kind.reach.empty()) {
    add_reach(run, kind);
  } else if (part && kind.solidity != Solidity::floor) {
    set_walls(map_->grid, *part, *level_->loader);
  }
  if (!part) {
    return;
  }
  level_->loader->charge(2 * sizeof(Rect) * (kind.areas.size() + (kind.terrain ? 1 : 0)));
  if (kind.terrain) {
    map_->terrain[*kind.terrain].cells.add(*part);
  }
  for (Cells* area : kind.areas) {
    area->add(*part);
  }
  if (kind.solid_sides != Directions{}) {
    add_fences(*part, kind.solid_sides);
  }
  if (layer_->is_walkable && walkable_) {
    set_walls(*walkable_, *part, *level_->loader, false);
  }
}

void TilePainter::finish(std::vector<LevelObject>& objects) && {
  std::erase_if(map_->terrain, [](const Terrain& terrain) { return terrain.cells.empty(); });
  const Place file(*level_->source);
  for (auto& [key, cells] : painted_) {
    if (!cells.empty()) {
      objects.push_back(object_of_cells(key.first, key.second, std::move(cells), file));
    }
  }
  for (Shape& fence : fences_) {
    objects.push_back({.place = file, .shape = std::move(fence), .role = Role::wall});
  }
  for (const Cell cell : CellsIn{walkable_ ? area_of(*walkable_) : Rect{.width = 0}, &level_->loader->meter()}) {
    map_->grid.set_wall(cell, !walkable_->is_floor(cell) || !map_->grid.is_floor(cell));
  }
}

}  // namespace sidestep::foreign
