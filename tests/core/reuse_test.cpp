// A result depends on the question alone: not on the world's history, the planner's, the processor or the threads.
#include <algorithm>
#include <thread>

#include "core/support.hpp"
#include "core/tile/instruction_set.hpp"
#include "planner/planner_access.hpp"

namespace sidestep::trials {
namespace {

const Options thorough{.closest = true, .retries = 5};

Result fresh_result(const Trial& trial) { return Planner().ask(trial.scenario, trial.question, thorough); }

/// Adds and drops hazards at random. `present` ends as the world's hazards.
World wandered(World world, std::vector<Hazard>& present, std::vector<Hazard> absent, Choices& choices) {
  for (int changes = choices.between(1, 12); changes > 0; --changes) {
    const bool adds = present.empty() || (!absent.empty() && choices.chance(65));
    std::vector<Hazard>& from = adds ? absent : present;
    if (!from.empty()) {
      const auto hazard = from.begin() + choices.between(0, static_cast<int>(from.size()) - 1);
      world = adds ? world.with(*hazard) : world.without(name_of(*hazard));
      (adds ? present : absent).push_back(*hazard);
      from.erase(hazard);
    }
  }
  return world;
}

TEST(Worlds, AChainOfWithAndWithoutEqualsAFreshWorld) {
  Planner planner;
  for (int seed = 0; seed < scaled(1500); ++seed) {
    Trial trial = answerable_trial(seed);
    Scenario& scenario = trial.scenario;
    Choices choices(seed);
    const auto kept = choices.between(0, static_cast<int>(scenario.hazards.size()));
    const std::vector<Hazard> absent(scenario.hazards.begin() + kept, scenario.hazards.end());
    scenario.hazards.resize(kept);
    const World first = World::of(scenario);
    const Result before = fresh_result(trial);

    const World last = wandered(first, scenario.hazards, absent, choices);
    ASSERT_TRUE(last.hazards() == scenario.hazards) << "seed " << seed;
    ASSERT_TRUE(same_results(planner.ask(last, scenario.agents, trial.question, thorough), fresh_result(trial)))
        << "seed " << seed;
    ASSERT_TRUE(same_results(planner.ask(first, scenario.agents, trial.question, thorough), before)) << "seed " << seed;
  }
}

TEST(Worlds, NamesMustBeNewToAddAndKnownToDrop) {
  const World world = World(Grid(3, 1), {Mover{.route = {{1, 0}}}}).with(Mover{.route = {{2, 0}}});
  EXPECT_EQ(name_of(world.hazards().at(1)), "hazard1");
  EXPECT_THROW((void)world.with(Mover{.name = "hazard0", .route = {{0, 0}}}), InputError);
  EXPECT_THROW((void)world.without("nobody"), InputError);
}

TEST(Planners, AUsedOneEqualsANewOneEvenAfterALimit) {
  Planner used;
  for (int seed = 0; seed < scaled(1500); ++seed) {
    const Trial trial = answerable_trial(seed + 10'000);
    ASSERT_TRUE(same_results(used.ask(trial.scenario, trial.question, thorough), fresh_result(trial)))
        << "seed " << seed;
    (void)used.ask(trial.scenario, trial.question,
                   seed % 2 == 0 ? Options{.max_ticks = seed % 7} : Options{.max_memory = 64U * (seed % 500U)});
  }
}

TEST(InstructionSets, AllGiveTheSameResults) {
  const std::vector<std::string> names = instruction_sets();
  if (names.size() < 2) {
    GTEST_SKIP() << "this machine has one instruction set, so there is nothing to compare";
  }
  for (int seed = 0; seed < scaled(1000); ++seed) {
    const Trial trial = answerable_trial(seed + 20'000);
    const auto result_with = [&](const std::string& name) {
      Planner planner(name);
      PlannerAccess::shortcuts(planner).forced = seed % 2 == 0;
      return planner.ask(trial.scenario, trial.question, thorough);
    };
    const Result expected = result_with(names.front());
    for (const std::string& name : std::span(names).subspan(1)) {
      ASSERT_TRUE(same_results(result_with(name), expected)) << name << ", seed " << seed;
    }
  }
}

#if defined(__x86_64__) && defined(__GNUC__)
TEST(InstructionSets, AreAllThatTheProcessorHas) {
  std::vector<std::string> expected;
  if (__builtin_cpu_supports("avx512vbmi2")) {
    expected.emplace_back("avx512");
  }
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma")) {
    expected.emplace_back("avx2");
  }
  if (__builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("aes") && __builtin_cpu_supports("pclmul")) {
    expected.emplace_back("sse4");
  }
  expected.emplace_back("scalar");
  EXPECT_EQ(instruction_sets(), expected);
}
#elif defined(__aarch64__)
TEST(InstructionSets, NeonIsChosenOnArm) {
  EXPECT_EQ(instruction_sets(), (Names{"neon", "scalar"}));
  EXPECT_EQ(best_instruction_set(), InstructionSet::neon);
}
#endif

/// A crowd's hazards, and its agents many times over with other goals.
Scenario many_agents(int seed) {
  Choices choices(seed);
  Scenario scenario = random_scenario(choices, Question::fleet, Shape::crowd);
  const std::vector<Agent> models = std::exchange(scenario.agents, {});
  for (int i = 0; i < 24; ++i) {
    Agent& agent = scenario.agents.emplace_back(choices.pick_from(models));
    agent.name.clear();
    agent.goal = choices.pick_from(models).start;
  }
  return scenario;
}

TEST(Threads, AnyCountGivesTheSameResult) {
  for (int seed = 0; seed < scaled(60); ++seed) {
    const Scenario scenario = many_agents(seed);
    const Question question = std::array{Question::solve, Question::latest, Question::survive}[seed % 3];
    const Result expected = Planner().ask(scenario, question);
    for (const int threads : {2, 5}) {
      ASSERT_TRUE(same_results(Planner().ask(scenario, question, {.threads = threads}), expected)) << "seed " << seed;
    }
  }
}

// With a margin, the plans are kept in timelines, which the threads share until they change them.
TEST(Threads, ImproveAFleetAlike) {
  Scenario hall{.grid = Grid(40, 20)};
  for (int i = 0; i < 10; ++i) {
    hall.agents.push_back({.start = {0, 2 * i}, .goal = Cell{39, 18 - 2 * i}, .margin = 1});
    hall.agents.push_back({.start = {39, 2 * i + 1}, .goal = Cell{0, 19 - 2 * i}, .margin = 1});
  }
  for (int y = 0; y < 20; ++y) {
    hall.grid.set_wall({20, y}, y % 8 != 4);
  }
  const Result expected = checked(hall, Question::fleet, {.improve = 24});
  ASSERT_GT(expected.costs.value().sum_of_costs, expected.costs->sum_of_costs_bound);
  EXPECT_TRUE(same_results(Planner().ask(hall, Question::fleet, {.threads = 4, .improve = 24}), expected));
}

TEST(Threads, ShareOneWorldAndMakeOthersFromIt) {
  for (int seed = 0; seed < scaled(40); ++seed) {
    const Scenario scenario = many_agents(seed);
    const World world(scenario.grid, scenario.hazards, scenario.rules);
    const auto ask = [&](Result& result) {
      const World same = world.with(Mover{.name = "visitor", .route = {scenario.agents[0].start}}).without("visitor");
      (void)Planner().ask(same, scenario.agents, Question::deadline);
      result = Planner().ask(world, scenario.agents, Question::solve);
    };
    Result theirs;
    Result ours;
    std::thread other(ask, std::ref(theirs));
    ask(ours);
    other.join();
    ASSERT_TRUE(same_results(ours, theirs)) << "seed " << seed;
  }
}

}  // namespace
}  // namespace sidestep::trials
