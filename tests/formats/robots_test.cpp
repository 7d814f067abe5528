// A plan as motion, and what results say of it.
#include "core/model/robot.hpp"
#include "core/model/timing.hpp"
#include "formats/support.hpp"

namespace sidestep {
namespace {

using Spans = std::vector<std::pair<double, double>>;

/// When each step but the first begins and ends.
Spans spans_of(const Agent& agent, const std::vector<Step>& steps, const Scenario& scenario = {}) {
  const std::span<const Step> plan = steps;
  Spans spans;
  for (const StepTime& time : step_times(with_body(agent, {}), steps, step_costs(scenario, {&plan, 1}))) {
    spans.emplace_back(in_ticks(time.begin), in_ticks(time.end));
  }
  spans.erase(spans.begin());
  return spans;
}

/// The result of one agent, `a`, on cells whose centres are at whole metres, with row 0 at y = 1.
std::string robot_json(Agent agent, const std::vector<Step>& steps, Frame frame = {-0.5, -0.5}) {
  agent.name = "a";
  agent.start = steps.front().cell;
  return to_json({.agents = {{.name = "a", .tick = steps.back().tick, .steps = steps}}},
                 {.grid = Grid(4, 2), .agents = {agent}, .frame = frame});
}

TEST(Timing, ARobotSpreadsASlowStepOverItsTime) {
  const std::vector<Step> steps{{{0, 0}, 0}, {{1, 0}, 4}, {{2, 0}, 12}};
  EXPECT_EQ(spans_of({.speed = {1, 4}, .radius = 0.5}, steps), (Spans{{0, 4}, {8, 12}}));
  EXPECT_EQ(spans_of({.speed = {1, 4}}, steps), (Spans{{3, 4}, {11, 12}}));
}

TEST(Timing, EffortCarriesOverFromTickToTick) {
  EXPECT_EQ(spans_of({.moves = 8, .radius = 0.5}, {{{0, 0}, 0}, {{1, 1}, 1}, {{2, 2}, 2}, {{3, 2}, 4}}),
            (Spans{{0, 1.5}, {1.5, 3}, {3, 4}}));
  EXPECT_EQ(spans_of({.speed = 3, .radius = 0.5}, {{{0, 0}, 0}, {{1, 0}, 1}, {{2, 0}, 1}}),
            (Spans{{0, 1.0 / 3}, {1.0 / 3, 2.0 / 3}}));
}

TEST(Timing, TheLastTerrainAndLinksGiveTheCosts) {
  const Scenario scenario{
      .grid = Grid(9, 1),
      .terrain = {{.cells = Rect{0, 0, 9, 1}, .cost = 7}, {.cells = Cell{1, 0}, .cost = Cost{5, 2}}},
      .links = {{.from = {8, 0}, .to = {1, 0}, .cost = 4}}};
  EXPECT_EQ(spans_of({.radius = 0.5}, {{{0, 0}, 0}, {{1, 0}, 1}, {{8, 0}, 3}}, scenario),
            (Spans{{0, 2.5}, {2.5, 6.5}}));
}

TEST(Timing, NoStepBeginsBeforeTheRobotAppears) {
  EXPECT_EQ(spans_of({.speed = {1, 4}, .radius = 0.5}, {{{0, 0}, 3}, {{1, 0}, 8}}), (Spans{{4, 8}}));
}

TEST(RobotResults, HaveTheBodyTheTimesAndTheYaw) {
  const std::string json = robot_json({.speed = {1, 2}, .radius = 0.5}, {{{0, 1}, 0}, {{0, 0}, 2}, {{1, 0}, 6}});
  EXPECT_TRUE(mentions(json, R"("radius": 0.5, "parked": false, "step_times": [[0, 0], [0, 2], [4, 6]], )"
                             R"("trajectory": [[0, 0, 0], [0, 1, 2], [0, 1, 4], [1, 1, 6]], )"
                             R"("yaw": [1.5707963267948966, 0, 0, 0]})"));
  EXPECT_TRUE(mentions(robot_json({.radius = 0.5}, {{{0, 0}, 0}}, {.yaw = 0.25}), R"("yaw": [0.25]})"));
}

TEST(RobotResults, ARobotTurnsOnTheSpot) {
  const Agent agent{.turn_cost = 1, .heading = Heading::right, .radius = 0.5};
  EXPECT_TRUE(mentions(robot_json(agent, {{{1, 0}, 0}, {{0, 0}, 3}}),
                       R"("headings": [["right", 0], ["left", 2]], )"
                       R"("trajectory": [[1, 1, 0], [1, 1, 1], [1, 1, 2], [0, 1, 3]], )"
                       R"("yaw": [0, -1.5707963267948966, 3.141592653589793, 3.141592653589793]})"));
}

TEST(RobotResults, AnotherAgentThatTurnsHasHeadingsButNoYaw) {
  EXPECT_TRUE(mentions(robot_json({.turn_cost = 2}, {{{0, 0}, 0}, {{0, 1}, 1}, {{1, 1}, 4}}),
                       R"("headings": [["down", 0], ["right", 3]], )"
                       R"("trajectory": [[0, 1, 0], [0, 0, 1], [0, 0, 3], [1, 0, 4]]})"));
}

TEST(RobotResults, ARobotOfUnknownSpeedHasNoTrajectory) {
  const Scenario scenario{.grid = Grid(2, 1), .frame = Frame{}, .robot_radius = 0};
  const Result result{.agents = {{.name = "stranger", .steps = {{{0, 0}, 0}, {{1, 0}, 4}}}}};
  EXPECT_TRUE(mentions(to_json(result, scenario), R"([1, 0, 4]], "events": []})"));
}

TEST(RobotResults, WaitsAndReasonsReadBack) {
  const Scenario scenario{.grid = Grid(2, 1)};
  const Result result{.question = Question::fleet,
                      .agents = {{.name = "a", .reason = "It does not fit."}},
                      .waits_for = std::vector<Wait>{{0, 1, 2, 3}}};
  const std::string json = to_json(result, scenario);
  EXPECT_TRUE(mentions(json, R"("waits_for": [[0, 1, 2, 3]])"));
  EXPECT_TRUE(parse_result(json, scenario).agents == result.agents);
  EXPECT_TRUE(parse_result(json, scenario).waits_for == result.waits_for);
}

}  // namespace
}  // namespace sidestep
