#include "core/questions/resume.hpp"

#include <map>

#include "core/model/cell_text.hpp"
#include "core/world/world_access.hpp"
#include "planner/request.hpp"
#include "sidestep/planner.hpp"

namespace sidestep {
namespace {

[[noreturn]] void refuse(const Agent& agent, const std::string& cause) {
  throw InputError((agent.name.empty() ? "the agent " : "agent '" + agent.name + "' ") + "cannot be resumed: " + cause);
}

void require_plan_of(const Agent& agent, std::span<const Step> steps, Tick tick, const Grid& grid) {
  if (tick < agent.start_tick || tick > limits::tick) {
    refuse(agent, "the tick must be from its start_tick, " + std::to_string(agent.start_tick) + ", to 10^15, but is " +
                      std::to_string(tick));
  }
  if (steps.empty() || steps[0] != Step{agent.start, agent.start_tick}) {
    refuse(agent, "the plan must begin on its start, " + cell_text(agent.start) + ", at tick " +
                      std::to_string(agent.start_tick));
  }
  for (const Step step : steps_through(steps, tick)) {
    if (!grid.contains(step.cell)) {
      refuse(agent, "its plan has " + cell_text(step.cell) + ", which is off the map");
    }
  }
}

}  // namespace

Agent resume(const World& world, const Agent& agent, std::span<const Step> steps, Tick tick) {
  const World open = WorldAccess::opened(world);
  WorldFacts facts(open);
  facts.parts.since = 0;
  const Agent walker = with_body(agent, facts.robot_radius);
  require_fit(walker, facts, Question::survive, {.start = true, .goal = true});
  require_plan_of(agent, steps, tick, open.grid());

  Budget budget(no_limits());
  Meter meter(budget);
  const auto dangers = WorldAccess::dangers_for(open, walker, budget);
  // It may stand on its start, as in a plan of `latest`.
  Motion motion(*dangers, walker, Aim::stops, meter, Standing{agent.start_tick});
  if (!open.items().empty() || !open.levers().empty()) {
    motion = motion.with_all_fixtures();
  }
  std::optional<Agent> then = resumed(motion, steps, tick, meter);
  if (!then && steps.size() == 1 && (walker.radius || wall_under(walker, open.grid()))) {
    // A wall has left it no room, which must not stop the rest of a batch.
    then = agent;
    then->start_tick = tick;
  }
  if (!then) {
    refuse(agent, "it cannot take the steps of its plan through tick " + std::to_string(tick) + " in this world");
  }
  then->radius = agent.radius;
  then->diagonal_cost = agent.diagonal_cost;
  return std::move(*then);
}

Scenario resume(Scenario scenario, const Result& result, Tick tick) {
  assign_names(scenario.agents);
  const World world = World::of(scenario);
  std::map<std::string, Agent*> agents;
  for (Agent& agent : scenario.agents) {
    agents[agent.name] = &agent;
  }
  for (const Answer& answer : result.agents) {
    const auto found = agents.find(answer.name);
    if (found == agents.end()) {
      throw InputError("the result has a plan for '" + answer.name + "', but the scenario has no such agent");
    }
    Agent& agent = *found->second;
    if (answer.steps.empty() || tick < agent.start_tick) {
      continue;
    }
    const bool is_fleet = result.question == Question::fleet;
    const Agent member = is_fleet ? as_fleet_member(agent) : agent;
    // One that has left the map must not be in the others' way.
    const bool leaves =
        is_fleet && member.at_goal == AtGoal::touch && std::ranges::count(result.set_aside, agent.name) == 0;
    agent = resume(world, member, answer.steps, leaves ? std::min(tick, answer.tick.value_or(tick)) : tick);
  }
  return scenario;
}

}  // namespace sidestep
