// Random robots on random maps of pixels: nothing touches, however late they run, and answers are exact by the rule.
#include "core/robot_trial.hpp"
#include "core/support.hpp"
#include "planner/planner_access.hpp"
#include "reference/fleet.hpp"
#include "reference/follower.hpp"

namespace sidestep::trials {
namespace {

/// False at a failure. `sidestep_soak 1 SEED --mix robots --question NAME` runs the same trial.
bool robots_pass(int seed, Question question, Planner& planner, RobotTally& tally) {
  Choices choices(seed);
  const Trial trial = random_trial(choices, {.question = question, .mix = Mix::robots});
  const std::optional<std::string> difference = robot_disagreement(trial, World::of(trial.scenario), planner, tally);
  EXPECT_FALSE(difference) << "seed " << seed << ": " << failure_report(trial, *difference);
  return !difference;
}

TEST(RandomRobots, FleetsNeverTouchOnTimeOrLate) {
  Planner planner;
  RobotTally tally;
  const int fleets = scaled(10'000);
  for (int seed = 0; tally.followed < fleets; ++seed) {
    ASSERT_TRUE(robots_pass(seed, Question::fleet, planner, tally));
    ASSERT_LT(seed, 4 * fleets) << "too few fleets are found";
  }
  EXPECT_GT(tally.driven_late, fleets / 2);
  EXPECT_GT(tally.contacts_after_damage, fleets / 200);
  EXPECT_GT(tally.contacts_when_larger, fleets / 20);
}

class LoneRobots : public testing::TestWithParam<Question> {};

TEST_P(LoneRobots, NeverTouchAndAreExactByTheRule) {
  Planner planner;
  RobotTally tally;
  const int trials = scaled(GetParam() == Question::solve ? 1'500 : 300);
  for (int seed = 0; seed < trials; ++seed) {
    ASSERT_TRUE(robots_pass(seed, GetParam(), planner, tally));
  }
  EXPECT_GT(tally.compared, trials / 2);
  if (GetParam() == Question::solve) {
    EXPECT_GT(tally.followed, trials);
    EXPECT_GT(tally.impossible, trials / 20);
    EXPECT_GT(tally.contacts_when_larger, trials / 20);
  }
}

INSTANTIATE_TEST_SUITE_P(Questions, LoneRobots,
                         testing::Values(Question::solve, Question::meet, Question::latest, Question::survive,
                                         Question::why, Question::margin, Question::arrival),
                         [](const auto& test) { return question_name(test.param); });

/// With a row of `waits_for` taken out, `check` must refuse the rest whenever late robots can collide.
TEST(RandomRobots, CheckPassesOnlyWaitsThatAreSafe) {
  Planner planner;
  PlannerAccess::limit_fleets(planner, work_for_a_random_fleet);
  int mishaps = 0;
  for (int seed = 0; seed < scaled(1'500); ++seed) {
    Choices choices(seed);
    const Scenario scenario = random_trial(choices, {.question = Question::fleet, .mix = Mix::robots}).scenario;
    Result result = planner.ask(scenario, Question::fleet, {.retries = 0});
    if (!result.waits_for || result.waits_for->empty()) {
      continue;
    }
    choices.pick_from(*result.waits_for) = result.waits_for->back();
    result.waits_for->pop_back();
    std::vector<reference::Drive> drives;
    for (std::size_t i = 0; i < scenario.agents.size(); ++i) {
      const Agent agent = reference::as_driven(reference::in_fleet(scenario.agents[i]), scenario);
      drives.push_back({agent, result.agents[i].steps, {}});
    }
    if (const auto mishap = reference::mishap_when_late(scenario, drives, *result.waits_for, choices)) {
      ++mishaps;
      ASSERT_NE(check(scenario, result), std::nullopt) << "seed " << seed << ": " << *mishap;
    }
  }
  EXPECT_GT(mishaps, 0);
}

}  // namespace
}  // namespace sidestep::trials
