// Where each tile of a map lies in an array.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/tile/gait.hpp"
#include "core/tile/tile.hpp"
#include "sidestep/grid.hpp"

namespace sidestep {

using TileIndex = std::uint32_t;

/// Row after row, ringed by empty padding tiles so that every real tile has eight neighbours.
class Layout {
 public:
  Layout() = default;
  explicit Layout(const Grid& grid)
      : columns_((grid.width() + tile_side - 1) / tile_side),
        rows_((grid.height() + tile_side - 1) / tile_side),
        stride_((columns_ + 2) / 4 * 4 + 2) {}

  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] std::size_t real_tiles() const { return static_cast<std::size_t>(columns_) * rows_; }

  /// From a tile to the one below it. The same padding serves as the end of a row and the start of the next.
  /// It is twice an odd number, or the tiles of an upright or diagonal front would share a few sets of the cache.
  [[nodiscard]] TileIndex stride() const { return stride_; }
  /// The length of an array of tiles, padding included.
  [[nodiscard]] std::size_t size() const { return std::size_t{stride()} * (rows_ + 2) + 1; }

  [[nodiscard]] TileIndex index(int column, int row) const { return (row + 1) * stride() + column + 1; }

  /// For no_direction, the tile itself.
  [[nodiscard]] TileIndex neighbour(TileIndex tile, Direction direction) const {
    return direction == no_direction ? tile : tile + directions[direction].y * stride() + directions[direction].x;
  }

  /// Also serves cells one step off the map, which fall in the padding.
  [[nodiscard]] TileIndex tile_of(Cell cell) const { return index(cell.x >> 4, cell.y >> 4); }
  [[nodiscard]] static Spot spot_of(Cell cell) { return static_cast<Spot>((cell.y & 15) * tile_side + (cell.x & 15)); }

  [[nodiscard]] static bool in_one_tile(Cell a, Cell b) { return ((a.x ^ b.x) | (a.y ^ b.y)) >> 4 == 0; }

  /// Also serves cells one step off the map.
  [[nodiscard]] Place place_of(Cell cell) const { return tile_of(cell) * no_spot + spot_of(cell); }
  [[nodiscard]] Cell cell_at(Place place) const { return cell_at(place / no_spot, place % no_spot); }
  /// The place one step away.
  [[nodiscard]] Place step(Place place, Direction direction) const {
    const auto [x, y] = directions[direction];
    const bool leaves_sideways = (place % tile_side + x) >= tile_side;
    const bool leaves_upright = (place % no_spot + y * tile_side) >= no_spot;
    return place + x * (leaves_sideways ? no_spot - tile_side + 1 : 1) +
           y * (leaves_upright ? (stride_ - 1) * no_spot + tile_side : tile_side);
  }

  /// The tile's top left cell.
  [[nodiscard]] Cell origin(TileIndex tile) const {
    return {(static_cast<int>(tile % stride()) - 1) * tile_side, (static_cast<int>(tile / stride()) - 1) * tile_side};
  }
  [[nodiscard]] static Cell cell_at(Cell origin, Spot spot) {
    return {origin.x + spot % tile_side, origin.y + spot / tile_side};
  }
  [[nodiscard]] Cell cell_at(TileIndex tile, Spot spot) const { return cell_at(origin(tile), spot); }

  /// Visits each real tile that `area` overlaps, with its origin. The area may reach off the map.
  template <class Visitor>
  void for_each_tile(Rect area, Visitor visit) const {
    const int last_row = std::min((area.y + area.height - 1) >> 4, rows_ - 1);
    const int last_column = std::min((area.x + area.width - 1) >> 4, columns_ - 1);
    for (int row = std::max(area.y >> 4, 0); row <= last_row; ++row) {
      for (int column = std::max(area.x >> 4, 0); column <= last_column; ++column) {
        visit(index(column, row), Cell{column * tile_side, row * tile_side});
      }
    }
  }

  template <class Visitor>
  void for_each_tile(Visitor visit) const {
    for_each_tile({0, 0, columns_ * tile_side, rows_ * tile_side}, visit);
  }

  friend bool operator==(Layout, Layout) = default;

 private:
  int columns_ = 0;
  int rows_ = 0;
  TileIndex stride_ = 0;
};

}  // namespace sidestep
