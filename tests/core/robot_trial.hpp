// A trial with robots: their plans against the follower of discs and `check`, and their answers against the brute
// force.
#pragma once

#include <optional>
#include <string>

#include "core/trial.hpp"

namespace sidestep::trials {

/// What the judging of robots has covered.
struct RobotTally {
  /// Results whose plans were followed,
  int followed = 0;
  /// and driven late by their `waits_for`.
  int driven_late = 0;
  /// Changed plans that keep the rules on cells, and in which discs overlap.
  int contacts_after_damage = 0;
  /// Plans in which discs overlap once one is made larger.
  int contacts_when_larger = 0;
  /// Answers compared with the brute force, and those of them that are impossible.
  int compared = 0;
  int impossible = 0;
};

[[nodiscard]] bool has_robots(const Scenario& scenario);

/// `disagreement`, for a scenario that has robots.
[[nodiscard]] std::optional<std::string> robot_disagreement(const Trial& trial, const World& world, Planner& planner,
                                                            RobotTally& tally);

}  // namespace sidestep::trials
