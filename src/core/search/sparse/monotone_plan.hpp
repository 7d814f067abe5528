// Plans with few turns. On a monotone way, which steps in one direction of each axis, a cell's place fixes its ticks.
// So the hazards of a rectangle fold into a still picture, in which a flood by straight lines finds the fewest turns.
#pragma once

#include "core/search/sparse/sparse_result.hpp"
#include "core/search/wave/hazard_view.hpp"

namespace sidestep {

/// One inventory, one straight step a tick, no links, and a goal of one cell.
[[nodiscard]] inline bool suits_monotone_plan(const Motion& motion) {
  const TileSet& goal = motion.goal().cells();
  return motion.meets_only_base() && motion.dangers().base().frame_table() == nullptr && motion.steps_once_a_tick() &&
         motion.direction_count() == 4 && motion.ground().links().empty() && goal.size() == 1 &&
         goal[0].cells.count() == 1;
}

/// Looks for a monotone plan that arrives as early as an empty map and the goal allow, and so is the earliest. It needs
/// no heuristic, and costs at most the rectangle's tiles and their events. `hazards` must be started for the motion.
[[nodiscard]] SparseResult monotone_plan(const Motion& motion, Tick last_tick, HazardView& hazards, Meter& meter);

}  // namespace sidestep
