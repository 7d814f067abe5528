// Looks for a plan that loses no time, a cell at a time. Where traffic is thin that costs the way's length, and a wave
// would cost the area between its ends.
#pragma once

#include "core/search/sparse/sparse_result.hpp"
#include "core/search/wave/hazard_view.hpp"

namespace sidestep {

/// What a probe is to do. No plan may arrive before `least`.
struct ProbeTask {
  const Motion& motion;
  /// Started for the motion.
  HazardView& hazards;
  Tick least = 0;
  Tick last_tick = 0;
  /// The agent must also be uncaught after the hazards' move in its last tick.
  bool settles_first = false;
  bool keeps_plan = true;
};

[[nodiscard]] inline bool suits_probe(const Motion& motion) {
  return motion.steps_once_a_tick() && motion.is_reversible() && motion.via().empty();
}

/// For a motion without layers. It gives up after some work in proportion to the way's length.
[[nodiscard]] SparseResult probe(const ProbeTask& task, Heuristic& heuristic, Meter& meter);

/// Follows a tour's route from one stop to the next, for a plan that arrives at `least`.
[[nodiscard]] SparseResult probe(const ProbeTask& task, Tour& tour, Flood& flood, Meter& meter);

}  // namespace sidestep
