// What an agent owes and has done as it appears.
#pragma once

#include <algorithm>
#include <numeric>

#include "base/cells.hpp"
#include "core/model/pace.hpp"
#include "core/model/robot.hpp"

namespace sidestep {

/// The effort that an agent from `with_body` must pay before it rests on its start, if it appears at `tick`.
[[nodiscard]] inline Cost step_debt_of(const Agent& agent, Tick tick) {
  return appears_in_debt(agent, tick) ? Cost{} : agent.state.debt.value_or(Cost::zero());
}

/// The tick at which such an agent first rests on its start.
[[nodiscard]] inline Tick first_rest_of(const Agent& agent) {
  const Cost debt = step_debt_of(agent, agent.start_tick);
  const std::int64_t wholes = (debt.numerator() + debt.denominator() - 1) / debt.denominator();
  return wholes == 0 ? agent.start_tick : ticks_for(agent.speed, steps_within(agent.speed, agent.start_tick) + wholes);
}

/// That of the debt in its state, for a step or for a turn.
[[nodiscard]] inline std::int64_t debt_denominator_of(const Agent& agent) {
  return std::max(agent.state.debt.value_or(Cost{}).denominator(), agent.state.turn_debt.denominator());
}

/// Into how many each of the `parts` of a unit of effort must be cut, for that debt to be a whole number of them.
[[nodiscard]] inline std::int64_t cuts_for_debt(const Agent& agent, std::int64_t parts) {
  const std::int64_t denominator = debt_denominator_of(agent);
  return denominator == 1 ? 1 : denominator / std::gcd(denominator, parts);
}

/// Requires a cost that is a whole number of them.
[[nodiscard]] inline WideTick in_parts(Cost cost, std::int64_t parts) {
  return cost.numerator() == 0 ? 0 : WideTick{parts / cost.denominator()} * cost.numerator();
}

/// Whether the agent has rested on one of the cells before it appears.
[[nodiscard]] inline bool has_rested_on(const AgentState& state, const Cells& cells) {
  return std::ranges::any_of(state.rested_on.rects(), [&](Rect rested) {
    return std::ranges::any_of(cells.rects(), [rested](Rect rect) { return common_part(rested, rect).has_value(); });
  });
}

/// The agent with what it holds, but in the middle of nothing, so that it may appear anywhere.
[[nodiscard]] inline Agent at_rest(Agent agent) {
  AgentState& state = agent.state;
  state = {std::move(state.rested_on), std::move(state.unlocked), std::move(state.on), std::move(state.items)};
  return agent;
}

}  // namespace sidestep
