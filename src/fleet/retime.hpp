// Gives ticks to steps that are only in order, after "Multi-Agent Path Finding with Kinematic Constraints" (Hönig and
// others, 2016): the robots use each place in that order, and each step is as early as that and the hazards allow.
#pragma once

#include "fleet/driver.hpp"

namespace sidestep {

/// A robot enters a cell, or appears there.
struct OrderedStep {
  std::uint32_t robot = 0;
  CellId to = nowhere;
};

/// Steps in rounds.
using StepOrder = std::vector<std::vector<OrderedStep>>;

/// The steps must take each robot from its appearance to its goal. They must be clear of the other robots if taken one
/// at a time or, for points without a margin or a clearance, a round at a time. All robots must be free to wait.
/// Nothing if one would be caught on its start, would have to appear late, or would arrive after `last_tick`. Cycles of
/// hazards can keep it trying for ever, so it needs an allowance of work.
[[nodiscard]] std::optional<std::vector<RobotPlan>> retime(std::span<const Driver> drivers, const StepOrder& order,
                                                           Tick last_tick, Meter& meter);

}  // namespace sidestep
