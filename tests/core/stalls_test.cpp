// Levels whose cycles never come round together, yet must be settled; and what is left when a part cannot be.
#include <algorithm>

#include "core/endless.hpp"

namespace sidestep::trials {
namespace {

/// The cameras' joint period is over a thousand times this, so no verdict can come from waiting for it.
const Options within_few_ticks{.max_ticks = 20'000};

constexpr int hall_side = 44;
constexpr std::array camera_posts{Cell{8, 6}, Cell{21, 7}, Cell{35, 9}, Cell{9, 25}, Cell{22, 21}, Cell{33, 27}};
constexpr std::array vault_columns{5, 20, 40};
constexpr int vault_row = hall_side - 7;

/// Six cameras of unrelated periods in an open hall. Three dead ends run down from it, and the goal is in the last.
Scenario watched_hall() {
  Scenario scenario{.grid = Grid(hall_side, hall_side),
                    .agents = {{.name = "thief", .goal = Cell{vault_columns[2], hall_side - 1}}}};
  for (int y = vault_row; y < hall_side; ++y) {
    for (int x = 0; x < hall_side; ++x) {
      scenario.grid.set_wall({x, y}, std::count(vault_columns.begin(), vault_columns.end(), x) == 0);
    }
  }
  for (std::size_t i = 0; i < camera_posts.size(); ++i) {
    const int period = primes.at(i + 2);
    Sight sight{.range = 3, .angle = 50};
    for (int turn = 0; turn < period; ++turn) {
      sight.facing.push_back(360.0 * turn / period);
    }
    scenario.hazards.emplace_back(Mover{.route = {camera_posts.at(i)}, .sight = sight});
  }
  return scenario;
}

/// It paces a dead end from the mouth to the last cell but one. No cell is always deadly, but nobody gets by.
Mover sentry_of(std::size_t vault) {
  const int x = vault_columns.at(vault);
  return {.name = "sentry" + std::to_string(vault),
          .route = {{{x, vault_row}, static_cast<Tick>(vault)}, {x, hall_side - 2}},
          .ending = Ending::bounce};
}

Scenario hall_with_sentries() {
  Scenario scenario = watched_hall();
  for (std::size_t vault = 0; vault < vault_columns.size(); ++vault) {
    scenario.hazards.emplace_back(sentry_of(vault));
  }
  return scenario;
}

/// The floor cells that a map leaves without a tick, row by row.
std::vector<Cell> blank_cells(const Scenario& scenario, Question kind) {
  const TickMap map = Planner().ask(scenario, kind, within_few_ticks).cells.value();
  std::vector<Cell> cells;
  for (int i = 0; i < map.width * map.height; ++i) {
    if (const Cell cell{i % map.width, i / map.width}; scenario.grid.is_floor(cell) && map.at(cell) == no_tick) {
      cells.push_back(cell);
    }
  }
  return cells;
}

std::vector<Cell> posts_and(const std::vector<Cell>& others = {}) {
  std::vector<Cell> cells(camera_posts.begin(), camera_posts.end());
  cells.insert(cells.end(), others.begin(), others.end());
  std::sort(cells.begin(), cells.end(), [](Cell a, Cell b) { return std::tie(a.y, a.x) < std::tie(b.y, b.x); });
  return cells;
}

TEST(Stalls, OnlyTheCamerasOwnCellsAreBlank) {
  EXPECT_EQ(blank_cells(watched_hall(), Question::arrival), posts_and());
  EXPECT_EQ(blank_cells(watched_hall(), Question::deadline), posts_and());
}

TEST(Stalls, EachDeadEndIsRuledOutByItsOwnSentry) {
  std::vector<Cell> behind_sentries;
  for (const int x : vault_columns) {
    behind_sentries.push_back({x, hall_side - 2});
    behind_sentries.push_back({x, hall_side - 1});
  }
  EXPECT_EQ(blank_cells(hall_with_sentries(), Question::arrival), posts_and(behind_sentries));
}

TEST(Stalls, ASlowAgentCannotGetNearACamera) {
  Scenario scenario = watched_hall();
  scenario.agents[0].speed = Speed{1, 50};
  // It can end a tick on the rim of a sweep, but does not live to take another step.
  std::vector<Cell> within_rims;
  for (const Cell post : camera_posts) {
    for (int i = 0; i < 25; ++i) {
      const Cell offset{i % 5 - 2, i / 5 - 2};
      if (offset != Cell{} && std::abs(offset.x) + std::abs(offset.y) <= 2) {
        within_rims.push_back({post.x + offset.x, post.y + offset.y});
      }
    }
  }
  EXPECT_EQ(blank_cells(scenario, Question::arrival), posts_and(within_rims));
}

TEST(Stalls, OneSentryAmongManyCyclesIsAProofAndTheCause) {
  const Result result = checked(hall_with_sentries(), Question::why, within_few_ticks);
  EXPECT_EQ(result.why, (Explanation{.blocking = {"sentry2"}, .survives_through = forever}));
  EXPECT_EQ(result.agents.at(0).closest.value().cell, (Cell{vault_columns[2], hall_side - 3}));
  EXPECT_TRUE(result.agents.at(0).omitted.empty());
}

TEST(Stalls, ADoorThatShutsEarlyLeavesAClosestCell) {
  Scenario scenario = watched_hall();
  const Cell door{vault_columns[2], vault_row + 2};
  scenario.hazards.emplace_back(Timed{.name = "door", .cells = door, .during = {{30}}});
  const Result result = checked(scenario, Question::why, within_few_ticks);
  EXPECT_EQ(result.why.value().blocking, Names{"door"});
  EXPECT_EQ(result.agents.at(0).closest.value().cell, (Cell{door.x, door.y - 1}));
  EXPECT_EQ(result.agents.at(0).closest.value().tick, door.x + door.y - 1);
}

TEST(Stalls, TheWallsAreBlamedForAStopThatTheyCutOff) {
  Scenario scenario = watched_hall();
  scenario.grid.set_wall({vault_columns[1], vault_row});
  scenario.agents[0].via = {Cell{vault_columns[0], hall_side - 1}, Cell{vault_columns[1], hall_side - 1}};
  EXPECT_EQ(checked(scenario, Question::why, within_few_ticks).why,
            (Explanation{.survives_through = forever, .cut_off = CutOff{CutOff::Kind::via, 1}}));
}

TEST(Stalls, ASentryOrParityKeepsTwoAgentsApart) {
  Scenario parted = hall_with_sentries();
  parted.agents.push_back({.start = {vault_columns[2], hall_side - 1}});
  EXPECT_EQ(checked(parted, Question::meet, within_few_ticks).verdict, Verdict::impossible);
  Scenario restless = watched_hall();
  restless.agents = {{.start = {0, 0}, .wait = false}, {.start = {hall_side - 1, 0}, .wait = false}};
  EXPECT_EQ(checked(restless, Question::meet, within_few_ticks).verdict, Verdict::impossible);
}

TEST(Stalls, TheLargestMarginIsSettledAmongCameras) {
  Scenario scenario = watched_hall();
  scenario.hazards.emplace_back(
      Timed{.name = "laser", .cells = Cell{vault_columns[2], vault_row}, .during = {{0, 0}}, .every = 10});
  const Answer answer = checked(scenario, Question::margin, within_few_ticks).agents.at(0);
  EXPECT_EQ(answer.tick, 4);
  EXPECT_EQ(answer.blocking, Names{"laser"});
}

TEST(HardParts, OneAgentDoesNotStarveTheNext) {
  Scenario scenario = endless_search();
  const Cell end{scenario.grid.width() - 1, 0};
  scenario.agents.push_back({.start = end, .goal = end});
  const Options until_one_is_done{.on_progress = [](const Progress& progress) { return progress.agents_done == 0; }};
  const Result result = Planner().ask(scenario, Question::solve, until_one_is_done);
  EXPECT_EQ(result.agents.at(0).limit, Limit::cancelled);
  EXPECT_EQ(result.agents.at(1).tick, 0);
}

/// A wall parts the goal from the rest, so the verdict is easy whatever the hazards.
Scenario with_goal_walled_off(Scenario scenario) {
  const int length = scenario.grid.width();
  scenario.grid = Grid(length + 2, 1);
  scenario.grid.set_wall({length, 0});
  scenario.agents[0].goal = Cell{length + 1, 0};
  return scenario;
}

TEST(HardParts, AClosestCellIsLeftOutAndThatIsSaid) {
  const Result result = Planner().ask(with_goal_walled_off(endless_search()), Question::solve, {.closest = true});
  EXPECT_EQ(result.verdict, Verdict::impossible);
  EXPECT_EQ(result.agents.at(0).closest, std::nullopt);
  EXPECT_EQ(result.agents.at(0).omitted, std::vector{Extra::closest});
}

TEST(HardParts, SoIsHowLongTheAgentSurvives) {
  // Each cell has a trap of its own period. They are all sprung at once only after some 10^15 ticks.
  Scenario scenario = hallway(12);
  for (int x = 0; x < 12; ++x) {
    const Tick period = primes.at(x);
    scenario.hazards.emplace_back(Timed{.cells = Cell{x, 0}, .during = {{period - 1, period - 1}}, .every = period});
  }
  const Result result = Planner().ask(with_goal_walled_off(scenario), Question::why);
  EXPECT_EQ(result.why, (Explanation{.cut_off = CutOff{}}));
  // Nor can it be known, then, which cells are safe to go to.
  EXPECT_EQ(result.agents.at(0).omitted, (std::vector{Extra::closest, Extra::survives_through}));
}

TEST(HardParts, AnUndecidedMapGivesTheCellsThatAreSettled) {
  const Scenario scenario = with_goal_walled_off(endless_search());
  const int end = scenario.grid.width() - 3;
  const Options cancelled{.on_progress = [](const Progress&) { return false; }};
  for (const Options& options : {within_few_ticks, cancelled}) {
    const Result result = Planner().ask(scenario, Question::arrival, options);
    EXPECT_EQ(result.verdict, Verdict::undecided);
    EXPECT_EQ(result.cells, std::nullopt);
    const TickMap map = result.partial.value();
    EXPECT_EQ((Ticks{map.at({0, 0}), map.at({1, 0}), map.at({end, 0}), map.at({end + 1, 0})}),
              (Ticks{0, 1, TickMap::undecided, no_tick}));
  }
}

/// Too little for a search through the stops.
const Options within_little_memory{.max_memory = std::size_t{4} << 20U};

TEST(Stalls, OneOfManyStopsThatIsWalledInIsSeenByAFlood) {
  Scenario room{.grid = Grid(24, 14), .agents = {{.start = {0, 0}, .goal = Cell{23, 0}}}};
  for (int coin = 0; coin < 20; ++coin) {
    room.agents[0].collect.emplace_back(Cell{coin, 1 + coin * 7 % 11});
  }
  room.agents[0].collect.emplace_back(Cell{23, 13});
  room.grid.set_wall({22, 13});
  room.grid.set_wall({23, 12});
  EXPECT_EQ(Planner().ask(room, Question::solve, within_little_memory).verdict, Verdict::impossible);
}

TEST(Stalls, AGoalThatIsBarredIsSeenWithoutMakingTheStops) {
  Scenario room{.grid = Grid(128, 128),
                .agents = {{.start = {0, 0}, .goal = Cell{127, 127}}},
                .hazards = {Timed{.cells = Rect{0, 120, 128, 1}, .during = {{}}}}};
  for (int stop = 0; stop < 200; ++stop) {
    room.agents[0].via.emplace_back(Cell{stop * 37 % 128, stop * 53 % 120});
  }
  EXPECT_EQ(Planner().ask(room, Question::solve, within_little_memory).verdict, Verdict::impossible);
}

}  // namespace
}  // namespace sidestep::trials
