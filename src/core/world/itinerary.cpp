#include "core/world/itinerary.hpp"

#include "core/model/limits.hpp"

namespace sidestep {

void Itinerary::assign(const Mover& mover, Swaps swaps) {
  mover_ = &mover;
  route_.assign(mover);
  set_clock(swaps);
}

void Itinerary::set_clock(Swaps swaps) {
  const Mover& mover = *mover_;
  const auto visits = route_.visits();
  if (!route_.repeats() || visits.size() == 1) {
    const bool turns_for_good = facings() > 1 && mover.ending != Ending::vanish;
    clock_ = turns_for_good ? Clock{facings(), tick_of_step(mover, visits.back().step) + 1} : Clock{0, forever};
    return;
  }
  const Tick lap = route_.length();
  const Tick route_period = narrowed(WideTick{lap / std::gcd(lap, mover.speed.steps())} * mover.speed.ticks());
  const Tick period = joint_period(route_period, facings());
  clock_.period = period > limits::lap ? forever : period;
  // Its first tick differs from later laps' in having no steps, and its first visit in having no last heading.
  if (mover.sight && mover.sight->facing.empty() && !mover.sight->sweep) {
    clock_.since = tick_of_step(mover, visits[1].step) + 1;
  } else if (swaps == Swaps::deadly || mover.speed.steps() > mover.speed.ticks()) {
    clock_.since = mover.start + 1;
  } else {
    clock_.since = mover.start;
  }
}

Window Itinerary::rest_around(Tick tick) const {
  const Mover& mover = *mover_;
  if (tick < mover.start) {
    return {long_ago, mover.start};
  }
  const WideTick steps = steps_made(mover, tick);
  const auto visit = route_.visit_after(steps);
  const WideTick lap_start = route_.repeats() && !stands_for_good() ? steps - steps % route_.length() : 0;
  const Tick entered = tick_of_step(mover, visit ? lap_start + route_.visits()[*visit].step : route_.length());
  if (entered == tick) {
    return Window::only(tick);
  }
  const auto next = route_.next_visit_after(steps);
  return {entered + 1, next ? tick_of_step(mover, *next) : forever};
}

}  // namespace sidestep
