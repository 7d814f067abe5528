#include "core/questions/cycle_relaxations.hpp"
#include "core/questions/fit.hpp"
#include "core/questions/questions.hpp"

namespace sidestep {
namespace {

Answer try_to_survive(Search& search, const Motion& motion) {
  const bool exact = search.relaxation.stretches.empty();
  WaveMode mode = search.mode_of(motion.agent());
  mode.shows_cells = false;
  mode.must_last = true;
  const Forward forward = search.start_forward(motion, mode);
  Wave& wave = *forward.wave;
  if (wave.empty()) {
    return no_way();
  }
  const SweepEnd end = search.sweep(wave, {.last_tick = std::max(search.last_tick, wave.tick())}, [&](Tick tick) {
    search.rule_out(exact ? tick - 2 : -1);
    wave.settle();
    return wave.empty();
  });
  // Lasting to the limit in an easier world says nothing of the true one.
  if (end == SweepEnd::limit && (exact || search.relaxation.cycles == Relaxation::Cycles::solid)) {
    search.run_out_of_ticks();
  }
  if (end != SweepEnd::stopped) {
    return found_at(forever);
  }
  Answer answer = found_at(wave.tick() - 1);
  if (search.plans) {
    answer.steps = forward.plans->last_plan();
  }
  return answer;
}

Answer last_tick_alive(Search& search, const Motion& motion) {
  const Motion* motions = &motion;
  return decide(
      search, {{&motions, 1}, {&motion.agent().start_tick, 1}}, [&] { return try_to_survive(search, motion); },
      later_is_better, no_way());
}

/// Whether it is soon seen that keys open the way to a cell that is safe for ever or, for an agent that may not wait,
/// that it lasts for ever without them. A wave of all the layers would first have to repeat.
bool is_soon_safe(const Search& within, const Motion& motion) {
  Search search(within.workspace, within.meter);
  search.plans = false;
  search.last_tick = far_future;
  Agent agent = motion.agent();
  agent.goal = Rect{0, 0, motion.ground().grid().width(), motion.ground().grid().height()};
  agent.at_goal = AtGoal::stay;
  bool safe = false;
  search.meter.within((search.forced() ? 1'024 : 8) * search.quick_work(motion), [&] {
    safe = agent.wait ? can_arrive(search, Motion(motion.dangers(), agent, Aim::goal, search.meter), far_future)
                      : last_tick_alive(search, motion.taking_in_order({})).tick == forever;
  });
  return safe;
}

}  // namespace

Answer survive(Search& search, const Dangers& dangers, const Agent& agent) {
  if (!fits_at_start(agent, dangers.ground())) {
    return no_way();
  }
  const Motion roaming(dangers, agent, Aim::roam, search.meter);
  if (agent.wait && roaming.forced_step(dangers.layout().place_of(agent.start), no_direction) == no_direction &&
      dangers.next_deadly_tick(roaming.first_inventory().keys, agent.start, agent.start_tick, search.meter) ==
          forever) {
    return found_at(forever);
  }
  if ((roaming.has_layers() || roaming.has_state_rules()) && search.is_on(Shortcut::fewer_choices) &&
      is_soon_safe(search, roaming)) {
    search.count(Shortcut::fewer_choices);
    return found_at(forever);
  }
  return last_tick_alive(search, roaming);
}

}  // namespace sidestep
