// What a result says that each of its plans does.
#pragma once

#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sidestep/result.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep::checking {

enum class Aim { reach_goal, meet, reach_cell, survive, get_stuck, work };

/// Points into the scenario and the result.
struct Claim {
  const Agent* agent = nullptr;
  std::string name{};
  /// Empty if the result owes this agent a plan and has none.
  std::span<const Step> steps{};
  Aim aim = Aim::reach_goal;
  /// The tick in which the plan ends.
  Tick end = 0;
  /// Where it ends, for `meet` and `reach_cell`.
  Cell cell{};
  /// `latest`: the agent stands on its start through this tick.
  std::optional<Tick> stands_through{};
  /// The agent's own, but for the question `margin` its answer.
  Tick margin = 0;
  /// The index of its answer in the result.
  std::size_t answer = 0;
  /// What `agent` points to if the scenario's leaves something to defaults: a robot's body, or its aim in a fleet.
  std::unique_ptr<const Agent> completed{};

  /// Whether the agent's goal and stops count.
  [[nodiscard]] bool has_goal() const { return aim == Aim::reach_goal || aim == Aim::get_stuck; }
  /// The run of `dispatch` ends before the agent appears, so it needs no plan.
  [[nodiscard]] bool is_yet_to_appear() const { return aim == Aim::work && end < agent->start_tick; }
};

/// Whether its plans must keep clear of one another.
[[nodiscard]] inline bool is_of_fleet(const Result& result) {
  return result.question == Question::fleet || result.question == Question::dispatch;
}

[[nodiscard]] inline std::size_t steps_in(std::span<const Claim> claims) {
  return std::transform_reduce(claims.begin(), claims.end(), std::size_t{0}, std::plus{},
                               [](const Claim& claim) { return claim.steps.size(); });
}

/// In the scenario's order, and never empty. Throws InputError if the result is another scenario's or claims no plan.
[[nodiscard]] std::vector<Claim> claims_of(const Scenario& scenario, const Result& result);

}  // namespace sidestep::checking
