// An agent's margin and clearance, as changes to what hazards make deadly.
#pragma once

#include <vector>

#include "tile/ground.hpp"
#include "timeline/window.hpp"

namespace sidestep {

struct Widening {
  Tick margin = 0;
  double clearance = 0;
  /// If set, the cells wanted are not the deadly ones, but those that a swap forbids entering in this direction.
  Direction cut = no_direction;

  [[nodiscard]] Window widened(Window ticks) const { return {ticks.first - margin, ticks.later_by(margin).end}; }
};

/// Widens floor cells to discs, each within its own floor.
class Clearance {
 public:
  /// `ground` must outlive it.
  Clearance(const Ground& ground, double radius);

  [[nodiscard]] int reach() const { return static_cast<int>(half_widths_.size()) - 1; }
  /// How many tiles a tile's cells can reach, at most.
  [[nodiscard]] std::size_t tiles_in_reach() const;

  /// Visits each tile that is within reach of the one at `origin`, with its origin.
  template <class Visitor>
  void for_each_near(Cell origin, Visitor visit) const {
    const int side = tile_side + 2 * reach();
    ground_->layout().for_each_tile({origin.x - reach(), origin.y - reach(), side, side}, visit);
  }

  /// The cells of the tile at `to` that are within reach of `cells` of the tile at `from`, walls or not.
  [[nodiscard]] Tile reached(const Tile& cells, Cell from, Cell to) const;

  /// The widened cells in the tile at `origin`, where `deadly(tile, its origin)` gives those of any tile.
  template <class Deadly>
  [[nodiscard]] Tile gather(Cell origin, Deadly deadly) const {
    Tile cells{};
    for_each_near(origin, [&](TileIndex tile, Cell from) {
      cells |= reached(deadly(tile, from) & ground_->floor()[tile], from, origin);
    });
    return cells;
  }

  void widen(TileSet& set, Meter& meter) const;

 private:
  [[nodiscard]] Tile discs_round(const Tile& cells, Cell from, Cell to) const;

  const Ground* ground_;
  /// By the distance in rows.
  std::vector<int> half_widths_;
};

}  // namespace sidestep
