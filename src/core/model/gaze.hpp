// Which way a mover looks, tick by tick.
#pragma once

#include "core/model/route.hpp"

namespace sidestep {

/// After so many ticks its `facing` or `sweep` repeats; 1 if it has neither.
[[nodiscard]] inline Tick turning_period(const Mover& mover) {
  if (!mover.sight) {
    return 1;
  }
  const std::optional<Sweep>& sweep = mover.sight->sweep;
  return sweep ? 2 * (sweep->ticks + sweep->pause) : std::max<Tick>(std::ssize(mover.sight->facing), 1);
}

/// The direction in degrees in which a mover with sight looks during `tick` from its place after `steps` steps.
[[nodiscard]] double looking_direction(const Mover& mover, const Route& route, Tick tick, WideTick steps);

/// Ticks around `tick` in which the cone of a mover that turns holds the same offsets, so that a slow sweep or a long
/// pause is not gone through tick by tick. Requires tick ≥ its start. Costs O(range · log of their number).
[[nodiscard]] Interval steady_gaze(const Mover& mover, Tick tick);

}  // namespace sidestep
