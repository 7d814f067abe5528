// Cells to be looked up by place. They cost nothing until there is one, so following a plain plan never costs the map.
#pragma once

#include <vector>

#include "core/model/budget.hpp"
#include "core/tile/tile_set.hpp"

namespace sidestep {

class MarkedCells {
 public:
  MarkedCells(const Layout& layout, Budget& budget) : size_(layout.size()), memory_(budget) {}

  void add(const Patch& patch) {
    if (tiles_.empty()) {
      memory_.add(size_ * sizeof(Tile));
      tiles_.resize(size_);
    }
    tiles_[patch.tile] |= patch.cells;
  }

  [[nodiscard]] Tile in(TileIndex tile) const { return tiles_.empty() ? Tile{} : tiles_[tile]; }
  [[nodiscard]] bool has(Place place) const { return !tiles_.empty() && sidestep::has(tiles_.data(), place); }

 private:
  std::size_t size_;
  Reservation memory_;
  std::vector<Tile> tiles_;
};

}  // namespace sidestep
