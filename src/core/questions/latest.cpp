#include "core/model/size.hpp"
#include "core/questions/backward.hpp"
#include "core/questions/cycle_relaxations.hpp"
#include "core/questions/fit.hpp"
#include "core/questions/questions.hpp"

namespace sidestep {
namespace {

/// The first tick at which an agent that stands on its start is caught, or `forever`.
Tick caught_standing(const Motion& motion, Meter& meter) {
  const Agent& agent = motion.agent();
  const auto next_deadly_tick = [&](const Inventory& held, Tick from) {
    return motion.dangers().next_deadly_tick(held.keys, agent.start, from, meter);
  };
  const Inventory first = motion.first_inventory();
  const Tick keyless = next_deadly_tick(first, agent.start_tick + (agent.state.unhurt ? 1 : 0));
  const Inventory rested = motion.after_first_rest();
  return rested.keys == first.keys || keyless <= first_rest_of(agent)
             ? keyless
             : next_deadly_tick(rested, first_rest_of(agent) + 1);
}

bool starts_on(const Cells& cells, const Agent& agent) {
  return cells_covering(cells, agent.size).contains(agent.start);
}

/// The ticks at which an agent that stands on its start serves one stop after another there.
std::vector<Tick> ticks_of_serving(const Agent& agent) {
  std::vector<Tick> ticks;
  for (std::size_t stop = 0; stop < agent.via.size() && starts_on(agent.via[stop], agent); ++stop) {
    ticks.push_back((ticks.empty() ? first_rest_of(agent) - agent.state.dwelt : ticks.back()) +
                    (stop < agent.dwell.size() ? agent.dwell[stop] : 0));
  }
  return ticks;
}

/// The earliest plan from `tick` on, after standing through it. Unless the motion is plain the agent may stand longer,
/// but gains nothing from a dwell that it is in the middle of.
Answer solve_after_standing(Search& search, const Motion& motion, Tick tick) {
  Agent rest = motion.agent();
  const std::vector<Tick> serving = ticks_of_serving(rest);
  const auto served = std::ranges::upper_bound(serving, tick) - serving.begin();
  const Tick dwells_from = served == 0 ? first_rest_of(rest) - rest.state.dwelt : serving[served - 1];
  const Standing stood{rest.start_tick, served == std::ssize(serving) ? 0 : std::max<Tick>(tick - dwells_from, 0)};
  // It is known to live through the tick, whatever the levers that it has thrown by then do.
  rest.state.unhurt = (rest.state.unhurt && tick == rest.start_tick) || !rest.state.armed.empty();
  rest.state.debt = rest.state.dwelt > 0 && rest.state.turn_debt == Cost::zero() ? Cost::zero() : rest.state.debt;
  rest.state.dwelt = 0;
  rest.start_tick = tick;
  rest.via.erase(rest.via.begin(), rest.via.begin() + served);
  rest.dwell.erase(rest.dwell.begin(), rest.dwell.begin() + std::min(served, std::ssize(rest.dwell)));
  return solve(search, Motion(motion.dangers(), rest, Aim::stops_and_goal, search.meter,
                              motion.is_plain() && !appears_in_debt(rest) ? std::nullopt : std::optional{stood}));
}

bool succeeds_standing(const Motion& motion, Tick caught_at) {
  const Agent& agent = motion.agent();
  const bool must_slide = motion.first_forced_step() != no_direction;
  const auto holds_start = [&](const Cells& cells) { return starts_on(cells, agent); };
  const auto is_made = [&](const Cells& stop) { return holds_start(stop) || has_rested_on(agent.state, stop); };
  const std::vector<Tick> serving = ticks_of_serving(agent);
  const Tick done = serving.empty() ? first_rest_of(agent) : serving.back();
  return holds_start(agent.goal) && serving.size() == agent.via.size() && std::ranges::all_of(agent.collect, is_made) &&
         (agent.at_goal == AtGoal::touch ? done < caught_at || (done == caught_at && motion.order().hazards_move_last)
                                         : caught_at == forever && !must_slide);
}

/// For a plain motion: the last tick before `caught_at` at which the backward wave holds the start.
Answer last_departure(Search& search, const Motion& motion, Tick caught_at) {
  const Agent& agent = motion.agent();
  BackwardSweep backward(search, motion);
  const auto holds_start = [&](Tick tick) { return tick < caught_at && backward.wave().has(agent.start); };
  bool found = backward.run_to(caught_at == forever ? far_future : caught_at - 1, holds_start);
  if (!found) {
    // The start may be in a sleeping tile's other pattern.
    search.workspace.plain_wave(0)->wake(motion.layout().tile_of(agent.start));
    found = backward.run_to(agent.start_tick, holds_start);
  }
  if (!found) {
    return no_way();
  }
  const Tick tick = backward.wave().tick();
  return found_at(caught_at == forever && backward.recurs(tick) ? forever : tick);
}

/// The last tick that can be the answer: if the start is safe, one by which every one-off event and dwell has passed.
Tick last_candidate(Tick caught_at) { return caught_at == forever ? 2 * after_all_events : caught_at - 1; }

bool may_stand_through(const Search& within, const Motion& motion, Tick tick) {
  Search search(within.workspace, within.meter);
  search.plans = false;
  search.any_will_do = true;
  search.last_tick = far_future;
  return solve_after_standing(search, motion, tick).verdict == Verdict::found;
}

/// Most agents can stay until the last moment or nearly, which a few guided searches show.
std::optional<Tick> last_moment(const Search& search, const Motion& motion, Tick caught_at) {
  constexpr Tick most_tries = 32;
  const Tick last = last_candidate(caught_at);
  // A fire that takes the start has usually cut the way well before.
  const Target start({patch_of(motion.agent().start, motion.layout())});
  const Tick first = motion.is_plain() && search.is_on(Shortcut::last_moment) &&
                             start.closing_tick(motion.dangers(), {}, search.meter) > caught_at
                         ? std::max(last - most_tries, motion.agent().start_tick)
                         : last;
  std::optional<Tick> found;
  search.meter.within(motion.is_plain() ? 50'000 + 128 * motion.layout().real_tiles() : Meter::unlimited, [&] {
    for (Tick tick = last; !found && tick >= first; --tick) {
      found = may_stand_through(search, motion, tick) ? std::optional{tick} : std::nullopt;
    }
  });
  return found;
}

/// A wave back from the goal would need every layer, so this searches forward. From the end of one dwell to that of the
/// next, whoever can leave after some tick can leave after any earlier one, by standing longer.
Answer bisect_departure(const Search& search, const Motion& motion, Tick too_late) {
  const auto holds = [&](Tick tick) { return may_stand_through(search, motion, tick); };
  std::vector<Tick> firsts = ticks_of_serving(motion.agent());
  firsts.insert(firsts.begin(), {motion.agent().start_tick, first_rest_of(motion.agent())});
  for (; !firsts.empty(); firsts.pop_back()) {
    if (const Tick first = firsts.back(); first < too_late && holds(first)) {
      return found_at(last_that_holds(first, too_late, holds));
    }
    too_late = std::min(too_late, firsts.back());
  }
  return no_way();
}

Answer find_departure(Search& search, const Motion& motion, Tick caught_at) {
  const Tick start_tick = motion.agent().start_tick;
  if (const auto tick = last_moment(search, motion, caught_at)) {
    search.count(Shortcut::last_moment);
    return found_at(caught_at == forever ? forever : *tick);
  }
  if (!motion.is_plain()) {
    return bisect_departure(search, motion, last_candidate(caught_at));
  }
  const Motion* motions = &motion;
  const std::array landmarks{start_tick, caught_at};
  return decide(
      search, {{&motions, 1}, landmarks}, [&] { return last_departure(search, motion, caught_at); }, later_is_better,
      no_way());
}

}  // namespace

Answer latest(Search& search, const Dangers& dangers, const Agent& agent) {
  if (!fits_at_start(agent, dangers.ground())) {
    return no_way();
  }
  const Motion whole(dangers, agent, Aim::stops_and_goal, search.meter);
  const Tick caught_at = caught_standing(whole, search.meter);
  if (caught_at == agent.start_tick) {
    return no_way();
  }
  if (succeeds_standing(whole, caught_at)) {
    return found_at(forever);
  }
  Answer answer = find_departure(search, whole, caught_at);
  if (answer.verdict == Verdict::found && answer.tick != forever) {
    Search onward(search.workspace, search.meter);
    Answer rest = solve_after_standing(onward, whole, *answer.tick);
    answer.arrival = rest.tick;
    answer.steps = std::move(rest.steps);
    if (!answer.steps.empty()) {
      answer.steps.front().tick = agent.start_tick;
    }
  }
  return answer;
}

}  // namespace sidestep
