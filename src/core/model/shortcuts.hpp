// The planner's shortcuts. None changes an answer, so each can be switched off, to test it and to measure its gain.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string_view>

namespace sidestep {

enum class Shortcut {
  /// Closes each tile once it is too far from the goal for the bound on the arrival.
  /// Requires: a step costs at least 1.
  heuristic,
  /// Keeps the flood of a goal that is asked for twice, and finds the true efforts to one that a crowd shares.
  /// Requires: the ground has not changed, and every step can be taken back.
  kept_flood,
  /// Finds the shortest tour of the keys, locks and stops, which sharpens the heuristic or rules the goal out.
  /// Requires: each transition leads to an inventory that dominates the one before.
  stop_graph,
  /// Measures the ways between stops with their true costs.
  /// Requires: the agent may face any way after a stop.
  costed_heuristic,
  /// Floods only the ways that never step away from the goal.
  /// Requires: one inventory, one straight step a tick, no links, and a goal of one cell.
  monotone_plan,
  /// Walks down a flood's distances, to find or rule out a plan that loses at most two ticks.
  /// Requires: one step a tick, and every step can be taken back.
  probe,
  /// Runs A* a cell at a time where steps differ in cost.
  /// Requires: one inventory, and an agent that may wait. With hazards, a simultaneous order and no turning.
  sparse_search,
  /// Handles links and slow cells beside the plain wave.
  /// Requires: one inventory, one step a tick, an agent that may wait, and a near bound on the arrival.
  side_steps,
  /// First solves with every key given. With many keys, it then fetches only those that a plan uses.
  /// Requires: the inventory with every key dominates the others.
  fewer_choices,
  /// Proves a goal impossible for an agent that may wait and turn for free.
  /// Requires: an agent is never worse off for coming to rest sooner.
  free_steps,
  /// Hurries to a goal that opens late, and waits in the few tiles round it.
  /// Requires: a heuristic, and a goal that opens later than the agent can be there.
  early_wait,
  /// Tries ever later bounds on the arrival, so that the first success is the earliest.
  /// Requires: a heuristic.
  later_bound,
  /// Sends a small wave back from the goal, which dies at once if the goal gets walled in. A flood also
  /// finds a stop or a goal that is behind cells which are deadly for good.
  /// Requires: for the wave, a plain motion.
  walled_goal,
  /// Lets `latest` first try the last few ticks before the start is caught.
  last_moment,
  /// Lets no fire wake a tile, since the first arrival at a cell is then the best.
  /// Requires: a plain motion, an agent that may wait, and danger that only grows.
  lazy_wave,
  /// Drops a cell that is also held with a better inventory.
  /// Requires: an agent that may wait.
  dominance,
  /// Lets a tile sleep that holds only a long debt or dwell.
  /// Requires: no hazard reaches the cells before the debt is due.
  unwatched_debt,
  /// Skips laps that repeat.
  /// Requires: the waves and their hazards are back in an earlier state.
  jump,
  /// Settles a question in an easier world, which lacks most cycles.
  /// Requires: dropping a hazard never hurts.
  relaxed_cycles,
  /// Settles a question in a harder world, where cycles are deadly throughout.
  /// Requires: adding a hazard never helps.
  solid_cycles,
  /// Settles the cells of a map on which an easier and a harder world agree.
  /// Requires: what the two above require.
  relaxed_map,
  /// Keeps a fleet's plans as bits for each tile and tick.
  /// Requires: a small map, straight steps, and no margin, clearance, body or state.
  frame_table,
  /// Searches a fleet's joint positions when priorities fail.
  /// Requires: the planner may choose the order.
  joint_search,
  /// First solves without the state rules: levers, items, energy and slides. A plan that obeys them stands.
  /// Requires: the state rules only take choices away.
  without_state_rules,
  /// Takes states in the order of their earliest possible arrival.
  best_first,
  /// Takes first the states that have taken the most.
  /// Requires: any plan will do.
  greedy,
  /// Bounds the steps that are left by a graph of the items, levers and gates.
  /// Requires: at most 1,024 cells on which an inventory can change, or that are deadly for good to some.
  station_graph,
  /// Reaches each state only once in all laps of the cycles, so that a best-first search ends by itself.
  /// Requires: the joint period of all cycles can be counted.
  one_lap,
  /// Lets `stuck` try each cell that is safe for good with the least that an agent can hold there.
  /// Requires: an agent that may wait, and that nothing drains or makes slide.
  refuges,
  /// Floods once for each number of draining cells that the agent can afford.
  /// Requires: only terrain drains the agent, and it can afford few such cells.
  energy_levels,
  /// Finds the shortest chain of refills, each within range of the last.
  /// Requires: every step drains the agent.
  refill_chain,
  /// Lets `stuck` list the safe states of a world without cycles, and try each in the true one.
  /// Requires: dropping a cycle takes no state away.
  resting_states,
};

// clang-format off
inline constexpr auto shortcut_names = std::to_array<std::string_view>({
    "heuristic", "kept_flood", "stop_graph", "costed_heuristic", "monotone_plan", "probe", "sparse_search",
    "side_steps", "fewer_choices", "free_steps", "early_wait", "later_bound", "walled_goal", "last_moment", "lazy_wave",
    "dominance", "unwatched_debt", "jump", "relaxed_cycles", "solid_cycles", "relaxed_map", "frame_table",
    "joint_search", "without_state_rules", "best_first", "greedy", "station_graph", "one_lap", "refuges", "energy_levels", "refill_chain", "resting_states"});
// clang-format on

struct Shortcuts {
  /// Take each wherever it is sound, even where it cannot pay.
  bool forced = false;
  std::bitset<shortcut_names.size()> off;
  std::array<std::uint64_t, shortcut_names.size()> taken{};
  /// The units of work that the searches have spent. It is the same on every machine.
  std::uint64_t work = 0;

  [[nodiscard]] bool is_on(Shortcut shortcut) const { return !off[static_cast<std::size_t>(shortcut)]; }
  [[nodiscard]] std::uint64_t times_taken(Shortcut shortcut) const {
    return taken.at(static_cast<std::size_t>(shortcut));
  }
  void count(Shortcut shortcut) { ++taken.at(static_cast<std::size_t>(shortcut)); }
};

}  // namespace sidestep
