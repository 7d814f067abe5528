// Which agents are robots, and the defaults that come with a body.
#pragma once

#include <optional>

#include "sidestep/scenario.hpp"

namespace sidestep {

/// `robot_radius` is the map's.
[[nodiscard]] inline bool is_robot(const Agent& agent, std::optional<double> robot_radius) {
  return robot_radius || agent.radius.value_or(0) > 0;
}

[[nodiscard]] inline Cost robot_diagonal_cost() { return {3, 2}; }

/// The agent as the planner, `check` and the pictures take it: it has a `radius` if it is a robot, and only then.
/// A struct cannot say that `diagonal_cost` was left out, so a robot's cost of 1 stands for the default.
[[nodiscard]] inline Agent with_body(Agent agent, std::optional<double> robot_radius) {
  if (!is_robot(agent, robot_radius)) {
    agent.radius.reset();
    return agent;
  }
  agent.radius = agent.radius ? agent.radius : robot_radius;
  // The test of its start also covers the time that its body takes to leave.
  agent.state.unhurt = false;
  if (agent.moves == 8 && agent.diagonal_cost == Cost{}) {
    agent.diagonal_cost = robot_diagonal_cost();
  }
  return agent;
}

/// A robot that appears between two units of its effort owes the first, since part of that unit's time is past.
/// It rests on its start once that is paid. One that is resumed owes only what its state says.
/// Requires an agent from `with_body`.
[[nodiscard]] inline bool appears_in_debt(const Agent& agent, Tick tick) {
  const AgentState& state = agent.state;
  return agent.radius && tick % agent.speed.ticks() != 0 && !state.debt && state.turn_debt == Cost::zero() &&
         state.dwelt == 0;
}
[[nodiscard]] inline bool appears_in_debt(const Agent& agent) { return appears_in_debt(agent, agent.start_tick); }

/// Shapes may touch: they overlap only if they are nearer than their radii less this many cells.
inline constexpr double contact_tolerance = 1e-9;
/// So that two points which meet overlap, no sum of radii counts as less than this.
inline constexpr double least_radius = 1e-6;

/// In a fleet, an agent without a goal makes way and comes back to stay on its start.
[[nodiscard]] inline Agent as_fleet_member(Agent agent) {
  if (agent.goal.empty()) {
    agent.goal = agent.start;
    agent.at_goal = AtGoal::stay;
  }
  return agent;
}

}  // namespace sidestep
