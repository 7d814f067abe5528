#include "core/search/states/playback.hpp"

namespace sidestep {
namespace {

using Outcome = StateSpace::Outcome;

Outcome step_to(StateSpace& space, const State& from, Place to, Tick tick) {
  Outcome outcome;
  const Direction forced = space.forced_step(from);
  space.motion().for_each_successor(from.place, [&](const Successor& step) {
    if (step.to == to && (forced == no_direction || step.direction == forced)) {
      outcome = space.step(from, step, tick);
    }
  });
  return outcome;
}

}  // namespace

std::optional<State> play(StateSpace& space, std::span<const Step> steps, Tick last_tick,
                          const std::function<void(const State&)>& visit) {
  Outcome now{.ended = space.start()};
  for (steps = steps.subspan(1);;) {
    if (now.moving && !steps.empty() && steps[0].tick == now.moving->tick) {
      now = step_to(space, *now.moving, space.motion().layout().place_of(steps[0].cell), steps[0].tick);
      steps = steps.subspan(1);
      continue;
    }
    if (!now.ended) {
      return std::nullopt;
    }
    const State state = *now.ended;
    if (visit) {
      visit(state);
    }
    if (steps.empty() && last_tick <= std::max(state.last, state.tick)) {
      return state;
    }
    if (!steps.empty() && state.phase == State::Phase::resting && steps[0].tick > state.tick &&
        steps[0].tick - 1 <= state.last) {
      now = step_to(space, state, space.motion().layout().place_of(steps[0].cell), steps[0].tick);
      steps = steps.subspan(1);
    } else {
      now = state.goes_on && (steps.empty() || steps[0].tick > state.last) ? space.go_on(state) : Outcome{};
    }
  }
}

Idling idle(StateSpace& space, State state, Repeating repeating, Meter& meter) {
  const Motion& motion = space.motion();
  // It goes round for ever if it is back in a state with as much energy, by Brent's method, and either the world is
  // back too or no danger comes near the way.
  State kept = state;
  bool is_threatened = false;
  for (std::uint64_t count = 1; !space.is_safe_for_good(state); ++count) {
    const auto forced_step = [&](const State& from, Tick tick) {
      const Place to = motion.layout().step(from.place, space.forced_step(from));
      is_threatened = is_threatened || !space.is_clear(from.held, to, tick);
      meter.spend(16);
      return step_to(space, from, to, tick);
    };
    const bool slides_next = state.phase == State::Phase::resting && space.forced_step(state) != no_direction &&
                             space.next_effort(state.tick) == state.last + 1;
    Outcome now = slides_next ? forced_step(state, state.last + 1) : state.goes_on ? space.go_on(state) : Outcome{};
    while (now.moving && !now.ended && space.forced_step(*now.moving) != no_direction) {
      now = forced_step(*now.moving, now.moving->tick);
    }
    if (!now.ended || now.ended->phase == State::Phase::caught) {
      return Idling::is_caught;
    }
    state = *now.ended;
    is_threatened = is_threatened || state.safe_through != forever;
    const Tick lap = state.tick - kept.tick;
    const bool world_is_back = is_threatened ? kept.tick >= repeating.from && lap % repeating.period == 0
                                             : lap % motion.agent().speed.ticks() == 0;
    if (world_is_back && state.held == kept.held && state.place == kept.place && state.energy == kept.energy &&
        space.covers(space.shifted(kept, lap), state)) {
      return Idling::goes_round;
    }
    if (std::has_single_bit(count)) {
      kept = state;
      is_threatened = false;
    }
  }
  return Idling::comes_to_rest;
}

}  // namespace sidestep
