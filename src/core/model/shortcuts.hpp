// The planner's shortcuts. None changes an answer, so each can be switched off, to test it and to measure its gain.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string_view>

namespace sidestep {

/// Each comment says what the shortcut requires. docs/architecture.md says what it does.
enum class Shortcut {
  /// A step costs at least 1.
  heuristic,
  /// The ground has not changed, and every step can be taken back.
  kept_flood,
  /// Each transition leads to an inventory that dominates the one before.
  stop_graph,
  /// The agent may face any way after a stop.
  costed_heuristic,
  /// One inventory, one straight step a tick, no links, and a goal of one cell.
  monotone_plan,
  /// One step a tick, and every step can be taken back.
  probe,
  /// One inventory, and an agent that may wait. With hazards, a simultaneous order and no turning.
  sparse_search,
  /// One inventory, one step a tick, an agent that may wait, and a near bound on the arrival.
  side_steps,
  /// The inventory with every key dominates the others.
  fewer_choices,
  /// An agent is never worse off for coming to rest sooner.
  free_steps,
  /// A heuristic, and a goal that opens later than the agent can be there.
  early_wait,
  /// A heuristic.
  later_bound,
  /// A plain motion.
  walled_goal,
  /// Nothing.
  last_moment,
  /// A plain motion, an agent that may wait, and danger that only grows.
  lazy_wave,
  /// An agent that may wait.
  dominance,
  /// No hazard reaches the cells before the debt is due.
  unwatched_debt,
  /// The waves and their hazards are back in an earlier state.
  jump,
  /// Dropping a hazard never hurts.
  relaxed_cycles,
  /// Adding a hazard never helps.
  solid_cycles,
  /// Both of those.
  relaxed_map,
  /// A small map, straight steps, and no margin, clearance, body or state.
  frame_table,
  /// The planner may choose the order.
  joint_search,
  /// The state rules only take choices away.
  without_state_rules,
  /// Nothing.
  best_first,
  /// Any plan will do.
  greedy,
  /// At most 1,024 cells on which an inventory can change, or that are deadly for good to some.
  station_graph,
  /// The joint period of all cycles can be counted.
  one_lap,
  /// An agent that may wait, and that nothing drains or makes slide.
  refuges,
  /// Only terrain drains the agent, and it can afford few such cells.
  energy_levels,
  /// Every step drains the agent.
  refill_chain,
  /// Dropping a cycle takes no state away.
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
