// What a fleet's agents owe one another, and the brute force over all their states at once.
#pragma once

#include <optional>
#include <span>

#include "reference/dangers.hpp"

namespace sidestep::reference {

[[nodiscard]] inline Agent in_fleet(Agent agent) {
  agent.at_goal = agent.goal.empty() ? AtGoal::stay : agent.at_goal;
  agent.goal = agent.goal.empty() ? Cells(agent.start) : agent.goal;
  return agent;
}

/// Where the others find an agent at each tick up to the present, the last; nowhere while it is absent.
struct Presence {
  const Agent* agent = nullptr;
  std::span<const std::optional<Cell>> trail;
};

/// Whether the present tick brings the two too near, or swaps them. Their trails must be equally long.
[[nodiscard]] bool collide(Presence a, Presence b, const Dangers& dangers);

struct JointAnswer {
  /// False if the search gave up.
  bool decided = false;
  /// Unset if there are no plans.
  std::optional<Tick> least_sum_of_costs{};
};

/// Tries every joint move of the scenario's agents, but no more than `most_moves` in all. Robots must be from
/// `as_driven`.
[[nodiscard]] JointAnswer solve_jointly(Dangers& dangers, std::int64_t most_moves);

}  // namespace sidestep::reference
