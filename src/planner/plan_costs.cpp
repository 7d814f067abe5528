#include "planner/plan_costs.hpp"

#include <map>

#include "core/world/world_access.hpp"

namespace sidestep {

Scenario scenario_along(std::span<const Answer> answers, const World& world, const Scenario& origin) {
  const World open = WorldAccess::opened(world);
  const Ground& ground = WorldAccess::dangers(open).ground();
  std::map<CostId, Cells> cells;
  const auto add = [&](std::span<const Step> steps) {
    for (const Step step : steps) {
      cells[ground.costs().at(ground.layout().tile_of(step.cell), Layout::spot_of(step.cell))].add(step.cell);
    }
  };
  for (const Answer& answer : answers) {
    add(answer.steps);
    if (answer.closest) {
      add(answer.closest->steps);
    }
  }
  Scenario scenario{.grid = origin.grid,
                    .frame = origin.frame,
                    .links = world.links(),
                    .warnings = origin.warnings,
                    .robot_radius = origin.robot_radius};
  for (auto& [id, own] : cells) {
    scenario.terrain.push_back({.cells = std::move(own), .cost = ground.costs().cost(id)});
  }
  return scenario;
}

}  // namespace sidestep
