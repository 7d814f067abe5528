// Prints random scenarios with this build's results, a line of JSON for each, for other platforms' builds to match.
#include <algorithm>
#include <iostream>

#include "core/trial.hpp"
#include "planner/planner_access.hpp"
#include "sidestep/formats.hpp"

int main() {
  using namespace sidestep;
  constexpr int count = 1000;
  Planner planner;
  PlannerAccess::limit_fleets(planner, trials::work_for_a_random_fleet);
  for (int seed = 0, printed = 0; printed < count; ++seed) {
    reference::Choices choices(seed);
    const trials::Recipe dungeon{.shape = reference::Shape::small, .mix = reference::Mix::state};
    const trials::Trial trial = trials::random_trial(choices, seed % 4 == 3 ? dungeon : trials::Recipe{});
    try {
      const Result result = planner.ask(trial.scenario, trial.question);
      std::string line = R"({"question": ")" + std::string(trials::question_name(trial.question)) +
                         R"(", "scenario": )" + to_json(trial.scenario) + R"(, "result": )" +
                         to_json(result, trial.scenario) + "}";
      std::erase(line, '\n');
      std::cout << line << '\n';
      ++printed;
    } catch (const InputError&) {
      // `slack` is not defined for every scenario.
    }
  }
}
