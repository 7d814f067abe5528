// Floods, in each of the ways that they advance, and the work that searches share through them.
#include <algorithm>
#include <deque>
#include <map>

#include "core/support.hpp"
#include "core/tile/flood.hpp"
#include "planner/planner_access.hpp"

namespace sidestep::trials {
namespace {

Cell any_cell(const Grid& grid, Choices& choices) {
  return {choices.between(0, grid.width() - 1), choices.between(0, grid.height() - 1)};
}

Cell any_floor(const Grid& grid, Choices& choices) {
  Cell cell = any_cell(grid, choices);
  while (!grid.is_floor(cell)) {
    cell = any_cell(grid, choices);
  }
  return cell;
}

Grid scattered(int side, int percent, Choices& choices) {
  Grid grid(side, side);
  for (int count = side * side * percent / 100; count > 0; --count) {
    grid.set_wall(any_cell(grid, choices), true);
  }
  return grid;
}

/// One winding passage, with a few short cuts.
Grid winding(int side, Choices& choices) {
  Grid grid(side, side);
  for (int y = 1; y < side; y += 2) {
    for (int x = 0; x < side; ++x) {
      grid.set_wall({x, y}, x != (y % 4 == 1 ? side - 1 : 0) && choices.between(0, 10 * side) != 0);
    }
  }
  return grid;
}

/// By row; -1 where there is no way.
std::vector<int> plain_distances(const Grid& grid, const std::vector<Cell>& sources) {
  std::vector<int> distances(static_cast<std::size_t>(grid.width()) * grid.height(), -1);
  const auto at = [&](Cell cell) -> int& { return distances[cell.y * grid.width() + cell.x]; };
  for (const Cell source : sources) {
    at(source) = 0;
  }
  for (std::deque queue(sources.begin(), sources.end()); !queue.empty(); queue.pop_front()) {
    const auto [x, y] = queue.front();
    for (const Cell next : {Cell{x + 1, y}, Cell{x - 1, y}, Cell{x, y + 1}, Cell{x, y - 1}}) {
      if (grid.is_floor(next) && at(next) < 0) {
        at(next) = at({x, y}) + 1;
        queue.push_back(next);
      }
    }
  }
  return distances;
}

/// Asks one banded flood for cells in no order, so that some are ahead of its front and some behind.
Flood::Counts expect_plain_distances(const Grid& grid, int source_count, Choices& choices) {
  std::vector<Cell> sources(source_count);
  std::ranges::generate(sources, [&] { return any_floor(grid, choices); });
  const std::vector<int> expected = plain_distances(grid, sources);
  const Options options;
  Budget budget(options);
  Meter meter(budget);
  Reservation memory(budget);
  Scenario scenario{.grid = grid};
  const Ground ground(scenario, memory, meter);
  Flood flood(best_instruction_set());
  flood.start({.ground = &ground, .open = ground.floor(), .gait = {}, .banded = true}, {}, meter);
  for (const Cell source : sources) {
    flood.reach(ground.layout().tile_of(source), spot_tiles[Layout::spot_of(source)]);
  }
  for (int count = 0; count < 500; ++count) {
    const Cell cell = any_floor(grid, choices);
    const auto distance = flood.extend_to(cell);
    EXPECT_EQ(distance ? static_cast<int>(*distance) : -1, expected[cell.y * grid.width() + cell.x]);
  }
  EXPECT_TRUE(std::ranges::is_sorted(flood.touched(), {}, [&](TileIndex tile) { return flood.distance(tile); }));
  return flood.counts();
}

TEST(Floods, GoCellByCellAlongAPassage) {
  std::uint64_t narrow_steps = 0;
  for (int seed = 0; seed < scaled(100); ++seed) {
    Choices choices(seed);
    narrow_steps += expect_plain_distances(winding(choices.between(20, 90), choices), 1, choices).narrow_steps;
  }
  EXPECT_GT(narrow_steps, 1000);
}

TEST(Floods, GoStripByStripWhereTheFrontIsLong) {
  for (int seed = 0; seed < scaled(10); ++seed) {
    Choices choices(seed);
    const Grid grid = scattered(choices.between(1100, 1200), choices.pick({0, 15, 35}), choices);
    EXPECT_GT(expect_plain_distances(grid, 150, choices).strip_steps, 0) << "seed " << seed;
  }
}

World thin_traffic(int side, Choices& choices) {
  const Grid grid = scattered(side, 15, choices);
  std::vector<Hazard> doors(12);
  std::ranges::generate(doors, [&] {
    return Timed{.cells = any_floor(grid, choices), .during = {{0, choices.between(1, 5)}}, .every = 8};
  });
  return World(grid, doors);
}

/// Every query of this one needs a flood.
Planner flooding_planner() {
  Planner planner;
  PlannerAccess::shortcuts(planner).off.set(static_cast<std::size_t>(Shortcut::monotone_plan));
  return planner;
}

TEST(KeptFloods, GiveWhatANewPlannerGives) {
  Planner used = flooding_planner();
  for (int seed = 0; seed < scaled(30); ++seed) {
    Choices choices(seed);
    const World world = thin_traffic(70, choices);
    const Grid& grid = world.grid();
    const std::vector stations{any_floor(grid, choices), any_floor(grid, choices), any_floor(grid, choices)};
    for (int query = 0; query < 40; ++query) {
      const Agent agent{.start = any_floor(grid, choices),
                        .goal = choices.pick_from(stations),
                        .speed = choices.pick<Speed>({1, 1, 2}),
                        .moves = choices.pick({4, 4, 8})};
      ASSERT_TRUE(used.solve(world, agent) == flooding_planner().solve(world, agent)) << "seed " << seed;
    }
  }
  EXPECT_GT(PlannerAccess::shortcuts(used).times_taken(Shortcut::kept_flood), scaled(30) * 20);
}

TEST(KeptFloods, GuideACrowdThatChasesOneGoalThroughMud) {
  Planner shared;
  Planner alone;
  for (int seed = 0; seed < scaled(20); ++seed) {
    Choices choices(seed);
    const World traffic = thin_traffic(48, choices);
    Scenario scenario = traffic.scenario();
    const Grid& grid = scenario.grid;
    for (int patch = 0; patch < 30; ++patch) {
      const Rect cells{choices.between(0, 43), choices.between(0, 43), 4, 4};
      scenario.terrain.push_back({.cells = cells, .cost = choices.pick<Cost>({2, 3, {7, 5}})});
    }
    const Agent chaser{.goal = any_floor(grid, choices),
                       .speed = choices.pick<Speed>({1, 2, {2, 3}}),
                       .moves = choices.pick({4, 8}),
                       .diagonal_cost = choices.pick<Cost>({1, {707, 500}})};
    scenario.agents.assign(12, chaser);
    std::ranges::for_each(scenario.agents, [&](Agent& agent) { agent.start = any_floor(grid, choices); });
    const Result result = shared.ask(scenario, Question::solve, {.threads = 1});
    ASSERT_EQ(check(scenario, result), std::nullopt) << "seed " << seed;
    ASSERT_TRUE(result.agents == Planner().ask(scenario, Question::solve, {.threads = 2}).agents) << "seed " << seed;
    const World world = World::of(scenario);
    for (std::size_t i = 0; i < scenario.agents.size(); ++i) {
      ASSERT_EQ(result.agents[i].tick, alone.solve(world, scenario.agents[i]).tick) << "seed " << seed;
    }
  }
  EXPECT_LT(PlannerAccess::shortcuts(shared).work, PlannerAccess::shortcuts(alone).work * 2 / 3);
}

TEST(KeptFloods, AreOnlyAsManyAsTheMemoryLimitAllows) {
  Choices choices(1);
  const World world(Grid(256, 256), {});
  const auto reuses_within = [&](std::size_t max_memory) {
    Planner planner = flooding_planner();
    for (int query = 0; query < 3 * 50; ++query) {
      const Agent agent{.start = any_cell(world.grid(), choices), .goal = Cell{query % 50, 0}};
      EXPECT_EQ(planner.solve(world, agent, {.max_memory = max_memory}).verdict, Verdict::found);
    }
    return PlannerAccess::shortcuts(planner).times_taken(Shortcut::kept_flood);
  };
  EXPECT_GE(reuses_within(256U << 20U), 50) << "each goal is flooded twice, and then kept";
  EXPECT_LT(reuses_within(8U << 20U), 12);
}

TEST(Floods, ShowThatAShutGateBarsTheWayPastAStop) {
  Scenario scenario{.grid = Grid(48, 48),
                    .agents = {{.start = {0, 0}, .goal = Cell{20, 47}, .via = {Cell{40, 5}}}},
                    .gates = {{.cells = Rect{0, 40, 48, 1}}}};
  for (int row = 2; row < 39; row += 3) {
    scenario.hazards.emplace_back(Mover{.route = {{3, row}, {8 + row, row}}, .ending = Ending::bounce, .radius = 1});
  }
  const auto work_of = [&](bool floods) {
    Planner planner;
    PlannerAccess::shortcuts(planner).off.set(static_cast<std::size_t>(Shortcut::walled_goal), !floods);
    EXPECT_EQ(planner.ask(scenario, Question::solve).verdict, Verdict::impossible);
    return PlannerAccess::shortcuts(planner).work;
  };
  EXPECT_LT(work_of(true), work_of(false) / 4);
}

TEST(SharedFields, OfSpreadsThatStartApartAgreeWithTheBruteForce) {
  Planner planner;
  for (int seed = 0; seed < scaled(400); ++seed) {
    Choices choices(seed);
    Trial trial{.scenario = {.grid = scattered(choices.between(5, 40), choices.pick({0, 30, 70}), choices)},
                .question = choices.pick({Question::danger, Question::survive, Question::solve, Question::why})};
    const Grid& grid = trial.scenario.grid;
    trial.scenario.agents = {{.name = "walker", .start = any_floor(grid, choices), .goal = any_floor(grid, choices)}};
    Spread fire{.speed = choices.pick<Speed>({1, 2, {1, 3}, {2, 3}}),
                .moves = choices.pick({4, 8}),
                .through_walls = choices.chance(40)};
    for (int count = choices.between(2, 12); count > 0; --count) {
      fire.name = "fire" + std::to_string(count);
      fire.sources = any_floor(grid, choices);
      fire.start = choices.between(0, 60);
      trial.scenario.hazards.emplace_back(fire);
    }
    ASSERT_EQ(disagreement(trial, planner), std::nullopt) << "seed " << seed;
  }
}

TEST(LastMoment, IsFoundAFewTicksBeforeTheStartIsCaught) {
  // The door shuts for good at tick 40 and the start is caught at 50.
  const Scenario scenario = hallway(
      8, {Timed{.cells = Cell{3, 0}, .during = {{40, forever}}}, Timed{.cells = Cell{0, 0}, .during = {{50, 50}}}});
  Planner planner;
  EXPECT_EQ(planner.ask(scenario, Question::latest).tick, 36);
  EXPECT_EQ(PlannerAccess::shortcuts(planner).times_taken(Shortcut::last_moment), 1);
}

}  // namespace
}  // namespace sidestep::trials
