// The earliest arrival.
#pragma once

#include "core/questions/search.hpp"

namespace sidestep {

// Here and in the other questions, agents are valid, answers are unnamed, and a limit throws LimitReached.

[[nodiscard]] Answer solve(Search& search, const Motion& motion);

[[nodiscard]] inline Answer solve(Search& search, const Dangers& dangers, const Agent& agent) {
  return solve(search, Motion(dangers, agent, Aim::stops_and_goal, search.meter));
}

/// The earliest plan if that is soon found, and otherwise the first that is.
[[nodiscard]] Answer solve_any(Search& search, const Motion& motion);

/// Whether the agent can arrive at all, by a search of its own that keeps no plan.
[[nodiscard]] bool can_arrive(const Search& within, const Motion& motion, Tick last_tick);

/// The earliest tick at which an agent that has no stops rests uncaught on a floor cell, by a search of its own.
[[nodiscard]] Answer solve_for_rest(const Search& within, const Motion& motion, Cell cell);

}  // namespace sidestep
