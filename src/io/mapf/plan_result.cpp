// Plans as a `fleet` result, for `check` to judge.
#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

#include "io/mapf/plans.hpp"

namespace sidestep::foreign {
namespace {

/// For each of the scenario's agents, the index of its plan.
using Pairing = std::vector<std::size_t>;

/// Nothing unless every name is a plan's.
std::optional<Pairing> pair_by(const std::vector<std::string>& names, const std::vector<Plan>& plans) {
  std::unordered_map<std::string_view, std::size_t> index_of;
  for (std::size_t i = 0; i < plans.size(); ++i) {
    index_of.emplace(plans[i].name, i);
  }
  Pairing pairing;
  for (const std::string& name : names) {
    const auto found = index_of.find(name);
    if (found == index_of.end()) {
      return std::nullopt;
    }
    pairing.push_back(found->second);
  }
  return pairing;
}

/// Some solvers keep their input's names. Others write agent0, agent1, … in the input's order, even where the input
/// gave those names to other agents. So the starts decide.
Pairing pair_with_agents(const std::vector<Plan>& plans, const std::vector<Agent>& agents) {
  std::size_t next = 0;
  const auto numbers = mapped(agents, [&](const Agent& /*agent*/) { return concat("agent", next++); });
  Pairing in_order(plans.size());
  std::iota(in_order.begin(), in_order.end(), 0);
  const Pairing by_position = pair_by(numbers, plans).value_or(in_order);
  const Pairing by_name = pair_by(mapped(agents, &Agent::name), plans).value_or(by_position);
  const auto right_starts = [&](const Pairing& pairing) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < agents.size(); ++i) {
      const std::vector<Step>& steps = plans[pairing[i]].steps;
      count += !steps.empty() && steps.front().cell == agents[i].start ? 1 : 0;
    }
    return count;
  };
  return right_starts(by_position) > right_starts(by_name) ? by_position : by_name;
}

/// For a bare map. The plan's own ends stand in for what the solver's log does not say.
Agent agent_of_plan(const Plan& plan, const Grid& grid) {
  if (plan.steps.empty()) {
    plan.place.fail(concat(in_quotes(plan.name), " has an empty plan, and the map does not say where it starts"));
  }
  if (plan.is_unsolved && !plan.goal) {
    plan.place.fail(
        "the log says that the solver gave up, and neither it nor the map has the goals; give them with --scen");
  }
  const Cell start = plan.start.value_or(plan.steps.front().cell);
  const Cell goal = plan.goal.value_or(plan.steps.back().cell);
  for (const Cell end : {start, goal}) {
    if (!grid.is_floor(end)) {
      plan.place.fail(concat("the plan of ", in_quotes(plan.name), " starts or ends at [", end.x, ", ", end.y,
                             "], which is ", grid.contains(end) ? "a wall" : "off the map",
                             "; is it a plan for this map?"));
    }
  }
  return {
      .name = plan.name, .start = start, .start_tick = plan.steps.front().tick, .goal = goal, .at_goal = AtGoal::stay};
}

void require_usable(const std::vector<Plan>& plans, const Source& source, const Scenario& scenario) {
  const std::vector<Agent>& agents = scenario.agents;
  if (plans.empty()) {
    source.fail("the file holds no plans");
  }
  if (!agents.empty() && agents.size() != plans.size()) {
    source.fail(concat("the file holds ", counted(plans.size(), "plan"), ", but the scenario has ",
                       counted(agents.size(), "agent"),
                       plans.size() < agents.size() ? concat("; --agents ", plans.size(), " keeps the first") : ""));
  }
  std::unordered_set<std::string_view> names;
  for (const Plan& plan : plans) {
    if (!names.insert(plan.name).second) {
      plan.place.fail(concat(in_quotes(plan.name), " has a second plan"));
    }
  }
}

}  // namespace

ResultFile fleet_result_of(std::vector<Plan> plans, const Source& source, const Scenario& scenario) {
  require_usable(plans, source, scenario);
  const std::vector<Agent>& agents = scenario.agents;
  const Pairing pairing = agents.empty() ? Pairing{} : pair_with_agents(plans, agents);
  Result result{.question = Question::fleet, .verdict = Verdict::found, .tick = 0};
  std::vector<Agent> planned;
  for (std::size_t i = 0; i < plans.size(); ++i) {
    Plan& plan = plans[agents.empty() ? i : pairing[i]];
    if (agents.empty()) {
      planned.push_back(agent_of_plan(plan, scenario.grid));
    }
    const Tick arrival = plan.steps.empty() ? agents[i].start_tick : plan.steps.back().tick;
    result.agents.push_back({.name = agents.empty() ? plan.name : agents[i].name,
                             .verdict = Verdict::found,
                             .tick = arrival,
                             .steps = std::move(plan.steps)});
    result.tick = std::max(*result.tick, arrival);
  }
  return {std::move(result), std::move(planned)};
}

std::vector<Agent> agents_of(const Result& result) {
  std::vector<Agent> agents;
  for (const Answer& answer : result.agents) {
    if (!answer.steps.empty()) {
      agents.push_back({.name = answer.name,
                        .start = answer.steps.front().cell,
                        .start_tick = answer.steps.front().tick,
                        .goal = answer.steps.back().cell,
                        .at_goal = AtGoal::stay});
    }
  }
  return agents;
}

}  // namespace sidestep::foreign
