// Whether the robots of a fleet get in each other's way.
#pragma once

#include <span>

#include "model/budget.hpp"
#include "plan/fleet/robot.hpp"
#include "tile/ground.hpp"

namespace sidestep {

/// Costs O(steps × the steps within a margin), however long the waits.
[[nodiscard]] bool plans_conflict(const Robot& a, const RobotPlan& a_plan, const Robot& b, const RobotPlan& b_plan,
                                  const Ground& ground);

/// Whether two robots are too near each other as they appear, or where they must both stay.
[[nodiscard]] bool bound_to_collide(std::span<const Robot> robots, Floors floors, Meter& meter);

}  // namespace sidestep
