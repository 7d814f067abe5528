// The engine against the brute force, on random scenarios.
#include <map>

#include "core/support.hpp"
#include "reference/reference.hpp"
#include "tile/instruction_set.hpp"

namespace sidestep::trials {
namespace {

void expect_agreement(const Trial& trial, Planner& planner, int seed) {
  if (const auto difference = disagreement(trial, planner)) {
    FAIL() << "seed " << seed << ": " << failure_report(trial, *difference);
  }
}

class Agreement : public testing::TestWithParam<Question> {};

TEST_P(Agreement, OnEveryShapeAndInstructionSet) {
  std::vector<Planner> planners;
  for (const std::string& name : instruction_sets()) {
    planners.emplace_back(name);
  }
  for (int seed = 0; seed < scaled(2000) && !HasFailure(); ++seed) {
    Choices choices(seed * 16 + static_cast<int>(GetParam()));
    expect_agreement(random_trial(choices, GetParam(), random_shape(choices)), planners[seed % planners.size()], seed);
  }
}

INSTANTIATE_TEST_SUITE_P(Questions, Agreement,
                         testing::Values(Question::solve, Question::meet, Question::latest, Question::survive,
                                         Question::arrival, Question::deadline, Question::slack, Question::why,
                                         Question::fleet),
                         [](const auto& test) { return question_name(test.param); });

TEST(LargeShapes, SolveAgreesWhereTilesSleepAndWavesArePruned) {
  Planner planner;
  for (int seed = 0; seed < scaled(1200) && !HasFailure(); ++seed) {
    Choices choices(seed);
    const Shape shape = choices.pick({Shape::boundary, Shape::corridor, Shape::crowd, Shape::slow});
    expect_agreement(random_trial(choices, Question::solve, shape), planner, seed);
  }
}

TEST(LargeShapes, EveryQuestionAgreesAmongCoprimeCycles) {
  Planner planner;
  for (int seed = 0; seed < scaled(90) && !HasFailure(); ++seed) {
    Choices choices(seed);
    expect_agreement(random_trial(choices, static_cast<Question>(seed % 9), Shape::coprime), planner, seed);
  }
}

TEST(RandomScenarios, AreNeitherMostlyTrivialNorMostlyImpossible) {
  std::map<std::string, int> counts;
  for (int seed = 0; seed < 300; ++seed) {
    Choices choices(seed);
    Scenario scenario = random_scenario(choices, Question::solve, random_shape(choices));
    reference::Dangers dangers(scenario);
    const auto tick = reference::solve(dangers, scenario.agents[0]);
    scenario.hazards.clear();
    reference::Dangers none(scenario);
    if (tick != reference::solve(none, scenario.agents[0])) {
      ++counts[tick ? "delayed" : "blocked"];
    }
  }
  EXPECT_GT(counts["delayed"], 40);
  EXPECT_GT(counts["blocked"], 25);
  EXPECT_LT(counts["blocked"], 150);
}

TEST(Shrinking, KeepsOnlyWhatTheFailureNeeds) {
  Trial trial{hallway(9, {Spread{.sources = Cell{3, 0}}, Timed{.cells = Cell{2, 0}, .during = {{4, 90}}}})};
  trial.scenario.agents[0].goal = Cell{4, 0};
  trial.scenario.agents[0].speed = 3;
  const Trial small = shrunk(trial, [](const Trial& candidate) {
    return reference::Dangers(candidate.scenario).deadly({2, 0}, 50) &&
           std::holds_alternative<Timed>(candidate.scenario.hazards.back());
  });
  Scenario expected = hallway(5, {Timed{.cells = Cell{2, 0}, .during = {{0, 50}}}});
  EXPECT_EQ(small.scenario, expected);
}

}  // namespace
}  // namespace sidestep::trials
