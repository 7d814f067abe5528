#include "core/questions/cycle_relaxations.hpp"
#include "core/questions/fit.hpp"
#include "core/questions/questions.hpp"

namespace sidestep {
namespace {

Answer try_to_survive(Search& search, const Motion& motion) {
  const bool exact = search.relaxation.stretches.empty();
  WaveMode mode = search.mode_of(motion.agent());
  mode.shows_cells = false;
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

}  // namespace

Answer survive(Search& search, const Dangers& dangers, const Agent& agent) {
  if (!fits_at_start(agent, dangers.ground())) {
    return no_way();
  }
  if (agent.wait && dangers.next_deadly_tick({}, agent.start, agent.start_tick, search.meter) == forever) {
    return found_at(forever);
  }
  const Motion roaming(dangers, agent, Aim::roam, search.meter);
  const Motion* motion = &roaming;
  return decide(
      search, {{&motion, 1}, {&agent.start_tick, 1}}, [&] { return try_to_survive(search, roaming); }, later_is_better,
      no_way());
}

}  // namespace sidestep
