// Prepared worlds, and the agents that they are asked about.
#include <algorithm>

#include "arguments.hpp"
#include "core/model/limits.hpp"
#include "core/model/validate.hpp"
#include "handles.hpp"
#include "io/formats/one_agent.hpp"
#include "io/formats/world_scenario.hpp"
#include "io/schema/result_writer.hpp"
#include "io/schema/robot_keys.hpp"
#include "io/schema/trajectory.hpp"
#include "io/text/text.hpp"
#include "planner.hpp"
#include "planner/lone_agent.hpp"

namespace sidestep::c {
namespace {

Agent& agent_at(SidestepAgents* agents, std::size_t index) {
  std::vector<Agent>& list = required(agents, "agents").agents;
  if (index >= list.size()) {
    throw InputError(formats::concat("no agent has the index ", index, " in a list of ", list.size()));
  }
  return list[index];
}

void give_defaults(std::span<Agent> asked, const SidestepAgents& from, const Scenario& scenario) {
  for (Agent& agent : from.are_blank ? asked : std::span<Agent>{}) {
    formats::fill_robot_keys(agent, scenario.robot_radius, [](const char* /*key*/) { return false; });
  }
}

}  // namespace

extern "C" {

SIDESTEP_API SidestepWorld* sidestep_world_new(SidestepPlanner* planner, const SidestepScenario* scenario) {
  return guarded(planner, [&] {
    const Scenario& whole = *required(scenario, "scenario").scenario;
    auto rest = std::make_shared<Scenario>(formats::without_dangers(whole));
    return new SidestepWorld{World::of(whole, planner->options), {std::move(rest), scenario->name}};
  });
}

SIDESTEP_API SidestepWorld* sidestep_world_with(SidestepPlanner* planner, const SidestepWorld* world,
                                                const char* hazard) {
  return guarded(planner, [&] {
    const auto& [old, origin, is_edited] = required(world, "world");
    Hazard added = read_hazard(required_text(hazard, "hazard"), *origin.scenario, planner->for_loading());
    return new SidestepWorld{old.with(std::move(added), planner->options), origin, is_edited};
  });
}

SIDESTEP_API SidestepWorld* sidestep_world_without(SidestepPlanner* planner, const SidestepWorld* world,
                                                   const char* name) {
  return guarded(planner, [&] {
    const auto& [old, origin, is_edited] = required(world, "world");
    return new SidestepWorld{old.without(required_text(name, "name"), planner->options), origin, is_edited};
  });
}

SIDESTEP_API SidestepWorld* sidestep_world_edit(SidestepPlanner* planner, const SidestepWorld* world, int64_t tick,
                                                const char* edit) {
  return guarded(planner, [&] {
    const auto& [old, origin, is_edited] = required(world, "world");
    const Edit change = edit != nullptr ? read_edit(edit, *origin.scenario, old, planner->for_loading()) : Edit{};
    return new SidestepWorld{old.edit(tick, change, planner->options), origin, true};
  });
}

SIDESTEP_API int64_t sidestep_world_since(const SidestepWorld* world) {
  return world != nullptr ? world->world.since() : 0;
}

SIDESTEP_API SidestepScenario* sidestep_world_scenario(SidestepPlanner* planner, const SidestepWorld* world,
                                                       const SidestepAgents* agents) {
  return guarded(planner, [&] {
    const auto& [prepared, origin, is_edited] = required(world, "world");
    auto scenario =
        std::make_shared<Scenario>(formats::scenario_of(prepared, *origin.scenario, agents == nullptr && !is_edited));
    if (agents != nullptr) {
      scenario->agents = agents->agents;
      give_defaults(scenario->agents, *agents, *scenario);
    }
    for (const Agent& agent : scenario->agents) {
      validate(agent, scenario->grid, scenario->robot_radius, {.start = true, .goal = true});
      validate_in_world(agent, {scenario->items, scenario->levers, scenario->gates, scenario->since});
    }
    return new SidestepScenario{std::move(scenario), origin.name};
  });
}

SIDESTEP_API void sidestep_world_free(SidestepWorld* world) { delete world; }

SIDESTEP_API SidestepAgents* sidestep_agents_new(SidestepPlanner* planner, size_t count) {
  return guarded(planner, [&] {
    if (count > limits::agents) {
      throw InputError(formats::concat("there are ", count, " agents, over the limit of ", limits::agents));
    }
    std::vector<Agent> agents(count);
    assign_names(agents);
    return new SidestepAgents{std::move(agents), true, count == 1};
  });
}

SIDESTEP_API SidestepAgents* sidestep_agents_parse(SidestepPlanner* planner, const SidestepWorld* world,
                                                   const char* json) {
  return guarded(planner, [&] {
    const Scenario& scenario = *required(world, "world").origin.scenario;
    const std::string_view text = required_text(json, "JSON");
    return new SidestepAgents{read_agents(text, scenario, planner->for_loading()), false,
                              text.find('{') < text.find('[')};
  });
}

SIDESTEP_API int sidestep_set_start(SidestepPlanner* planner, SidestepAgents* agents, size_t index, int32_t x,
                                    int32_t y, int64_t tick) {
  return guarded(planner, [&] {
    Agent& agent = agent_at(agents, index);
    agent.start = {x, y};
    agent.start_tick = tick;
    return 1;
  });
}

SIDESTEP_API int sidestep_set_goal(SidestepPlanner* planner, SidestepAgents* agents, size_t index, int32_t x,
                                   int32_t y) {
  return guarded(planner, [&] {
    agent_at(agents, index).goal = Cell{x, y};
    return 1;
  });
}

SIDESTEP_API int sidestep_agents_resume(SidestepPlanner* planner, const SidestepWorld* world, SidestepAgents* agents,
                                        size_t index, const SidestepStep* steps, size_t count, int64_t tick) {
  return guarded(planner, [&] {
    const auto& [prepared, origin, is_edited] = required(world, "world");
    Agent& agent = agent_at(agents, index);
    give_defaults(agents->agents, *agents, *origin.scenario);
    agents->are_blank = false;
    const Step start{agent.start, agent.start_tick};
    const auto* first = count == 0 ? &start : reinterpret_cast<const Step*>(&required(steps, "steps"));
    agent = resume(prepared, agent, {first, std::max<std::size_t>(count, 1)}, tick);
    return 1;
  });
}

SIDESTEP_API const char* sidestep_agents_json(SidestepPlanner* planner, const SidestepWorld* world,
                                              const SidestepAgents* agents) {
  return guarded(planner, [&] {
    const Scenario& scenario = *required(world, "world").origin.scenario;
    std::vector<Agent> written = required(agents, "agents").agents;
    give_defaults(written, *agents, scenario);
    return planner->hand_over(formats::agents_json(written, scenario));
  });
}

SIDESTEP_API void sidestep_agents_free(SidestepAgents* agents) { delete agents; }

SIDESTEP_API SidestepResult* sidestep_world_ask(SidestepPlanner* planner, const SidestepWorld* world,
                                                const SidestepAgents* agents, SidestepQuestion question) {
  return guarded(planner, [&] {
    const auto& [prepared, origin, is_edited] = required(world, "world");
    std::span<const Agent> asked;
    if (question != SIDESTEP_DANGER_MAP) {
      asked = required(agents, "agents").agents;
      if (agents->is_lone && asked.size() == 1) {
        require_start_on_floor(asked[0], prepared, question_from(question));
      }
      if (const std::string& name = planner->options.agent; !name.empty()) {
        asked = {&formats::agent_named(asked, name), 1};
      }
    }
    const auto has_motion = [&](const Agent& agent) { return formats::has_motion(agent, *world->origin.scenario); };
    auto kept = std::ranges::any_of(asked, has_motion) ? std::vector(asked.begin(), asked.end()) : std::vector<Agent>{};
    if (!kept.empty()) {
      give_defaults(kept, *agents, *origin.scenario);
      asked = kept;
    }
    auto edited = is_edited && !kept.empty() ? std::optional{prepared} : std::nullopt;
    return new SidestepResult{planner->ask(prepared, asked, question_from(question)),
                              origin.scenario,
                              {},
                              std::move(kept),
                              std::move(edited)};
  });
}

}  // extern "C"
}  // namespace sidestep::c
