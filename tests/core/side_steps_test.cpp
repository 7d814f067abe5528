// Links and slow cells in the vector wave, against the brute force. Few random trials get that far, since the probe or
// the sparse search settles them first.
#include "core/support.hpp"
#include "planner/planner_access.hpp"
#include "reference/reference.hpp"

namespace sidestep::trials {
namespace {

/// A plain scenario with a few links and patches of whole costs, and an agent that takes one step a tick.
Scenario with_side_steps(Choices& choices) {
  const Shape shape = choices.pick({Shape::small, Shape::straddling, Shape::boundary, Shape::corridor, Shape::crowd});
  Scenario scenario = random_scenario(choices, Question::solve, shape);
  scenario.agents.resize(1);
  Agent& agent = scenario.agents[0];
  agent.via.clear();
  agent.speed = {};
  agent.wait = true;
  const Grid& grid = scenario.grid;
  std::vector<Cell> floor;
  for (int i = 0; i < grid.width() * grid.height(); ++i) {
    if (const Cell cell{i % grid.width(), i / grid.width()}; grid.is_floor(cell)) {
      floor.push_back(cell);
    }
  }
  for (int patches = choices.between(0, 6); patches > 0; --patches) {
    const auto [x, y] = choices.pick_from(floor);
    const Rect patch{x, y, std::min(choices.between(1, 4), grid.width() - x),
                     std::min(choices.between(1, 4), grid.height() - y)};
    scenario.terrain.push_back({.cells = patch, .cost = choices.between(2, 5)});
  }
  for (int links = choices.between(0, 3); links > 0; --links) {
    const Link link{choices.pick_from(floor), choices.pick_from(floor),
                    choices.chance(50) ? std::optional{Cost{choices.between(1, 4)}} : std::nullopt, choices.chance(70)};
    const auto shares_an_end = [&](const Link& other) { return other.from == link.from || other.from == link.to; };
    if (std::max(std::abs(link.from.x - link.to.x), std::abs(link.from.y - link.to.y)) > 1 &&
        std::ranges::none_of(scenario.links, shares_an_end)) {
      scenario.links.push_back(link);
    }
  }
  return scenario;
}

TEST(SideSteps, AgreeWithTheBruteForce) {
  constexpr int count = scaled(2'000);
  Planner planner;
  Shortcuts& shortcuts = PlannerAccess::shortcuts(planner);
  shortcuts.off.set(static_cast<std::size_t>(Shortcut::probe)).set(static_cast<std::size_t>(Shortcut::sparse_search));
  for (int seed = 0; seed < count; ++seed) {
    Choices choices(seed);
    const Scenario scenario = with_side_steps(choices);
    reference::Dangers dangers(scenario);
    shortcuts.forced = seed % 2 == 0;
    const Result result = planner.ask(scenario, Question::solve);
    ASSERT_NE(result.verdict, Verdict::undecided) << "seed " << seed;
    ASSERT_EQ(result.tick, reference::solve(dangers, scenario.agents[0])) << "seed " << seed;
    ASSERT_TRUE(!result.tick || !check(scenario, result)) << "seed " << seed;
  }
  EXPECT_GT(shortcuts.times_taken(Shortcut::side_steps), std::uint64_t{count / 4});
}

}  // namespace
}  // namespace sidestep::trials
