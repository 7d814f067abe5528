// `check` on robots whose plans are written out.
#include "core/written_plans.hpp"

namespace sidestep::trials {
namespace {

/// A robot that drives along row 0 of a map with four rows.
Scenario robot_lane(int length, double radius, std::vector<Hazard> hazards = {}) {
  Scenario scenario = hallway(length, std::move(hazards));
  scenario.grid = Grid(length, 4);
  scenario.agents[0].radius = radius;
  return scenario;
}

/// Robots r0, r1, … that follow these plans and stay.
struct WrittenFleet {
  WrittenFleet(Grid grid, double radius, const std::vector<std::vector<Step>>& plans)
      : scenario{.grid = std::move(grid), .robot_radius = radius} {
    for (const std::vector<Step>& steps : plans) {
      const std::string name = "r" + std::to_string(scenario.agents.size());
      scenario.agents.push_back({.name = name,
                                 .start = steps[0].cell,
                                 .start_tick = steps[0].tick,
                                 .goal = steps.back().cell,
                                 .at_goal = AtGoal::stay});
      result.agents.push_back({.name = name, .verdict = Verdict::found, .tick = steps.back().tick, .steps = steps});
    }
  }

  [[nodiscard]] auto fault() const { return broken(scenario, result); }
  [[nodiscard]] std::string message() const { return check(scenario, result).value().message; }

  Scenario scenario;
  Result result{.question = Question::fleet, .verdict = Verdict::found};
};

TEST(CheckRobots, ADiscMayTouchAWallAndOverhangTheMap) {
  Scenario scenario = robot_lane(5, 0.5);
  scenario.grid.set_wall({2, 1});
  const Result result = claiming(4, eastward({1, 2, 3, 4}));
  EXPECT_EQ(broken(scenario, result), std::nullopt);
  scenario.agents[0].radius = 0.6;
  EXPECT_EQ(broken(scenario, result), at(Rule::wall, 2));
  scenario.frame = Frame{.cell_size = 0.5};
  EXPECT_EQ(check(scenario, result).value().message,
            "At tick 2, walker comes within 0.25 m of the wall at [2, 1], and needs 0.3 m.");
  scenario.grid.set_wall({0, 0});
  EXPECT_EQ(broken(scenario, result), at(Rule::wall, 0));
}

TEST(CheckRobots, WallsAreTheirPixels) {
  Scenario scenario = robot_lane(5, 1);
  scenario.grid.set_wall({2, 1});
  // The picture lacks the top quarter of row 0.
  scenario.pixels = {{.area = {0, 0, 5, 4}, .per_cell = 4, .walls = Grid(20, 15)}};
  scenario.pixels[0].walls.set_wall({9, 5});
  const Result result = claiming(4, eastward({1, 2, 3, 4}));
  EXPECT_EQ(broken(scenario, result), std::nullopt);
  scenario.pixels[0].walls.set_wall({9, 4});
  EXPECT_EQ(broken(scenario, result), at(Rule::wall, 2));
  scenario.pixels[0].walls = Grid(17, 16);
  EXPECT_EQ(check(scenario, result).value().message,
            "At tick 4, walker has its centre off the map's pixels at [4, 0].");
}

TEST(CheckRobots, ADiagonalSweepsPastACorner) {
  Scenario scenario{.grid = Grid::from_rows({".#", ".."}),
                    .agents = {{.name = "walker", .goal = Cell{1, 1}, .moves = 8, .corners = Corners::one}}};
  EXPECT_EQ(broken(scenario, claiming(1, {{{0, 0}, 0}, {{1, 1}, 1}})), std::nullopt);
  scenario.robot_radius = 0.1;
  EXPECT_EQ(broken(scenario, claiming(2, {{{0, 0}, 0}, {{1, 1}, 1}})), at(Rule::wall, 1));
  scenario.agents[0].diagonal_cost = {7, 5};
  EXPECT_TRUE(mentions(refusal([&] { return check(scenario, claiming(0, {})); }), "diagonal_cost"));
}

TEST(CheckRobots, ASlowStepIsSpreadOverItsTime) {
  // Its disc is on the first cell until time 7.5, though it is on the second from tick 1.
  Scenario scenario = robot_lane(2, 0.25, {Timed{.cells = Cell{0, 0}, .during = {{9, 9}}}});
  scenario.terrain = {{.cells = Cell{1, 0}, .cost = 10}};
  EXPECT_EQ(broken(scenario, claiming(10, eastward({1}))), std::nullopt);
  scenario.hazards = {Timed{.cells = Cell{0, 0}, .during = {{8, 8}}}};
  EXPECT_EQ(check(scenario, claiming(10, eastward({1}))).value().message,
            "At tick 8, walker comes within 0.2 cells of [0, 0], which hazard0 makes deadly, and needs 0.25 cells.");
}

TEST(CheckRobots, OneThatAppearsBetweenUnitsOfEffortOwesOne) {
  Scenario scenario = robot_lane(2, 0.25);
  scenario.agents[0].speed = {1, 4};
  scenario.agents[0].start_tick = 3;
  EXPECT_EQ(broken(scenario, claiming(4, {{{0, 0}, 3}, {{1, 0}, 4}})), at(Rule::speed, 4));
  EXPECT_EQ(broken(scenario, claiming(8, {{{0, 0}, 3}, {{1, 0}, 8}})), std::nullopt);
}

TEST(CheckRobots, EveryKindOfDeadlyCellIsAWholeSquare) {
  const Result result = claiming(4, eastward({1, 2, 3, 4}));
  Onset onset{.ticks = Ticks(20, forever)};
  onset.ticks[7] = 3;
  for (const Hazard& hazard : {Hazard{onset}, Hazard{Spread{.sources = Cell{2, 3}, .start = 1}},
                               Hazard{Timed{.cells = Cell{2, 1}, .during = {{0, 0}}, .every = 3}}}) {
    EXPECT_EQ(broken(robot_lane(5, 0.6, {hazard}), result), at(Rule::hazard, 3));
    EXPECT_EQ(broken(robot_lane(5, 0.5, {hazard}), result), std::nullopt);
  }
}

TEST(CheckRobots, AGateIsGoneOnceItRestsOnTheKey) {
  Scenario scenario = robot_lane(5, 0.5);
  scenario.gates = {{.cells = Cell{2, 0}, .key = Cell{1, 0}}};
  const Result result = claiming(4, eastward({1, 2, 3, 4}));
  EXPECT_EQ(broken(scenario, result), std::nullopt);
  scenario.agents[0].radius = 0.6;
  EXPECT_EQ(broken(scenario, result), at(Rule::gate, 1));
}

TEST(CheckRobots, AMoverIsMetBetweenTicks) {
  // They are a cell apart as ticks 1 and 2 end, and 0.707 half way between.
  const Mover mover{.route = {{1, 2}, {1, 0}}, .ending = Ending::vanish, .radius = 0.4};
  const Result result = claiming(3, eastward({1, 2, 3}));
  EXPECT_EQ(broken(robot_lane(4, 0.3, {mover}), result), std::nullopt);
  EXPECT_EQ(check(robot_lane(4, 0.35, {mover}), result).value().message,
            "At tick 2, walker comes within 0.707 cells of hazard0, and needs 0.75 cells.");
}

TEST(CheckRobots, AMoverIsWhereItsPathSays) {
  Mover mover{.route = {{2, 1}}, .radius = 0.3, .path = {{2, 1.4, 0}}};
  const Result result = claiming(4, eastward({1, 2, 3, 4}));
  EXPECT_EQ(broken(robot_lane(5, 1, {mover}), result), std::nullopt);
  mover.path = {{2, 0.6, 0}};
  EXPECT_EQ(broken(robot_lane(5, 0.4, {mover}), result), at(Rule::hazard, 2));
}

TEST(CheckRobots, LongWaitsAndSlowStepsMeetLateLaps) {
  Scenario scenario = robot_lane(2, 1.25);
  scenario.agents[0].at_goal = AtGoal::stay;
  Mover mover{.route = {{1, 3}, {1, 1}}, .ending = Ending::bounce, .start = trillion};
  scenario.hazards = {mover};
  EXPECT_EQ(broken(scenario, claiming(1, eastward({1}))), at(Rule::hazard, trillion + 2));
  // It is near enough after a quarter of its step. The mover is at the near end in the ticks 2, 6, 10, …
  mover.start = 0;
  scenario.terrain = {{.cells = Cell{1, 0}, .cost = 1000}};
  scenario.hazards = {mover};
  const Result late = claiming(trillion + 1001, eastward({trillion + 2}));
  EXPECT_EQ(broken(scenario, late), at(Rule::hazard, trillion + 254));
  mover.path = {{1, 3, 0}, {1, 1, 2}, {1, 3, 4}};
  mover.ending = Ending::loop;
  scenario.hazards = {mover};
  EXPECT_EQ(broken(scenario, late), at(Rule::hazard, trillion + 254));
}

TEST(CheckRobots, NothingReachesIntoAnotherFloor) {
  WrittenFleet fleet(Grid::from_rows({"..#.#"}), 2, {{{{1, 0}, 0}}, {{{3, 0}, 0}}});
  fleet.scenario.grid.set_wall({4, 0}, false);
  fleet.scenario.floors = {{"a", {0, 0, 2, 1}}, {"b", {3, 0, 2, 1}}};
  EXPECT_EQ(fleet.fault(), std::nullopt);
  fleet.scenario.hazards = {Timed{.cells = Cell{4, 0}, .during = {{3, 3}}}, Mover{.route = {{4, 0}}, .radius = 0.5}};
  fleet.scenario.agents.pop_back();
  fleet.result.agents.pop_back();
  fleet.scenario.robot_radius = 4;
  EXPECT_EQ(fleet.fault(), std::nullopt);
}

TEST(CheckRobots, OneMayFollowAnotherButNotRoundACorner) {
  EXPECT_EQ(WrittenFleet(Grid(3, 2), 0.5, {{{{1, 0}, 0}, {{2, 0}, 1}}, eastward({1})}).fault(), std::nullopt);
  WrittenFleet fleet(Grid(3, 2), 0.5, {{{{1, 0}, 0}, {{1, 1}, 1}}, eastward({1})});
  EXPECT_EQ(fleet.message(), "At tick 1, r1 comes within 0.707 cells of r0, and needs 1 cell.");
  fleet.scenario.robot_radius.reset();
  EXPECT_EQ(fleet.fault(), std::nullopt);
  fleet.scenario.agents[0].radius = 0.75;
  EXPECT_EQ(fleet.fault(), at(Rule::collision, 1));
}

TEST(CheckRobots, ParkedAndStayingRobotsAreInTheWay) {
  WrittenFleet fleet(Grid(5, 2), 0.6, {eastward({1, 2, 3, 4}), {{{2, 1}, 9}}});
  EXPECT_EQ(fleet.fault(), std::nullopt);
  fleet.scenario.agents[1].parked = true;
  EXPECT_EQ(fleet.message(), "At tick 2, r0 comes within 1 cell of r1 (parked), and needs 1.2 cells.");
  fleet = WrittenFleet(Grid(5, 2), 0.6, {eastward({trillion, trillion + 1}), {{{2, 1}, 0}}});
  EXPECT_EQ(fleet.fault(), at(Rule::collision, trillion + 1));
  fleet.scenario.agents[1].at_goal = AtGoal::touch;
  EXPECT_EQ(fleet.fault(), std::nullopt);
}

TEST(CheckRobots, ALinkHoldsBothEnds) {
  const auto appearing_at = [](Tick tick) {
    WrittenFleet fleet(Grid(6, 1), 0.5, {{{{0, 0}, 0}, {{5, 0}, 1}}, {{{0, 0}, tick}}, {{{3, 0}, 0}}});
    fleet.scenario.links = {{.from = {0, 0}, .to = {5, 0}, .cost = 3}};
    fleet.result.agents[0].tick = 3;
    return fleet.fault();
  };
  EXPECT_EQ(appearing_at(2), at(Rule::collision, 2));
  EXPECT_EQ(appearing_at(3), std::nullopt);
}

TEST(CheckRobots, HazardsMeetItAtTheFarEndOfALink) {
  Scenario scenario = robot_lane(5, 0.6, {Timed{.cells = Cell{0, 1}, .during = {{1, 3}}}});
  scenario.links = {{.from = {0, 0}, .to = {4, 0}, .cost = 3}};
  const Result result = claiming(3, {{{0, 0}, 0}, {{4, 0}, 1}});
  EXPECT_EQ(broken(scenario, result), std::nullopt);
  scenario.hazards = {Timed{.cells = Cell{4, 1}, .during = {{1, 1}}}};
  EXPECT_EQ(broken(scenario, result), at(Rule::hazard, 1));
}

TEST(CheckRobots, WaitsMustOrderStepsThatOverlap) {
  WrittenFleet fleet(Grid(4, 1), 0.5, {{{{1, 0}, 0}, {{2, 0}, 1}, {{3, 0}, 2}}, eastward({1, 2})});
  const auto with = [&](std::vector<Wait> rows) {
    fleet.result.waits_for = std::move(rows);
    return fleet.fault() ? fleet.message() : "";
  };
  EXPECT_EQ(with({{1, 1, 0, 1}, {1, 2, 0, 2}}), "");
  EXPECT_EQ(with({{1, 1, 0, 2}}), "");
  EXPECT_NE(with({{1, 1, 0, 1}}), "");
  EXPECT_TRUE(mentions(with({}), "at the same time as step 0"));
  EXPECT_TRUE(mentions(with({{1, 1, 0, 0}, {0, 1, 1, 2}}), "while r0 stands in its way after step 0"));
  EXPECT_TRUE(mentions(with({{1, 1, 0, 2}, {0, 2, 1, 1}}), "form a cycle"));
  EXPECT_TRUE(mentions(refusal([&] { return with({{1, 3, 0, 1}}); }), "row 0 of waits_for names step 3 of agent 1"));
  EXPECT_TRUE(mentions(refusal([&] { return with({{1, 1, 2, 0}}); }), "of agent 2"));
  std::swap(fleet.result.agents[0], fleet.result.agents[1]);
  EXPECT_EQ(with({{0, 1, 1, 2}}), "");
}

TEST(CheckRobots, WaitsCountThroughOthersAndForParkedRobots) {
  WrittenFleet fleet(Grid(4, 3), 0.5, {eastward({1, 2}), {{{1, 0}, 5}}, {{{3, 2}, 3}}});
  fleet.result.waits_for = {{2, 0, 0, 2}, {1, 0, 2, 0}};
  EXPECT_EQ(fleet.fault(), std::nullopt);
  fleet = WrittenFleet(Grid(3, 2), 0.5, {eastward({3, 4}), {{{1, 0}, 1}, {{1, 1}, 2}}});
  fleet.scenario.agents[1].parked = true;
  fleet.result.waits_for = {{1, 0, 0, 2}};
  EXPECT_TRUE(mentions(fleet.message(), "while r1 is parked in its way"));
}

TEST(CheckRobots, ThousandsFollowOneAnotherPastALargeOne) {
  constexpr int count = 3'000;
  std::vector<std::vector<Step>> plans;
  std::vector<Wait> waits;
  for (int i = 0; i < count; ++i) {
    plans.push_back({{{count - i, 0}, 0}, {{count - i + 1, 0}, 1}, {{count - i + 2, 0}, 2}});
    if (const auto robot = static_cast<std::size_t>(i); i > 0) {
      waits.push_back({robot, 1, robot - 1, 2});
    }
  }
  plans.push_back({{{0, 599}, 0}});
  WrittenFleet fleet(Grid(count + 3, 600), 0.5, plans);
  fleet.scenario.agents.back().radius = 598;
  fleet.result.waits_for = waits;
  EXPECT_EQ(fleet.fault(), std::nullopt);
  fleet.scenario.agents.back().radius = 599;
  EXPECT_EQ(fleet.fault(), at(Rule::collision, 0));
}

}  // namespace
}  // namespace sidestep::trials
