// The cells of a goal, and from when each counts.
#pragma once

#include <vector>

#include "core/world/dangers.hpp"

namespace sidestep {

/// The floor on which an agent is on one of `cells`. A large one need only cover it.
[[nodiscard]] TileSet floor_among(const Cells& cells, const Ground& ground, Meter& meter);

class Target {
 public:
  /// Floor cells that always count.
  explicit Target(TileSet cells = {}) : cells_(std::move(cells)) {}
  /// With AtGoal::stay, a cell counts only from the tick from which it is safe for ever for one who holds `keys`.
  Target(const Cells& cells, AtGoal at_goal, const Dangers& dangers, const IndexSet& keys, Meter& meter);

  /// Those that ever count.
  [[nodiscard]] const TileSet& cells() const { return cells_; }
  /// The first tick at which any counts.
  [[nodiscard]] Tick opening_tick() const { return opening_tick_; }

  /// From this tick on, all its cells are deadly for good for one who holds the keys; `forever` if that is not known.
  [[nodiscard]] Tick closing_tick(const Dangers& dangers, const IndexSet& keys, Meter& meter) const;

  /// The cells of one of its patches that count at `tick`.
  [[nodiscard]] const Tile& counting(const Patch& patch, Tick tick) const {
    return tick >= last_opening_tick_ ? patch.cells : opened(patch, tick);
  }

 private:
  /// The cells of a tile that count from a tick on.
  struct Opening {
    TileIndex tile = 0;
    Tick tick = 0;
    Tile cells{};
  };

  void find_openings(const Dangers& dangers, const IndexSet& keys, Patch& patch, Meter& meter);
  [[nodiscard]] const Tile& opened(const Patch& patch, Tick tick) const;

  TileSet cells_;
  /// In order of tile and tick. If empty, all cells always count.
  std::vector<Opening> openings_;
  Tick opening_tick_ = 0;
  Tick last_opening_tick_ = 0;
};

}  // namespace sidestep
