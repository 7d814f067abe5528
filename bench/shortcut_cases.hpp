// For each shortcut, a scenario of the kind that it is for. The benchmark times them, and a test counts their work.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "sidestep/sidestep.hpp"

namespace sidestep::bench {

struct ShortcutCase {
  /// One of `shortcut_names`.
  std::string_view shortcut;
  std::string_view description;
  Scenario (*scenario)() = nullptr;
  Question question = Question::solve;
  /// A fleet's rounds of improving.
  int improve = 0;
  bool any = false;
};

[[nodiscard]] std::span<const ShortcutCase> shortcut_cases();

struct ShortcutRun {
  Result result;
  std::uint64_t work = 0;
};

/// Asks a new planner, with every other shortcut on. Throws std::out_of_range if there is no such shortcut.
[[nodiscard]] ShortcutRun run_case(const ShortcutCase& example, const World& world, std::span<const Agent> agents,
                                   bool is_on);

/// Plans may differ, and with them the ticks of a fleet, or of a plan that need not be the earliest.
[[nodiscard]] bool same_answers(const Result& a, const Result& b);

}  // namespace sidestep::bench
