// Generated maps, and robots and queries for any map. All are seeded: every run has the same.
#pragma once

#include <vector>

#include "board.hpp"
#include "io/contest/random.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep::bench {

/// As much of the rectangle as lies on the map.
void paint_rect(Grid& grid, Rect rect, bool wall);

/// It takes one of the errand's shortest ways, lists every step, and parks.
[[nodiscard]] Mover robot_on(const Board& board, const Agent& errand, contest::Random& random);

/// Single walls at random, with the corners kept clear.
[[nodiscard]] Grid scattered_map(int side, int percent);
/// 340 by 164: shelves of 10 by 2 between aisles 2 wide, and an open bay at each end.
[[nodiscard]] Grid warehouse_map();
/// Blocks of many sizes with streets between them.
[[nodiscard]] Grid city_map(int side);
/// Passages 2 wide, with a few loops.
[[nodiscard]] Grid maze_map(int side);
/// One passage that runs to and fro from [0, 0] through every other row.
[[nodiscard]] Grid corridor_map(int side);

/// Agents that stay at their goals. Starts and goals are all different and in one connected part of the map.
/// There are fewer than `count` if that part is too small.
[[nodiscard]] std::vector<Agent> random_errands(const Grid& grid, int count);

/// Robots that each take a shortest way between two random cells and park, and agents to plan among them.
[[nodiscard]] Scenario robots_and_queries(const Grid& grid, int robots, int queries);

/// A map with 15% walls, fifty guards that pace and look about, and an agent from corner to corner.
[[nodiscard]] Scenario guarded_map(int side);

}  // namespace sidestep::bench
