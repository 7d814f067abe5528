// A convex shape of cells round a centre, by which sets of cells are widened.
#pragma once

#include <vector>

#include "core/tile/ground.hpp"

namespace sidestep {

/// Nothing is widened from one floor into another. `ground` must outlive it.
class Footprint {
 public:
  /// Just the centre.
  explicit Footprint(const Ground& ground) : ground_(&ground) {}

  /// The offsets for which `covers` holds, which are at most `reach` from the centre on each axis. With `from_walls`
  /// unset it widens only floor cells.
  template <class Covers>
  Footprint(const Ground& ground, int reach, bool from_walls, Covers covers)
      : ground_(&ground), from_walls_(from_walls) {
    for (int dy = -reach; dy <= reach && reach > 0; ++dy) {
      Row row{-reach, reach};
      while (row.first <= reach && !covers(Cell{row.first, dy})) {
        ++row.first;
      }
      while (row.last >= row.first && !covers(Cell{row.last, dy})) {
        --row.last;
      }
      rows_.push_back(row);
    }
  }

  /// Turned half round, so that it gives the cells from which this one reaches a cell.
  [[nodiscard]] Footprint reversed() const;

  [[nodiscard]] int reach() const { return static_cast<int>(rows_.size() / 2); }
  /// How many tiles a tile's cells can reach, at most.
  [[nodiscard]] std::size_t tiles_in_reach() const;

  /// Visits each tile that is within reach of the one at `origin`, with its origin.
  template <class Visitor>
  void for_each_near(Cell origin, Visitor visit) const {
    const int side = tile_side + 2 * reach();
    ground_->layout().for_each_tile({origin.x - reach(), origin.y - reach(), side, side}, visit);
  }

  /// The cells of a tile that it widens.
  [[nodiscard]] Tile sources(TileIndex tile) const {
    const Grid& grid = ground_->grid();
    return from_walls_ ? rect_in_tile({0, 0, grid.width(), grid.height()}, ground_->layout().origin(tile))
                       : ground_->map_floor()[tile];
  }

  /// The cells of the tile at `to` that it covers round `cells` of the tile at `from`, walls or not.
  [[nodiscard]] Tile reached(const Tile& cells, Cell from, Cell to) const;
  /// The same round one cell. Requires a reach above 0.
  [[nodiscard]] Tile round(Cell centre, Cell to) const;

  /// The widened cells in the tile at `origin`, where `deadly(tile, its origin)` gives those of any tile.
  template <class Deadly>
  [[nodiscard]] Tile gather(Cell origin, Deadly deadly) const {
    Tile cells{};
    for_each_near(
        origin, [&](TileIndex tile, Cell from) { cells |= reached(deadly(tile, from) & sources(tile), from, origin); });
    return cells;
  }

  void widen(TileSet& set, Meter& meter) const;

 private:
  /// Empty if `last` is below `first`.
  struct Row {
    int first = 0;
    int last = 0;
  };

  void cover_run(Cell first, int last_column, Tile::Rows& rows) const;
  [[nodiscard]] Tile round_each(const Tile& cells, Cell from, Cell to) const;

  const Ground* ground_;
  bool from_walls_ = false;
  /// From the top. None if it is just the centre.
  std::vector<Row> rows_;
};

}  // namespace sidestep
