// The sparse search against the arrival map, which only waves make, on maps too large for the brute force.
#include <algorithm>

#include "core/sketch.hpp"
#include "planner/planner_access.hpp"

namespace sidestep::trials {
namespace {

Scenario rough_ground(Choices& choices) {
  constexpr int side = 60;
  const auto any_cell = [&] { return Cell{choices.between(0, side - 1), choices.between(0, side - 1)}; };
  Scenario scenario{.grid = Grid(side, side)};
  const Cell start = any_cell();
  const Cell goal = any_cell();
  const Link link{{choices.between(0, 9), choices.between(0, side - 1)},
                  {choices.between(30, 39), choices.between(0, side - 1)},
                  Cost{choices.between(2, 9), 2},
                  choices.between(0, 1) == 0};
  for (int i = 0; i < side * side / 6; ++i) {
    const Cell cell = any_cell();
    scenario.grid.set_wall(cell, cell != start && cell != goal && cell != link.from && cell != link.to);
  }
  for (int patches = choices.between(0, 40); patches > 0; --patches) {
    const Rect patch{choices.between(0, side - 6), choices.between(0, side - 6), 5, 5};
    scenario.terrain.push_back({.cells = patch, .cost = Cost{choices.between(3, 12), 3}});
  }
  scenario.links.assign(choices.between(0, 1), link);
  for (int guards = choices.between(0, 1) * choices.between(1, 12); guards > 0; --guards) {
    scenario.hazards.emplace_back(Mover{.route = {any_cell(), any_cell()}, .ending = Ending::bounce, .radius = 1});
  }
  scenario.agents = {{.start = start,
                      .goal = goal,
                      .speed = Speed{choices.between(1, 3), choices.between(1, 2)},
                      .moves = 8,
                      .corners = static_cast<Corners>(choices.between(0, 2)),
                      .diagonal_cost = Cost{choices.between(11, 25), 10}}};
  return scenario;
}

Scenario with_turning(Choices& choices) {
  Scenario scenario = rough_ground(choices);
  scenario.hazards.clear();
  Agent& agent = scenario.agents[0];
  agent.moves = 4;
  agent.diagonal_cost = 1;
  agent.turn_cost = choices.pick<Cost>({Cost{1, 3}, 1, Cost{5, 2}, 40});
  agent.heading = static_cast<Heading>(choices.between(0, 4));
  agent.start_tick = choices.between(0, 3);
  return scenario;
}

void expect_most_settled_as_by_waves(Scenario (*make)(Choices&)) {
  constexpr int count = scaled(200);
  Planner planner;
  for (int seed = 0; seed < count; ++seed) {
    Choices choices(seed);
    const Scenario scenario = make(choices);
    const Result result = planner.ask(scenario, Question::solve);
    const Rect goal = scenario.agents[0].goal.rects()[0];
    EXPECT_EQ(result.tick.value_or(no_tick),
              Planner().ask(scenario, Question::arrival).cells.value().at({goal.x, goal.y}))
        << "seed " << seed;
    EXPECT_TRUE(!result.tick || !check(scenario, result)) << "seed " << seed;
  }
  EXPECT_GT(PlannerAccess::shortcuts(planner).times_taken(Shortcut::sparse_search), std::uint64_t{count / 2});
}

TEST(SparseSearch, SettlesMostQueriesOnRoughGroundAsTheWavesDo) { expect_most_settled_as_by_waves(rough_ground); }

TEST(SparseSearch, TurnsAsTheWavesDo) { expect_most_settled_as_by_waves(with_turning); }

TEST(SparseSearch, TakesALinkOntoAGateWhoseKeyItIsGiven) {
  Sketch map({"Sk.a#D.G"});
  // On a smaller map, only waves run. There is a longer way round the wall.
  map.grid = Grid(112, 5);
  for (int y = 0; y < 4; ++y) {
    map.grid.set_wall({4, y});
  }
  map.links = {{.from = map.at('a'), .to = map.at('D')}};
  map.gates = {{.cells = map.at('D'), .key = map.at('k')}};
  // With so many choices, a search that holds every key is tried first.
  map.agent().collect.assign(6, map.at('k'));
  EXPECT_EQ(judged_tick(map), 6);
}

}  // namespace
}  // namespace sidestep::trials
