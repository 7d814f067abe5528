#include "io/formats/one_agent.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "io/text/source.hpp"
#include "io/text/text.hpp"
#include "sidestep/error.hpp"

namespace sidestep::formats {

const Agent& agent_named(std::span<const Agent> agents, const std::string& name) {
  if (const auto found = std::ranges::find(agents, name, &Agent::name); found != agents.end()) {
    return *found;
  }
  const auto names = mapped(agents, [](const Agent& agent) { return std::string_view{agent.name}; });
  throw InputError(concat("no agent is named ", in_quotes(name),
                          names.empty() ? "" : "; the nearest name is " + in_quotes(nearest_word(name, names))));
}

void keep_agent(std::vector<Agent>& agents, const std::string& name) {
  if (!name.empty()) {
    agents = {Agent(agent_named(agents, name))};
  }
}

void keep_answer(Result& result, const std::string& name) {
  if (name.empty()) {
    return;
  }
  std::erase_if(result.agents, [&](const Answer& answer) { return answer.name != name; });
  result.waits_for.reset();
  // The result's own verdict and tick sum up all its agents, but a meeting's hold for each.
  if (result.agents.size() == 1 && result.question != Question::meet) {
    result.verdict = result.agents.front().verdict;
    result.tick = result.agents.front().tick;
  }
}

void choose_agents(Scenario& scenario, const std::string& file, const std::string& name, Question question) {
  if (!scenario.agents.empty()) {
    keep_agent(scenario.agents, name);
  } else if (question != Question::danger) {
    Source(file == "-" ? "<stdin>" : file, {})
        .fail(
            "there is no agent to ask about; name the map in a scenario that has one, "
            "give a level's class the role with --role CLASS=start, or take agents from a MovingAI file with --scen");
  }
}

Scenario without_dangers(const Scenario& scenario) {
  // Naming every member makes this fail to compile when a Scenario gains one.
  const auto& [grid, agents, hazards, rules, places, frame, terrain, links, gates, floors, warnings, radius, pixels,
               items, levers, since, jobs, open_jobs, repeat_jobs, park] = scenario;
  return {grid,     agents, {},     rules, places, frame, terrain, links,     {},          floors,
          warnings, radius, pixels, items, levers, since, jobs,    open_jobs, repeat_jobs, park};
}

}  // namespace sidestep::formats
