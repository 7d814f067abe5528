// What a search is charged for is given back, and what is shared is not written.
#include <bit>

#include "core/support.hpp"
#include "core/world/persistent_array.hpp"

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
