// Ice and belts.
#include "core/sketch.hpp"

namespace sidestep::trials {
namespace {

/// The turning to the goal lies halfway along a row of ice.
Sketch icy_turning() {
  Sketch level{"S..x.", "##G##"};
  level.terrain = {{.cells = Rect{1, 0, 3, 1}, .slide = Slide::ahead}};
  return level;
}

TEST(Slides, ARobotStopsWhereItsDiscWouldTouchAWall) {
  Sketch level{"S...#", ".....", "..G.."};
  level.agent().radius = 0.7;
  level.terrain = {{.cells = Rect{0, 0, 4, 1}, .slide = Slide::right},
                   {.cells = Rect{0, 1, 2, 1}, .enter = Directions{}}};
  const Result result = Planner().ask(level, Question::solve);
  EXPECT_EQ(result.tick, 4);
  EXPECT_EQ(check(level, result), std::nullopt);
}

TEST(Slides, IceCarriesAnAgentPastItsTurning) { EXPECT_EQ(judged_tick(icy_turning()), impossible); }

TEST(Slides, WallsOneWayCellsAndOpenGatesStopThem) {
  Sketch walled = icy_turning();
  walled.grid.set_wall(walled.at('x'));
  EXPECT_EQ(judged_tick(walled), 3);
  Sketch one_way = icy_turning();
  one_way.terrain.push_back({.cells = one_way.at('x'), .enter = Directions{.left = true}});
  EXPECT_EQ(judged_tick(one_way), 3);
  Sketch doorway = icy_turning();
  doorway.gates = {{.cells = doorway.at('x'), .shut = {}}};
  EXPECT_EQ(judged_tick(doorway), 3);
}

TEST(Slides, IceForcesNothingAfterALinkOrOnAppearing) {
  Sketch level = icy_turning();
  level.links = {{.from = level.at('S'), .to = {2, 0}}};
  EXPECT_EQ(judged_tick(level), 2);
  level.agent().start = {2, 0};
  EXPECT_EQ(judged_tick(level), 1);
}

TEST(Slides, AGoalCountsOnlyWhereTheAgentRests) {
  Sketch level{"SG."};
  level.terrain = {{.cells = level.at('G'), .slide = Slide::right}};
  EXPECT_EQ(judged_tick(level), 1);
  level.agent().at_goal = AtGoal::stay;
  EXPECT_EQ(judged_tick(level), impossible);
  // At two steps a tick, each tick that enters the belt also leaves it.
  level.agent().at_goal = AtGoal::touch;
  level.agent().speed = 2;
  EXPECT_EQ(judged_tick(level), impossible);
}

TEST(Slides, ABeltCarriesAnAgentIntoDangerButLatestLetsItStand) {
  Sketch level{"SxG"};
  level.terrain = {{.cells = level.at('S'), .slide = Slide::right}};
  level.hazards = {Timed{.cells = level.at('x'), .during = {{1, 1}, {5, forever}}}};
  EXPECT_EQ(judged_tick(level), impossible);
  EXPECT_EQ(judged_tick(level, Question::survive), 0);
  EXPECT_EQ(judged_tick(level, Question::latest), 3);
}

TEST(Slides, AnAgentWithoutTheEnergyForOneIsCaught) {
  Sketch level{"S..G"};
  level.terrain = {{.cells = Rect{0, 0, 3, 1}, .slide = Slide::right}};
  level.agent().drain = 1;
  level.agent().energy = 2;
  EXPECT_EQ(judged_tick(level, Question::survive), 2);
}

TEST(Slides, UnlockingHoldsOneUntilTheNextTick) {
  Sketch level{"SaG"};
  level.agent().speed = 2;
  level.items = {{"key", level.at('S')}};
  level.gates = {{.cells = level.at('a'), .spends = "key"}};
  level.terrain = {{.cells = level.at('a'), .slide = Slide::right}};
  EXPECT_EQ(judged_tick(level), 2);
}

}  // namespace
}  // namespace sidestep::trials
