// Parts of a scenario or a result: what the option `agent` keeps, and all but the dangers.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sidestep/result.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep::formats {

/// Throws InputError, with the nearest name, if there is none.
[[nodiscard]] const Agent& agent_named(std::span<const Agent> agents, const std::string& name);

/// Each drops all but the agent of that name, unless the name is empty. The first throws as `agent_named` does.
void keep_agent(std::vector<Agent>& agents, const std::string& name);
void keep_answer(Result& result, const std::string& name);

/// `keep_agent` before a question. Throws InputError, naming `file`, if that needs agents and the scenario has none.
void choose_agents(Scenario& scenario, const std::string& file, const std::string& name, Question question);

/// A copy that leaves out the hazards, which can be large, and the gates.
[[nodiscard]] Scenario without_dangers(const Scenario& scenario);

}  // namespace sidestep::formats
