// An agent's state, and resuming a plan. Every trial of `solve` also resumes.
#include "core/sketch.hpp"

namespace sidestep::trials {
namespace {

/// Plans again in every tick, as a game does.
std::optional<Tick> arrival_when_replanned(const Scenario& scenario) {
  const World world = World::of(scenario);
  Planner planner;
  for (Agent agent = scenario.agents[0]; agent.start_tick < 100;) {
    const Answer answer = planner.solve(world, agent);
    if (answer.tick <= agent.start_tick + 1) {
      return answer.tick;
    }
    agent = resume(world, agent, answer.steps, agent.start_tick + 1);
  }
  return forever;
}

TEST(Resuming, KeepsAKey) {
  Sketch cellar{"k.S.D.G"};
  cellar.gates = {{.cells = cellar.at('D'), .key = cellar.at('k')}};
  EXPECT_EQ(arrival_when_replanned(cellar), 8);
}

TEST(Resuming, KeepsADebt) {
  Sketch bog{"S...G"};
  bog.terrain = {{.cells = Rect{1, 0, 3, 1}, .cost = 4}};
  EXPECT_EQ(arrival_when_replanned(bog), 13);
  const World world = World::of(bog);
  const Agent wading = resume(world, bog.agent(), Planner().solve(world, bog.agent()).steps, 6);
  EXPECT_EQ(wading.start, (Cell{2, 0}));
  EXPECT_EQ(wading.state.debt, Cost{2});
}

TEST(Resuming, TakesADebtThatIsTooFineForACost) {
  Sketch bog{"S.....", "......", "......", "......", "......", ".....G"};
  bog.terrain = {{.cells = Rect{0, 0, 6, 6}, .cost = Cost{11, 10}}};
  bog.agent().moves = 8;
  bog.agent().diagonal_cost = {549'964'829, 388'883'860};
  EXPECT_EQ(arrival_when_replanned(bog), 8);
}

TEST(Resuming, KeepsADwellAndATurnThatAreUnderWay) {
  Sketch dock{"S.", ".G"};
  dock.agent().via = {Cell{1, 0}};
  dock.agent().dwell = {3};
  dock.agent().heading = Heading::left;
  dock.agent().turn_cost = 2;
  // A half turn, a step, the dwell with a quarter turn in it, and a step.
  EXPECT_EQ(arrival_when_replanned(dock), 4 + 1 + 3 + 1);
}

TEST(Resuming, DoesNotMakeASlowRobotAppearAgain) {
  Sketch aisle{"S..G"};
  aisle.agent().radius = 0.3;
  aisle.agent().speed = {1, 4};
  EXPECT_EQ(arrival_when_replanned(aisle), 12);
}

TEST(Resuming, AScenarioLeavesThoseThatHaveNotAppeared) {
  Scenario scenario = hallway(6);
  scenario.agents.push_back({.name = "late", .start = {5, 0}, .start_tick = 9, .goal = Cell{0, 0}});
  const Scenario resumed = resume(scenario, Planner().ask(scenario, Question::solve), 3);
  EXPECT_EQ(resumed.agents[0].start, (Cell{3, 0}));
  EXPECT_EQ(resumed.agents[0].start_tick, 3);
  EXPECT_EQ(resumed.agents[1], scenario.agents[1]);
}

TEST(States, HoldWhatWasTakenLessWhatWasSpentAndThenTheirItems) {
  Sketch vault{"k.S.A.B.C.G"};
  vault.items = {{"key", vault.at('k')}};
  for (const char door : {'A', 'B', 'C'}) {
    vault.gates.push_back({.name = {door}, .cells = vault.at(door), .spends = "key"});
  }
  vault.agent().state = {.rested_on = vault.at('k'), .unlocked = {"A", "B"}};
  EXPECT_EQ(judged_tick(vault), impossible);
  vault.agent().state.items["key"] = 1;
  EXPECT_EQ(judged_tick(vault), 8);
  vault.agent().state = {.unlocked = {"A", "B"}};
  EXPECT_EQ(judged_tick(vault), 12);
}

TEST(States, NameTheMapsCellsForALargeAgentToo) {
  Sketch hall{"S...D.G", ".k..D.."};
  hall.gates = {{.cells = Rect{4, 0, 1, 2}, .key = Cell{6, 1}}};
  hall.agent().size = {2, 2};
  hall.agent().state.rested_on = Cell{5, 0};
  EXPECT_EQ(judged_tick(hall), impossible);
  hall.agent().state.rested_on = Cell{6, 1};
  EXPECT_EQ(judged_tick(hall), 5);
}

TEST(States, ThrowAnArmedLeverWhenTheDebtIsPaid) {
  Sketch pump{"S.D.G"};
  pump.levers = {{"pump", pump.at('S')}};
  pump.gates = {{.cells = pump.at('D'), .unless = "pump"}};
  pump.agent().state.debt = 3;
  EXPECT_EQ(judged_tick(pump), 3 + 2 + 4);
  pump.agent().state.armed = {"pump"};
  EXPECT_EQ(judged_tick(pump), 3 + 4);
}

TEST(States, SlideOnAndAreSparedTheirFirstTick) {
  Sketch rink{"G.S.."};
  rink.terrain = {{.cells = Rect{2, 0, 2, 1}, .slide = Slide::ahead}};
  rink.agent().state.sliding = Heading::right;
  EXPECT_EQ(judged_tick(rink), 6);
  rink.hazards = {Timed{.cells = rink.at('S'), .during = {{0, 0}}}};
  EXPECT_EQ(judged_tick(rink), impossible);
  rink.agent().state.unhurt = true;
  EXPECT_EQ(judged_tick(rink), 6);
}

TEST(States, CanWasteAnItemThatTheyHold) {
  Sketch hall{"DS.EG"};
  hall.items = {{.name = "coin"}};
  hall.gates = {{.cells = hall.at('D'), .spends = "coin"}, {.cells = hall.at('E'), .spends = "coin"}};
  hall.agent().state.items = {{"coin", 1}};
  EXPECT_EQ(judged_tick(hall, Question::stuck), 1);
}

TEST(States, WaitForAGoalAfterAStartThatIsSpared) {
  Sketch hall{"S.G"};
  hall.hazards = {Timed{.cells = hall.at('S'), .during = {{0, 0}}}, Timed{.cells = hall.at('G'), .during = {{0, 8}}}};
  hall.agent().at_goal = AtGoal::stay;
  hall.agent().state.unhurt = true;
  EXPECT_EQ(judged_tick(hall), 9);
}

TEST(States, LeaveAStartThatIsDeadlyForGoodUnlessTheyHaveABody) {
  Sketch hall{"S...G"};
  hall.hazards = {Spread{.sources = hall.at('S'), .range = 0}};
  hall.agent().start_tick = 3;
  hall.agent().state.unhurt = true;
  EXPECT_EQ(judged_tick(hall), 7);
  hall.agent().goal = hall.at('S');
  EXPECT_EQ(judged_tick(hall), 3);
  hall.agent().radius = 0.3;
  EXPECT_EQ(judged_tick(hall), impossible);
}

}  // namespace
}  // namespace sidestep::trials
