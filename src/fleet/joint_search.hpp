// A complete search over a fleet's joint positions, after "LaCAM: Search-Based Algorithm for Quick Multi-Agent
// Pathfinding" (Okumura, 2023). It goes depth first, and asks a position for one successor at a time: each time with
// other moves fixed for its first few robots, until every combination has had its turn.
#pragma once

#include <optional>

#include "fleet/joint_space.hpp"

namespace sidestep {

/// Nothing if it is impossible. Each seed gives other plans. Requires `has_joint_space`.
[[nodiscard]] std::optional<std::vector<RobotPlan>> search_jointly(const Dangers& dangers,
                                                                   std::span<const Robot> robots, const Search& search,
                                                                   std::uint64_t seed = 0);

}  // namespace sidestep
