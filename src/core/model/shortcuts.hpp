// The planner's shortcuts by name, so that tests can force them and show that each ran.
// docs/architecture.md says what each assumes.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace sidestep {

enum class Shortcut {
  walled_goal,
  heuristic,
  tour,
  costed_heuristic,
  locked_out,
  fewer_choices,
  lane,
  early_wait,
  later_bound,
  last_moment,
  lazy_wave,
  dominance,
  unwatched_debt,
  jump,
  relaxed_cycles,
  solid_cycles,
  relaxed_map,
  reach_proof,
  frame_table,
  joint_search,
  probe,
  kept_flood,
  sparse_search,
};

inline constexpr std::array<std::string_view, 23> shortcut_names{
    "walled_goal",    "heuristic",    "tour",           "costed_heuristic", "locked_out",   "fewer_choices",
    "lane",           "early_wait",   "later_bound",    "last_moment",      "lazy_wave",    "dominance",
    "unwatched_debt", "jump",         "relaxed_cycles", "solid_cycles",     "relaxed_map",  "reach_proof",
    "frame_table",    "joint_search", "probe",          "kept_flood",       "sparse_search"};

struct Shortcuts {
  /// Take each wherever it is sound, even where it cannot pay.
  bool forced = false;
  std::array<std::uint64_t, shortcut_names.size()> taken{};
  /// The units of work that the searches have spent. It is the same on every machine.
  std::uint64_t work = 0;

  [[nodiscard]] std::uint64_t times_taken(Shortcut shortcut) const {
    return taken.at(static_cast<std::size_t>(shortcut));
  }
  void count(Shortcut shortcut) { ++taken.at(static_cast<std::size_t>(shortcut)); }
};

}  // namespace sidestep
