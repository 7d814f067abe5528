// Whether the robots of a fleet get in each other's way.
#pragma once

#include <span>

#include "sidestep/result.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep {

/// A plan with at most one step a tick, and what the robot does after it.
struct RobotPlan {
  std::span<const Step> steps;
  AtGoal at_goal = AtGoal::stay;
};

/// Costs O(steps), however long the waits.
[[nodiscard]] bool plans_conflict(RobotPlan a, RobotPlan b, Swaps swaps);

/// Whether two agents appear on one cell together, or must both stay on one.
[[nodiscard]] bool bound_to_collide(std::span<const Agent> agents);

}  // namespace sidestep
