#include "core/questions/backward.hpp"

namespace sidestep {

bool BackwardSweep::run_to(Tick last_tick, const std::function<bool(Tick)>& visit) {
  const auto visit_in_turn = [&](Tick tick) {
    // Only a leap longer than any cycle shows that the far future had nothing more to add.
    if (tick < after_all_events && last_visit_ >= after_all_events && last_visit_ < 2 * after_all_events) {
      throw LimitReached(Limit::ticks);
    }
    last_visit_ = tick;
    return visit(tick);
  };
  if (last_visit_ == forever && visit_in_turn(far_future)) {
    return true;
  }
  wave_->settle();
  return search_->sweep(*wave_, {.last_tick = last_tick}, visit_in_turn) == SweepEnd::stopped;
}

Agent counting_effort(Agent agent) {
  agent.at_goal = AtGoal::touch;
  agent.speed = {};
  agent.wait = true;
  agent.energy.reset();
  agent.state = {};
  return agent;
}

std::vector<std::int64_t> measure_effort(const Search& within, const Motion& motion, const TileSet& target,
                                         std::span<const TileSet* const> origins, DistanceTable& table) {
  constexpr Tick room_for_detours = 32;
  const Dangers none = motion.dangers().emptied({});
  const Agent walker = counting_effort(motion.agent());
  const Motion bare = Motion(none, walker, Aim::roam, within.meter).without_state_rules().heading_for(target);
  Search search(within.workspace, within.meter);
  BackwardSweep backward(search, bare);
  const Wave& wave = backward.wave();
  std::vector<std::int64_t> distances(origins.size(), no_distance);
  const bool cut_short = backward.run_to(0, [&](Tick tick) {
    const Tick effort = std::min(far_future - tick, no_distance / 2);
    for (const TileIndex tile : wave.recent()) {
      if (table.entered[tile] == 0 && wave.cells(tile).any()) {
        // One less, for an agent that comes free in the middle of a whole of effort.
        table.entered[tile] = static_cast<std::uint32_t>(std::clamp<Tick>(effort, 1, UINT32_MAX));
      }
      for (std::size_t i = 0; i < origins.size(); ++i) {
        const Patch* patch = distances[i] == no_distance ? find_patch(*origins[i], tile) : nullptr;
        distances[i] = patch != nullptr && (patch->cells & wave.cells(tile)).any() ? effort : distances[i];
      }
    }
    return tick > 0 && effort > std::ranges::max(distances) + room_for_detours;
  });
  table.beyond = cut_short ? std::min(far_future - wave.tick(), no_distance / 2) : no_distance;
  return distances;
}

}  // namespace sidestep
