// Which of the earliest plans is given, and the plans of `latest` round a dwell.
#include <random>

#include "core/support.hpp"

namespace sidestep::trials {
namespace {

TEST(Plans, WaitBehindACartAndDoNotWalkAbout) {
  for (int pause = 1; pause < 12; ++pause) {
    // The cart shuts the hall's only way on, and another sweeps the cell before it.
    Scenario scenario{.grid = Grid::from_rows({".....#..", "........", ".....#.."}),
                      .agents = {{.start = {0, 1}, .goal = Cell{7, 1}}},
                      .hazards = {Mover{.route = {{Cell{5, 1}, 6 + pause}}, .ending = Ending::vanish},
                                  Timed{.cells = Cell{4, 1}, .during = {{0, 5 + pause}}}}};
    const Result result = checked(scenario, Question::solve);
    EXPECT_EQ(result.tick, 9 + pause);
    EXPECT_EQ(result.agents[0].steps.size(), 8U) << pause;
  }
}

int turns_of(const std::vector<Step>& steps) {
  int turns = 0;
  for (std::size_t i = 2; i < steps.size(); ++i) {
    turns += steps[i].cell.x != steps[i - 2].cell.x && steps[i].cell.y != steps[i - 2].cell.y ? 1 : 0;
  }
  return turns;
}

TEST(Plans, TurnOnceInAnEmptyHall) {
  const Scenario scenario{.grid = Grid(40, 30), .agents = {{.start = {2, 27}, .goal = Cell{37, 3}}}};
  EXPECT_EQ(turns_of(checked(scenario, Question::solve).agents[0].steps), 1);
}

TEST(Plans, TurnOnceFromTheCornerOfATile) {
  const Scenario scenario{.grid = Grid(64, 64), .agents = {{.start = {15, 16}, .goal = Cell{17, 14}}}};
  const Answer answer = checked(scenario, Question::solve).agents[0];
  EXPECT_EQ(answer.tick, 4);
  EXPECT_EQ(turns_of(answer.steps), 1);
}

/// The fewest turns into a cell along each axis, from those of its neighbours. The way begins on [1, 1].
std::array<int, 2> entering(const auto& fewest, int x, int y) {
  return x + y == 2 ? std::array{0, 0}
                    : std::array{std::min(fewest[y][x - 1][0], fewest[y][x - 1][1] + 1),
                                 std::min(fewest[y - 1][x][1], fewest[y - 1][x][0] + 1)};
}

TEST(Plans, AMonotoneOneHasTheFewestTurns) {
  constexpr int side = 50;
  constexpr int none = 1'000;
  for (int seed = 0; seed < scaled(80); ++seed) {
    std::mt19937 random(seed);
    const auto mirrored = [seed](int x, int y) {
      return Cell{seed % 2 == 0 ? x : side - x, seed % 4 < 2 ? y : side - y};
    };
    Scenario scenario{.grid = Grid(side + 1, side + 1),
                      .agents = {{.start = mirrored(1, 1), .goal = mirrored(side, side)}}};
    // By cell, the fewest turns of a way that enters it along each axis. Traps that are a tick off do not count.
    std::array<std::array<std::array<int, 2>, side + 1>, side + 1> fewest{};
    for (int i = 0; i < (side + 1) * (side + 1); ++i) {
      const int x = i % (side + 1);
      const int y = i / (side + 1);
      const auto draw = x + y < 6 || x + y > 2 * side - 4 ? 99 : random() % 100;
      if (draw < 5) {
        scenario.grid.set_wall(mirrored(x, y), true);
      } else if (draw < 15) {
        const Tick tick = x + y - 2 + Tick{draw >= 10};
        scenario.hazards.emplace_back(Mover{.route = {mirrored(x, y)}, .ending = Ending::vanish, .start = tick});
      }
      fewest[y][x] = x == 0 || y == 0 || draw < 10 ? std::array{none, none} : entering(fewest, x, y);
    }
    EXPECT_EQ(turns_of(checked(scenario, Question::solve).agents[0].steps), std::ranges::min(fewest[side][side]))
        << seed;
  }
}

TEST(Plans, ACrowdMeetsInLittleMemory) {
  Scenario scenario{.grid = Grid(256, 256),
                    .hazards = {Mover{.route = {Cell{100, 9}, Cell{100, 250}}, .ending = Ending::bounce}}};
  for (int i = 0; i < 100; ++i) {
    scenario.agents.push_back(
        {.start = {i * 37 % 256, i * 91 % 256}, .start_tick = i % 3, .wait = i % 9 != 4 || i % 2 == 0});
    scenario.agents.back().moves = scenario.agents.back().wait ? 4 : 8;
  }
  EXPECT_EQ(checked(scenario, Question::meet, {.max_memory = 16 << 20}).verdict, Verdict::found);
}

TEST(Plans, ADwellThatIsBrokenOffIsBegunAgain) {
  Scenario scenario = hallway(
      3, {Timed{.cells = Cell{0, 0}, .during = {{3, 3}}}, Timed{.cells = Cell{2, 0}, .during = {{20, forever}}}});
  scenario.agents[0].via = {Cell{0, 0}};
  scenario.agents[0].dwell = {5};
  const Answer answer = checked(scenario, Question::latest).agents[0];
  EXPECT_EQ(answer.tick, 2);
  // Out in tick 3, back in 4, five more there, and two steps.
  EXPECT_EQ(answer.arrival, 11);
}

TEST(Plans, ADwellIsBegunAgainEvenIfAKeyMakesItsCellSafe) {
  const Scenario scenario{
      .grid = Grid(5, 5),
      .agents = {{.name = "a", .start = {2, 4}, .goal = Cell{3, 1}, .via = {Cell{2, 4}}, .dwell = {2}}},
      .hazards = {Spread{.name = "fire", .sources = Cell{3, 4}, .speed = {1, 3}, .until = Cell{4, 1}}},
      .rules = {.order = Order::hazards_first}};
  Planner planner;
  EXPECT_EQ(planner.ask(scenario, Question::latest).tick, 1);
  EXPECT_EQ(disagreement({scenario, Question::latest}, planner), std::nullopt);
}

TEST(Plans, ALongDebtOfOneThatMayNotWaitIsPaid) {
  Scenario scenario = hallway(4);
  scenario.agents[0].wait = false;
  scenario.terrain = {{.cells = Cell{2, 0}, .cost = 100'000}};
  EXPECT_EQ(decided_tick(scenario), 100'002);
}

}  // namespace
}  // namespace sidestep::trials
