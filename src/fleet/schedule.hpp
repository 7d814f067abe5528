// The order in which a fleet's robots use space, which keeps them apart however late each runs.
#pragma once

#include <span>
#include <vector>

#include "core/model/budget.hpp"
#include "core/tile/ground.hpp"
#include "fleet/robot.hpp"

namespace sidestep {

/// Whether an order of steps can stand in for the clock: every agent has a body or a margin.
[[nodiscard]] bool has_schedule(std::span<const Robot> robots);

/// With what follows from them, the rows order every two steps that come too near each other. They are sorted, and
/// have no cycle. Requires `has_schedule`, and plans without a conflict.
[[nodiscard]] std::vector<Wait> waits_of(std::span<const Robot> robots, std::span<const RobotPlan> plans,
                                         const Ground& ground, Meter& meter);

}  // namespace sidestep
