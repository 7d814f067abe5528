// One question put to both the engine and the brute force. The tests, the soak and the fuzzer share it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "reference/random_scenario.hpp"
#include "sidestep/sidestep.hpp"

namespace sidestep::trials {

struct Trial {
  Scenario scenario;
  Question question = Question::solve;
  /// Chooses how the engine's plans are damaged to try `check`.
  std::uint64_t damage_seed = 0;
};

[[nodiscard]] Question random_question(reference::Choices& choices);
[[nodiscard]] Trial random_trial(reference::Choices& choices, Question question, reference::Shape shape);
/// Of any question and shape.
[[nodiscard]] Trial random_trial(reference::Choices& choices);

/// What is wrong with the engine's answers, with and without plans, or with `check` on its plans, whole and damaged.
[[nodiscard]] std::optional<std::string> disagreement(const Trial& trial, Planner& planner);

/// How `check` differs from the brute force's playback of the same plans.
[[nodiscard]] std::optional<std::string> check_disagreement(const Scenario& scenario, const Result& result);

/// Whether `check` has anything to replay.
[[nodiscard]] bool has_plan(const Result& result);

/// Changes one plan or claim a little. The result may still be valid. Requires `has_plan`.
void damage(Result& result, reference::Choices& choices);

/// A simpler trial that still `fails`.
[[nodiscard]] Trial shrunk(Trial trial, const std::function<bool(const Trial&)>& fails);

/// The disagreement on the shrunk trial, then its scenario file.
[[nodiscard]] std::string failure_report(const Trial& trial, const std::string& disagreement);

[[nodiscard]] const char* question_name(Question question);

}  // namespace sidestep::trials
