// Energy, drains and refills.
#include "core/sketch.hpp"
#include "planner/planner_access.hpp"

namespace sidestep::trials {
namespace {

TEST(Energy, AStepCannotBeBegunWithLessThanItUses) {
  Sketch level{"S.x.G"};
  level.agent().drain = 1;
  level.terrain = {{.cells = level.at('x'), .drain = 2}};
  level.agent().energy = 6;
  EXPECT_EQ(judged_tick(level), 4);
  level.agent().energy = 5;
  EXPECT_EQ(judged_tick(level), impossible);
  EXPECT_EQ(judged(level, Question::why).why.value().short_of, Names{"energy"});
  EXPECT_EQ(judged_map(level, Question::travel), (Ticks{4, 3, 2, 1, 0}));
}

TEST(Energy, ARefillTakesARestAndStopsAtTheMost) {
  Sketch level{"S.r..G"};
  level.agent().energy = 2;
  level.agent().drain = 1;
  level.agent().speed = 5;
  level.terrain = {{.cells = level.at('r'), .refill = 9}};
  EXPECT_EQ(judged_tick(level), impossible);
  level.agent().max_energy = 3;
  EXPECT_EQ(judged_tick(level), 2);
}

TEST(Energy, ARefillNeverLowersIt) {
  Sketch level{"Sr..G"};
  level.agent().energy = 4;
  level.agent().drain = 1;
  level.terrain = {{.cells = level.at('r'), .refill = 1}};
  EXPECT_EQ(judged_tick(level), 4);
}

TEST(Energy, BuysTheShorterWay) {
  Sketch level{"SxG", ".#.", "..."};
  level.terrain = {{.cells = level.at('x'), .drain = 1}};
  level.agent().energy = 0;
  EXPECT_EQ(judged_tick(level), 6);
  level.agent().energy = 1;
  EXPECT_EQ(judged_tick(level), 2);
}

TEST(Energy, AnAgentThatMayNotWaitIsCaughtWhenItRunsOut) {
  Sketch level{"S.G"};
  level.agent().wait = false;
  level.agent().drain = 2;
  level.agent().energy = 9;
  EXPECT_EQ(judged_tick(level, Question::survive), 4);
}

/// A hall with a guard, whose goal is shut for the first 100 ticks.
Scenario guarded_hall(std::int64_t energy, std::int64_t drain) {
  return {.grid = Grid(40, 40),
          .agents = {{.start = {0, 0}, .goal = Cell{39, 39}, .energy = energy, .drain = drain}},
          .hazards = {Mover{.route = {{20, 10}, {20, 30}}, .ending = Ending::bounce},
                      Timed{.cells = Cell{39, 39}, .during = {{0, 100}}}},
          .terrain = {{.cells = Rect{10, 0, 3, 35}, .drain = 2 * drain}}};
}

TEST(Energy, ABillionTakesNoMoreWorkOrMemoryThanALittle) {
  const auto work_within = [](const Scenario& scenario, std::size_t bytes) {
    Planner planner;
    const bool found = planner.ask(scenario, Question::solve, {.max_memory = bytes}).tick == 101;
    return found ? std::optional{PlannerAccess::shortcuts(planner).work} : std::nullopt;
  };
  std::size_t bytes = 1024;
  while (!work_within(guarded_hall(500, 1), bytes)) {
    bytes += bytes / 4;
    ASSERT_LT(bytes, Options{}.max_memory);
  }
  const auto little = work_within(guarded_hall(500, 1), bytes);
  for (const std::int64_t drain : {1, 2'000'000}) {
    EXPECT_LE(work_within(guarded_hall(billion, drain), bytes).value_or(UINT64_MAX), little) << drain;
  }
}

}  // namespace
}  // namespace sidestep::trials
