// Plans with few turns. On a monotone way, which steps in one direction of each axis, a cell's place fixes its ticks.
// So the hazards of a rectangle fold into a still picture, in which a flood by straight lines finds the fewest turns.
#pragma once

#include <vector>

#include "core/search/wave/hazard_view.hpp"

namespace sidestep {

/// Whether straight steps on plain floor all cost the same, and the hazards are those of one timeline.
[[nodiscard]] inline bool suits_straightening(const Motion& motion) {
  return motion.meets_only_base() && !motion.turns() && motion.dangers().base().frame_table() == nullptr;
}

/// Gives each monotone stretch of a plan the fewest turns that the ticks of its steps allow. It costs the tiles of
/// their rectangles, and the events there while the agent could pass. `hazards` must be started for the motion.
void straighten(std::vector<Step>& steps, const Motion& motion, HazardView& hazards, Meter& meter);

/// A monotone plan to a goal of one cell that arrives as early as an empty map and the goal allow, and so is the
/// earliest; or none. It needs no heuristic. It requires the same, and gives none for a motion with shorter ways.
[[nodiscard]] std::vector<Step> monotone_plan(const Motion& motion, Tick last_tick, HazardView& hazards, Meter& meter);

}  // namespace sidestep
