// Closes each tile of a layer once it is too far from the goal to be on a plan that arrives by a bound.
#pragma once

#include <algorithm>

#include "core/search/heuristic/heuristic.hpp"

namespace sidestep {

struct Horizon {
  /// Without one, every tile is open.
  const Heuristic* heuristic = nullptr;
  Speed speed{};
  Tick bound = forever;
  /// Tiles within `near` steps of the goal have this bound instead.
  Tick near_bound = forever;
  std::uint32_t near = 0;

  /// The first tick at which the tile is closed. It stays open for the tick in which the agent leaves it.
  /// If that is before `now`, any tick up to `now` may be given.
  [[nodiscard]] Tick closing_tick(TileIndex tile, const Inventory& held = {}, Tick now = 0) const {
    if (heuristic == nullptr) {
      return forever;
    }
    const WideTick distance =
        heuristic->distance(held, tile, steps_within(speed, std::max(bound, near_bound)) - steps_within(speed, now));
    const WideTick spare_steps = steps_within(speed, distance <= near ? near_bound : bound) - distance;
    return spare_steps < 0 ? long_ago : saturated_sum(ticks_for(speed, spare_steps + 1), 1);
  }
};

}  // namespace sidestep
