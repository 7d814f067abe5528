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

/// The most distance that any of some robots keeps.
struct Spacing {
  Tick margin = 0;
  double clearance = 0;
  double radius = 0;
  bool has_bodies = false;
  bool has_diagonals = false;

  void include(const Agent& agent);
  /// Whether only cells and swaps matter.
  [[nodiscard]] bool is_none() const { return margin == 0 && clearance < 1 && !has_bodies; }
  /// Whether a robot that stands is in the way of no step but one into its cell.
  [[nodiscard]] bool is_narrow() const;
  /// A step conflicts with an earlier one only if they cross, or it enters a cell this near to the one that was left.
  [[nodiscard]] double reach_of_steps() const;
};

[[nodiscard]] bool stand_too_near(const Agent& a, Cell a_cell, const Agent& b, Cell b_cell, Floors floors);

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
