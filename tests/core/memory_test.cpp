// What a search is charged for is given back, and what is shared is not written.
#include <bit>

#include "core/support.hpp"
#include "core/world/persistent_array.hpp"
#include "core/world/world_access.hpp"

namespace sidestep::trials {
namespace {

/// The least `max_memory` with which a new planner settles the question in a new world.
std::size_t least_memory(const Scenario& scenario, Question question) {
  std::size_t enough = std::size_t{1} << 26U;
  for (std::size_t stride = enough / 2; stride > 0; stride /= 2) {
    const Options options{.max_memory = enough - stride};
    enough -= Planner().ask(World::of(scenario), scenario.agents, question, options).limit ? 0 : stride;
  }
  return enough;
}

TEST(Memory, ThatOneAgentNeedsServesAnyNumberOfThem) {
  Agent shopper{.start = {3, 3}, .goal = Cell{9, 9}};
  for (int stop = 0; stop < 6; ++stop) {
    shopper.collect.emplace_back(Cell{stop, stop % 2});
  }
  Scenario scenario{.grid = Grid(256, 256), .agents = {shopper}};
  const std::size_t for_one = least_memory(scenario, Question::solve);
  scenario.agents.assign(50, shopper);
  const Result result =
      Planner().ask(World::of(scenario), scenario.agents, Question::solve, {.max_memory = for_one, .plans = false});
  EXPECT_EQ(result.verdict, Verdict::found);
}

TEST(Memory, RunsOutAtTheSameByteForAUsedPlannerAndAUsedWorld) {
  Scenario scenario{.grid = Grid(100, 100),
                    .agents = {{.start = {0, 0}, .goal = Cell{99, 99}}},
                    .hazards = {Timed{.cells = Rect{50, 0, 1, 100}, .during = {{0, 120}}},
                                Mover{.route = {{70, 0}, {70, 99}}, .ending = Ending::bounce}}};
  Planner used;
  for (const double clearance : {0, 9}) {
    scenario.agents[0].clearance = clearance;
    for (const Question question : {Question::solve, Question::latest, Question::arrival}) {
      const std::size_t least = least_memory(scenario, question);
      const World world = World::of(scenario);
      for (int round = 0; round < 3; ++round) {
        EXPECT_EQ(used.ask(world, scenario.agents, question, {.max_memory = least}).limit, std::nullopt);
        EXPECT_EQ(used.ask(world, scenario.agents, question, {.max_memory = least - 1}).limit, Limit::memory);
        (void)used.ask(world, {{{.start = {5, 5}, .goal = Cell{90, 5}}}}, Question::solve);
      }
    }
  }
}

/// Of `count` fires, no two have the same speed.
Scenario fires_of_their_own_speeds(int side, int count) {
  Scenario scenario{.grid = Grid(side, side), .agents = {{.start = {0, 0}}}};
  for (int i = 0; i < count; ++i) {
    scenario.hazards.emplace_back(Spread{.name = "fire" + std::to_string(i),
                                         .sources = Cell{(17 + 211 * i) % side, (40 + 97 * i * i) % side},
                                         .start = i % 3,
                                         .speed = Speed(count + i, 2 * Tick{count})});
  }
  return scenario;
}

TEST(Memory, AndWorkOfFiresGrowFarMoreSlowlyThanTheirNumber) {
  const auto bytes_and_work = [](int count) {
    const Options options;
    Budget whole(options);
    Budget budget(&whole);
    Meter meter(budget);
    Reservation memory(budget);
    (void)WorldAccess::prepare(fires_of_their_own_speeds(512, count), memory, meter);
    return std::pair{budget.peak_bytes(), meter.spent()};
  };
  const auto [bytes, work] = bytes_and_work(1);
  const auto [bytes_of_many, work_of_many] = bytes_and_work(200);
  EXPECT_LT(bytes_of_many, 3 * bytes);
  EXPECT_LT(work_of_many, 30 * work);
}

TEST(SharedFields, GiveEachCellItsEarliestFireAsFiresComeAndGo) {
  Scenario scenario = fires_of_their_own_speeds(70, 24);
  for (int y = 0; y < 60; ++y) {
    scenario.grid.set_wall({20, y});
    scenario.grid.set_wall({45, y + 10});
  }
  const auto onsets = [&](const World& world) {
    return Planner().ask(world, scenario.agents, Question::danger).cells->ticks;
  };
  const World bare = World::of({.grid = scenario.grid});
  World shrinking = World::of(scenario);
  for (std::span<const Hazard> fires = scenario.hazards; !fires.empty(); fires = fires.subspan(1)) {
    Ticks earliest = onsets(bare.with(fires[0]));
    for (const Hazard& fire : fires.subspan(1)) {
      std::ranges::transform(earliest, onsets(bare.with(fire)), earliest.begin(), std::ranges::min);
    }
    EXPECT_EQ(onsets(shrinking), earliest) << fires.size();
    shrinking = shrinking.without(name_of(fires[0]));
  }
}

TEST(Memory, ToCheckManyPlansIsLessThanTheyTakeAndTheFirstFaultIsStillFound) {
  Scenario scenario{.grid = Grid(501, 2), .hazards = {Timed{.cells = Rect{0, 1, 501, 1}, .during = {{0, forever}}}}};
  scenario.agents.assign(1200, {.start = {0, 0}, .goal = Cell{500, 0}});
  Result result = Planner().ask(scenario, Question::solve);
  const Options options{.max_memory = sizeof(Step) * 500 * 1200};
  EXPECT_EQ(check(scenario, result, options), std::nullopt);
  result.agents[3].steps[9].cell.y = 1;
  for (const int agent : {1150, 700, 130}) {
    result.agents[agent].steps[5].cell.y = 1;
    EXPECT_EQ(check(scenario, result, options).value().agent, "agent" + std::to_string(agent));
  }
}

// The other owner may have been a thread whose reads are not ordered before this one's writes.
TEST(PersistentArrays, DoNotWriteWhatWasSharedEvenOnceTheOtherOwnerIsGone) {
  PersistentArray<int> first(300);
  first.edit(7) = 1;
  PersistentArray<int> second = first;
  const auto shared = std::bit_cast<std::uintptr_t>(first.find(7));
  first.edit(7) = 2;
  EXPECT_EQ(*second.find(7), 1);
  int* own = &second.edit(7);
  EXPECT_NE(std::bit_cast<std::uintptr_t>(own), shared);
  EXPECT_EQ(&second.edit(7), own);
}

}  // namespace
}  // namespace sidestep::trials
