#include "core/tile/tile_set.hpp"

#include <algorithm>
#include <cstring>

#include "core/model/grid_bits.hpp"
#include "os/pages.hpp"

namespace sidestep {

void merge_patches(TileSet& set) {
  std::sort(set.begin(), set.end(), [](const Patch& a, const Patch& b) { return a.tile < b.tile; });
  std::size_t kept = 0;
  for (const Patch& patch : set) {
    if (kept > 0 && set[kept - 1].tile == patch.tile) {
      set[kept - 1].cells |= patch.cells;
    } else {
      set[kept++] = patch;
    }
  }
  set.resize(kept);
}

Tile rect_in_tile(Rect rect, Cell origin) {
  Tile::Rows rows{};
  const std::uint16_t run = Tile::run(rect.x - origin.x, rect.x + rect.width - 1 - origin.x);
  const int end_row = std::min(rect.y + rect.height - origin.y, tile_side);
  for (int row = std::max(rect.y - origin.y, 0); row < end_row; ++row) {
    rows[row] = run;
  }
  return Tile::of_rows(rows);
}

void to_tile_set(const Cells& cells, const Layout& layout, Meter& meter, TileSet& out) {
  out.clear();
  if (cells.rects().size() > layout.size()) {  // A patch for every tile is then cheaper than sorting.
    out.resize(layout.size());
    for (const Rect rect : cells.rects()) {
      layout.for_each_tile(rect, [&](TileIndex tile, Cell origin) {
        out[tile] = {tile, out[tile].cells | rect_in_tile(rect, origin)};
        meter.spend(2);
      });
    }
    std::erase_if(out, [](const Patch& patch) { return patch.tile == 0; });
    return;
  }
  for (const Rect rect : cells.rects()) {
    layout.for_each_tile(rect, [&](TileIndex tile, Cell origin) {
      if (out.empty() || out.back().tile != tile) {
        out.push_back({.tile = tile});
      }
      out.back().cells |= rect_in_tile(rect, origin);
      meter.spend(4);
    });
    if (out.size() > 2 * layout.size()) {
      merge_patches(out);
    }
  }
  merge_patches(out);
}

void add_cells(const Patch& patch, const Layout& layout, Cells& cells) {
  const Cell origin = layout.origin(patch.tile);
  for (Tile rest = patch.cells; rest.any();) {
    const Cell first = Layout::cell_at(Cell{}, rest.first());
    const Tile::Rows rows = rest.rows();
    Rect rect{first.x, first.y, std::countr_one(static_cast<std::uint16_t>(rows[first.y] >> first.x)), 1};
    const std::uint16_t run = Tile::run(rect.x, rect.x + rect.width - 1);
    while (rect.y + rect.height < tile_side && (rows[rect.y + rect.height] & run) == run) {
      ++rect.height;
    }
    rest &= ~rect_in_tile(rect, {});
    cells.add(Rect{origin.x + rect.x, origin.y + rect.y, rect.width, rect.height});
  }
}

Cell nearest_in(const Patch& cells, Cell to, const Layout& layout) {
  const auto steps_from = [to](Cell cell) { return std::abs(cell.x - to.x) + std::abs(cell.y - to.y); };
  const Cell origin = layout.origin(cells.tile);
  Cell nearest = Layout::cell_at(origin, cells.cells.first());
  cells.cells.for_each(
      [&](Spot spot) { nearest = std::ranges::min(nearest, Layout::cell_at(origin, spot), {}, steps_from); });
  return nearest;
}

const Patch* find_patch(const TileSet& set, TileIndex tile) {
  const auto found = std::partition_point(set.begin(), set.end(), [tile](const Patch& p) { return p.tile < tile; });
  return found != set.end() && found->tile == tile ? &*found : nullptr;
}

std::vector<Tile> floor_tiles(const Grid& grid, const Layout& layout) {
  std::vector<Tile> floor;
  os::reserve_in_huge_pages(floor, layout.size());
  floor.resize(layout.size());
  const std::vector<std::uint8_t> all_walls(GridBits::walls_of_row(grid, 0).size(), 0xFF);
  for (int tile_row = 0; tile_row < layout.rows(); ++tile_row) {
    std::array<const std::uint8_t*, tile_side> walls{};
    for (int row = 0, y = tile_row * tile_side; row < tile_side; ++row, ++y) {
      walls[row] = y < grid.height() ? GridBits::walls_of_row(grid, y).data() : all_walls.data();
    }
    for (int column = 0; column < layout.columns(); ++column) {
      Tile::Rows rows;
      for (int row = 0; row < tile_side; ++row) {
        std::memcpy(&rows[row], walls[row] + column * sizeof rows[row], sizeof rows[row]);
      }
      floor[layout.index(column, tile_row)] = ~Tile::of_rows(rows);
    }
  }
  layout.for_each_tile({grid.width() - 1, 0, 1, grid.height()}, [&](TileIndex tile, Cell origin) {
    floor[tile] &= rect_in_tile({0, 0, grid.width(), grid.height()}, origin);
  });
  return floor;
}

void set_floor(Grid& grid, Cell origin, const Tile& floor) {
  const Tile::Rows walls = (~floor & rect_in_tile({0, 0, grid.width(), grid.height()}, origin)).rows();
  for (int row = 0; row < std::min(tile_side, grid.height() - origin.y); ++row) {
    GridBits::set_sixteen(grid, {origin.x, origin.y + row}, walls[row]);
  }
}

}  // namespace sidestep
