// `check` on plans among items, levers, energy, slides and sizes, and on claims of being stuck.
#include "core/written_plans.hpp"

namespace sidestep::trials {
namespace {

Scenario locked_hallway(int length) {
  Scenario scenario = hallway(length);
  scenario.items = {{"key", Cell{0, 0}}};
  scenario.gates = {{.name = "lock", .cells = Cell{1, 0}, .spends = "key"}};
  return scenario;
}

TEST(CheckDungeons, ALockTakesAnItemAndEndsTheTick) {
  Scenario scenario = locked_hallway(4);
  scenario.agents[0].speed = 3;
  EXPECT_EQ(broken(scenario, claiming(2, eastward({1, 2, 2}))), std::nullopt);
  EXPECT_EQ(check(scenario, claiming(2, eastward({1, 1, 2}))),
            (Fault{"walker",
                   1,
                   {2, 0},
                   Rule::gate,
                   "lock",
                   "At tick 1, walker steps to [2, 0], but unlocking lock has ended its steps in this tick."}));
  scenario.gates.push_back({.cells = Cell{2, 0}, .spends = "key"});
  EXPECT_EQ(check(scenario, claiming(3, eastward({1, 2, 3}))),
            (Fault{"walker",
                   2,
                   {2, 0},
                   Rule::gate,
                   "gate1",
                   "At tick 2, walker steps to [2, 0], but gate1 is locked and it has no key to spend on it."}));
}

TEST(CheckDungeons, SpendingShutsAGateThatNeedsTheItem) {
  Scenario scenario = locked_hallway(3);
  scenario.gates.push_back({.name = "bars", .cells = Cell{1, 0}, .shut = {{trillion, forever}}, .needs = {{"key", 1}}});
  EXPECT_EQ(broken(scenario, claiming(trillion, eastward({1, trillion}))), std::nullopt);
  EXPECT_EQ(broken(scenario, claiming(2 * trillion, eastward({1, 2 * trillion}))), at(Rule::gate, trillion));
}

TEST(CheckDungeons, ALeverTakesEffectAsTheTickOfItsRestEnds) {
  Scenario scenario = hallway(3, {Timed{.cells = Cell{1, 0}, .during = {{0, forever}}, .while_ = "alarm"}});
  scenario.levers = {{"alarm", Cell{1, 0}}};
  scenario.terrain = {{.cells = Cell{1, 0}, .cost = Cost{billion}}};
  EXPECT_EQ(broken(scenario, claiming(billion + 1, eastward({1, billion + 1}))), std::nullopt);
  EXPECT_EQ(broken(scenario, claiming(trillion, eastward({1, trillion}))), at(Rule::hazard, billion + 1));
}

TEST(CheckDungeons, AStepNeedsItsEnergy) {
  Scenario scenario = hallway(4);
  scenario.agents[0].speed = 3;
  scenario.agents[0].energy = 2;
  scenario.agents[0].drain = 1;
  scenario.terrain = {{.cells = Cell{1, 0}, .refill = 5}};
  EXPECT_EQ(broken(scenario, claiming(2, eastward({1, 2, 2}))), std::nullopt);
  EXPECT_EQ(check(scenario, claiming(1, eastward({1, 1, 1}))),
            (Fault{"walker",
                   1,
                   {3, 0},
                   Rule::energy,
                   "",
                   "At tick 1, walker steps to [3, 0], which uses 1 of energy, but has 0."}));
}

TEST(CheckDungeons, AForcedStepIsTakenAtOnceAndNoOther) {
  Scenario scenario = hallway(3);
  scenario.terrain = {{.cells = Cell{1, 0}, .cost = 5, .slide = Slide::ahead}};
  EXPECT_EQ(broken(scenario, claiming(6, eastward({1, 6}))), std::nullopt);
  EXPECT_EQ(
      check(scenario, claiming(9, eastward({1, 9}))),
      (Fault{"walker", 6, {1, 0}, Rule::slide, "", "At tick 6, walker stays on [1, 0], but must slide to [2, 0]."}));
  EXPECT_EQ(broken(scenario, claiming(6, {{{0, 0}, 0}, {{1, 0}, 1}, {{0, 0}, 6}}, Question::survive)),
            at(Rule::slide, 6));
  scenario.agents[0].energy = scenario.agents[0].drain = 1;
  EXPECT_EQ(broken(scenario, claiming(9, eastward({1}), Question::survive)), at(Rule::energy, 6));
}

TEST(CheckDungeons, ALargeAgentIsTestedOnAllThatItCovers) {
  Scenario scenario{.grid = Grid(3, 2), .agents = {{.name = "walker", .goal = Cell{2, 1}, .size = {1, 2}}}};
  const Result result = claiming(2, eastward({1, 2}));
  EXPECT_EQ(broken(scenario, result), std::nullopt);
  scenario.hazards = {Mover{.route = {{1, 1}, {0, 1}}}};
  EXPECT_EQ(broken(scenario, result), at(Rule::swap, 1));
  scenario.hazards = {Timed{.cells = Cell{2, 1}, .during = {{2, 2}}}};
  EXPECT_EQ(broken(scenario, result), at(Rule::hazard, 2));
  scenario.grid.set_wall({1, 1});
  EXPECT_EQ(broken(scenario, result), at(Rule::wall, 1));
}

TEST(CheckDungeons, ALargeMoverThatWrapsIsMetOnALateLap) {
  Scenario scenario{.grid = Grid(4, 2), .agents = {{.name = "walker", .start = {0, 1}, .start_tick = trillion + 1}}};
  scenario.hazards = {Mover{.route = {{0, 0}, {3, 0}}, .ending = Ending::wrap, .size = {1, 2}}};
  EXPECT_EQ(broken(scenario, claiming(2 * trillion, {{{0, 1}, trillion + 1}}, Question::survive)),
            at(Rule::hazard, trillion + 4));
}

TEST(CheckDungeons, ASlowSweepIsNotGoneThroughTickByTick) {
  Scenario scenario{.grid = Grid(1, 3), .agents = {{.name = "walker", .start = {0, 2}}}};
  scenario.hazards = {
      Mover{.route = {{0, 0}}, .sight = Sight{.range = 3, .angle = 0, .sweep = Sweep{0, 180, 2'000'000, trillion}}}};
  EXPECT_EQ(broken(scenario, claiming(trillion, {{{0, 2}, 0}}, Question::survive)), at(Rule::hazard, 1'000'000));
}

TEST(CheckDungeons, ALeverBringsAHazardBackForARobotsDisc) {
  Scenario scenario = hallway(4, {Timed{.cells = Cell{0, 0}, .during = {{0, forever}}, .while_ = "alarm"}});
  scenario.agents[0].radius = 0.7;
  scenario.levers = {{"alarm", Cell{1, 0}}};
  EXPECT_EQ(broken(scenario, claiming(3, eastward({1, 2, 3}))), at(Rule::hazard, 2));
  scenario.levers = {{"alarm", Cell{2, 0}}};
  EXPECT_EQ(broken(scenario, claiming(3, eastward({1, 2, 3}))), std::nullopt);
}

TEST(CheckStuck, ForcedStepsAloneMustNeverBeCaught) {
  Scenario scenario = hallway(5, {Timed{.cells = Cell{3, 0}, .during = {{trillion, trillion}}}});
  const Result result = claiming(1, eastward({1}), Question::stuck);
  EXPECT_EQ(broken(scenario, result), std::nullopt);
  scenario.terrain = {{.cells = Rect{1, 0, 2, 1}, .slide = Slide::ahead}};
  EXPECT_EQ(broken(scenario, result), at(Rule::hazard, trillion));
  // These two belts carry it to and fro for ever.
  scenario.terrain = {{.cells = Cell{1, 0}, .slide = Slide::right}, {.cells = Cell{2, 0}, .slide = Slide::left}};
  EXPECT_EQ(broken(scenario, result), std::nullopt);
  scenario.hazards = {Timed{.cells = Cell{2, 0}, .during = {{999, 1000}}}};
  EXPECT_EQ(broken(scenario, result), at(Rule::hazard, 1000));
}

TEST(CheckStuck, ThePlanMustNotSucceed) {
  Scenario scenario = hallway(3);
  scenario.agents[0].goal = Cell{1, 0};
  const Result result = claiming(2, eastward({1, 2}), Question::stuck);
  EXPECT_EQ(broken(scenario, result), at(Rule::goal, 1));
  scenario.agents[0].at_goal = AtGoal::stay;
  EXPECT_EQ(broken(scenario, result), at(Rule::goal, 1));
  scenario.hazards = {Timed{.cells = Cell{1, 0}, .during = {{trillion, forever}}}};
  EXPECT_EQ(broken(scenario, result), std::nullopt);
}

TEST(CheckStuck, AnAgentMayBeStuckAsItAppearsWhateverBefallsIt) {
  const Scenario scenario = hallway(3, {Timed{.cells = Cell{0, 0}, .during = {{0, forever}}}});
  EXPECT_EQ(broken(scenario, claiming(0, eastward({}), Question::stuck)), std::nullopt);
  EXPECT_EQ(broken(scenario, claiming(1, eastward({1}), Question::stuck)), at(Rule::hazard, 0));
}

}  // namespace
}  // namespace sidestep::trials
