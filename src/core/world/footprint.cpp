#include "core/world/footprint.hpp"

namespace sidestep {

Footprint Footprint::reversed() const {
  Footprint turned = *this;
  std::transform(rows_.rbegin(), rows_.rend(), turned.rows_.begin(), [](Row row) {
    return Row{-row.last, -row.first};
  });
  return turned;
}

std::size_t Footprint::tiles_in_reach() const {
  const std::size_t side = 1 + 2 * static_cast<std::size_t>((reach() + tile_side - 1) / tile_side);
  return std::min(side * side, ground_->layout().real_tiles());
}

Tile Footprint::reached(const Tile& cells, Cell from, Cell to) const {
  if (reach() == 0) {
    return from == to ? cells : Tile{};
  }
  const Floors floors = ground_->floors();
  if (!floors.divide_map()) {
    return round_each(cells, from, to);
  }
  Tile all{};
  for (const Floor& floor : floors.in_columns(from.x, tile_side)) {
    all |= round_each(cells & rect_in_tile(floor.area, from), from, to) & rect_in_tile(floor.area, to);
  }
  return all;
}

Tile Footprint::round(Cell centre, Cell to) const {
  assert(reach() > 0);
  Tile::Rows rows{};
  cover_run({centre.x - to.x, centre.y - to.y}, centre.x - to.x, rows);
  const Floors floors = ground_->floors();
  return floors.divide_map() ? Tile::of_rows(rows) & rect_in_tile(floors.area_in_reach(centre), to)
                             : Tile::of_rows(rows);
}

/// The run is given from the origin of the tile whose `rows` these are.
void Footprint::cover_run(Cell first, int last_column, Tile::Rows& rows) const {
  for (int y = std::max(first.y - reach(), 0); y <= std::min(first.y + reach(), tile_side - 1); ++y) {
    if (const Row row = rows_[y - first.y + reach()]; row.first <= row.last) {
      rows[y] |= Tile::run(first.x + row.first, last_column + row.last);
    }
  }
}

Tile Footprint::round_each(const Tile& cells, Cell from, Cell to) const {
  Tile::Rows rows{};
  cells.for_each_run([&](int row, int first, int last) {
    cover_run({from.x - to.x + first, from.y - to.y + row}, from.x - to.x + last, rows);
  });
  return Tile::of_rows(rows);
}

void Footprint::widen(TileSet& set, Meter& meter) const {
  if (reach() == 0) {
    return;
  }
  TileSet widened;
  for (const Patch& patch : set) {
    const Tile cells = patch.cells & sources(patch.tile);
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
