#include "core/model/gaze.hpp"

#include <cmath>

#include "core/model/bisect.hpp"
#include "core/model/sight.hpp"

namespace sidestep {
namespace {

/// For a phase within the sweep's period.
double direction_in(const Sweep& sweep, Tick phase) {
  const Tick turned = std::clamp<Tick>(std::min(phase, 2 * sweep.ticks + sweep.pause - phase), 0, sweep.ticks);
  return turned == sweep.ticks
             ? sweep.to
             : sweep.from + (sweep.to - sweep.from) * static_cast<double>(turned) / static_cast<double>(sweep.ticks);
}

}  // namespace

double looking_direction(const Mover& mover, const Route& route, Tick tick, WideTick steps) {
  if (!mover.sight || (!mover.sight->sweep && mover.sight->facing.empty())) {
    return bearing_of(route.heading_after(steps));
  }
  const Tick phase = (tick - mover.start) % turning_period(mover);
  return mover.sight->sweep ? direction_in(*mover.sight->sweep, phase)
                            : mover.sight->facing[static_cast<std::size_t>(phase)];
}

// Through each half of its period, a sweep turns only one way.
Interval steady_gaze(const Mover& mover, Tick tick) {
  if (!mover.sight || !mover.sight->sweep) {
    return {tick, tick};
  }
  const Sight& sight = *mover.sight;
  const Sweep& sweep = *sight.sweep;
  const Tick half = sweep.ticks + sweep.pause;
  const Tick phase = (tick - mover.start) % (2 * half);
  const double direction = direction_in(sweep, phase);
  const Cone cone(direction, sight.angle);
  const auto same_at = [&](Tick other_phase) {
    const double other = direction_in(sweep, other_phase);
    return other == direction || (std::abs(other - direction) < 90 &&
                                  cone.parts_cells_like(Cone(other, sight.angle), static_cast<int>(sight.range)));
  };
  return {tick - last_that_holds(0, phase % half + 1, [&](Tick ticks) { return same_at(phase - ticks); }),
          tick + last_that_holds(0, half - phase % half, [&](Tick ticks) { return same_at(phase + ticks); })};
}

}  // namespace sidestep
