// A fleet's plans in the layouts of MAPF solvers, each of which spells out every wait.
#include <algorithm>
#include <map>
#include <set>

#include "io/import/bounds.hpp"
#include "io/mapf/plans.hpp"
#include "io/schema/flow_writer.hpp"

namespace sidestep::foreign {
namespace {

/// Requires a tick at or after the first step's.
Cell planned_cell(const Answer& answer, Tick tick) {
  return std::prev(std::ranges::upper_bound(answer.steps, tick, {}, &Step::tick))->cell;
}

Tick last_step_tick(const Answer& answer) { return answer.steps.back().tick; }
bool vanishes(const Agent& agent) { return agent.at_goal == AtGoal::touch && !agent.goal.empty(); }

Tick makespan_of_steps(const Result& result) {
  return result.agents.empty() ? 0 : std::ranges::max(mapped(result.agents, last_step_tick));
}

/// These layouts hold only where each robot is at each tick, from which other tools take it to walk and then arrive.
void require_plain_walk(const Answer& answer) {
  const auto jump = std::ranges::adjacent_find(answer.steps, is_jump, &Step::cell);
  if (jump != answer.steps.end()) {
    throw InputError(concat("agent ", in_quotes(answer.name), " takes a link in tick ", std::next(jump)->tick,
                            ", which this format cannot say; JSON can"));
  }
  if (answer.tick > last_step_tick(answer)) {
    throw InputError(concat("agent ", in_quotes(answer.name), " takes its last step in tick ", last_step_tick(answer),
                            " but, for a cost or a dwell, arrives at tick ", *answer.tick,
                            ", which this format cannot say; JSON can"));
  }
}

/// Other tools keep every robot on its goal, where a `touch` agent was planned to vanish.
void require_free_goals(const Result& result, std::span<const Agent> agents) {
  std::set<std::string_view> leavers;
  for (const Agent& agent : agents) {
    if (vanishes(agent)) {
      leavers.insert(agent.name);
    }
  }
  std::multimap<std::pair<int, int>, const Answer*> ends;
  for (const Answer& answer : result.agents) {
    if (leavers.contains(answer.name)) {
      ends.emplace(std::pair{answer.steps.back().cell.x, answer.steps.back().cell.y}, &answer);
    }
  }
  for (const Answer& answer : result.agents) {
    for (const Step step : answer.steps) {
      for (auto [end, past] = ends.equal_range({step.cell.x, step.cell.y}); end != past; ++end) {
        if (end->second != &answer && last_step_tick(*end->second) <= step.tick) {
          throw InputError(concat(
              "agent ", in_quotes(end->second->name), " vanishes at its goal, which this format cannot say, so agent ",
              in_quotes(answer.name), " would run into it in tick ", step.tick, "; plan with at_goal: stay"));
        }
      }
    }
  }
}

void require_writable_plans(const Result& result, PlanFormat format, std::span<const Agent> agents) {
  for (const Agent& agent : agents) {
    if (agent.parked && agent.start_tick > 0) {
      throw InputError(concat("agent ", in_quotes(agent.name), " is parked until tick ", agent.start_tick,
                              ", which this format cannot say; JSON can"));
    }
  }
  for (const Answer& answer : result.agents) {
    if (answer.steps.empty()) {
      throw InputError(concat("agent ", in_quotes(answer.name), " has no plan to write"));
    }
    require_plain_walk(answer);
    if (answer.steps.front().tick != 0 && format != PlanFormat::lmrp) {
      throw InputError(concat("agent ", in_quotes(answer.name), " starts at tick ", answer.steps.front().tick,
                              ", but this format starts every robot at tick 0; lmrp and JSON can hold a later start"));
    }
  }
  require_free_goals(result, agents);
  const Tick makespan = makespan_of_steps(result);
  Allowance cells(bounds::plan_cells, "cells for a plan file, which spells out every wait as JSON does not");
  for (const Answer& answer : result.agents) {
    cells.take((format == PlanFormat::lacam ? makespan : last_step_tick(answer)) - answer.steps.front().tick + 1);
  }
}

std::string write_by_robot(const Result& result, std::string_view after_colon) {
  std::string text;
  for (std::size_t i = 0; i < result.agents.size(); ++i) {
    append(text, "Agent ", i, ':', after_colon);
    for (Tick tick = 0; tick <= last_step_tick(result.agents[i]); ++tick) {
      const Cell cell = planned_cell(result.agents[i], tick);
      append(text, '(', cell.y, ',', cell.x, ")->");
    }
    text += '\n';
  }
  return text;
}

std::string write_by_tick(const Result& result) {
  std::string text;
  for (Tick tick = 0, makespan = makespan_of_steps(result); tick <= makespan; ++tick) {
    append(text, tick, ':');
    for (const Answer& answer : result.agents) {
      const Cell cell = planned_cell(answer, tick);
      append(text, '(', cell.x, ',', cell.y, "),");
    }
    text += '\n';
  }
  return text;
}

std::string write_schedule(const Result& result) {
  Tick cost = 0;
  for (const Answer& answer : result.agents) {
    cost += last_step_tick(answer) - answer.steps.front().tick;
  }
  FlowWriter out(Syntax::yaml);
  out.raw(concat("statistics:\n  cost: ", cost, "\n  makespan: ", makespan_of_steps(result), "\nschedule:"));
  for (const Answer& answer : result.agents) {
    out.raw("\n  ");
    out.value(answer.name);
    out.raw(":");
    for (Tick tick = answer.steps.front().tick; tick <= last_step_tick(answer); ++tick) {
      const Cell cell = planned_cell(answer, tick);
      out.raw(concat("\n    - x: ", cell.x, "\n      y: ", cell.y, "\n      t: ", tick));
    }
  }
  return std::move(out).finish();
}

}  // namespace

std::string write_plans(const Result& result, PlanFormat format, std::span<const Agent> agents) {
  require_writable_plans(result, format, agents);
  if (format == PlanFormat::lmrp) {
    return write_schedule(result);
  }
  return format == PlanFormat::lacam ? write_by_tick(result)
                                     : write_by_robot(result, format == PlanFormat::eecbs ? " " : "");
}

std::optional<std::string> plan_caveat(const Scenario& scenario) {
  const auto leaver = std::ranges::find_if(scenario.agents, vanishes);
  if (leaver == scenario.agents.end()) {
    return std::nullopt;
  }
  return concat(
      "agent ", in_quotes(leaver->name),
      " was planned to vanish at its goal, but other tools will take it to stay there; plan with at_goal: stay");
}

}  // namespace sidestep::foreign
