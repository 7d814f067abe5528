#include "timeline/widening.hpp"

#include <cstdlib>

namespace sidestep {

Clearance::Clearance(const Ground& ground, double radius) : ground_(&ground) {
  for (int dy = 0, half = static_cast<int>(radius); within_reach(0, dy, radius); ++dy) {
    while (!within_reach(half, dy, radius)) {
      --half;
    }
    half_widths_.push_back(half);
  }
}

std::size_t Clearance::tiles_in_reach() const {
  const std::size_t side = 1 + 2 * static_cast<std::size_t>((reach() + tile_side - 1) / tile_side);
  return std::min(side * side, ground_->layout().real_tiles());
}

Tile Clearance::reached(const Tile& cells, Cell from, Cell to) const {
  if (reach() == 0) {
    return from == to ? cells : Tile{};
  }
  const Floors floors = ground_->floors();
  if (!floors.divide_map()) {
    return discs_round(cells, from, to);
  }
  Tile all{};
  for (const Floor& floor : floors.in_columns(from.x, tile_side)) {
    all |= discs_round(cells & rect_in_tile(floor.area, from), from, to) & rect_in_tile(floor.area, to);
  }
  return all;
}

Tile Clearance::discs_round(const Tile& cells, Cell from, Cell to) const {
  Tile::Rows rows{};
  cells.for_each_run([&](int row, int first, int last) {
    const int y = from.y + row - to.y;
    for (int other = std::max(y - reach(), 0); other <= std::min(y + reach(), tile_side - 1); ++other) {
      const int half = half_widths_[std::abs(other - y)];
      rows[other] |= Tile::run(from.x - to.x + first - half, from.x - to.x + last + half);
    }
  });
  return Tile::of_rows(rows);
}

void Clearance::widen(TileSet& set, Meter& meter) const {
  if (reach() == 0) {
    return;
  }
  TileSet widened;
  for (const Patch& patch : set) {
    const Tile cells = patch.cells & ground_->floor()[patch.tile];
    if (!cells.any()) {
      continue;
    }
    const Cell from = ground_->layout().origin(patch.tile);
    for_each_near(from, [&](TileIndex tile, Cell to) { widened.push_back({tile, reached(cells, from, to)}); });
    meter.spend(16 * tiles_in_reach());
    if (widened.size() > 2 * ground_->layout().size()) {
      merge_patches(widened);
    }
  }
  merge_patches(widened);
  set = std::move(widened);
}

}  // namespace sidestep
