#include "core/questions/tick_table.hpp"

#include "core/tile/shift.hpp"
#include "os/pages.hpp"

namespace sidestep {

TickTable::TickTable(const Ground& ground, Better better, Meter& meter)
    : layout_(ground.layout()), floor_(ground.floor()), better_(better), meter_(&meter), memory_(meter.budget()) {
  const Grid& grid = ground.grid();
  const std::size_t cells = static_cast<std::size_t>(grid.width()) * grid.height();
  memory_.add(cells * sizeof(Tick) + 3 * layout_.size() * sizeof(Tile));
  map_.width = grid.width();
  map_.height = grid.height();
  os::reserve_in_huge_pages(map_.ticks, cells);
  for (int row = 0; row < grid.height(); ++row) {
    map_.ticks.insert(map_.ticks.end(), grid.width(), TickMap::none);
    meter.spend(grid.width() / 2);
  }
  ruled_out_.resize(layout_.size());
  unsettled_.assign(ground.floor(), ground.floor() + layout_.size());
  for (const Tile& floor : unsettled_) {
    unsettled_count_ += floor.count();
  }
}

Tile TickTable::frontier(TileIndex tile) const {
  Tile beside{};
  if (unsettled_[tile].any()) {
    for_each_direction<8>([&]<Direction direction>() {
      beside |= stepped<direction>([&](Direction side) {
        const TileIndex near = layout_.neighbour(tile, side);
        return floor_[near] & ~unsettled_[near] & ~ruled_out_[near];
      });
    });
  }
  return unsettled_[tile] & beside;
}

TileSet TickTable::unsettled_set() const {
  TileSet set;
  layout_.for_each_tile([&](TileIndex tile, Cell) {
    if (unsettled_[tile].any()) {
      set.push_back({tile, unsettled_[tile]});
    }
  });
  return set;
}

void TickTable::settle_where(const std::function<bool(Cell)>& is_true, const TickMap& map) {
  for (const Patch& patch : unsettled_set()) {
    patch.cells.for_each([&](Spot spot) {
      if (const Cell cell = layout_.cell_at(patch.tile, spot); is_true(cell)) {
        settle_cell(cell, map.at(cell));
      }
    });
    meter_->spend(64);
  }
}

void TickTable::begin_sweep(Side side) {
  side_ = side;
  pending_ = unsettled_;
  pending_count_ = unsettled_before_ = unsettled_count_;
}

void TickTable::give(TileIndex tile, const Tile& cells, Tick value) {
  Tick* corner = corner_of(tile);
  const auto entry = [&](Spot spot) -> Tick& { return corner[offset_of(spot)]; };
  Tile settled = cells;
  if (side_ == Side::exact || (side_ == Side::harder && value == forever)) {
    cells.for_each([&](Spot spot) { entry(spot) = value; });
  } else if (side_ == Side::easier) {
    cells.for_each([&](Spot spot) { settled &= ~spot_tiles[entry(spot) == value ? no_spot : spot]; });
  } else {
    settled = {};
    cells.for_each([&](Spot spot) {
      Tick& known = entry(spot);
      known = better_ == Better::earlier && known != TickMap::none && value != TickMap::none ? std::min(known, value)
                                                                                             : std::max(known, value);
    });
  }
  settle(tile, settled);
  pending_count_ -= cells.count();
  pending_[tile] &= ~cells;
}

bool TickTable::record(const Wave& wave, Tick value) {
  for (const TileIndex tile : wave.recent()) {
    if (const Tile fresh = wave.cells(tile) & pending_[tile]; fresh.any()) {
      give(tile, fresh, value);
    }
  }
  return pending_count_ == 0;
}

Settled TickTable::end_sweep() {
  layout_.for_each_tile([this](TileIndex tile, Cell) {
    if (const Tile never_held = pending_[tile]; never_held.any()) {
      give(tile, never_held, TickMap::none);
      ruled_out_[tile] |= side_ == Side::harder ? Tile{} : never_held;
    }
  });
  return is_settled() ? Settled::all : unsettled_count_ < unsettled_before_ ? Settled::part : Settled::nothing;
}

TickMap TickTable::take() {
  layout_.for_each_tile([this](TileIndex tile, Cell) { settle_tile(tile, [](Spot) { return TickMap::undecided; }); });
  return std::move(map_);
}

}  // namespace sidestep
