// Whether the robots of a fleet get in each other's way.
#pragma once

#include <optional>
#include <span>

#include "core/model/budget.hpp"
#include "core/tile/ground.hpp"
#include "fleet/robot.hpp"

namespace sidestep {

/// Whether two steps trade cells, or are the two diagonals of a square.
[[nodiscard]] bool swap_steps(Cell a_from, Cell a_to, Cell b_from, Cell b_to);

/// Costs O(steps × the steps within a margin), however long the waits.
[[nodiscard]] bool plans_conflict(const Robot& a, const RobotPlan& a_plan, const Robot& b, const RobotPlan& b_plan,
                                  const Ground& ground);

/// Two robots, by their indices.
struct Collision {
  std::size_t first = 0;
  std::size_t second = 0;
  bool at_goals = false;
};

/// Two robots that are too near each other as they appear, or where they must both stay.
[[nodiscard]] std::optional<Collision> certain_collision(std::span<const Robot> robots, Floors floors, Meter& meter);

}  // namespace sidestep
