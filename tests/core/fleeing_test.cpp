// Danger that passes, plans that last for ever, and a closest approach that keeps clear.
#include "core/sketch.hpp"
#include "core/written_plans.hpp"

namespace sidestep::trials {
namespace {

TEST(PassingDanger, ASpreadKeepsToItsRangeAndBurnsOut) {
  Sketch hall{"S...F...G"};
  hall.hazards = {Spread{.sources = hall.at('F'), .start = 1, .speed = 9, .range = 2}};
  EXPECT_EQ(judged_map(hall, Question::danger), (Ticks{no_tick, no_tick, 2, 2, 1, 2, 2, no_tick, no_tick}));
  EXPECT_EQ(judged_tick(hall), impossible);
  std::get<Spread>(hall.hazards[0]).lasts = 3;
  EXPECT_EQ(judged_tick(hall), 11);
}

TEST(PassingDanger, ATableClears) {
  Sketch ford{"S..G"};
  ford.hazards = {Onset{.ticks = {forever, 1, 3, forever}, .clears = {forever, 4, 7, forever}}};
  EXPECT_EQ(judged_tick(ford), 8);
  ford.hazards = {Onset{.clears = {forever, 4, forever, forever}}};
  EXPECT_EQ(judged_tick(ford), 6);
  EXPECT_EQ(judged_map(ford, Question::danger), (Ticks{no_tick, 0, no_tick, no_tick}));
}

TEST(PassingDanger, CheckKnowsBothEndsOfASpell) {
  const Scenario scenario = hallway(3, {Spread{.sources = Cell{1, 0}, .start = 2, .range = 0, .lasts = 3}});
  EXPECT_EQ(broken(scenario, claiming(2, eastward({1, 2}))), std::nullopt);
  EXPECT_EQ(broken(scenario, claiming(3, eastward({1, 3}))), at(Rule::hazard, 2));
  EXPECT_EQ(broken(scenario, claiming(5, eastward({4, 5}))), at(Rule::hazard, 4));
  EXPECT_EQ(broken(scenario, claiming(6, eastward({5, 6}))), std::nullopt);
}

TEST(Fleeing, LeavesABlastAndThenStands) {
  Sketch lane{"...S.#G"};
  lane.hazards = {Timed{.cells = Rect{2, 0, 3, 1}, .during = {{5, 6}}}};
  const Answer answer = judged(lane, Question::survive).agents[0];
  EXPECT_EQ(answer.tick, forever);
  EXPECT_EQ(answer.through, 100);
  ASSERT_EQ(answer.steps.size(), 3U);
  EXPECT_EQ(answer.steps.back().cell, (Cell{1, 0}));
}

TEST(Fleeing, KeepsMovingWhereNoCellIsSafeForGood) {
  Sketch ledge{"S.G"};
  ledge.hazards = {Timed{.cells = Rect{0, 0, 2, 1}, .during = {{3, 3}}, .every = 8},
                   Timed{.cells = Rect{1, 0, 2, 1}, .during = {{7, 7}}, .every = 8}};
  EXPECT_EQ(judged_tick(ledge, Question::survive), forever);
  Result result = checked(ledge, Question::survive, {.ticks = 40});
  EXPECT_EQ(result.agents[0].through, 40);
  result.agents[0].through = 48;
  EXPECT_EQ(check(ledge, result).value().rule, Rule::hazard);
}

TEST(Fleeing, TheClosestApproachWaitsForABlastAndShunsATrap) {
  Sketch lane{"S....#G"};
  lane.hazards = {Timed{.cells = Rect{1, 0, 4, 1}, .during = {{5, 6}}}};
  const auto closest = [&] {
    EXPECT_EQ(judged_tick(lane), impossible);
    const Closest approach = checked(lane, Question::solve, {.closest = true}).agents[0].closest.value();
    return Step{approach.cell, approach.tick};
  };
  EXPECT_EQ(closest(), (Step{{4, 0}, 10}));
  lane.hazards = {Timed{.cells = Rect{2, 0, 3, 1}, .during = {{5, forever}}}};
  EXPECT_EQ(closest(), (Step{{3, 0}, 3}));
}

TEST(Fleeing, TheClosestApproachTakesAGoalThatIsAWall) {
  Scenario scenario = hallway(5);
  scenario.grid.set_wall({4, 0});
  EXPECT_TRUE(mentions(refusal([&] { (void)Planner().ask(scenario, Question::solve); }), "is a wall"));
  const Answer answer = checked(scenario, Question::solve, {.closest = true}).agents[0];
  EXPECT_EQ(answer.verdict, Verdict::impossible);
  EXPECT_EQ(answer.closest.value().cell, (Cell{3, 0}));
  EXPECT_EQ(answer.closest.value().tick, 3);
}

}  // namespace
}  // namespace sidestep::trials
