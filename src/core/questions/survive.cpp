// How long an agent can last. flee.cpp has the plans.
#include "core/questions/survive.hpp"

#include "base/cells.hpp"
#include "core/questions/cycle_relaxations.hpp"
#include "core/questions/resume.hpp"
#include "core/questions/solve.hpp"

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

Answer last_tick_of_waves(Search& search, const Motion& motion) {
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
  bool safe = false;
  search.meter.within((search.forced() ? 1'024 : 8) * search.quick_work(motion), [&] {
    safe = motion.agent().wait ? can_arrive(search, motion.staying_on(area_of(motion.ground().grid())), far_future)
                               : last_tick_of_waves(search, motion.taking_in_order({})).tick == forever;
  });
  return safe;
}

}  // namespace

Answer last_tick_alive(Search& search, const Motion& motion) {
  if (is_safe_standing(motion, search.meter)) {
    return found_at(forever);
  }
  if ((motion.has_layers() || motion.has_state_rules()) && search.is_on(Shortcut::fewer_choices) &&
      is_soon_safe(search, motion)) {
    search.count(Shortcut::fewer_choices);
    return found_at(forever);
  }
  return last_tick_of_waves(search, motion);
}

bool is_safe_standing(const Motion& motion, Meter& meter) {
  const Agent& agent = motion.agent();
  return agent.wait && motion.first_forced_step() == no_direction && agent.state.armed.empty() &&
         motion.dangers().next_deadly_tick(motion.first_inventory().keys, agent.start, agent.start_tick, meter) ==
             forever;
}

Tick lasts_through(const Search& within, const Motion& motion) {
  Search search(within.workspace, within.meter);
  search.plans = false;
  search.last_tick = far_future;
  return later_is_better(last_tick_alive(search, motion));
}

Tick lasts_after(const Search& within, const Motion& motion, std::span<const Step> steps, Tick tick) {
  const Agent agent = resumed(motion, steps, tick, within.meter).value();
  return lasts_through(within, Motion(motion.dangers(), agent, Aim::roam, within.meter));
}

Timed end_of_world(const Ground& ground, Tick tick) { return {.cells = area_of(ground.grid()), .during = {{tick}}}; }

}  // namespace sidestep
