// What a robot's keys are when a file or a program leaves them out.
#pragma once

#include "core/model/robot.hpp"
#include "core/model/validate.hpp"

namespace sidestep::formats {

/// Gives a robot its radius and its defaults, but for each key that `is_given`. Other agents stay as they are.
/// Throws FieldError for a `diagonal_cost` of 1, which from here on would pass for one that was left out.
template <typename IsGiven>
void fill_robot_keys(Agent& agent, std::optional<double> robot_radius, IsGiven is_given) {
  if (!is_robot(agent, robot_radius)) {
    return;
  }
  if (agent.moves == 8 && agent.diagonal_cost == Cost{} && is_given("diagonal_cost")) {
    throw FieldError("diagonal_cost",
                     "a robot's diagonal_cost cannot be under the square root of 2; the default is 1.5");
  }
  agent.at_goal = is_given("at_goal") ? agent.at_goal : AtGoal::stay;
  agent.parked = agent.parked || !is_given("parked");
  agent = with_body(std::move(agent), robot_radius);
}

}  // namespace sidestep::formats
