// The engine against the brute force, on random scenarios.
#include "core/support.hpp"
#include "core/tile/instruction_set.hpp"
#include "reference/reference.hpp"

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
    expect_agreement(random_trial(choices, {.question = GetParam()}), planners[seed % planners.size()], seed);
  }
}

INSTANTIATE_TEST_SUITE_P(Questions, Agreement,
                         testing::Values(Question::solve, Question::meet, Question::latest, Question::survive,
                                         Question::arrival, Question::deadline, Question::slack, Question::why,
                                         Question::fleet, Question::margin, Question::danger, Question::travel,
                                         Question::stuck),
                         [](const auto& test) { return question_name(test.param); });

TEST(Dungeons, EveryQuestionAgreesOnEveryInstructionSet) {
  std::vector<Planner> planners;
  for (const std::string& name : instruction_sets()) {
    planners.emplace_back(name);
  }
  for (int seed = 0; seed < scaled(4000) && !HasFailure(); ++seed) {
    Choices choices(seed);
    expect_agreement(random_trial(choices, {.mix = Mix::state}), planners[seed % planners.size()], seed);
  }
}

TEST(LargeShapes, SolveAgreesWhereTilesSleepAndWavesArePruned) {
  Planner planner;
  for (int seed = 0; seed < scaled(1200) && !HasFailure(); ++seed) {
    Choices choices(seed);
    const Shape shape = choices.pick({Shape::boundary, Shape::corridor, Shape::crowd, Shape::slow});
    expect_agreement(random_trial(choices, {Question::solve, shape}), planner, seed);
  }
}

TEST(LargeShapes, EveryQuestionAgreesAmongCoprimeCycles) {
  Planner planner;
  for (int seed = 0; seed < scaled(90) && !HasFailure(); ++seed) {
    Choices choices(seed);
    expect_agreement(random_trial(choices, {static_cast<Question>(seed % 9), Shape::coprime}), planner, seed);
  }
}

TEST(LargeShapes, EveryQuestionAgreesOnMapsOfManyTiles) {
  Planner planner;
  for (int seed = 0; seed < scaled(40) && !HasFailure(); ++seed) {
    Choices choices(seed);
    expect_agreement(random_trial(choices, {.shape = Shape::large}), planner, seed);
  }
}

/// So wide that there are many shortest ways. Doors and robots make some of them late, or useless.
Scenario wide_scenario(Choices& choices) {
  constexpr int side = 320;
  const Cell start{choices.between(10, 70), choices.between(50, 90)};
  const Cell goal{side / 2, side / 2};
  Scenario scenario{.grid = Grid(side, side),
                    .agents = {{.name = "agent",
                                .start = start,
                                .goal = goal,
                                .at_goal = choices.pick({AtGoal::touch, AtGoal::stay}),
                                .speed = choices.pick<Speed>({1, 1, 2, {3, 2}}),
                                .wait = choices.chance(80)}}};
  for (int count = choices.pick({0, 5'000, 20'000}); count > 0; --count) {
    const Cell cell{choices.between(0, side - 1), choices.between(0, side - 1)};
    scenario.grid.set_wall(cell, cell != start && cell != goal);
  }
  for (int count = choices.between(0, 3); count > 0; --count) {
    const Rect door{choices.between(80, 150), choices.between(0, 100), 1, choices.between(30, 200)};
    scenario.hazards.emplace_back(Timed{.cells = door, .during = {{0, choices.between(50, 300)}}});
  }
  if (choices.chance(30)) {
    scenario.hazards.emplace_back(
        Mover{.route = {{goal, choices.between(100, 300)}, {goal.x - 40, goal.y}}, .ending = Ending::vanish});
  }
  return scenario;
}

TEST(LargeShapes, SolveAgreesOnWideFloors) {
  for (int seed = 0; seed < scaled(20); ++seed) {
    Choices choices(seed);
    const Scenario scenario = wide_scenario(choices);
    reference::Dangers dangers(scenario);
    ASSERT_EQ(decided_tick(scenario), reference::solve(dangers, scenario.agents[0])) << "seed " << seed;
  }
}

TEST(Shortcuts, EachIsTakenInTrialsThatAgree) {
  Planner planner;
  ASSERT_FALSE(unused_shortcuts(planner).empty());
  for (int seed = 0; seed < 3000 && !HasFailure() && !unused_shortcuts(planner).empty(); ++seed) {
    Choices choices(seed + 1'000'000);
    const Recipe recipe = seed % 4 == 2 ? Recipe{.shape = Shape::small, .mix = Mix::state} : Recipe{};
    expect_agreement(seed % 500 == 499 ? Trial{wide_scenario(choices)} : random_trial(choices, recipe), planner, seed);
  }
  EXPECT_EQ(unused_shortcuts(planner), std::vector<std::string_view>{});
}

}  // namespace
}  // namespace sidestep::trials
