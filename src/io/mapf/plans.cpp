// Plans as movers to avoid.
#include "io/mapf/plans.hpp"

#include <algorithm>
#include <utility>

#include "core/model/limits.hpp"
#include "core/model/validate.hpp"
#include "io/schema/names.hpp"
#include "io/schema/node_values.hpp"
#include "io/schema/readers.hpp"
#include "io/schema/seconds.hpp"

namespace sidestep::foreign {
namespace {

Mover mover_along(const std::vector<Step>& steps, Loader& loader) {
  Mover mover{.start = steps.front().tick};
  loader.charge(steps.size() * sizeof(Waypoint));
  mover.route.reserve(steps.size());
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const Cell at = steps[i].cell;
    const Step next = i + 1 < steps.size() ? steps[i + 1] : Step{at, steps[i].tick + 1};
    mover.route.emplace_back(at, next.tick - steps[i].tick - 1);
    mover.jumps = mover.jumps || is_jump(at, next.cell);
  }
  return mover;
}

/// Where a plan does not say, each step takes its own tick.
StepSpan span_of_step(const Plan& plan, std::size_t step) {
  const auto tick = static_cast<double>(plan.steps[step].tick);
  return plan.times.empty() ? StepSpan{step == 0 ? tick : tick - 1, tick} : plan.times[step];
}

/// A robot holds both ends of a link while it takes it, so each stretch between links is a mover of its own.
std::vector<Mover> movers_of_robot(const Plan& plan, double radius, const Grid& grid, Loader& loader) {
  std::vector<Mover> movers;
  std::vector<PathPoint> path;
  const auto add_point = [&](Cell cell, double time) {
    path.push_back({static_cast<double>(cell.x), static_cast<double>(cell.y), time});
  };
  const auto end_stretch = [&](Ending ending) {
    Mover& mover = movers.emplace_back(Mover{.ending = ending, .radius = radius, .path = std::exchange(path, {})});
    follow_path(mover, grid, loader);
  };
  add_point(plan.steps.front().cell, plan.parked ? 0 : span_of_step(plan, 0).begin);
  for (std::size_t i = 1; i < plan.steps.size(); ++i) {
    const Cell from = plan.steps[i - 1].cell;
    const Cell to = plan.steps[i].cell;
    const auto [begin, end] = span_of_step(plan, i);
    if (is_jump(from, to)) {
      add_point(from, end);
      end_stretch(Ending::vanish);
      add_point(to, begin);
    } else if (begin != path.back().time) {
      add_point(from, begin);
    }
    add_point(to, end);
  }
  end_stretch(Ending::stay);
  return movers;
}

void read_robot_plan(Node answer, Plan& plan, Loader& loader) {
  plan.radius = answer.at("radius").number();
  read_key(answer, "parked", plan.parked, &Node::boolean);
  const Node times = answer.at("step_times");
  times.expect_items(plan.steps.size(), plan.steps.size(), "a [begin, end] for each step");
  loader.charge(4 * times.size() * sizeof(PathPoint));
  for (const Node span : times) {
    span.expect_items(2, 2, "[begin, end]");
    plan.times.push_back({span.item(0).number(), span.item(1).number()});
  }
}

/// The plans in a result of Sidestep's own.
std::vector<Plan> plans_of_result(Node root, Loader& loader) {
  std::vector<Plan> plans;
  std::vector<Answer> answers = read_own_result(root, loader).agents;
  if (answers.empty()) {
    return plans;
  }
  for (const Node node : root.at("agents")) {
    Answer& answer = answers[plans.size()];
    Plan& plan = add_plan(plans, std::move(answer.name), Place(root.source()), loader);
    plan.takes_links = true;
    read_key(node, "size", plan.size, size_from);
    if (node.has("radius")) {
      plan.steps = std::move(answer.steps);
      read_robot_plan(node, plan, loader);
      continue;
    }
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
  Names names;
  for (const Hazard& hazard : scenario.hazards) {
    names.claim(name_of(hazard));
  }
  for (const Gate& gate : scenario.gates) {
    names.claim(gate.name);
  }
  for (const Plan& plan : plans) {
    if (plan.steps.empty()) {
      plan.place.ask(
          loader,
          concat(in_quotes(plan.name),
                 " has an empty plan, so it is left off the map; give it the cell where it stands, or remove it"));
      continue;
    }
    if (!plan.takes_links && std::ranges::adjacent_find(plan.steps, is_jump, &Step::cell) != plan.steps.end()) {
      plan.place.ask(
          loader,
          concat(
              in_quotes(plan.name),
              " jumps between cells that do not touch, so the cells between count as safe; list each cell on its way"));
    }
    if (const auto radius = plan.radius ? plan.radius : scenario.robot_radius) {
      const auto follow = [&] { return movers_of_robot(plan, *radius, scenario.grid, loader); };
      for (Mover& mover : plan.place.blame(concat("the plan of ", in_quotes(plan.name)), follow)) {
        mover.name = names.claim(plan.name);
        add_hazard(scenario, std::move(mover), plan.place, loader);
      }
      continue;
    }
    Mover mover = mover_along(plan.steps, loader);
    mover.size = plan.size;
    mover.name = names.claim(plan.name);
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
