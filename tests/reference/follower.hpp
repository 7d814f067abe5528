// Discs followed along trajectories, tick by tick, against every wall pixel, deadly square, mover and other disc.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "reference/choices.hpp"
#include "reference/discs.hpp"
#include "sidestep/result.hpp"

namespace sidestep::reference {

/// The agent is on the centre of `cell` at `time`, in ticks, and goes to the next row in a straight line.
struct Row {
  Cell cell;
  double time = 0;
};

/// A plan and its trajectory.
struct Drive {
  /// From `as_driven`.
  Agent agent;
  std::vector<Step> steps;
  std::vector<Row> rows;
  /// It is there through this time.
  double leaves = 0;
};

/// For `leaves`.
inline constexpr double never_leaves = 1e18;

struct Touch {
  Tick tick = 0;
  std::string text;
};

/// The first overlap of a robot with a wall, a hazard, a gate or, in a fleet, another agent.
[[nodiscard]] std::optional<Touch> first_touch(const Scenario& scenario, std::span<const Drive> drives, bool fleet);

/// How a robot's trajectory leaves its steps, or is faster than they allow.
[[nodiscard]] std::optional<std::string> speeding(const Ground& ground, const Drive& drive);

/// Drives the steps again, each as late and as slowly as chance has it, but never before those that it waits for have
/// ended. Says who collides, or never arrives.
[[nodiscard]] std::optional<std::string> mishap_when_late(const Scenario& scenario, std::vector<Drive> drives,
                                                          std::span<const Wait> waits, Choices& choices);

}  // namespace sidestep::reference
