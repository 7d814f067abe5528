// Generated scenarios with costs, one-way aisles, keys and stops. All are seeded: every run has the same.
#pragma once

#include "sidestep/scenario.hpp"

namespace sidestep::bench {

/// 141 by 141, from one bottom corner to the other, with a turn that costs 1,000.
[[nodiscard]] Scenario turning_maze();

/// 1000 by 1000 with a tenth walls, from corner to corner. Each square of `patch` cells a side costs 1, 2, 3 or 5.
[[nodiscard]] Scenario mixed_floor(int patch);

/// `warehouse_map` with each aisle one-way, robots that ignore that, and agents whose turns cost 2.
[[nodiscard]] Scenario one_way_warehouse(int robots, int queries);

/// A square with a tenth walls and 100 chargers, from corner to corner with an energy of 10⁶ and so much a step.
[[nodiscard]] Scenario field_with_chargers(int side, int drain);
/// A square, from corner to corner, with a tenth walls of which the agent can break one. They lie at random, and in so
/// many lines across the map, of which each has one gap but the last.
[[nodiscard]] Scenario walls_to_break(int side, int lines);

// These are levels of 100 by 100: 81 rooms, and ten guards that each pace a way through several.
[[nodiscard]] Scenario level_with_dwell(Tick dwell);
[[nodiscard]] Scenario level_with_stops(int stops);
/// Doors lock the doorways of a tree of rooms, and each key lies somewhere before its door.
[[nodiscard]] Scenario dungeon_with_keys(int keys);
/// Every key is needed, and all can be fetched in any order: their doors stand in a row before the goal.
[[nodiscard]] Scenario vault_with_keys(int keys);
/// The dungeon, but any key opens any one door.
[[nodiscard]] Scenario dungeon_with_small_keys(int keys);
/// The goal lies under a gate that needs all the coins.
[[nodiscard]] Scenario level_with_coins(int coins);

}  // namespace sidestep::bench
