// Agents' plans as figures, and the cells that a result points out.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/model/start.hpp"
#include "show/scene/scene_source.hpp"
#include "show/words/wording.hpp"

namespace sidestep::render {
namespace {

Cell near_map(Cell cell, const Scene& scene) {
  return {std::clamp(cell.x, -1, scene.width), std::clamp(cell.y, -1, scene.height)};
}

/// With `lean`, the steps of ticks that have no frame are dropped, but for the last.
std::vector<Position> positions_of(std::span<const Step> steps, const Scene& scene, bool lean) {
  std::vector<Position> positions;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    // A faulty plan's ticks may run backwards.
    const int frame = std::max(scene.axis.frame_from(steps[i].tick), positions.empty() ? 0 : positions.back().frame);
    if (frame == scene.axis.frames()) {
      break;
    }
    const bool dropped = lean && i + 1 < steps.size() && steps[i + 1].tick < scene.axis.tick_of(frame);
    const Cell cell = dropped ? nowhere : near_map(steps[i].cell, scene);
    if (!dropped || positions.empty() || positions.back().cell != nowhere) {
      positions.push_back({frame, cell});
    }
  }
  return positions;
}

Figure agent_figure(const report::Plan& plan, const Scene& scene, bool lean) {
  const Agent& agent = *plan.agent;
  const Step start{agent.start, agent.start_tick};
  Figure figure{.name = agent.name,
                .ink = ink_in_turn(Ink::agent0, scene.figures.size()),
                .topic = "Goal of",
                .size = agent.size,
                .positions = positions_of(plan.steps.empty() ? std::span{&start, 1} : plan.steps, scene, lean)};
  if (is_fleet(scene.question) && agent.parked && agent.start_tick > 0) {
    figure.positions.insert(figure.positions.begin(), {0, agent.start});
  }
  // The routes of a whole shift would cover every aisle.
  for (std::size_t i = 0; i < figure.positions.size() && scene.question != Question::dispatch; ++i) {
    extend_route(figure.route, figure.positions[i].cell);
  }
  if (is_fleet(scene.question) && agent.parked && !figure.positions.empty()) {
    figure.positions.front().frame = 0;
  }
  const int done = scene.axis.frame_after(plan.through);
  if (scene.question == Question::fleet && !plan.steps.empty() && !figure.positions.empty() &&
      done < scene.axis.frames() && done > figure.positions.back().frame) {
    figure.positions.push_back({done, nowhere});
  }
  return figure;
}

/// Only in a fleet does an agent wait on its start for others to see, or leave once its plan is over.
std::vector<Pose> shown_poses(const report::Plan& plan, std::vector<Pose> motion, const Scene& scene) {
  const bool in_fleet = is_fleet(scene.question);
  if (in_fleet && plan.agent->parked && motion.front().time > 0) {
    motion.insert(motion.begin(), {0, motion.front().place, motion.front().facing});
  }
  const Pose last = motion.back();
  const auto leaves = static_cast<double>(in_fleet && !plan.steps.empty() ? plan.through : forever);
  motion.push_back({std::max(last.time, leaves), last.place, last.facing});
  std::vector<Pose> poses;
  for (const TimeAxis::Span& span : scene.axis.spans()) {
    add_span(poses, motion, span);
  }
  return poses;
}

std::string radius_text(double radius, const Scene& scene) {
  return scene.cell_size ? fmt::format("{:.4g} m", radius * *scene.cell_size)
                         : fmt::format("{:.4g} cell{}", radius, radius == 1 ? "" : "s");
}

int quarter_turns(Heading heading) { return heading == Heading::any ? absent : static_cast<int>(heading) - 1; }

AgentFacts agent_facts(const report::Plan& plan, const std::vector<report::Event>& events, const TimeAxis& axis) {
  const Agent& agent = *plan.agent;
  AgentFacts facts{.seeks_goal = plan.seeks_goal,
                   .margin = agent.margin,
                   .clearance = agent.clearance,
                   .done = axis.frame_after(plan.through)};
  if (agent.turn_cost != Cost::zero() && !agent.radius) {
    facts.headings.push_back({0, quarter_turns(agent.heading)});
  }
  for (std::size_t stop = 0; stop < agent.collect.size() && plan.seeks_goal; ++stop) {
    if (has_rested_on(agent.state, agent.collect[stop])) {
      facts.collected.push_back({0, static_cast<int>(stop)});
    }
  }
  for (const report::Event& event : events) {
    if (event.kind == report::Event::Kind::turn && !facts.headings.empty()) {
      facts.headings.push_back({axis.frame_from(event.tick), quarter_turns(event.heading)});
    } else if (event.kind == report::Event::Kind::collect) {
      facts.collected.push_back({axis.frame_from(event.tick), static_cast<int>(event.index)});
    }
  }
  return facts;
}

void add_destinations(const Agent& agent, const Grid& grid, Figure& figure, AgentFacts& facts) {
  figure.cells = floor_shape(agent.goal, grid);
  if (figure.cells.empty() && (agent.radius || agent.goal.rects().size() == 1)) {  // It may be sent into a wall.
    figure.cells.assign(agent.goal.rects().begin(), agent.goal.rects().end());
  }
  const auto shape_of = [&](const Cells& stop) { return floor_shape(stop, grid); };
  facts.stops = mapped(agent.via, shape_of);
  facts.collect = mapped(agent.collect, shape_of);
}

void add_dead_end(int agent, const report::Plan& plan, std::optional<Tick> no_return, Scene& scene) {
  const auto cell_at = [&](Tick tick) { return near_map(plan.cell_at(tick), scene); };
  const auto add = [&](const char* label, Tick tick) {
    scene.callouts.push_back(
        {label, cell_at(tick), std::min(scene.axis.frame_from(tick), scene.axis.frames() - 1), true, agent});
  };
  const bool apart = no_return && cell_at(*no_return) != cell_at(plan.through);
  if (apart) {
    add("no way back", *no_return);
  }
  add(apart || !no_return ? "stuck" : "no way back: stuck", apart ? plan.through : no_return.value_or(plan.through));
}

void add_callouts(const SceneSource& source, std::span<const report::Plan> plans, Scene& scene) {
  const auto add = [&](const char* label, Cell cell, Tick tick, int agent) {
    scene.callouts.push_back({label, near_map(cell, scene), scene.axis.frame_from(tick), false, agent});
  };
  if (const auto& fault = source.options.fault) {
    scene.callouts.push_back({"fault", near_map(fault->cell, scene), scene.opening_frame, true});
  }
  if (source.result.cell) {
    add("meeting", *source.result.cell, source.result.tick.value_or(0), absent);
  }
  constexpr std::size_t most_with_dead_ends = 4;
  const bool marks_all = source.capacity.interactive || plans.size() <= most_with_dead_ends;
  for (std::size_t index = 0; index < plans.size(); ++index) {
    const report::Plan& plan = plans[index];
    const auto agent = static_cast<int>(index);
    if (source.is_stuck(index) && (marks_all || index == source.followed)) {
      add_dead_end(agent, plan, source.answers[index]->no_return, scene);
    }
    if (plan.closest != nullptr) {
      add("closest", plan.closest->cell, plan.closest->tick, agent);
    }
    const std::optional<CutOff> cut_off = source.why(index).value_or(Explanation{}).cut_off;
    const Shape shape = cut_off ? floor_shape(report::cells_of(*plan.agent, *cut_off), source.scenario.grid) : Shape{};
    if (!shape.empty()) {
      add("cut off", {shape.front().x, shape.front().y}, 0, agent);
    }
  }
}

}  // namespace

Shape floor_shape(const Cells& cells, const Grid& grid) {
  constexpr std::int64_t vast = 1 << 16;
  Shape shape;
  for (const Rect& rect : cells.rects()) {
    // The allowance shrinks as rectangles multiply, which bounds the work for any one set.
    if (cell_count(rect) > std::max<std::int64_t>(vast / std::ssize(cells.rects()), 1)) {
      shape.push_back(rect);
      continue;
    }
    const Shape parts = rects_where(grid, rect, true);
    shape.insert(shape.end(), parts.begin(), parts.end());
  }
  return shape;
}

void extend_route(std::vector<Place>& route, Cell cell) {
  if (!route.empty() && route.back() == cell) {
    return;
  }
  if (!route.empty() && cell != nowhere && route.back() != nowhere &&
      std::max(std::abs(route.back().x - cell.x), std::abs(route.back().y - cell.y)) > 1) {
    route.push_back(nowhere);
  }
  if (route.size() >= 2 && cell != nowhere && route.back() != nowhere && route[route.size() - 2] != nowhere) {
    const Place corner = route.back();
    const Place before = route[route.size() - 2];
    const Point in{corner.x - before.x, corner.y - before.y};
    const Point out{cell.x - corner.x, cell.y - corner.y};
    if (in.x * out.y == in.y * out.x && in.x * out.x + in.y * out.y > 0) {
      route.pop_back();
    }
  }
  route.push_back(cell);
}

void add_motions(SceneSource& source, const Scene& scene) {
  std::vector<std::vector<Step>> plans;
  for (const Agent& agent : source.scenario.agents) {
    const std::span<const Step> planned = source.plan(plans.size()).steps;
    std::vector<Step>& steps = plans.emplace_back(planned.begin(), planned.end());
    steps.resize(std::max<std::size_t>(steps.size(), 1), {agent.start, agent.start_tick});
    for (Step& step : steps) {
      step.cell = near_map(step.cell, scene);
    }
  }
  const StepCosts costs = step_costs(source.scenario, std::vector<std::span<const Step>>(plans.begin(), plans.end()));
  for (std::size_t agent = 0; agent < plans.size(); ++agent) {
    source.motions.push_back(motion_of(trajectory_of(source.scenario.agents[agent], plans[agent], forever, costs)));
  }
}

void add_agents(SceneSource& source, Scene& scene) {
  std::vector<report::Plan> plans;
  std::size_t steps = 0;
  for (std::size_t agent = 0; agent < source.answers.size(); ++agent) {
    steps += plans.emplace_back(source.plan(agent)).steps.size();
  }
  // Only an axis that is abridged has ticks with steps and no frame.
  const bool lean = steps > source.capacity.entries;
  source.events = report::events_of(source.scenario, source.keys, plans);
  for (std::size_t agent = 0; agent < plans.size(); ++agent) {
    Figure& figure = scene.figures.emplace_back(agent_figure(plans[agent], scene, lean));
    AgentFacts& facts = scene.agents.emplace_back(agent_facts(plans[agent], source.events[agent], scene.axis));
    if (scene.has_robots) {
      figure.poses = shown_poses(plans[agent], source.motions[agent], scene);
      figure.radius = plans[agent].agent->radius;
      facts.radius_text = figure.radius ? radius_text(*figure.radius, scene) : "";
    }
    if (facts.seeks_goal || (source.capacity.interactive && scene.question != Question::dispatch)) {
      add_destinations(*plans[agent].agent, source.scenario.grid, figure, facts);
    }
  }
  add_callouts(source, plans, scene);
}

}  // namespace sidestep::render
