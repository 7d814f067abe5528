// Costs, turning, keys, stops and energy, each against a plain search with the same rules.
#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <type_traits>

#include "measure.hpp"
#include "sections.hpp"
#include "sidestep/sidestep.hpp"
#include "world_baselines.hpp"
#include "world_workloads.hpp"

namespace sidestep::bench {
namespace {

/// Prints the row, and returns the baseline's time over Sidestep's.
template <typename Baseline>
double run_world(const std::string& name, const Scenario& scenario) {
  const std::string memory = peak_memory([&] { (void)Planner().ask(scenario, Question::solve); });
  std::optional<World> world;
  const double prepare = best_seconds({[&] { world = World::of(scenario); }})[0];

  Baseline baseline(scenario);
  Result ours;
  std::vector<std::optional<Tick>> theirs(scenario.agents.size());
  const auto run_baseline = [&] {
    std::ranges::transform(scenario.agents, theirs.begin(), [&](const Agent& agent) { return baseline.solve(agent); });
  };
  const auto seconds =
      best_seconds({[&] { ours = Planner().ask(*world, scenario.agents, Question::solve); }, run_baseline});
  for (std::size_t i = 0; i < theirs.size(); ++i) {
    const Answer& answer = ours.agents[i];
    cross_check(answer.tick == theirs[i] && answer.verdict != Verdict::undecided, fmt::format("{}, query {}", name, i));
  }
  cross_check(!check(scenario, ours), name + ", the plans against check");
  const char* baseline_name = std::is_same_v<Baseline, Dijkstra>       ? "Dijkstra"
                              : std::is_same_v<Baseline, EnergySearch> ? "breadth first"
                                                                       : "safe intervals";
  const auto queries = static_cast<double>(theirs.size());
  print_row({name, time_text(seconds[0] / queries), baseline_name, time_text(seconds[1] / queries),
             ratio_text(seconds[1] / seconds[0]), time_text(prepare), memory});
  return seconds[1] / seconds[0];
}

}  // namespace

void run_worlds() {
  print_heading("Costs, turning, keys, stops and energy",
                "One thread, plans included. Memory covers preparing and all queries.",
                {"Scenario", "A query", "Baseline", "Its time", "Gain", "Prepare", "Peak memory"});
  const std::vector<double> gains{
      run_world<Dijkstra>("maze, a turn costs 1,000", turning_maze()),
      run_world<Dijkstra>("mixed floor, in patches", mixed_floor(10)),
      run_world<Dijkstra>("mixed floor, cell by cell", mixed_floor(1)),
      run_world<LayeredSafeIntervals>("warehouse, turning and one-way", one_way_warehouse(300, 100)),
      run_world<LayeredSafeIntervals>("level, a dwell of 10⁹", level_with_dwell(1'000'000'000)),
      run_world<LayeredSafeIntervals>("level, 10 stops in any order", level_with_stops(10)),
      run_world<LayeredSafeIntervals>("level, 12 keys in a dungeon", dungeon_with_keys(12)),
      run_world<LayeredSafeIntervals>("level, 12 keys in any order", vault_with_keys(12)),
      run_world<EnergySearch>("chargers, 400 steps on a charge", field_with_chargers(1000, 2'500)),
      run_world<EnergySearch>("chargers, 10⁶ steps on a charge", field_with_chargers(1000, 1)),
      run_world<EnergySearch>("a wall to break, at random", walls_to_break(1000, 1)),
      run_world<EnergySearch>("a wall to break, in 20 lines", walls_to_break(1000, 20))};
  fmt::print("\nGeometric mean of the gain: {}.\n", ratio_text(geometric_mean(gains)));
}

}  // namespace sidestep::bench
