// One question put to both the engine and the brute force. The tests, the soak and the fuzzer share it.
// It passes if every verdict, tick, map and explanation equals the brute force's, every plan passes `check`, and an
// undecided answer claims nothing false. Some trials ask again under a low limit on ticks or memory.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reference/edits.hpp"
#include "reference/random_scenario.hpp"
#include "sidestep/sidestep.hpp"

namespace sidestep::trials {

// In the order of their enumerations.
inline constexpr std::array question_names{"solve", "meet",  "latest", "survive", "arrival", "deadline", "slack",
                                           "why",   "fleet", "margin", "danger",  "travel",  "stuck"};
inline constexpr std::array mix_names{"plain", "worlds", "margins", "coprime", "robots", "state", "played"};
inline constexpr std::array shape_names{"small",   "straddling", "boundary", "corridor", "crowd", "slow",
                                        "coprime", "large",      "tiny",     "dungeon",  "rooms"};

[[nodiscard]] inline const char* question_name(Question question) {
  return question_names.at(static_cast<std::size_t>(question));
}

[[nodiscard]] inline bool is_map(Question question) {
  return question == Question::arrival || question == Question::deadline || question == Question::slack ||
         question == Question::danger || question == Question::travel;
}

/// A few random fleets in a thousand would keep the complete search busy for minutes, so it gets only this much work.
inline constexpr std::uint64_t work_for_a_random_fleet = 3'000'000;

struct Trial {
  Scenario scenario;
  Question question = Question::solve;
  /// Chooses how the engine's plans are damaged to try `check`.
  std::uint64_t damage_seed = 0;
  /// Unless it is `forever`, the question is also asked under this limit.
  Tick max_ticks = forever;
  /// If there are any, the question is asked of the world that they make of the scenario's.
  std::vector<reference::TimedEdit> edits{};
};

/// What is left unset is drawn at random, but `Mix::robots`, `Mix::state`, `Mix::played` and, in other mixes, `stuck`
/// have to be asked for.
struct Recipe {
  std::optional<Question> question{};
  std::optional<reference::Shape> shape{};
  std::optional<reference::Mix> mix{};
};

[[nodiscard]] Trial random_trial(reference::Choices& choices, Recipe recipe = {});

/// What is wrong with the engine's answers, with plans and without and with its shortcuts forced and not, or with
/// `check` on its plans, whole and damaged.
[[nodiscard]] std::optional<std::string> disagreement(const Trial& trial, Planner& planner);

/// The same for a trial without edits, in a world that is said to be its scenario's.
[[nodiscard]] std::optional<std::string> disagreement(const Trial& trial, const World& world, Planner& planner);

/// The names of the shortcuts that the planner has never taken.
[[nodiscard]] std::vector<std::string_view> unused_shortcuts(const Planner& planner);

/// How `check` differs from the brute force's playback of the same plans.
[[nodiscard]] std::optional<std::string> check_disagreement(const Scenario& scenario, const Result& result);

/// Whether `check` has anything to replay.
[[nodiscard]] bool has_plan(const Result& result);

/// Changes one plan or claim a little, and drops a fleet's totals and `waits_for`. The result may still be valid.
/// Requires `has_plan`.
void damage(Result& result, reference::Choices& choices);

/// A simpler trial that still `fails`.
[[nodiscard]] Trial shrunk(Trial trial, const std::function<bool(const Trial&)>& fails);

/// The disagreement on the shrunk trial, then its scenario file and any edits.
[[nodiscard]] std::string failure_report(const Trial& trial, const std::string& disagreement);

}  // namespace sidestep::trials
