#include "core/search/states/state_space.hpp"

#include <cassert>

#include "core/model/limits.hpp"

namespace sidestep {

Repeating Repeating::of(const Motion& motion, Meter& meter) {
  // A tick also reads the one before.
  Repeating repeating{1, motion.agent().speed.ticks()};
  std::vector<Window> changes;
  for (const Dangers::Source& source : motion.dangers().sources()) {
    append_one_off_changes(source.timeline, changes, meter);
    for (const auto& [period, count] : source.timeline.periods()) {
      repeating.period = joint_period(repeating.period, period);
    }
  }
  for (const Window change : changes) {
    repeating.from = std::max(repeating.from, change.end + 1);
  }
  repeating.period = repeating.period > limits::last_tick / 8 ? forever : repeating.period;
  return repeating;
}

StateSpace::StateSpace(Transitions& transitions, const Relaxation& relaxation, Rules rules, Meter& meter)
    : transitions_(&transitions),
      motion_(&transitions.motion()),
      rules_(rules),
      meter_(&meter),
      goal_(motion_->layout(), meter.budget()),
      timing_matters_(rules.keeps_worse ||
                      (!motion_->keeps_to_ticks() &&
                       (motion_->slides() || (motion_->fixtures() != nullptr && motion_->fixtures()->has_levers())))),
      has_body_(motion_->dangers().view().body.has_value()),
      half_turn_(motion_->turn_cost(0, opposite(0))) {
  if (rules.heeds_dangers) {
    times_ = std::make_unique<SafeTimes>(*motion_, relaxation, meter);
  }
  for (const Patch& patch : motion_->goal().cells()) {
    goal_.add(patch);
  }
}

std::optional<State> StateSpace::start() {
  const Agent& agent = motion_->agent();
  const auto stood = motion_->standing();
  const Tick dwelt = stood && stood->dwelt > 0 ? stood->dwelt : motion_->via().empty() ? 0 : agent.state.dwelt;
  State state = appearing({.free = motion_->first_free(),
                           .tick = agent.start_tick,
                           .served = dwelt > 0 ? agent.start_tick - dwelt + motion_->dwell(0) : forever,
                           .held = transitions_->id_of(motion_->first_inventory()),
                           .place = motion_->layout().place_of(agent.start),
                           .standing = stood.has_value()});
  state.facing = motion_->slides() ? motion_->first_forced_step() : motion_->first_heading();
  state.owes_step = !motion_->starts_at_rest();
  if (motion_->fixtures() != nullptr && (state.owes_step || !stood)) {
    state.unarmed &= ~motion_->fixtures()->first_armed(state.place);
  }
  return begin(state, !agent.state.unhurt);
}

std::optional<State> StateSpace::appear(Place place, Tick tick) {
  return begin(
      appearing({.free = motion_->end_of(tick) + (appears_in_debt(motion_->agent(), tick) ? motion_->unit_cost() : 0),
                 .tick = tick,
                 .held = transitions_->id_of(motion_->first_inventory()),
                 .place = place}));
}

std::optional<State> StateSpace::settled(InventoryId held, Place place, Tick tick) {
  const auto state = begin(appearing({.free = motion_->end_of(tick), .tick = tick, .held = held, .place = place}));
  return state && is_safe_for_good(*state) ? state : std::nullopt;
}

State StateSpace::appearing(State state) const {
  state.unarmed = motion_->fixtures() != nullptr ? motion_->fixtures()->all_levers(state.place) : 0;
  state.energy = static_cast<std::int32_t>(motion_->agent().energy.value_or(0));
  state.facing = motion_->forced_step(state.place, no_direction);
  state.stepped = state.owes_step = true;
  return state;
}

std::optional<State> StateSpace::begin(const State& state, bool is_tested) {
  if (!has(motion_->ground().floor(), state.place)) {
    return std::nullopt;
  }
  const SafeTimes::Stretch here = safety(state.held, state.place, state.tick);
  if (here.safe) {
    return end_tick(state, here);
  }
  return is_tested ? std::nullopt : end_tick(state, {.is_whole = false, .end = state.tick + 1});
}

bool StateSpace::is_caught_first(const State& from, Tick tick) {
  return motion_->order().tests_cell_left && from.phase != State::Phase::moving && tick > from.safe_through &&
         !safety(from.held, from.place, tick).safe;
}

StateSpace::Outcome StateSpace::step(const State& from, const Successor& step, Tick tick) {
  const Effort turning = motion_->turns() ? motion_->turn_cost(from.facing, step.direction) : 0;
  const std::int64_t drain = motion_->drain(step.to);
  if (from.unlocking || drain > from.energy || from.has_turned_idly) {
    return {};
  }
  const Effort begins = std::max(from.free + turning, motion_->end_of(tick - 1));
  if (begins >= motion_->end_of(tick)) {
    return {.retry = motion_->tick_reaching(begins + 1)};
  }
  const Tick entry_tick = motion_->order().entry_tick(tick);
  const SafeTimes::Stretch entry = safety(from.held, step.to, entry_tick);
  if (!entry.safe) {
    return {.retry = saturated_sum(entry.end, tick - entry_tick)};
  }
  const auto is_cut = [&](const Inventory& held) {
    return step.link != nullptr ? times_->is_cut(held, *step.link, tick)
                                : times_->swaps(held, step.to, step.direction, tick);
  };
  if (is_caught_first(from, tick) || (rules_.heeds_dangers && is_cut((*transitions_)[from.held]))) {
    return {.retry = tick + 1};
  }
  const Effort cost = motion_->cost(step);
  State next{.free = begins + cost,
             .tick = tick,
             .held = from.held,
             .place = step.to,
             .energy = static_cast<std::int32_t>(from.energy - drain),
             .facing = motion_->turns() ? step.direction : motion_->forced_step(step.to, step.direction),
             .stepped = true,
             .owes_step = true};
  if (transitions_->is_station(step.to)) {
    const auto entered = transitions_->after_entry(from.held, step.to);
    if (!entered) {
      return {};
    }
    next.unlocking = *entered != from.held;
    if (next.unlocking && has_body_ && !has_room_for(*entered, from.place, step, tick)) {
      return {.retry = tick + 1};
    }
    next.unarmed = from.unarmed == 0 ? 0 : motion_->fixtures()->unarmed_after(from.unarmed, from.place, step.to);
  }
  Outcome outcome = proceed(next, entry.end > tick ? entry : safety(from.held, step.to, tick));
  const Speed speed = motion_->agent().speed;
  const bool always_rests_at_once = cost == motion_->unit_cost() && speed.steps() <= speed.ticks() && !motion_->turns();
  outcome.retry = outcome.ended && outcome.ended->patient && (!timing_matters_ || always_rests_at_once)
                      ? saturated_sum(outcome.ended->safe_through, 1)
                      : tick + 1;
  return outcome;
}

bool StateSpace::has_room_for(InventoryId held, Place from, const Successor& step, Tick tick) {
  return !rules_.heeds_dangers ||
         (safety(held, from, tick).safe && safety(held, step.to, motion_->order().entry_tick(tick)).safe &&
          (step.link != nullptr || !times_->swaps((*transitions_)[held], step.to, step.direction, tick)));
}

StateSpace::Outcome StateSpace::turn(const State& from, Direction heading, Tick tick) {
  const Effort begins = std::max(from.free, motion_->end_of(tick - 1));
  if (begins >= motion_->end_of(tick) || is_caught_first(from, tick)) {
    return {.retry = std::max(motion_->tick_reaching(begins + 1), tick + 1)};
  }
  State next = from;
  next.free = begins + motion_->turn_cost(from.facing, heading);
  next.tick = tick;
  next.facing = heading;
  next.has_turned_idly = true;
  next.stepped = next.owes_step = false;
  Outcome outcome = proceed(next, safety(from.held, from.place, tick));
  outcome.retry = tick + 1;
  return outcome;
}

StateSpace::Outcome StateSpace::go_on(const State& from) {
  State next = from;
  next.tick = from.last + 1;
  next.stepped = false;
  if (is_caught_first(from, next.tick)) {
    return {};
  }
  const SafeTimes::Stretch here = safety(from.held, from.place, next.tick);
  return from.phase == State::Phase::owing ? proceed(next, here) : Outcome{.ended = end_tick(next, here)};
}

/// For a state that has spent effort in its tick.
StateSpace::Outcome StateSpace::proceed(const State& state, SafeTimes::Stretch here) {
  Outcome outcome;
  if (state.free < motion_->end_of(state.tick) && (!state.unlocking || (rules_.keeps_worse && motion_->turns()))) {
    State& moving = outcome.moving.emplace(state);
    moving.phase = State::Phase::moving;
    moving.last = state.tick - 1;
    moving.safe_through = here.safe ? here.end - (here.end == forever ? 0 : 1) : state.tick;
    moving.patient = may_wait(moving);
    moving.goes_on = false;
    if (forced_step(state) != no_direction) {
      return outcome;
    }
  }
  outcome.ended = end_tick(state, here);
  return outcome;
}

std::optional<State> StateSpace::end_tick(State state, SafeTimes::Stretch here) {
  state.owes_step = state.owes_step && state.free > motion_->end_of(state.tick);
  if (!here.safe && (state.owes_step || !motion_->order().hazards_move_last)) {
    return std::nullopt;
  }
  const InventoryId held_before = state.held;
  if (std::exchange(state.unlocking, false)) {
    state.held = transitions_->after_entry(state.held, state.place).value_or(state.held);
  }
  state.phase = state.owes_step ? State::Phase::owing : here.safe ? State::Phase::resting : State::Phase::caught;
  if (!state.owes_step) {
    rest(state);
  }
  if (!here.safe) {
    state.last = state.safe_through = state.tick - 1;
    state.patient = state.goes_on = false;
    return state;
  }
  // A body cannot be off its cell at once, so it must already be clear of what it has just brought into being.
  if (has_body_ && state.held != held_before && !safety(state.held, state.place, state.tick).safe) {
    return std::nullopt;
  }
  look_ahead(state, state.held == held_before ? here : safety(state.held, state.place, state.tick + 1));
  return state;
}

void StateSpace::rest(State& state) {
  state.energy = static_cast<std::int32_t>(std::max<std::int64_t>(state.energy, motion_->refill(state.place)));
  if (!transitions_->is_station(state.place)) {
    return;
  }
  if (state.served == state.tick) {
    state.held = transitions_->after_dwell(state.held);
    state.served = forever;
  }
  const Transitions::Rest rested = transitions_->after_rest(state.held, state.place, state.unarmed);
  state.held = rested.held;
  state.served = state.served == forever && rested.dwell > 0 ? state.tick + rested.dwell : state.served;
  state.unarmed = motion_->fixtures() != nullptr ? motion_->fixtures()->all_levers(state.place) : 0;
}

bool StateSpace::may_wait(const State& state) const {
  if (!motion_->agent().wait || forced_step(state) != no_direction) {
    return false;
  }
  if (state.phase == State::Phase::resting) {
    return !rules_.keeps_worse || (state.served == forever && state.free <= motion_->end_of(state.tick));
  }
  const Fixtures* fixtures = motion_->fixtures();
  const bool will_throw = fixtures != nullptr && transitions_->is_station(state.place) &&
                          state.unarmed != fixtures->all_levers(state.place);
  return !timing_matters_ && !will_throw;
}

/// `here` holds from the state's tick or the next.
void StateSpace::look_ahead(State& state, SafeTimes::Stretch here) const {
  state.safe_through = !here.safe ? state.tick : here.end == forever ? forever : here.end - 1;
  state.patient = may_wait(state);
  const bool may_stand =
      state.standing || (forced_step(state) == no_direction && (motion_->agent().wait || state.served != forever));
  const Tick must_step = state.owes_step || may_stand ? forever : next_effort(state.tick);
  // The tick that ends its dwell or pays its debt.
  const Tick changes = state.owes_step ? motion_->tick_reaching(state.free) : state.served;
  const Tick end = std::min({saturated_sum(state.safe_through, 1), must_step, changes});
  state.last = end == forever ? forever : end - 1;
  state.goes_on = end < must_step && (end == changes || !here.is_whole || motion_->order().hazards_move_last);
}

Tick StateSpace::success_on_goal(const State& state) {
  const bool is_caught = state.phase == State::Phase::caught;
  if ((state.phase != State::Phase::resting && !is_caught) || !transitions_->is_done(state.held)) {
    return forever;
  }
  if (motion_->agent().at_goal == AtGoal::touch) {
    return is_caught && rules_.must_outlive ? forever : state.tick;
  }
  if (is_caught || forced_step(state) != no_direction) {
    return forever;
  }
  // The cell must be safe for good in the true world, whichever is being searched.
  Tick tick = state.tick;
  const auto note = [&tick](const Threat& threat) {
    const bool is_endless = threat.recurs || threat.during.end == forever;
    tick = threat.cells.any() ? std::max(tick, is_endless ? forever : threat.during.end - 1) : tick;
  };
  if (rules_.heeds_dangers) {
    motion_->dangers().find_threats((*transitions_)[state.held].keys, state.place / no_spot,
                                    spot_tiles[state.place % no_spot], state.tick + 1, note, *meter_);
  }
  return tick <= state.last ? tick : forever;
}

bool StateSpace::covers(const State& a, const State& b) const {
  using Phase = State::Phase;
  if (a.facing != b.facing || a.unarmed != b.unarmed || a.unlocking != b.unlocking ||
      (a.has_turned_idly && !b.has_turned_idly) || a.tick > b.tick ||
      (rules_.keeps_worse ? a.energy != b.energy : a.energy < b.energy)) {
    return false;
  }
  if (!a.patient) {
    const bool same_debt = a.free == b.free || (a.phase == Phase::resting && !motion_->turns());
    return a.tick == b.tick && a.phase == b.phase && same_debt && a.served == b.served && a.standing == b.standing;
  }
  if (b.tick > a.safe_through || b.phase == Phase::caught) {
    return false;
  }
  if (b.phase == Phase::resting) {
    const bool has_turned = a.free == b.free || b.free + half_turn_ <= motion_->end_of(b.tick);
    const bool as_ready =
        (!rules_.keeps_worse || b.patient) &&
        (!motion_->turns() || b.has_turned_idly || (a.free <= b.free && (!timing_matters_ || has_turned)));
    return a.phase == Phase::resting && a.served <= b.served && as_ready;
  }
  // A state does not cover those that it leads to by itself.
  return !timing_matters_ && b.stepped && a.free <= b.free &&
         (b.phase != Phase::moving || a.phase == Phase::moving || a.tick < b.tick);
}

State StateSpace::as_at(State state, Tick tick) const {
  assert(state.tick <= tick && tick <= state.last);
  state.tick = tick;
  state.stepped = false;
  state.free = std::max(state.free, motion_->end_of(tick) - half_turn_);
  return state;
}

State StateSpace::shifted(State state, Tick ticks) const {
  for (Tick* tick : {&state.tick, &state.last, &state.safe_through, &state.served}) {
    *tick += *tick == forever ? 0 : ticks;
  }
  state.free += ticks < 0 ? -motion_->end_of(-ticks) : motion_->end_of(ticks);
  return state;
}

State StateSpace::renewed(State state) {
  state.stepped = state.has_turned_idly = false;
  look_ahead(state, safety(state.held, state.place, state.tick + 1));
  return state;
}

}  // namespace sidestep
