#include "core/questions/resting_states.hpp"

#include "core/search/states/playback.hpp"

namespace sidestep {

RestingStates::RestingStates(const Search& search, StateWorld& world, Prospects& prospects)
    : search_(&search),
      world_(&world),
      prospects_(&prospects),
      repeating_{world.settled.from, world.space.motion().agent().speed.ticks()},
      space_(world.transitions, without_cycles_, {.keeps_worse = true}, search.meter),
      labels_(space_, {.repeating = repeating_}, search.meter) {
  if (const auto start = space_.start(); start && labels_.add(*start) && examine(0)) {
    labels_.open(0);
  }
}

bool RestingStates::examine(LabelId id) {
  const State state = labels_[id].state;
  if (state.phase == State::Phase::moving) {
    return true;
  }
  if (space_.success(state) == state.tick || has_failed_) {
    return false;
  }
  if (space_.forced_step(state) != no_direction) {
    has_failed_ = idle(space_, state, repeating_, search_->meter) == Idling::goes_round;
  } else if (state.phase == State::Phase::resting && state.last == forever) {
    const Tick late = std::max({state.tick, repeating_.from, space_.ready_tick(state)});
    const State in_truth = world_->space.renewed(space_.as_at(state, late));
    has_failed_ = world_->space.is_safe_for_good(in_truth) && !prospects_->wins_or_is_out_of_reach(in_truth);
  }
  return true;
}

bool RestingStates::all_win(std::uint64_t work) {
  for (const std::uint64_t enough = search_->meter.spent() + work;
       labels_.has_moves() && !has_failed_ && search_->meter.spent() < enough;) {
    labels_.advance([this](LabelId id) { return examine(id); });
  }
  return !labels_.has_moves() && !has_failed_;
}

}  // namespace sidestep
