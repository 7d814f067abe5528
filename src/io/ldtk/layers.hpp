// The layers of LDtk's levels: IntGrids as walls and terrain, and entities as objects.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "io/level/wall_layers.hpp"

namespace sidestep::foreign {

/// Where a layer's cells lie in its level.
struct LdtkGrid {
  double cell_pixels = 1;
  /// In pixels.
  Point offset{};

  /// A point of the level, in this grid's cells.
  [[nodiscard]] Point cells_at(Point pixels) const {
    return {(pixels.x - offset.x) / cell_pixels, (pixels.y - offset.y) / cell_pixels};
  }
};

/// A level that is read.
struct LdtkLevel {
  /// As the project lists it, with its place in the world.
  Node node;
  /// What holds the world's layout: the project, or one of its worlds.
  Node world;
  /// Empty unless the project has several worlds.
  std::string_view world_name{};
  std::vector<Node> layers{};
  /// The grid of the layer that gives its cells, and where those are on the map.
  LdtkGrid grid{};
  Rect area{};

  [[nodiscard]] std::string_view name() const { return node.at("identifier").text(); }
};

[[nodiscard]] LdtkGrid grid_of_layer(Node layer);

[[nodiscard]] inline Point read_ldtk_pair(Node node) {
  node.expect_items(2, 2, "[x, y]");
  return {node.item(0).number(), node.item(1).number()};
}

/// Those of a list under a project's `defs`.
[[nodiscard]] std::vector<Node> definitions_of(Node project, std::string_view key, Loader& loader);

/// Gives the levels, which have their grids and sizes, their places on one map, and returns that map with floor on
/// just the levels. Levels that touch in their world touch on it; the others lie side by side as floors.
[[nodiscard]] Scenario lay_out_levels(std::span<LdtkLevel> levels, LevelContext& context);

struct LdtkMap {
  /// Its walls, terrain, floors and places.
  Scenario map{};
  std::vector<LevelObject> objects{};
  /// False if it has no IntGrid layer, and no option or tag says where its walls are.
  bool has_walls = false;

  /// Gives some cells their role.
  void add(const std::string& name, CellRole role, Cells cells, LevelContext& context);
};

/// Sets the levels' grids and areas. `project` names the IntGrid values, unless it is only a level's own file.
[[nodiscard]] LdtkMap read_int_grids(std::span<LdtkLevel> levels, Node project, LevelContext& context);

/// Some games tag tiles with an enum, in place of painting an IntGrid. Gives those tiles their roles, or asks about
/// them.
void read_tagged_tiles(std::span<const LdtkLevel> levels, Node project, LdtkMap& read, LevelContext& context);

/// The map's cells that a cell of one of the level's layers overlaps, or the nearest if it is of their size. Nothing if
/// that is off the level. Throws InputError without a place.
[[nodiscard]] std::optional<Rect> cells_under(Point cell, const LdtkGrid& layer, const LdtkLevel& level);

/// How the editor draws each field, such as "PointPathLoop", by the identifiers of its entity and itself.
using FieldDisplays = std::map<std::pair<std::string_view, std::string_view>, std::string_view>;

[[nodiscard]] FieldDisplays field_displays(Node project, Loader& loader);

/// Adds the level's entities, in the cells of the map.
void add_entities(const LdtkLevel& level, const FieldDisplays& displays, std::vector<LevelObject>& objects,
                  Loader& loader);

}  // namespace sidestep::foreign
