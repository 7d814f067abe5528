// A map while it is being worked out. Each cell is settled by itself: by the true world, or by bounds that meet on it.
#pragma once

#include <vector>

#include "core/questions/cycle_relaxations.hpp"

namespace sidestep {

class TickTable {
 public:
  enum class Better { earlier, later };

  /// All of the floor starts unsettled, with the worst value: none.
  TickTable(const Ground& ground, Better better, Meter& meter);

  /// An unsettled cell has the best value that a harder world has given it.
  [[nodiscard]] const TickMap& values() const { return map_; }
  [[nodiscard]] const std::vector<Tile>& unsettled() const { return unsettled_; }
  [[nodiscard]] TileSet unsettled_set() const;
  /// By tile, the cells that the wave of the true world, or of an easier one, has never held.
  [[nodiscard]] const std::vector<Tile>& ruled_out() const { return ruled_out_; }
  /// The unsettled cells of a tile that are beside a cell that the wave has held. What lies behind them often follows.
  [[nodiscard]] Tile frontier(TileIndex tile) const;
  [[nodiscard]] std::size_t unsettled_count() const { return unsettled_count_; }
  [[nodiscard]] bool is_settled() const { return unsettled_count_ == 0; }

  /// Settles as they stand all cells but `kept(tile)`.
  template <class Kept>
  void leave_open_only(Kept kept) {
    layout_.for_each_tile(
        [&](TileIndex tile, Cell) { settle(tile, unsettled_[tile].any() ? unsettled_[tile] & ~kept(tile) : Tile{}); });
    meter_->spend(layout_.size() / 4);
  }

  /// Gives each unsettled cell of a tile its true value, `value(spot)`.
  template <class Value>
  void settle_tile(TileIndex tile, Value value) {
    Tick* corner = corner_of(tile);
    unsettled_[tile].for_each([&](Spot spot) { corner[offset_of(spot)] = value(spot); });
    settle(tile, Tile{unsettled_[tile]});
  }

  void settle_cell(Cell cell, Tick value) {
    corner_of(layout_.tile_of(cell))[offset_of(Layout::spot_of(cell))] = value;
    settle(layout_.tile_of(cell), spot_tiles[Layout::spot_of(cell)]);
  }
  /// Gives each unsettled cell of which `is_true(cell)` its value in `map`.
  void settle_where(const std::function<bool(Cell)>& is_true, const TickMap& map);

  /// One sweep, which gives each cell the first value at which its wave is seen to hold it.
  void begin_sweep(Side side);
  /// Returns whether every cell has had its value.
  bool record(const Wave& wave, Tick value);
  /// The cells that the wave never held have none.
  Settled end_sweep();

  /// With TickMap::undecided for each cell that is not settled.
  [[nodiscard]] TickMap take();

 private:
  void settle(TileIndex tile, const Tile& cells) {
    unsettled_count_ -= cells.count();
    unsettled_[tile] &= ~cells;
  }
  [[nodiscard]] Tick* corner_of(TileIndex tile) {
    const Cell origin = layout_.origin(tile);
    return &map_.ticks[static_cast<std::size_t>(origin.y) * map_.width + origin.x];
  }
  [[nodiscard]] int offset_of(Spot spot) const { return spot / tile_side * map_.width + spot % tile_side; }
  void give(TileIndex tile, const Tile& cells, Tick value);

  Layout layout_;
  const Tile* floor_;
  Better better_;
  Meter* meter_;
  Reservation memory_;
  TickMap map_;
  std::vector<Tile> unsettled_;
  std::size_t unsettled_count_ = 0;
  std::vector<Tile> ruled_out_;

  Side side_ = Side::exact;
  /// The unsettled cells that this sweep has not given a value yet.
  std::vector<Tile> pending_;
  std::size_t pending_count_ = 0;
  std::size_t unsettled_before_ = 0;
};

}  // namespace sidestep
