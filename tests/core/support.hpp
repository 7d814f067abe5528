// What the core's tests share.
#pragma once

#include <gtest/gtest.h>

#include <ostream>
#include <string>

#include "core/model/cell_text.hpp"
#include "core/trial.hpp"
#include "sidestep/sidestep.hpp"

namespace sidestep {

inline void PrintTo(Cell cell, std::ostream* out) { *out << cell_text(cell); }
inline void PrintTo(const Fault& fault, std::ostream* out) { *out << fault.message; }

}  // namespace sidestep

namespace sidestep::trials {

using reference::Choices;
using reference::Mix;
using reference::Shape;

/// A count of random trials; a tenth of it in builds with assertions, which are many times slower.
constexpr int scaled([[maybe_unused]] int count) {
#ifdef NDEBUG
  return count;
#else
  return count / 10;
#endif
}

inline constexpr Tick billion = 1'000'000'000;
inline constexpr Tick trillion = 1000 * billion;
/// In place of a result's tick,
inline constexpr std::nullopt_t impossible = std::nullopt;
/// and of a map's.
inline constexpr Tick no_tick = TickMap::none;

using Ticks = std::vector<Tick>;
using Names = std::vector<std::string>;

/// The result for a scenario, whose plans must pass `check`.
inline Result checked(const Scenario& scenario, Question question, const Options& options = {}) {
  Result result = Planner().ask(scenario, question, options);
  if (has_plan(result)) {
    EXPECT_EQ(check(scenario, result), std::nullopt);
  }
  return result;
}

/// The result's tick; nothing if it is impossible.
inline std::optional<Tick> decided_tick(const Scenario& scenario, Question question = Question::solve) {
  const Result result = checked(scenario, question);
  EXPECT_NE(result.verdict, Verdict::undecided);
  return result.tick;
}

/// One agent that walks a row of floor from end to end.
inline Scenario hallway(int length, std::vector<Hazard> hazards = {}) {
  return {.grid = Grid(length, 1),
          .agents = {{.name = "walker", .start = {0, 0}, .goal = Cell{length - 1, 0}}},
          .hazards = std::move(hazards)};
}

/// Equal in all but their timings.
inline bool same_results(const Result& a, const Result& b) {
  return a.verdict == b.verdict && a.tick == b.tick && a.agents == b.agents && a.cell == b.cell && a.cells == b.cells &&
         a.partial == b.partial && a.why == b.why && a.costs == b.costs && a.limit == b.limit &&
         a.searched_through == b.searched_through;
}

/// A random trial that every planner answers soon: slack, which may be refused, becomes deadline, and a fleet is tiny.
inline Trial answerable_trial(std::uint64_t seed) {
  Choices choices(seed);
  Trial trial = random_trial(choices);
  if (trial.question == Question::fleet) {
    trial = random_trial(choices, {Question::fleet, Shape::tiny});
  }
  trial.question = trial.question == Question::slack ? Question::deadline : trial.question;
  return trial;
}

inline bool mentions(const std::string& message, const char* words) { return message.find(words) != std::string::npos; }

/// The message of the InputError that `action` throws.
template <typename Action>
std::string refusal(const Action& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

}  // namespace sidestep::trials
