// `solve` for any plan.
#include "core/sketch.hpp"

namespace sidestep::trials {
namespace {

TEST(AnyPlan, CollectsFarMoreCoinsThanAnExactSearchCould) {
  Scenario level{.grid = Grid(60, 60), .agents = {{.start = {0, 0}, .goal = Cell{59, 59}}}};
  Choices choices(1);
  for (int coin = 0; coin < 300; ++coin) {
    level.agents[0].collect.emplace_back(Cell{choices.between(0, 59), choices.between(0, 59)});
  }
  for (int x = 5; x < 60; x += 10) {
    level.hazards.emplace_back(Mover{.route = {{x, 2}, {x, 57}}, .ending = Ending::bounce, .phase = x});
  }
  const Answer answer = checked(level, Question::solve, {.any = true}).agents.at(0);
  EXPECT_EQ(answer.verdict, Verdict::found);
  EXPECT_FALSE(answer.earliest);
  EXPECT_EQ(answer.events.size(), 300U);
}

TEST(AnyPlan, BacksOutOfAWrongDoorAndStillProvesImpossible) {
  Sketch level{"GbaSk", "#.#c#", "#...#"};
  level.items = {{"key", level.at('k')}};
  level.gates = {{.cells = level.at('a'), .spends = "key"}, {.cells = level.at('b'), .spends = "key"}};
  EXPECT_GE(checked(level, Question::solve, {.any = true}).tick, 9);
  level.gates.push_back({.cells = level.at('c'), .spends = "key"});
  EXPECT_EQ(checked(level, Question::solve, {.any = true}).verdict, Verdict::impossible);
}

}  // namespace
}  // namespace sidestep::trials
