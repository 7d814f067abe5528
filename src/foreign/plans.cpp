// Plans as movers to avoid.
#include "foreign/plans.hpp"

#include <cstdlib>
#include <utility>

#include "foreign/foreign.hpp"
#include "model/limits.hpp"
#include "model/validate.hpp"
#include "schema/names.hpp"
#include "schema/result_reader.hpp"

namespace sidestep::foreign {
namespace {

Mover mover_along(const std::vector<Step>& steps, const Grid& grid, Loader& loader) {
  Mover mover{.start = steps.front().tick};
  loader.charge(steps.size() * sizeof(Waypoint));
  mover.route.reserve(steps.size());
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const Cell at = steps[i].cell;
    const Step next = i + 1 < steps.size() ? steps[i + 1] : Step{at, steps[i].tick + 1};
    mover.route.emplace_back(at, next.tick - steps[i].tick - 1);
    if (grid.contains(at) && grid.contains(next.cell)) {
      mover.jumps = mover.jumps || std::abs(next.cell.x - at.x) > 1 || std::abs(next.cell.y - at.y) > 1;
    }
  }
  return mover;
}

/// The plans in a result of Sidestep's own.
std::vector<Plan> plans_of_result(Node root, Loader& loader) {
  std::vector<Plan> plans;
  for (Answer& answer : formats::read_own_result(root, loader).agents) {
    Plan& plan = add_plan(plans, std::move(answer.name), Place(root.source()), loader);
    plan.takes_links = true;
    Tick previous = -1;
    for (const Step step : answer.steps) {
      if (step.tick <= std::exchange(previous, step.tick)) {
        plan.place.fail(
            concat("--paths allows one step a tick, but ", in_quotes(plan.name), " has more by tick ", step.tick));
      }
      plan.visit(step.cell, step.tick, loader);
    }
  }
  return plans;
}

}  // namespace

void Plan::visit(Cell cell, Tick tick, Loader& loader) {
  loader.spend(5);
  if (steps.empty() || steps.back().cell != cell) {
    loader.charge(2 * sizeof(Step));
    steps.push_back({cell, tick});
  }
}

Plan& add_plan(std::vector<Plan>& plans, std::string name, Place place, Loader& loader) {
  if (plans.size() == limits::agents) {
    place.fail(concat("there are more plans than the limit of ", limits::agents));
  }
  loader.charge(2 * sizeof(Plan) + name.size());
  plans.push_back({place, std::move(name)});
  return plans.back();
}

void add_as_movers(Scenario& scenario, const std::vector<Plan>& plans, Loader& loader) {
  formats::Names names;
  for (const Hazard& hazard : scenario.hazards) {
    names.claim(name_of(hazard));
  }
  for (const Gate& gate : scenario.gates) {
    names.claim(gate.name);
  }
  for (const Plan& plan : plans) {
    if (plan.steps.empty()) {
      plan.place.doubt(
          loader,
          concat(in_quotes(plan.name),
                 " has an empty plan, so it is left off the map; give it the cell where it stands, or remove it"));
      continue;
    }
    Mover mover = mover_along(plan.steps, scenario.grid, loader);
    mover.name = names.claim(plan.name);
    if (mover.jumps && !plan.takes_links) {
      plan.place.doubt(
          loader,
          concat(
              in_quotes(plan.name),
              " jumps between cells that do not touch, so the cells between count as safe; list each cell on its way"));
    }
    add_hazard(scenario, std::move(mover), plan.place, loader);
  }
}

void add_paths(Scenario& scenario, Loader& loader) {
  if (!loader.options().paths) {
    return;
  }
  const Source source = loader.read_text(*loader.options().paths);
  if (is_plan_text(source.content())) {
    add_as_movers(scenario, read_plan_text(source, loader), loader);
  } else if (const Document document(source, loader); is_schedule(document.root())) {
    add_as_movers(scenario, read_schedule(document.root(), loader), loader);
  } else if (document.root().has("question")) {
    add_as_movers(scenario, plans_of_result(document.root(), loader), loader);
  } else {
    source.fail("--paths needs plans from EECBS, LNS2, LaCAM, libMultiRobotPlanning or --json, but found none here");
  }
  Place(source).blame("", [&] { assign_names(scenario.hazards); });
}

}  // namespace sidestep::foreign
