#include "formats/support.hpp"
#include "io/schema/result_writer.hpp"
#include "io/schema/trajectory.hpp"

namespace sidestep {
namespace {

const Scenario open_floor{.grid = Grid(4, 2)};

void expect_result_round_trip(const Result& result) {
  const std::string json = to_json(result, open_floor);
  const Result read = parse_result(json, open_floor, "r.json");
  const auto members = [](const Result& r) {
    return std::tie(r.question, r.verdict, r.tick, r.agents, r.cell, r.cells, r.why, r.costs, r.limit,
                    r.searched_through, r.partial);
  };
  EXPECT_TRUE(members(read) == members(result)) << json;
}

TEST(Result, EveryMemberRoundTrips) {
  const Answer found{
      .name = "a", .verdict = Verdict::found, .tick = 3, .steps = {{{0, 0}, 0}, {{1, 0}, 4}}, .arrival = 4};
  const Answer stuck{.name = "b", .verdict = Verdict::impossible, .closest = Closest{{1, 1}, 2, {{{1, 1}, 2}}}};
  const Answer stopped{.name = "c", .limit = Limit::memory, .searched_through = 9'000'000'000'000'000'000};
  const Answer safe{.name = "d", .verdict = Verdict::found, .tick = forever};
  expect_result_round_trip(
      {.question = Question::latest, .verdict = Verdict::impossible, .agents = {found, stuck, stopped, safe}});
  expect_result_round_trip({.question = Question::meet, .verdict = Verdict::found, .tick = 3, .cell = Cell{1, 0}});
  expect_result_round_trip({.question = Question::why, .why = Explanation{{"sentry", "7"}, false, forever}});
  expect_result_round_trip({.question = Question::fleet, .costs = FleetCosts{9, 8, 7, 6, 5}});
  expect_result_round_trip({.question = Question::arrival, .limit = Limit::cancelled});
  expect_result_round_trip({.question = Question::slack, .cells = TickMap{2, 2, {-3, forever, TickMap::none, 0}}});
}

TEST(Result, MarginsAndWhatIsLeftOut) {
  const Answer tight{
      .name = "a", .verdict = Verdict::found, .tick = 3, .arrival = 9, .blocking = {"x"}, .minimal = false};
  const Result margin{.question = Question::margin, .verdict = Verdict::found, .tick = 3, .agents = {tight}};
  expect_result_round_trip(margin);
  EXPECT_TRUE(mentions(to_json(margin, open_floor), R"("tick": 3, "arrival": 9, "blocking": ["x"], "minimal": false)"));

  const Result why{.question = Question::why,
                   .agents = {{.name = "a", .omitted = {Extra::closest, Extra::survives_through}}},
                   .why = Explanation{.cut_off = CutOff{CutOff::Kind::collect, 2}}};
  expect_result_round_trip(why);
  EXPECT_TRUE(mentions(to_json(why, open_floor), R"("cut_off": {"kind": "collect", "index": 2})"));
  EXPECT_TRUE(mentions(to_json(why, open_floor), R"("omitted": ["closest", "survives_through"])"));
}

TEST(Result, PartialMap) {
  for (const Question kind : {Question::danger, Question::travel}) {
    const Result result{
        .question = kind, .limit = Limit::ticks, .partial = TickMap{3, 1, {4, TickMap::undecided, TickMap::none}}};
    expect_result_round_trip(result);
    EXPECT_TRUE(mentions(to_json(result, open_floor), "\"partial\": [\n  [4, \"undecided\", null]]}"));
    EXPECT_EQ(formats::to_csv(*result.partial), "4,?,\n");
  }
}

TEST(Result, MapAsJsonAndCsv) {
  const Result result{.question = Question::deadline,
                      .verdict = Verdict::found,
                      .cells = TickMap{3, 2, {1, forever, TickMap::none, TickMap::none, 0, -2}}};
  EXPECT_EQ(to_json(result, open_floor),
            R"({"sidestep": 1, "question": "map", "kind": "deadline", "verdict": "found", "tick": null, "cells": [)"
            "\n  [1, \"forever\", null],\n  [null, 0, -2]]}\n");
  EXPECT_EQ(formats::to_csv(*result.cells), "1,inf,\n,0,-2\n");
}

TEST(Result, CheckAsJson) {
  EXPECT_EQ(to_json(std::optional<Fault>{}), "{\"sidestep\": 1, \"question\": \"check\", \"valid\": true}\n");
  EXPECT_TRUE(mentions(to_json(Fault{"a", 2, {1, 0}, Rule::wall, "", "It hits a wall."}),
                       R"("valid": false, "fault": {"agent": "a", "tick": 2, "cell": [1, 0], "rule": "wall", )"
                       R"("hazard": null, "message": "It hits a wall."}})"));
}

TEST(Result, ATrajectoryTurnsWithTheFrame) {
  const Scenario turned{.grid = Grid(4, 2), .frame = Frame{1, 2, 1.5707963267948966, 0.1, 0.1}};
  EXPECT_TRUE(
      mentions(to_json({.agents = {{.steps = {{{3, 0}, 3}}}}}, turned), R"("trajectory": [[0.85, 2.35, 0.3]])"));
}

/// The result's last trajectory, on a row of cells whose centres are at whole metres.
std::string trajectory_in(const Result& result, double tick_seconds = 1) {
  const std::string json = to_json(result, {.grid = Grid(9, 1), .frame = Frame{-0.5, -0.5, 0, 1, tick_seconds}});
  const std::size_t first = json.find('[', json.rfind("\"trajectory\""));
  return json.substr(first, json.find('}', first) - first);
}

TEST(Result, ATrajectoryHoldsStillThroughWaitsAndUntilThePlanEnds) {
  const std::vector<Step> steps{{{0, 0}, 2}, {{1, 0}, 3}, {{2, 0}, 9}};
  const std::string moving = "[[0, 0, 1], [1, 0, 1.5], [1, 0, 4], [2, 0, 4.5]";
  EXPECT_EQ(trajectory_in({.agents = {{.tick = 9, .steps = steps}}}, 0.5), moving + "]");
  for (const Result& longer :
       {Result{.agents = {{.tick = 12, .steps = steps}}}, Result{.agents = {{.closest = Closest{{2, 0}, 12, steps}}}},
        Result{.question = Question::margin, .agents = {{.tick = 99, .steps = steps, .arrival = 12}}}}) {
    EXPECT_EQ(trajectory_in(longer, 0.5), moving + ", [2, 0, 6]]");
  }
  EXPECT_EQ(trajectory_in({.agents = {{.tick = forever}}}), "[]");
}

TEST(Result, ATrajectorySharesATickAmongItsStepsAndAlwaysRises) {
  const auto dash = [](Tick tick) {
    return std::vector<Step>{{{0, 0}, 0}, {{1, 0}, tick}, {{2, 0}, tick}, {{3, 0}, tick}, {{2, 0}, tick}};
  };
  EXPECT_EQ(trajectory_in({.agents = {{.steps = dash(3)}}}),
            "[[0, 0, 0], [0, 0, 2], [1, 0, 2.25], [2, 0, 2.5], [3, 0, 2.75], [2, 0, 3]]");
  for (const auto& [tick, tick_seconds] : {std::pair{Tick{3}, 1e-12}, std::pair{Tick{1} << 53U, 0.1}}) {
    const Scenario scenario{.grid = Grid(9, 1), .frame = Frame{.tick_seconds = tick_seconds}};
    const auto rows = formats::PlanMotions(scenario, {}, {}).of("", dash(tick), tick + 1).trajectory.value();
    ASSERT_EQ(rows.size(), 7U);
    for (std::size_t i = 1; i < rows.size(); ++i) {
      EXPECT_LT(rows[i - 1].seconds, rows[i].seconds);
    }
  }
}

TEST(Result, WhatIsUnknownIsIgnored) {
  const Result result = parse_result(R"({"sidestep": 1, "question": "solve", "verdict": "found", "tick": 1, "by": [{}],
      "agents": [{"tick": 1, "cost": 2, "steps": [[0, 0, 0, 90], [-1, 0, 1]]}]})",
                                     open_floor);
  EXPECT_TRUE(result.agents.at(0) ==
              (Answer{.name = "agent0", .verdict = Verdict::found, .tick = 1, .steps = {{{0, 0}, 0}, {{-1, 0}, 1}}}));
}

TEST(Result, ErrorsNameLineAndCause) {
  const auto error_for = [](const std::string& text) {
    return error_from([&] { return parse_result(text, open_floor, "r.json"); });
  };
  const std::string heading = R"({"sidestep": 1, "question": "solve", "verdict": "found",)";
  EXPECT_TRUE(mentions(error_for(heading + "\n\"agents\": [{\"steps\": [[0, 0]]}]}"),
                       "r.json:2: agents[0].steps[0]: expected a step, [x, y, tick], but found a list of 2"));
  EXPECT_TRUE(mentions(error_for(heading + "\"cells\": [[1, 2], [3]]}"), "cells[1]: expected a row"));
  EXPECT_TRUE(mentions(error_for(small_map), "this is a scenario"));
  EXPECT_TRUE(mentions(error_for(to_json(std::optional<Fault>{})), "holds no plan"));
}

}  // namespace
}  // namespace sidestep
