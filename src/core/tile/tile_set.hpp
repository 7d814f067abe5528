// From the model's cells to tiles.
#pragma once

#include <vector>

#include "core/model/budget.hpp"
#include "core/tile/layout.hpp"
#include "sidestep/grid.hpp"

namespace sidestep {

/// Some cells of one tile.
struct Patch {
  TileIndex tile = 0;
  Tile cells{};

  friend bool operator==(const Patch&, const Patch&) = default;
};

/// A few tiles' worth of cells: in order of tile, each tile once.
using TileSet = std::vector<Patch>;

[[nodiscard]] inline Patch patch_of(Cell cell, const Layout& layout) {
  return {layout.tile_of(cell), spot_tiles[Layout::spot_of(cell)]};
}

[[nodiscard]] inline Patch patch_of(Place place) { return {place / no_spot, spot_tiles[place % no_spot]}; }

/// Of `cells`, which must not be empty, the one with the fewest straight steps to `to` on an open map.
[[nodiscard]] Cell nearest_in(const Patch& cells, Cell to, const Layout& layout);

/// Makes a TileSet of any patches.
void merge_patches(TileSet& set);

/// The part of `rect` that lies in the tile at `origin`.
[[nodiscard]] Tile rect_in_tile(Rect rect, Cell origin);

/// Replaces `out` by the cells, which must be on the map.
void to_tile_set(const Cells& cells, const Layout& layout, Meter& meter, TileSet& out);

/// Adds the patch to `cells`, in few rectangles.
void add_cells(const Patch& patch, const Layout& layout, Cells& cells);

/// Null if the set has nothing in the tile. Costs O(log tiles).
[[nodiscard]] const Patch* find_patch(const TileSet& set, TileIndex tile);

[[nodiscard]] inline Tile shared_cells(const TileSet& set, const Patch& patch) {
  const Patch* found = find_patch(set, patch.tile);
  return found == nullptr ? Tile{} : found->cells & patch.cells;
}

/// The floor of every tile; padding and cells past the map's edge are not floor.
[[nodiscard]] std::vector<Tile> floor_tiles(const Grid& grid, const Layout& layout);
/// Makes `floor` the floor of the tile at `origin`.
void set_floor(Grid& grid, Cell origin, const Tile& floor);

}  // namespace sidestep
