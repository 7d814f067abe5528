#include "core/model/route.hpp"
#include "core/sketch.hpp"

namespace sidestep::trials {
namespace {

TEST(Sizes, AnAgentGoesRoundWhatIsTooNarrow) {
  Sketch map{"S.#..", "....G", "..#..", ".....", "....."};
  EXPECT_EQ(judged_tick(map), 5);
  map.agent().size = {2, 2};
  EXPECT_EQ(judged_tick(map), 3 + 3 + 2);
  map.agent().size = {2, 3};
  const Result result = judged(map, Question::why);
  EXPECT_EQ(result.verdict, Verdict::impossible);
  EXPECT_EQ(result.agents[0].reason, "agent0, of size 2 by 3, is too wide for every way to its goal.");
  EXPECT_EQ(result.why->blocking, Names{});
}

TEST(Sizes, AnAgentIsOnWhateverItCovers) {
  Sketch map{"S...d.", ".k...G"};
  map.agent().size = {2, 2};
  map.gates = {{.name = "door", .cells = map.at('d')}};
  EXPECT_EQ(judged(map, Question::why).why->blocking, Names{"door"});
  map.gates[0].key = map.at('k');
  EXPECT_EQ(judged_tick(map), 4);
  map.agent().via = {map.at('k')};
  map.agent().goal = map.at('k');
  map.hazards = {Timed{.cells = map.at('k'), .during = {{3, forever}}}};
  EXPECT_EQ(judged_tick(map, Question::latest), forever);
  EXPECT_EQ(judged_tick(map, Question::survive), forever);
}

TEST(Sizes, AGoalOfWallsIsSomethingToGetCloseTo) {
  const Scenario scenario{.grid = Grid::from_rows({".....", "...##"}),
                          .agents = {{.start = {0, 0}, .goal = Rect{3, 1, 2, 1}, .size = {2, 1}}}};
  EXPECT_EQ(judged(scenario, Question::why).agents[0].closest.value().cell, (Cell{3, 0}));
}

TEST(Sizes, TerrainGoesByTheOwnCell) {
  Sketch map{"S.m.G", ".n..."};
  map.agent().size = {2, 2};
  map.terrain = {{.cells = map.at('n'), .cost = Cost{9}}, {.cells = map.at('m'), .cost = Cost{3}}};
  EXPECT_EQ(judged_tick(map), 1 + 3 + 1);
}

TEST(Sizes, AFireTakesAnAgentByItsNearestCell) {
  Scenario scenario{
      .grid = Grid(40, 3), .agents = {{.start = {0, 0}, .size = {20, 3}}}, .hazards = {Spread{.sources = Cell{39, 2}}}};
  EXPECT_EQ(judged_tick(scenario, Question::survive), 19);
  scenario.agents[0].clearance = 2;
  EXPECT_EQ(judged_tick(scenario, Question::survive), 17);
}

TEST(Sizes, AMoverCoversNothingOffItsFloor) {
  const Scenario scenario{.grid = Grid::from_rows({"...#.."}),
                          .agents = {{.start = {5, 0}}},
                          .hazards = {Mover{.route = {{2, 0}}, .radius = 1, .size = {4, 9}}},
                          .floors = {{"left", {0, 0, 3, 1}}, {"right", {4, 0, 2, 1}}}};
  EXPECT_EQ(judged_map(scenario, Question::danger), (Ticks{no_tick, 0, 0, no_tick, no_tick, no_tick}));
}

TEST(Sizes, AMoverThatWrapsJumpsBackInOneStep) {
  const Mover log{.route = {{0, 0}, {3, 0}}, .ending = Ending::wrap};
  const Route route(log);
  std::vector<int> columns(6);
  for (int steps = 0; steps < 6; ++steps) {
    columns[steps] = route.place_after(steps)->x;
  }
  EXPECT_EQ(columns, (std::vector{0, 1, 2, 3, 0, 1}));
}

/// Points in place of both: a mover for each offset at which the two overlap, on the part of the map where the agent
/// fits.
Scenario with_points(Scenario scenario) {
  const Size agent = std::exchange(scenario.agents[0].size, {});
  Mover mover = std::get<Mover>(scenario.hazards[0]);
  const Size size = std::exchange(mover.size, {});
  scenario.grid = Grid(scenario.grid.width() - agent.width + 1, scenario.grid.height() - agent.height + 1);
  scenario.hazards.clear();
  for (int dy = 1 - agent.height; dy < size.height; ++dy) {
    for (int dx = 1 - agent.width; dx < size.width; ++dx) {
      for (Waypoint& waypoint : std::get<Mover>(scenario.hazards.emplace_back(mover)).route) {
        waypoint.at = {waypoint.at.x + dx, waypoint.at.y + dy};
      }
    }
  }
  return scenario;
}

TEST(Sizes, AreLikeOnePointForEachCell) {
  for (int seed = 0; seed < scaled(1000); ++seed) {
    Choices choices(seed);
    const auto any_cell = [&] { return Cell{choices.between(13, 18), choices.between(2, 5)}; };
    const auto any_size = [&] { return Size{choices.between(1, 3), choices.between(1, 3)}; };
    // With the last speed it is worked out when asked.
    const Mover mover{.route = {any_cell(), any_cell(), any_cell()},
                      .ending = choices.pick({Ending::vanish, Ending::bounce, Ending::wrap}),
                      .speed = choices.pick({Speed{}, Speed{1, 2}, Speed{3}, Speed{1'234'567, 1'000'000}}),
                      .radius = choices.pick({0.0, 0.0, 1.5}),
                      .size = any_size()};
    Agent agent{.start = any_cell(), .speed = choices.pick({1, 2}), .moves = choices.pick({4, 8})};
    agent.margin = choices.pick({0, 0, 1});
    agent.clearance = choices.pick({0.0, 0.0, 1.0});
    agent.size = any_size();
    const Scenario large{.grid = Grid(25, 12),
                         .agents = {agent},
                         .hazards = {mover},
                         .rules = {choices.pick({Order::together, Order::hazards_first, Order::agents_first})}};
    const auto arrivals = [](const Scenario& scenario) {
      const Result result = Planner().ask(scenario, Question::arrival, {.max_ticks = 60});
      return result.cells ? *result.cells : result.partial.value();
    };
    const TickMap got = arrivals(large);
    const TickMap expected = arrivals(with_points(large));
    for (int i = 0; i < expected.width * expected.height; ++i) {
      const Cell cell{i % expected.width, i / expected.width};
      ASSERT_EQ(std::max(got.at(cell), TickMap::undecided), std::max(expected.at(cell), TickMap::undecided))
          << "seed " << seed << ", cell " << cell_text(cell);
    }
  }
}

}  // namespace
}  // namespace sidestep::trials
