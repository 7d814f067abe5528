// Where the cells of LDtk's layers lie on the map, and the tiles that are tagged with an enum.
#include "io/ldtk/layers.hpp"
#include "io/level/ground.hpp"

namespace sidestep::foreign {
namespace {

/// By tileset and tile: the tags that may bear on movement.
using TileTags = std::multimap<std::pair<std::int64_t, std::int64_t>, std::string_view>;

TileTags tags_of_tiles(Node project, LevelContext& context) {
  Loader& loader = *context.loader;
  TileTags tags;
  for (const Node tileset : definitions_of(project, "tilesets", loader)) {
    for (const Node tag : items_of(tileset, "enumTags", loader)) {
      const auto name = tag.find("enumValueId");
      loader.spend(2000);
      if (name &&
          (!likely_property_role(name->text()).empty() || context.roles.of_cells(concat("tag:", name->text())))) {
        for (const Node id : items_of(tag, "tileIds", loader)) {
          loader.charge(2 * sizeof(TileTags::value_type));
          tags.emplace(std::pair{tileset.at("uid").integer(), id.integer()}, name->text());
        }
      }
    }
  }
  return tags;
}

void add_tagged_cells(Node layer, const LdtkLevel& level, const TileTags& tags,
                      std::map<std::string_view, Cells>& tagged, Loader& loader) {
  const auto tileset = layer.find("__tilesetDefUid");
  if (!tileset) {
    return;
  }
  const LdtkGrid grid = grid_of_layer(layer);
  for (const std::string_view key : {"gridTiles", "autoLayerTiles"}) {
    for (const Node tile : items_of(layer, key, loader)) {
      loader.spend(200);
      for (auto [tag, end] = tags.equal_range({tileset->integer(), tile.at("t").integer()}); tag != end; ++tag) {
        // Rules draw their tiles from an IntGrid, which has already said where the walls are.
        if (key == "autoLayerTiles" && likely_property_role(tag->second) != "deadly") {
          continue;
        }
        const Point pixels = read_ldtk_pair(tile.at("px"));
        const Point cell{pixels.x / grid.cell_pixels, pixels.y / grid.cell_pixels};
        if (const auto rect = Place(tile).blame("", [&] { return cells_under(cell, grid, level); })) {
          loader.charge(2 * sizeof(Rect));
          loader.spend(20);
          tagged[tag->second].add(*rect);
        }
      }
    }
  }
}

}  // namespace

std::optional<Rect> cells_under(Point cell, const LdtkGrid& layer, const LdtkLevel& level) {
  const double side = layer.cell_pixels / level.grid.cell_pixels;
  const Point corner =
      level.grid.cells_at({layer.offset.x + cell.x * layer.cell_pixels, layer.offset.y + cell.y * layer.cell_pixels});
  const auto span = [&](double from) {
    const int first = whole_cells(side == 1 ? from + 0.5 : from);
    return std::pair{first, side == 1 ? 1 : std::max(1, -whole_cells(-from - side) - first)};
  };
  const auto [left, width] = span(corner.x);
  const auto [top, height] = span(corner.y);
  return common_part({level.area.x + left, level.area.y + top, width, height}, level.area);
}

void LdtkMap::add(const std::string& name, CellRole role, Cells cells, LevelContext& context) {
  if (cells.empty()) {
    return;
  }
  if (role.is_solid()) {
    has_walls = true;
    for (const Rect rect : cells.rects()) {
      set_walls(map.grid, rect, *context.loader);
    }
  }
  if (role.is_object()) {
    objects.push_back(object_of_cells(name, role.role, std::move(cells), Place(*context.source)));
  } else if (has_settings(role.terrain) && role.role != Role::wall) {
    role.terrain.cells = std::move(cells);
    map.terrain.push_back(std::move(role.terrain));
  }
}

void read_tagged_tiles(std::span<const LdtkLevel> levels, Node project, LdtkMap& read, LevelContext& context) {
  const TileTags tags = tags_of_tiles(project, context);
  if (tags.empty()) {
    return;
  }
  std::map<std::string_view, Cells> tagged;
  for (const LdtkLevel& level : levels) {
    for (const Node layer : level.layers) {
      add_tagged_cells(layer, level, tags, tagged, *context.loader);
    }
  }
  for (auto& [name, cells] : tagged) {
    const std::string key = concat("tag:", name);
    if (const auto role = context.roles.of_cells(key)) {
      read.add(std::string(name), *role, std::move(cells), context);
    } else if (wall_hint(name) != WallHint::denied && !names_walkable(name) && !context.roles.of_cells("*")) {
      const std::string_view likely = likely_property_role(name);
      read.has_walls = read.has_walls || likely == "wall";
      context.remarks
          .ask_locally("a tag of tiles may bear on movement, and has no role", in_quotes(name),
                       context.roles.setting(key, likely))
          .cells = std::move(cells);
    }
  }
}

}  // namespace sidestep::foreign
