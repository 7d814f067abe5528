// Edited worlds. The trials of the mix `played` compare chains of random edits with the brute force.
#include <algorithm>
#include <future>

#include "core/play_trial.hpp"
#include "core/sketch.hpp"

namespace sidestep::trials {
namespace {

Ticks danger_in(const World& world) {
  const std::array agents{Agent{.start = {0, 0}, .start_tick = world.since()}};
  return Planner().ask(world, agents, Question::danger).cells.value().ticks;
}

Names hazards_of(const World& world) {
  Names names;
  std::ranges::transform(world.hazards(), std::back_inserter(names), name_of);
  return names;
}

TEST(Edits, LetAFireThroughAWallOnlyFromThenOn) {
  const World walled(Grid::from_rows({"..#....."}), {Spread{.sources = Cell{0, 0}, .speed = {1, 5}}});
  const World blown = walled.edit(42, {.floor = Cell{2, 0}});
  EXPECT_EQ(danger_in(blown), (Ticks{42, 42, 45, 50, 55, 60, 65, 70}));
  EXPECT_EQ(Planner().solve(blown, {.start = {4, 0}, .start_tick = 42, .goal = Cell{7, 0}}).tick, 45);
  EXPECT_EQ(danger_in(walled), (Ticks{0, 5, no_tick, no_tick, no_tick, no_tick, no_tick, no_tick}));
}

TEST(Edits, ForgetTheCostOfALostLink) {
  Sketch hall{"S......", "...G..."};
  hall.hazards = {Spread{.sources = Cell{6, 0}}};
  hall.agent().radius = 0.3;
  const auto last_tick = [&](const World& world) {
    return Planner().ask(world.edit(0, {.walls = Cell{1, 1}}), hall.agents, Question::survive).tick;
  };
  const auto without_link = last_tick(World::of(hall));
  hall.links = {{.from = {5, 1}, .to = {1, 1}, .cost = Cost{3, 2}}};
  EXPECT_EQ(last_tick(World::of(hall)), without_link);
}

TEST(Edits, NeverBringAFireBackToACell) {
  const World world(Grid(5, 1), {Spread{.sources = Cell{0, 0}, .speed = {1, 4}, .lasts = 2}});
  // At tick 11 it is deadly nowhere, but still has a front.
  EXPECT_EQ(danger_in(world.edit(11)), (Ticks{no_tick, no_tick, no_tick, 12, 16}));
  EXPECT_EQ(danger_in(world.edit(11, {.walls = Cell{4, 0}}).edit(13, {.floor = Cell{4, 0}})),
            (Ticks{no_tick, no_tick, no_tick, 13, 16}));
}

TEST(Edits, LetFireAndSightPassARemovedGate) {
  Scenario scenario{.grid = Grid(5, 1), .gates = {{.name = "door", .cells = Cell{2, 0}}}};
  scenario.hazards = {Spread{.sources = Cell{0, 0}}};
  EXPECT_EQ(danger_in(World::of(scenario).edit(7, {.remove = {"door"}})), (Ticks{7, 7, 8, 9, 10}));
  scenario.hazards = {Mover{.route = {{0, 0}}, .sight = Sight{.range = 3}}};
  EXPECT_EQ(danger_in(World::of(scenario).edit(7, {.remove = {"door"}})), (Ticks{7, 7, 7, 7, no_tick}));
}

TEST(Edits, BeginDangerAndMarginsAtTheirTick) {
  const World world(Grid(4, 1), {Timed{.cells = Cell{0, 0}, .during = {{8, 9}, {60, 61}}}});
  EXPECT_EQ(danger_in(world.edit(10)), (Ticks{60, no_tick, no_tick, no_tick}));
  Agent careful{.start = {0, 0}, .start_tick = 10, .goal = Cell{3, 0}, .margin = 2};
  EXPECT_EQ(Planner().solve(world, careful).tick, impossible);
  EXPECT_EQ(Planner().solve(world.edit(10), careful).tick, 13);
  careful.start_tick = 9;
  EXPECT_TRUE(mentions(refusal([&] { (void)Planner().solve(world.edit(10), careful); }), "start_tick"));
  EXPECT_NE(refusal([&] { (void)world.edit(10).edit(9); }), "(accepted)");
}

TEST(Edits, LeaveNoDeadlineBeforeTheirTick) {
  const World world(Grid(4, 1), {Timed{.cells = Cell{2, 0}, .during = {{6, forever}}}});
  const std::array agents{Agent{.start = {1, 0}, .start_tick = 4, .goal = Cell{3, 0}}};
  EXPECT_EQ(Planner().ask(world.edit(4), agents, Question::deadline).cells.value().ticks,
            (Ticks{no_tick, 4, 5, forever}));
}

TEST(Edits, ChangeTheScannedWallsUnderARobot) {
  Scenario scenario{.grid = Grid(5, 3), .robot_radius = 0.6, .pixels = {{{0, 0, 5, 3}, 2, Grid(10, 6)}}};
  const Agent robot{.start = {0, 1}, .goal = Cell{4, 1}};
  const World narrowed = World::of(scenario).edit(0, {.walls = {Cell{2, 0}, Cell{2, 2}}});
  EXPECT_EQ(Planner().solve(narrowed, robot).tick, impossible);
  EXPECT_EQ(Planner().solve(World::of(narrowed.scenario()), robot).tick, impossible);
  EXPECT_EQ(Planner().solve(narrowed.edit(0, {.floor = Cell{2, 0}}), robot).tick, 6);
}

TEST(Edits, DropTheHazardsThatAreOver) {
  const World world(Grid(4, 1), {Timed{.name = "blast", .cells = Cell{0, 0}, .during = {{1, 2}}},
                                 Timed{.name = "laser", .cells = Cell{0, 0}, .during = {{1, 2}}, .every = 50},
                                 Spread{.name = "flash", .sources = Cell{0, 0}, .lasts = 2},
                                 Spread{.name = "lava", .sources = Cell{0, 0}, .range = 0},
                                 Onset{.name = "tide", .clears = {3, 4, forever, forever}},
                                 Mover{.name = "arrow", .route = {{0, 0}, {3, 0}}, .ending = Ending::vanish}});
  EXPECT_EQ(hazards_of(world.edit(2)).size(), 6U);
  EXPECT_EQ(hazards_of(world.edit(9)), (Names{"laser", "lava"}));
}

TEST(Edits, KeepAVanishedMoverWhileRobotsHeedIt) {
  const World world(Grid(6, 1), {Mover{.route = {{0, 0}, {3, 0}}, .ending = Ending::vanish}});
  for (Tick tick = 3; tick <= 6; ++tick) {
    const Agent robot{.start = {3, 0}, .start_tick = tick, .goal = Cell{5, 0}, .radius = 0.3};
    EXPECT_EQ(Planner().solve(world.edit(tick), robot).tick, Planner().solve(world, robot).tick) << "tick " << tick;
  }
}

TEST(Edits, TheTrialsOfAGameUnderWayAgreeWithTheBruteForce) {
  Planner planner;
  for (int seed = 0; seed < scaled(3000); ++seed) {
    Choices choices(seed);
    const Trial trial = random_trial(choices, {.mix = Mix::played});
    if (const auto difference = disagreement(trial, planner)) {
      FAIL() << "seed " << seed << ": " << failure_report(trial, *difference);
    }
  }
}

TEST(Threads, EditAndAskTheSameWorldsAtOnce) {
  const auto answers_in = [](const std::vector<EditedTrial>& all) {
    std::vector<Answer> answers;
    Planner planner;
    for (const auto& [trial, world] : all) {
      answers.push_back(planner.solve(world, trial.scenario.agents[0], {.plans = false}));
      EXPECT_EQ(world.grid(), trial.scenario.grid);
      EXPECT_EQ(world.scenario().since, trial.scenario.since);
    }
    return answers;
  };
  for (int seed = 0; seed < scaled(200); ++seed) {
    Choices choices(seed);
    const Trial trial = random_trial(choices, {Question::solve, Shape::straddling, Mix::played});
    const World first = World::of(trial.scenario);
    const std::vector<EditedTrial> shared = edited_trials(trial, first);
    auto editing = std::async(std::launch::async, [&] { return answers_in(edited_trials(trial, first)); });
    auto asking = std::async(std::launch::async, [&] { return answers_in(shared); });
    const std::vector<Answer> answers = answers_in(shared);
    ASSERT_EQ(asking.get(), answers) << "seed " << seed;
    ASSERT_EQ(editing.get(), answers) << "seed " << seed;
    ASSERT_EQ(answers_in(edited_trials(trial, World::of(trial.scenario))), answers) << "seed " << seed;
  }
}

}  // namespace
}  // namespace sidestep::trials
