// The stop graph against a search without it, in mazes too large for the brute force.
#include "core/support.hpp"
#include "planner/planner_access.hpp"

namespace sidestep::trials {
namespace {

/// Passages one cell wide, with a few loops, keys, stops and traps. Some keys are also stops.
Scenario maze_with_keys(Choices& choices) {
  constexpr int side = 35;
  Scenario scenario{.grid = Grid(side, side)};
  std::vector<Cell> floor;
  for (int i = 0; i < side * side; ++i) {
    scenario.grid.set_wall({i % side, i / side}, true);
  }
  const auto dig = [&](Cell cell) { scenario.grid.set_wall(floor.emplace_back(cell), false); };
  for (int y = 0; y < side; y += 2) {
    for (int x = 0; x < side; x += 2) {
      const bool left = x > 0 && (y == 0 || choices.chance(50));
      dig({x, y});
      if (left) {
        dig({x - 1, y});
      }
      if (y > 0 && (!left || choices.chance(20))) {
        dig({x, y - 1});
      }
    }
  }
  Agent agent{.start = choices.pick_from(floor), .goal = choices.pick_from(floor), .speed = choices.pick({1, 1, 2})};
  for (int keys = choices.between(2, 5); keys > 0; --keys) {
    const Cell key = choices.pick_from(floor);
    scenario.gates.push_back({.cells = choices.pick_from(floor), .key = key});
    if (choices.chance(70)) {
      agent.collect.emplace_back(choices.chance(70) ? key : choices.pick_from(floor));
    }
  }
  for (int traps = choices.between(0, 60); traps > 0; --traps) {
    scenario.hazards.emplace_back(Timed{.cells = choices.pick_from(floor), .during = {{2, 5}}, .every = 8});
  }
  scenario.agents = {agent};
  return scenario;
}

TEST(StopGraph, ChangesNoAnswerInAMaze) {
  constexpr int count = scaled(300);
  Planner planner;
  Planner without;
  PlannerAccess::shortcuts(without).off.set(static_cast<std::size_t>(Shortcut::stop_graph));
  int found = 0;
  for (int seed = 0; seed < count; ++seed) {
    Choices choices(seed);
    const Scenario scenario = maze_with_keys(choices);
    const Result result = planner.ask(scenario, Question::solve);
    ASSERT_EQ(result.tick, without.ask(scenario, Question::solve).tick) << "seed " << seed;
    ASSERT_TRUE(!result.tick || !check(scenario, result)) << "seed " << seed;
    found += result.tick ? 1 : 0;
  }
  EXPECT_GT(found, count / 2);
}

}  // namespace
}  // namespace sidestep::trials
