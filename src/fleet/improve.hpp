// Lowers a fleet's sum of costs by large-neighbourhood search, after "Anytime Multi-Agent Path Finding via Large
// Neighborhood Search" (Li, Chen, Harabor, Stuckey and Koenig, 2021): a round plans a few robots again, in a random
// order, and keeps their new plans if those cost no more.
#pragma once

#include "fleet/traffic.hpp"

namespace sidestep {

[[nodiscard]] Tick sum_of_costs(std::span<const Robot> robots, std::span<const RobotPlan> plans);

/// Plans each robot again among the others, for a bounded time, which takes out the wandering that a joint search
/// leaves. `empty` has no plans. A limit, here or below, leaves `plans` as good as they have become.
void replan_each(const Traffic& empty, std::span<const Robot> robots, const Search& search,
                 std::vector<RobotPlan>& plans);

/// For as long as the options say. The same rounds give the same plans, whatever the threads.
void improve(const Traffic& empty, std::span<const Robot> robots, Workspaces& workspaces, Budget& budget,
             std::vector<RobotPlan>& plans);

}  // namespace sidestep
