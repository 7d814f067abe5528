// Events and words, from plans and answers that are written out here.
#include <gtest/gtest.h>

#include "show/words/surfaces.hpp"
#include "show/words/wording.hpp"
#include "show/words/words.hpp"

namespace sidestep::report {
namespace {

std::vector<std::string> told(const Scenario& scenario, const std::vector<Step>& steps, Tick through) {
  const std::vector<Key> keys = keys_of(scenario);
  const Plan plan{scenario.agents.data(), steps, through};
  const std::vector<Event> events = events_of(scenario, keys, {&plan, 1}).front();
  const Result result;
  std::vector<std::string> lines;
  lines.reserve(events.size());
  for (const Event& event : events) {
    lines.push_back(event.kind == Event::Kind::turn ? "turned by " + std::to_string(event.tick)
                                                    : Wording(scenario, result).event(*plan.agent, event, keys));
  }
  return lines;
}

using Lines = std::vector<std::string>;

Scenario row(Agent agent = {}) {
  agent.name = "ann";
  agent.goal = Cell{5, 0};
  return {.grid = Grid{6, 2}, .agents = {std::move(agent)}};
}

TEST(Events, PayingForAStepOrATurnIsNoWait) {
  Scenario scenario = row({.turn_cost = 2, .heading = Heading::right});
  scenario.terrain = {{.cells = Cell{1, 0}, .cost = 3}};
  EXPECT_EQ(told(scenario, {{{0, 0}, 0}, {{1, 0}, 1}, {{1, 1}, 6}}, 6), Lines{"turned by 5"});
  EXPECT_EQ(told(scenario, {{{0, 0}, 0}, {{1, 0}, 1}, {{1, 1}, 7}}, 7),
            (Lines{"turned by 5", "waits on [1, 0] in tick 6"}));
}

TEST(Events, AKeyIsTakenOnlyByResting) {
  Scenario scenario = row({.speed = 2});
  scenario.gates = {{.name = "door", .cells = Cell{4, 0}, .key = Cell{1, 0}}};
  EXPECT_EQ(told(scenario, {{{0, 0}, 0}, {{1, 0}, 1}, {{2, 0}, 1}}, 1), Lines{});
  EXPECT_EQ(told(scenario, {{{0, 0}, 0}, {{1, 0}, 1}, {{2, 0}, 2}}, 2),
            Lines{"takes the key to door on [1, 0] at tick 1"});
  scenario.terrain = {{.cells = Cell{1, 0}, .cost = 5}};
  EXPECT_EQ(told(scenario, {{{0, 0}, 0}, {{1, 0}, 1}, {{2, 0}, 4}}, 4),
            Lines{"takes the key to door on [1, 0] at tick 3"});
  EXPECT_EQ(told(scenario, {{{0, 0}, 0}, {{1, 0}, 1}, {{2, 0}, 3}}, 3), Lines{});
}

TEST(Events, NameCellsByTheirFloors) {
  Scenario scenario = row({.collect = {Cell{4, 1}}});
  scenario.floors = {{"cellar", {0, 0, 2, 2}}, {"attic", {3, 0, 3, 2}}};
  scenario.links = {{{0, 0}, {4, 1}}};
  EXPECT_EQ(
      told(scenario, {{{0, 0}, 0}, {{4, 1}, 1}}, 1),
      (Lines{"takes the link from cellar [0, 0] to attic [1, 1] in tick 1", "collects on attic [1, 1] at tick 1"}));

  const Fault fault{.agent = "[4, 1]", .message = "[4, 1] steps from [3, 0] to [2, 0] and [-1, 7], [5"};
  EXPECT_EQ(Wording(scenario, Result{}).checked(fault).headline,
            "The plan is invalid. [4, 1] steps from attic [0, 0] to [2, 0] and [-1, 7], [5");
  const Answer stuck{.verdict = Verdict::impossible, .reason = "It does not fit at [4, 1]."};
  EXPECT_EQ(Wording(scenario, Result{}).answer(scenario.agents[0], stuck).details,
            Lines{"It does not fit at attic [1, 1]."});
}

TEST(Events, NothingIsCollectedOnTheWayToAMeeting) {
  const Scenario scenario = row({.collect = {Cell{0, 0}}});
  const Answer answer{.tick = 0, .steps = {{{0, 0}, 0}}};
  const std::array plans{plan_of(scenario.agents.front(), answer, Question::solve),
                         plan_of(scenario.agents.front(), answer, Question::meet)};
  const auto events = events_of(scenario, {}, plans);
  EXPECT_EQ(events.front().size(), 1U);
  EXPECT_TRUE(events.back().empty());
}

TEST(Events, EndAtTheFirstIllegalStep) {
  EXPECT_EQ(told(row(), {{{0, 0}, 0}, {{1, 0}, 2}, {{4, 0}, 3}, {{5, 0}, 9}}, 9), Lines{"waits on [0, 0] in tick 1"});
}

Paragraph about(Question question, Answer answer, const std::optional<Explanation>& why = {}, const Agent& agent = {}) {
  const Scenario scenario = row(agent);
  answer.name = "ann";
  return Wording(scenario, {.question = question}).answer(scenario.agents.front(), answer, why);
}

TEST(Wording, GivesAMarginAndWhatBoundsIt) {
  const auto margin = [](Tick tick, std::vector<std::string> blocking) {
    return about(Question::margin, {.verdict = Verdict::found, .tick = tick, .blocking = std::move(blocking)}).headline;
  };
  EXPECT_EQ(margin(3, {"guard", "laser"}),
            "ann can be 3 ticks early or late and still get through; with 4, guard and laser block it.");
  EXPECT_EQ(margin(0, {"guard"}), "ann gets through only if exactly on time; with a margin of 1, guard blocks it.");
  EXPECT_EQ(margin(forever, {}), "ann can be any number of ticks early or late and still get through.");
}

TEST(Wording, SaysWhichStopIsCutOffAndWhatIsLeftOut) {
  const Answer answer{.verdict = Verdict::impossible, .omitted = {Extra::closest}};
  const Explanation why{.cut_off = CutOff{CutOff::Kind::via, 1}};
  EXPECT_EQ(about(Question::why, answer, why, {.via = {Cell{1, 0}, Cell{3, 1}}, .margin = 1, .clearance = 1.5}).details,
            (Lines{"It must keep a margin of 1 tick and a clearance of 1.5 cells.",
                   "The walls alone block it: no hazard is to blame.", "Stop 2, on [3, 1], is cut off.",
                   "The closest it gets is left out: it was not settled within its share of the work."}));
}

TEST(Wording, ALongListEndsInACount) {
  EXPECT_EQ(listed(Lines{"a", "b", "c"}), "a, b and c");
  EXPECT_TRUE(listed(Lines(20, "a")).ends_with("a, a and 5 others"));
}

TEST(Surface, ArrowsShowTheWaysWithoutReturn) {
  constexpr Ways right = 1;
  constexpr Ways down = 2;
  constexpr Ways left = 4;
  EXPECT_EQ(Surface{.enter = all_ways - left}.arrows(), right);
  EXPECT_EQ((Surface{.enter = right, .leave = down}.arrows()), down);
  EXPECT_EQ(Surface{.leave = left + right}.arrows(), left + right);
  EXPECT_EQ(Surface{.enter = 0}.arrows(), 0);
}

}  // namespace
}  // namespace sidestep::report
