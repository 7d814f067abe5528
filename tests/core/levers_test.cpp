// Levers, and the hazards and gates that they switch.
#include "core/sketch.hpp"

namespace sidestep::trials {
namespace {

TEST(Levers, AppearingThrowsNothing) {
  Sketch level{".SaG"};
  level.levers = {{"red", level.at('S')}};
  level.gates = {{.cells = level.at('a'), .unless = "red"}};
  EXPECT_EQ(judged_tick(level), 4);
  // Out and back within a tick is being off it.
  level.agent().speed = 2;
  EXPECT_EQ(judged_tick(level), 2);
}

TEST(Levers, AreThrownBackUnlessOnce) {
  Sketch level{"Sla.mbG"};
  level.levers = {{"red", Cells{level.at('l'), level.at('m')}}};
  level.gates = {{.cells = level.at('a'), .unless = "red"}, {.cells = level.at('b'), .unless = "red"}};
  EXPECT_EQ(judged_tick(level), 8);
  level.levers[0].once = true;
  EXPECT_EQ(judged_tick(level), 6);
}

TEST(Levers, AMarginCountsSwapsWithAMoverThatHasJustComeBack) {
  Sketch level{"...Sl..G"};
  level.levers = {{"red", level.at('l')}};
  level.hazards = {Mover{.route = {{7, 0}, {0, 0}}, .ending = Ending::bounce, .while_ = "red"}};
  EXPECT_EQ(judged_tick(level, Question::margin), 3);
}

TEST(Levers, ARobotCannotShutAGateOnItself) {
  Sketch level{"SlG"};
  level.levers = {{"red", level.at('l')}};
  level.gates = {{.cells = level.at('l'), .while_ = "red"}};
  EXPECT_EQ(judged_tick(level), 2);
  level.agent().radius = 0.5;
  EXPECT_EQ(judged_tick(level), impossible);
}

TEST(Levers, AStuckAgentThatTurnsWithinATickHasAValidPlan) {
  Sketch level{"##G", "Sl."};
  level.agent().turn_cost = Cost{1, 2};
  level.agent().heading = Heading::up;
  level.levers = {{"red", level.at('l')}};
  level.gates = {{.cells = level.at('l'), .while_ = "red"}};
  const Result result = Planner().ask(level, Question::stuck);
  EXPECT_NE(result.verdict, Verdict::undecided);
  EXPECT_EQ(check(level, result), std::nullopt);
}

TEST(Levers, WalkingAlongOneThrowsItOnce) {
  Sketch level{"SllaG"};
  level.levers = {{"red", Rect{1, 0, 2, 1}}};
  level.gates = {{.cells = level.at('a'), .unless = "red"}};
  EXPECT_EQ(judged_tick(level), 4);
}

TEST(Levers, AHazardKeepsTheScenariosClock) {
  Sketch level{"SlxG"};
  level.levers = {{"alarm", level.at('l'), true}};
  level.hazards = {Timed{.cells = level.at('x'), .during = {{0, 5}}, .while_ = "alarm"}};
  EXPECT_EQ(judged_tick(level), 7);
  EXPECT_EQ(judged_map(level, Question::danger), (Ticks{no_tick, no_tick, 0, no_tick}));
  // A fast agent passes without resting.
  level.agent().speed = 3;
  EXPECT_EQ(judged_tick(level), 1);
}

TEST(Levers, AStayGoalMustBeSafeWithWhatArrivingThrows) {
  Sketch level{"SG"};
  level.agent().at_goal = AtGoal::stay;
  level.levers = {{"alarm", level.at('G')}};
  level.hazards = {Timed{.cells = level.at('G'), .during = {{50, 50}}, .while_ = "alarm"}};
  EXPECT_EQ(judged_tick(level), 3);
}

}  // namespace
}  // namespace sidestep::trials
