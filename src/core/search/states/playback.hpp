// Follows one plan through the states.
#pragma once

#include <functional>

#include "core/search/states/state_space.hpp"
#include "sidestep/result.hpp"

namespace sidestep {

/// Calls `visit(state)` for each state in which the plan ends a tick, from its start through `last_tick`. Returns the
/// last of them, or nothing if the plan breaks a rule.
std::optional<State> play(StateSpace& space, std::span<const Step> steps, Tick last_tick,
                          const std::function<void(const State&)>& visit = {});

enum class Idling { is_caught, comes_to_rest, goes_round };

/// What becomes of an agent that takes only forced steps from the end of a tick on.
[[nodiscard]] Idling idle(StateSpace& space, State state, Repeating repeating, Meter& meter);

}  // namespace sidestep
