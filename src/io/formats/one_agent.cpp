#include "io/formats/one_agent.hpp"

#include "io/text/source.hpp"
#include "io/text/text.hpp"
#include "sidestep/error.hpp"

namespace sidestep::formats {

const Agent& agent_named(std::span<const Agent> agents, const std::string& name) {
  std::vector<std::string_view> names;
  for (const Agent& agent : agents) {
    if (agent.name == name) {
      return agent;
    }
    names.emplace_back(agent.name);
  }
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

void choose_agents(Scenario& scenario, const std::string& file, const std::string& name) {
  if (scenario.agents.empty()) {
    Source(file == "-" ? "<stdin>" : file, {})
        .fail(
            "there is no agent to ask about; name the map in a scenario that has one, "
            "give a level's class the role with --role CLASS=start, or take agents from a MovingAI file with --scen");
  }
  keep_agent(scenario.agents, name);
}

}  // namespace sidestep::formats
