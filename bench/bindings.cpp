// What the C API adds to a query, and the robots' scenarios as files for other languages' benchmarks.
#include <fmt/format.h>

#include <cmath>
#include <memory>

#include "measure.hpp"
#include "os/output_file.hpp"
#include "sections.hpp"
#include "sidestep/formats.hpp"
#include "sidestep/planner.hpp"
#include "sidestep/sidestep.h"
#include "workloads.hpp"

namespace sidestep::bench {
namespace {

template <typename Handle>
auto owned(Handle* handle, void (*free)(Handle*)) {
  cross_check(handle != nullptr, "a call of the C API");
  return std::unique_ptr<Handle, void (*)(Handle*)>(handle, free);
}

void run_c_map(const RobotMap& map) {
  constexpr int trials = 1000;
  const Scenario scenario = robots_and_queries(map.grid, map.robots, map.queries);
  const World world = World::of(scenario);
  Planner planner;
  std::size_t cpp_steps = 0;
  const auto from_cpp = [&] {
    cpp_steps = 0;
    for (const Agent& agent : scenario.agents) {
      cpp_steps += planner.solve(world, agent).steps.size();
    }
  };

  const std::string json = to_json(scenario);
  const auto c_planner = owned(sidestep_planner_new(), sidestep_planner_free);
  SidestepPlanner* const handle = c_planner.get();
  const auto c_scenario =
      owned(sidestep_parse(handle, json.data(), json.size(), nullptr, nullptr), sidestep_scenario_free);
  const auto c_world = owned(sidestep_world_new(handle, c_scenario.get()), sidestep_world_free);
  const auto c_agents = owned(sidestep_agents_parse(handle, c_world.get(), R"({"start": [0, 0], "at_goal": "stay"})"),
                              sidestep_agents_free);
  std::size_t c_steps = 0;
  const auto from_c = [&] {
    c_steps = 0;
    for (const Agent& agent : scenario.agents) {
      const Rect goal = agent.goal.rects().front();
      sidestep_set_start(handle, c_agents.get(), 0, agent.start.x, agent.start.y, 0);
      sidestep_set_goal(handle, c_agents.get(), 0, goal.x, goal.y);
      SidestepResult* const result = sidestep_world_ask(handle, c_world.get(), c_agents.get(), SIDESTEP_SOLVE);
      std::size_t count = 0;
      sidestep_answer_steps(result, 0, &count);
      c_steps += count;
      sidestep_result_free(result);
    }
  };

  std::vector<double> seconds(2, HUGE_VAL);
  for (int trial = 0; trial < trials; ++trial) {
    seconds = {std::min(seconds[0], seconds_of(from_cpp)), std::min(seconds[1], seconds_of(from_c))};
  }
  cross_check(cpp_steps == c_steps, map.name + ", C against C++");
  const auto queries = static_cast<double>(scenario.agents.size());
  print_row({map.name, time_text(seconds[0] / queries), time_text(seconds[1] / queries),
             fmt::format("{:.2f} µs", 1e6 * (seconds[1] - seconds[0]) / queries)});
}

}  // namespace

void run_c() {
  print_heading("From C",
                "Planner::solve, beside setting an agent's start and goal, asking, taking the steps and freeing the "
                "result. The maps are small, so that the difference shows.",
                {"Map", "C++", "C", "Added"});
  run_c_map({"open-8", Grid(8, 8), 4, 20});
  run_c_map(generated_robot_maps().front());
}

void save_robot_scenarios(const std::vector<RobotMap>& maps, const std::filesystem::path& folder) {
  create_directories(folder);
  for (const RobotMap& map : maps) {
    os::write_file(folder / (map.name + ".json"), to_json(robots_and_queries(map.grid, map.robots, map.queries)));
  }
}

}  // namespace sidestep::bench
