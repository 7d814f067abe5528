#include "core/questions/search.hpp"

#include <cassert>

#include "core/search/heuristic/locks.hpp"
#include "core/search/layered/forward_wave.hpp"
#include "core/search/states/state_wave.hpp"

namespace sidestep {

void Workspace::release(const Budget& budget) {  // NOLINT(misc-no-recursion): inner workspaces are few
  if (inner_) {
    inner_->release(budget);
  }
  hazards_.release();
  flood_.release();
  goal_floods_.release();
  sparse_search_.release();
  std::uint64_t bytes = 0;
  for (const std::shared_ptr<PlainWave>& wave : waves_) {
    bytes += wave->release();
  }
  // What is kept counts against no limit, so it must stay small beside it.
  if (bytes > budget.options().max_memory / 8) {
    waves_.clear();
  }
}

Forward Search::start_forward(const Motion& motion, WaveMode mode, const Horizon& horizon, std::size_t slot) const {
  const WaveSetting setting{motion, relaxation, workspace.shortcuts, meter};
  mode.lazy = mode.lazy && is_on(Shortcut::lazy_wave);
  if (motion.has_state_rules()) {
    assert(horizon.heuristic == nullptr);
    const auto wave = std::make_shared<StateWave>(setting, mode, StateWave::Start{});
    return {wave, wave.get()};
  }
  if (!motion.is_plain() && !mode.side_steps) {
    assert(!mode.lazy);
    const auto wave = std::make_shared<ForwardWave>(setting, mode, horizon);
    return {wave, wave.get()};
  }
  if (mode.lazy) {
    count(Shortcut::lazy_wave);
  }
  const std::shared_ptr<PlainWave>& wave = workspace.plain_wave(slot);
  wave->start(setting, mode, horizon);
  return {wave, wave.get()};
}

std::shared_ptr<Wave> Search::start_backward(const Motion& motion, std::vector<IndexSet> key_sets) const {
  const WaveSetting setting{motion, relaxation, workspace.shortcuts, meter};
  WaveMode mode = mode_of(motion.agent());
  assert(!motion.has_state_rules());
  mode.backward = true;
  mode.keeps_history = false;
  if (motion.is_plain()) {
    workspace.plain_wave(0)->start(setting, mode, {});
    return workspace.plain_wave(0);
  }
  if (key_sets.empty()) {
    key_sets = motion.keys().empty() ? std::vector{motion.first_inventory().keys}
                                     : Locks(motion, 0, meter).key_sets(workspace.flood());
  }
  return backward_wave(setting, mode, key_sets);
}

}  // namespace sidestep
