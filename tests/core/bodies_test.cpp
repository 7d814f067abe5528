// One small case for each part of the planner's rule for robots, with the answer worked out beside it.
#include "core/model/pace.hpp"
#include "core/model/pixels.hpp"
#include "core/sketch.hpp"
#include "planner/planner_access.hpp"

namespace sidestep::trials {
namespace {

Agent robot(Cell start, Cell goal, double radius) {
  return {.start = start, .goal = goal, .at_goal = AtGoal::stay, .parked = true, .radius = radius};
}

Ticks fleet_arrivals(const Scenario& scenario, const Options& options = {}) {
  Ticks ticks;
  for (const Answer& answer : checked(scenario, Question::fleet, options).agents) {
    ticks.push_back(answer.tick.value_or(no_tick));
  }
  return ticks;
}

std::string reason_for(const Scenario& scenario, Question question = Question::solve) {
  const Result result = checked(scenario, question);
  EXPECT_EQ(result.verdict, Verdict::impossible);
  return result.agents.at(0).reason;
}

/// Two rooms in pixels of 5 cm, and a robot of 0.5 m that must pass a door of 0.8 m from the row `door`.
Scenario rooms_with_a_door(int door, int per_cell) {
  Grid walls(80, 60);
  for (int y = 0; y < walls.height(); ++y) {
    walls.set_wall({40, y}, y < door || y >= door + 16);
  }
  const Options options;
  Budget budget(options);
  Meter meter(budget);
  Scenario scenario{
      .grid = coarsen(walls, per_cell, meter),
      .agents = {{.name = "cart", .start = {10 / per_cell, 30 / per_cell}, .goal = Cell{70 / per_cell, 30 / per_cell}}},
      .frame = Frame{.cell_size = 0.05 * per_cell},
      .robot_radius = 5.0 / per_cell};
  scenario.pixels = {{{0, 0, scenario.grid.width(), scenario.grid.height()}, 1.0 * per_cell, walls}};
  return scenario;
}

TEST(Bodies, ADiscMayTouchWallsButNotOverlapThem) {
  Sketch map({"..#..", "S...G", "..#.."});
  map.agent().radius = 0.5;
  EXPECT_EQ(decided_tick(map), 4);
  map.agent().radius = 0.51;
  EXPECT_EQ(reason_for(map), "agent0, of radius 0.51 cells, is too wide for every way to its goal.");
  map.agent().radius = 1.6;
  for (const Question question : {Question::solve, Question::latest, Question::survive, Question::meet,
                                  Question::margin, Question::why, Question::fleet}) {
    EXPECT_EQ(reason_for(map, question), "agent0, of radius 1.6 cells, does not fit at its start, [0, 1].");
  }
  EXPECT_EQ(checked(map, Question::why).why.value().survives_through, std::nullopt);
}

TEST(Bodies, AClearanceUnderOneCellIsAddedToTheRadius) {
  Scenario level{.grid = Grid(4, 1),
                 .agents = {robot({3, 0}, {0, 0}, 0.5)},
                 .hazards = {Timed{.cells = Cell{1, 0}, .during = {{0, 2}}}}};
  EXPECT_EQ(checked(level, Question::solve).tick, 4);
  level.agents[0].clearance = 0.5;
  EXPECT_EQ(checked(level, Question::solve).tick, 5);
}

TEST(Bodies, ARobotWhoseGoalIsAWallIsImpossible) {
  const Scenario map{.grid = Grid::from_rows({"..#"}), .agents = {robot({0, 0}, {2, 0}, 0.2)}};
  EXPECT_TRUE(mentions(reason_for(map), "does not fit at its goal"));
  EXPECT_EQ(checked(map, Question::solve, {.closest = true}).agents[0].closest.value().cell, (Cell{1, 0}));
}

TEST(Bodies, ADoorIsPassedWhereverItLies) {
  for (int door = 10; door < 30; ++door) {
    EXPECT_NE(decided_tick(rooms_with_a_door(door, 1)), impossible) << door;
    EXPECT_NE(decided_tick(rooms_with_a_door(door, 5)), impossible) << door;
  }
}

TEST(Bodies, CoarseCellsThatCloseADoorAreNamedWithASizeThatWorks) {
  EXPECT_NE(decided_tick(rooms_with_a_door(17, 10)), impossible);
  EXPECT_EQ(reason_for(rooms_with_a_door(22, 10)),
            "cart, of radius 0.25 m, has no way to its goal. Cells of 0.5 m are too coarse: with a cell size of "
            "0.25 m, the walls leave it a way.");
}

TEST(Bodies, ADiscKeepsOffAShutDoorUntilItOpens) {
  Scenario map = hallway(7, {Timed{.cells = Cell{3, 0}, .during = {{0, 9}}}});
  map.agents[0].radius = 0.5;
  EXPECT_EQ(decided_tick(map), 13);
  map.agents[0].radius = 0.6;  // It waits a cell further back.
  EXPECT_EQ(decided_tick(map), 14);
}

TEST(Bodies, ASlowStepHoldsTheCellThatItLeaves) {
  Scenario map = hallway(2, {Timed{.cells = Cell{0, 0}, .during = {{4, 4}}}});
  map.agents[0].radius = 0.5;
  map.terrain = {{.cells = Cell{1, 0}, .cost = 3}};
  EXPECT_EQ(decided_tick(map), 3);
  map.terrain[0].cost = 4;
  EXPECT_EQ(decided_tick(map), impossible);
}

TEST(Bodies, ARobotThatAppearsBetweenStepsWaitsForAWholeOne) {
  Scenario map = hallway(2);
  map.agents[0] = {.start = {0, 0}, .start_tick = 3, .goal = Cell{1, 0}, .speed = Speed{1, 4}};
  EXPECT_EQ(decided_tick(map), 4);
  map.agents[0].radius = 0.5;
  EXPECT_EQ(decided_tick(map), 8);
}

TEST(Bodies, ARobotsDiagonalsCostAtLeastTheRootOfTwo) {
  Scenario map{.grid = Grid(5, 5), .agents = {robot({0, 0}, {4, 4}, 0.5)}};
  map.agents[0].moves = 8;
  EXPECT_EQ(decided_tick(map), 6);
  map.agents[0].diagonal_cost = Cost{7, 5};
  EXPECT_TRUE(mentions(refusal([&] { (void)decided_tick(map); }), "square root of 2"));
}

TEST(Bodies, APathThatLeavesItsRouteIsRefused) {
  const Scenario map = hallway(7, {Mover{.route = {{3, 0}}, .path = {{4.2, 0, 0}}}});
  EXPECT_TRUE(mentions(refusal([&] { (void)decided_tick(map); }), "path leaves the mover's route"));
}

TEST(Bodies, EqualRobotsFollowOneAnotherWithoutAGap) {
  for (const Speed speed : {Speed{}, Speed{1, 4}, Speed{3, 7}}) {
    Scenario lane{.grid = Grid(9, 1)};
    for (int x = 0; x < 3; ++x) {
      lane.agents.push_back(robot({x, 0}, {x + 6, 0}, 0.5));
      lane.agents.back().speed = speed;
    }
    EXPECT_EQ(fleet_arrivals(lane), Ticks(3, ticks_for(speed, 6))) << speed.to_string();
  }
}

TEST(Bodies, AFollowerWaitsForTheStepInFrontOfIt) {
  const Scenario lane{.grid = Grid(4, 1), .agents = {robot({0, 0}, {2, 0}, 0.5), robot({1, 0}, {3, 0}, 0.5)}};
  EXPECT_EQ(checked(lane, Question::fleet).waits_for, (std::vector<Wait>{{0, 1, 1, 1}, {0, 2, 1, 2}}));
}

TEST(Bodies, NoRobotCutsIntoACellThatAnotherIsLeavingSideways) {
  const Scenario corner{.grid = Grid(3, 3), .agents = {robot({1, 1}, {1, 2}, 0.5), robot({0, 1}, {1, 1}, 0.5)}};
  EXPECT_EQ(fleet_arrivals(corner), (Ticks{1, 2}));
}

TEST(Bodies, NeighboursLeaveEachOtherTimeToGetAway) {
  // Each one's best way begins with a step towards the other.
  const Scenario hall{.grid = Grid(9, 5), .agents = {robot({4, 2}, {0, 0}, 0.6), robot({3, 1}, {8, 4}, 0.6)}};
  EXPECT_EQ(checked(hall, Question::fleet).verdict, Verdict::found);
  Scenario docks{.grid = Grid(60, 40)};
  for (int i = 0; i < 8; ++i) {
    docks.agents.push_back(robot({3 + 7 * i, 0}, {52 - 7 * i, i % 2 == 0 ? 39 : 20}, 3.4));
  }
  EXPECT_EQ(checked(docks, Question::fleet).verdict, Verdict::found);
}

TEST(Bodies, RobotsNeverRotateRoundAClosedRing) {
  Scenario ring{.grid = Grid(2, 2),
                .agents = {robot({0, 0}, {1, 0}, 0), robot({1, 0}, {1, 1}, 0), robot({1, 1}, {0, 1}, 0),
                           robot({0, 1}, {0, 0}, 0)}};
  EXPECT_EQ(fleet_arrivals(ring), Ticks(4, 1));
  EXPECT_EQ(checked(ring, Question::fleet).waits_for, std::nullopt);
  ring.robot_radius = 0;
  EXPECT_NE(checked(ring, Question::fleet).verdict, Verdict::found);
}

TEST(Bodies, ARobotThatStaysInALaneIsAProof) {
  const Scenario lane{.grid = Grid(4, 1), .agents = {robot({1, 0}, {2, 0}, 0.3), robot({0, 0}, {3, 0}, 0.3)}};
  EXPECT_EQ(checked(lane, Question::fleet).verdict, Verdict::impossible);
}

TEST(Bodies, RobotsThatOverlapAtTheirStartsOrGoalsAreNamed) {
  Scenario room{.grid = Grid(9, 9), .agents = {robot({0, 0}, {8, 8}, 0.4), robot({1, 0}, {8, 0}, 0.7)}};
  EXPECT_EQ(reason_for(room, Question::fleet), "agent0 and agent1 are too near each other at their starts.");
  room.agents[1] = robot({8, 0}, {8, 7}, 0.7);
  EXPECT_EQ(reason_for(room, Question::fleet), "agent0 and agent1 are too near each other at their goals.");
}

TEST(Bodies, ABodyDoesNotReachIntoAnotherFloor) {
  Scenario building{.grid = Grid::from_rows({"...#..."}),
                    .agents = {robot({0, 0}, {2, 0}, 2.5), robot({6, 0}, {4, 0}, 2.5)},
                    .floors = {{"low", {0, 0, 3, 1}}, {"high", {4, 0, 3, 1}}}};
  EXPECT_EQ(fleet_arrivals(building), (Ticks{2, 2}));
}

/// The step up into [5, 0] is forbidden while the first robot leaves that cell, but standing on [5, 1] is not.
TEST(Bodies, APlanIsNotTracedThroughAForbiddenStepFromASafeCell) {
  const Scenario map{.grid = Grid(7, 3),
                     .agents = {{.start = {5, 0},
                                 .start_tick = 2,
                                 .goal = Cell{3, 2},
                                 .speed = {2, 3},
                                 .turn_cost = 1,
                                 .heading = Heading::left,
                                 .radius = 0.4},
                                {.start = {6, 2}, .goal = Cell{5, 0}, .speed = {2, 3}, .radius = 0.5}}};
  for (int way = 0; way < 8; ++way) {
    Planner planner;
    PlannerAccess::shortcuts(planner).forced = way >= 4;
    const FleetOrder order = way % 2 == 0 ? FleetOrder::chosen : FleetOrder::given;
    const Result result = planner.ask(map, Question::fleet, {.order = order, .improve = way % 4 < 2 ? 0 : 3});
    ASSERT_EQ(result.verdict, Verdict::found);
    EXPECT_EQ(check(map, result), std::nullopt);
  }
}

}  // namespace
}  // namespace sidestep::trials
