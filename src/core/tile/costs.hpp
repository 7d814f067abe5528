// What a step into each cell costs, as a few sets of cells for each tile.
#pragma once

#include <span>
#include <vector>

#include "core/tile/tile_set.hpp"
#include "sidestep/terrain.hpp"

namespace sidestep {

/// Numbers a map's different costs in rising order. 0 is the cost of plain floor.
using CostId = std::uint32_t;

class Costs {
 public:
  Costs(std::span<const Terrain> terrain, std::span<const Link> links, const Layout& layout, Reservation& memory,
        Meter& meter);

  [[nodiscard]] bool all_one() const { return numerators_.size() == 1; }
  [[nodiscard]] std::size_t count() const { return numerators_.size(); }
  [[nodiscard]] CostId highest() const { return static_cast<CostId>(count() - 1); }
  /// Common to all costs.
  [[nodiscard]] std::int64_t denominator() const { return denominator_; }
  [[nodiscard]] std::int64_t numerator(CostId cost) const { return numerators_[cost]; }

  [[nodiscard]] Cost cost(CostId id) const { return {numerators_[id], denominator_}; }

  /// Whether `paint` can take the cost.
  [[nodiscard]] bool has_room_for(Cost cost) const;
  // A tile is changed by going back to the costs that this was copied from, painting, and finishing.
  void reset(TileIndex tile, const Costs& original);
  void paint(const Patch& patch, Cost cost);
  void finish(TileIndex tile);

  /// Requires a cost that the terrain or a link has.
  [[nodiscard]] CostId id_of(Cost cost) const;
  [[nodiscard]] CostId at(TileIndex tile, Spot spot) const {
    return tiles_.empty() ? 0 : tiles_[tile].parts[tiles_[tile].part_at.empty() ? 0 : tiles_[tile].part_at[spot]].cost;
  }
  /// By tile, the cells that cost more than 1; null if there are none.
  [[nodiscard]] const Tile* slow_cells() const { return slow_.empty() ? nullptr : slow_.data(); }
  /// Requires at most 256 costs.
  void write_ids(TileIndex tile, std::span<std::uint8_t, no_spot> ids) const;
  /// How many different costs a tile has.
  [[nodiscard]] std::size_t count_in(TileIndex tile) const { return tiles_.empty() ? 1 : tiles_[tile].parts.size(); }

  /// Calls `visit(cost, part)` for each part of `cells`, which must not be empty, that has one cost.
  template <class Visitor>
  void for_each_part(TileIndex tile, Tile cells, Visitor visit) const {
    if (tiles_.empty() || tiles_[tile].part_at.empty()) {
      visit(tiles_.empty() ? 0 : tiles_[tile].parts[0].cost, cells);
      return;
    }
    for (const TileCosts& costs = tiles_[tile]; cells.any();) {
      const Part& part = costs.parts[costs.part_at[cells.first()]];
      visit(part.cost, cells & part.cells);
      cells &= ~part.cells;
    }
  }

 private:
  struct Part {
    Tile cells;
    CostId cost;
  };

  struct TileCosts {
    /// They cover the tile, and none is empty.
    std::vector<Part> parts{{Tile::full(), 0}};
    /// By spot, if there are several parts.
    std::vector<std::uint8_t> part_at;
  };

  [[nodiscard]] std::int64_t numerator_of(Cost cost) const {
    return cost.numerator() * (denominator_ / cost.denominator());
  }

  std::int64_t denominator_;
  std::vector<std::int64_t> numerators_;
  /// Empty if no terrain has a cost.
  std::vector<TileCosts> tiles_;
  std::vector<Tile> slow_;
};

}  // namespace sidestep
