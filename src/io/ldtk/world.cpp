// Several of LDtk's levels on one map.
#include <cmath>
#include <map>

#include "io/ldtk/layers.hpp"
#include "io/schema/names.hpp"

namespace sidestep::foreign {
namespace {

/// The levels that share a world and a depth in it, or one level of a world that gives them no positions.
struct LdtkFloor {
  std::string name;
  std::vector<LdtkLevel*> levels{};
};

bool has_positions(const LdtkLevel& level) {
  const auto layout = level.world.find("worldLayout");
  return layout && (same_word(layout->text(), "Free") || same_word(layout->text(), "GridVania"));
}

std::vector<LdtkFloor> floors_of(std::span<LdtkLevel> levels, Remarks& remarks) {
  std::vector<LdtkFloor> floors;
  std::map<std::pair<std::string_view, std::int64_t>, std::size_t> known;
  for (LdtkLevel& level : levels) {
    if (!has_positions(level)) {
      floors.push_back({std::string(level.name()), {&level}});
      remarks.ask_to_accept("linear-levels", "a linear layout does not say how levels meet, so only links join",
                            in_quotes(level.name()));
      continue;
    }
    const auto depth_node = level.node.find("worldDepth");
    const std::int64_t depth = depth_node ? depth_node->integer() : 0;
    const auto [entry, is_new] = known.try_emplace({level.world_name, depth}, floors.size());
    if (is_new) {
      floors.push_back({concat(level.world_name, level.world_name.empty() ? "" : "_", "depth_", depth)});
    }
    floors[entry->second].levels.push_back(&level);
    const Point corner{(level.node.at("worldX").number() + level.grid.offset.x) / level.grid.cell_pixels,
                       (level.node.at("worldY").number() + level.grid.offset.y) / level.grid.cell_pixels};
    Place(level.node).blame("", [&] {
      level.area.x = whole_cells(corner.x + 0.5);
      level.area.y = whole_cells(corner.y + 0.5);
    });
    const double own_x = corner.x - level.grid.offset.x / level.grid.cell_pixels;
    const double own_y = corner.y - level.grid.offset.y / level.grid.cell_pixels;
    if (own_x != std::round(own_x) || own_y != std::round(own_y)) {
      remarks.ask_to_accept("moved-levels", "levels are moved to the nearest whole cell of the world",
                            in_quotes(level.name()));
    }
  }
  return floors;
}

/// Moves the levels to the top of the map, from the column `left`, and returns the area round them.
Rect gather(const LdtkFloor& floor, int left) {
  Rect box{0, 0, 0, 0};
  for (const LdtkLevel* level : floor.levels) {
    enclose(box, level->area);
  }
  for (LdtkLevel* level : floor.levels) {
    level->area.x += left - box.x;
    level->area.y -= box.y;
  }
  return {left, 0, box.width, box.height};
}

}  // namespace

Scenario lay_out_levels(std::span<LdtkLevel> levels, LevelContext& context) {
  Loader& loader = *context.loader;
  const Place file(levels.front().node.source());
  if (levels.size() == 1) {
    return {.grid = blank_grid(levels.front().area.width, levels.front().area.height, file, loader)};
  }
  Remarks& remarks = context.remarks;
  Scenario map;
  Names names;
  for (const char* taken : {"", "edge", "goal"}) {
    names.claim(taken);
  }
  const std::vector<LdtkFloor> floors = floors_of(levels, remarks);
  Cell size{-1, 0};
  for (const LdtkFloor& floor : floors) {
    const Rect area = gather(floor, size.x + 1);
    size = {area.x + area.width, std::max(size.y, area.height)};
    file.blame("", [&] { require_map_size(size.x, size.y, "the map of all the levels"); });
    if (floors.size() > 1) {
      map.floors.push_back({names.claim(floor.name), area});
      map.places.emplace(map.floors.back().name, area);
    }
  }
  map.grid = blank_grid(size.x, size.y, file, loader);
  set_walls(map.grid, {0, 0, size.x, size.y}, loader);
  Allowance cells{bounds::tiles, "cells in the levels"};
  for (const LdtkLevel& level : levels) {
    if (level.grid.cell_pixels != levels.front().grid.cell_pixels) {
      level.node.fail("levels that are joined must have one grid size");
    }
    file.blame("", [&] { cells.take(cell_count(level.area)); });
    if (has_any(map.grid, level.area, true)) {
      remarks.ask_to_accept("overlapping-levels", "levels overlap earlier ones, and the walls of both count",
                            in_quotes(level.name()));
    }
    set_walls(map.grid, level.area, loader, false);
    if (has_positions(level)) {
      map.places.emplace(names.claim(std::string(level.name())), level.area);
    }
  }
  return map;
}

}  // namespace sidestep::foreign
