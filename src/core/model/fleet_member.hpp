// An agent as a fleet's rules see it.
#pragma once

#include "sidestep/scenario.hpp"

namespace sidestep {

/// One without a goal makes way and comes back to stay on its start.
[[nodiscard]] inline Agent as_fleet_member(Agent agent) {
  if (agent.goal.empty()) {
    agent.goal = agent.start;
    agent.at_goal = AtGoal::stay;
  }
  return agent;
}

}  // namespace sidestep
