#include "core/model/sight.hpp"

#include "core/support.hpp"
#include "reference/movers.hpp"

namespace sidestep::trials {
namespace {

/// The map's rows, joined by spaces, with `*` on each cell seen.
std::string view_of(const Grid& grid, const Sight& sight, Cell eye, double direction) {
  std::string picture;
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) {
      picture += grid.is_floor({x, y}) ? '.' : '#';
    }
    picture += ' ';
  }
  std::vector<Cell> seen;
  append_seen_cells(grid, sight, eye, direction, seen);
  for (const Cell cell : seen) {
    picture.at(cell.y * (grid.width() + 1) + cell.x) = '*';
  }
  picture.pop_back();
  return picture;
}

TEST(Sight, AConeIncludesItsEdges) {
  EXPECT_EQ(view_of(Grid(4, 5), {3, 90}, {0, 2}, 0), "..*. .**. **** .**. ..*.");
  EXPECT_EQ(view_of(Grid(3, 3), {9, 0}, {0, 0}, 45), "*.. .*. ..*");
  EXPECT_EQ(view_of(Grid(3, 3), {9, 60}, {1, 1}, -60), ".** .*. ...");
}

TEST(Sight, TheEdgeHoldsForAHeadingBetweenTheAxes) {
  const Cone cone(bearing_of({2, 1}), 90);
  EXPECT_TRUE(cone.contains(1, 3) && cone.contains(3, -1));
  EXPECT_FALSE(cone.contains(333, 1000) || cone.contains(1000, -334));
}

TEST(Sight, PassesOneCornerButNotTwoThatTouch) {
  EXPECT_EQ(view_of(Grid::from_rows({".#.", "...", "..."}), {9}, {0, 0}, 0), "*#. **. ***");
  EXPECT_EQ(view_of(Grid::from_rows({"...#", "..#.", ".#..", "#..."}), {9}, {1, 1}, 0), "***# **#. *#.. #...");
}

TEST(Sight, AnEyeInAWallSeesOutOfIt) { EXPECT_EQ(view_of(Grid::from_rows({"#..#."}), {9}, {0, 0}, 0), "#**#."); }

Grid scattered_walls(Choices& choices) {
  Grid grid(choices.between(1, 24), choices.between(1, 24));
  for (int walls = grid.width() * grid.height() * choices.pick({2, 8, 30}) / 100; walls > 0; --walls) {
    grid.set_wall({choices.between(0, grid.width() - 1), choices.between(0, grid.height() - 1)});
  }
  return grid;
}

TEST(Sight, ShadowsLinesAndTheBruteForceAgreeAndAreSymmetric) {
  for (int seed = 0; seed < scaled(2000); ++seed) {
    Choices choices(seed);
    const Grid grid = scattered_walls(choices);
    const Cell eye{choices.between(0, grid.width() - 1), choices.between(0, grid.height() - 1)};
    const Sight sight{choices.between(0, 60) / 2.0, choices.chance(40) ? 360.0 : choices.between(0, 24) * 15};
    const double direction = choices.between(-100, 100) * 7.5;
    const std::string picture = view_of(grid, sight, eye, direction);
    for (int i = 0; i < grid.width() * grid.height(); ++i) {
      const Cell cell{i % grid.width(), i / grid.width()};
      const bool seen = grid.is_floor(cell) && reference::in_sight(grid, sight, eye, direction, cell);
      const bool mutual = sight.angle == 360 && grid.is_floor(eye) && grid.is_floor(cell);
      ASSERT_TRUE(sees(grid, sight, eye, direction, cell) == seen && (picture[i + cell.y] == '*') == seen &&
                  (!mutual || sees(grid, sight, cell, direction, eye) == seen))
          << "seed " << seed << ", cell " << cell_text(cell);
    }
  }
}

/// The first tick at which each cell is deadly.
Ticks first_dangers(const Scenario& scenario) { return Planner().ask(scenario, Question::danger).cells.value().ticks; }

TEST(Sight, PassesWindowsAndMissesBushes) {
  Scenario scenario{.grid = Grid::from_rows({".#...#."}), .hazards = {Mover{.route = {{0, 0}}, .sight = Sight{9}}}};
  EXPECT_EQ(first_dangers(scenario), (Ticks{0, no_tick, no_tick, no_tick, no_tick, no_tick, no_tick}));
  scenario.terrain = {{.cells = Rect{0, 0, 7, 1}, .sight = Visibility::clear}};
  EXPECT_EQ(first_dangers(scenario), (Ticks{0, no_tick, 0, 0, 0, no_tick, 0}));
  scenario.terrain.push_back({.cells = {Cell{3, 0}, Cell{5, 0}}, .sight = Visibility::cover});
  EXPECT_EQ(first_dangers(scenario), (Ticks{0, no_tick, 0, no_tick, 0, no_tick, no_tick}));
}

TEST(Sight, AWindowStopsFireAndAGateIsNoWindow) {
  const Scenario scenario{.grid = Grid::from_rows({".#...."}),
                          .hazards = {Spread{.sources = Cell{0, 0}}, Mover{.route = {{5, 0}}, .sight = Sight{9}}},
                          .terrain = {{.cells = Rect{0, 0, 6, 1}, .sight = Visibility::clear}},
                          .gates = {{.cells = Cell{3, 0}}}};
  EXPECT_EQ(first_dangers(scenario), (Ticks{0, no_tick, no_tick, 0, 0, 0}));
}

TEST(Sight, ASweepTurnsHoldsAndComesBack) {
  const Mover camera{.route = {{0, 0}}, .start = 5, .sight = Sight{.sweep = Sweep{90, -90, 2, 1}}};
  std::vector<double> directions;
  for (Tick tick = 5; tick < 13; ++tick) {
    directions.push_back(looking_direction(camera, Route(camera), tick, 0));
  }
  EXPECT_EQ(directions, (std::vector<double>{90, 0, -90, -90, 0, 90, 90, 0}));
}

TEST(Sight, ASweepIsLikeItsListOfFacings) {
  for (int seed = 0; seed < scaled(100); ++seed) {
    Choices choices(seed);
    Mover camera{.route = {{{choices.between(8, 20), 4}, choices.between(0, 40)}, {18, choices.between(0, 8)}},
                 .ending = choices.pick({Ending::stay, Ending::stay, Ending::vanish, Ending::bounce}),
                 .start = choices.between(0, 3)};
    // With such a speed it is worked out when asked.
    camera.speed = camera.ending == Ending::bounce && choices.chance(50) ? Speed{123'457, 1'000'000} : Speed{};
    const Sweep sweep{15.0 * choices.between(-30, 30), 15.0 * choices.between(-30, 30), choices.pick({1, 4, 60, 300}),
                      choices.pick({0, 1, 20})};
    camera.sight = Sight{choices.between(2, 10) / 2.0, choices.pick({0.0, 45.0, 90.0, 180.0, 300.0}), {}, sweep};
    Scenario swept{.grid = Grid(24, 9),
                   .agents = {{.start = {0, 0}, .goal = Cell{23, 8}, .margin = choices.pick({0, 0, 2})}},
                   .hazards = {camera}};
    Scenario listed = swept;
    Sight& sight = std::get<Mover>(listed.hazards[0]).sight.value();
    sight.sweep.reset();
    for (Tick tick = 0; tick < turning_period(camera); ++tick) {
      sight.facing.push_back(looking_direction(camera, Route(camera), camera.start + tick, 0));
    }
    const Question question = choices.pick({Question::solve, Question::danger});
    ASSERT_TRUE(same_results(Planner().ask(swept, question, {.plans = false}),
                             Planner().ask(listed, question, {.plans = false})))
        << "seed " << seed;
  }
}

TEST(Sight, ASlowSweepTakesNoMemoryOrTimeByTheTick) {
  // It looks along the hallway until it has turned by half its angle, and the millionth of a degree.
  const Sight sight{.range = 9, .angle = 89.999'998, .sweep = Sweep{0, 90, trillion, trillion}};
  Scenario scenario = hallway(5, {Mover{.route = {{1, 1}}, .sight = sight}});
  scenario.grid = Grid::from_rows({"###.#", "#....", "###.#"});
  scenario.agents = {{.start = {3, 0}, .start_tick = trillion / 3, .goal = Cell{3, 2}}};
  const Options small{.max_memory = 1 << 20};
  EXPECT_EQ(Planner().ask(scenario, Question::danger, small).cells.value().at({4, 1}), 0);
  EXPECT_EQ(Planner().ask(scenario, Question::survive, small).verdict, Verdict::found);
  scenario.agents[0].goal = Cell{4, 1};
  EXPECT_NEAR(static_cast<double>(Planner().ask(scenario, Question::solve, small).tick.value()),
              static_cast<double>(trillion) / 2, 20);
  scenario.agents[0].at_goal = AtGoal::stay;
  EXPECT_EQ(Planner().ask(scenario, Question::solve, small).verdict, Verdict::impossible);
}

}  // namespace
}  // namespace sidestep::trials
