// The earliest arrival.
#pragma once

#include "core/questions/search.hpp"

namespace sidestep {

// Here and in the other questions, agents are valid, answers are unnamed, and a limit throws LimitReached.

[[nodiscard]] Answer solve(Search& search, const Motion& motion);

[[nodiscard]] inline Answer solve(Search& search, const Dangers& dangers, const Agent& agent) {
  return solve(search, Motion(dangers, agent, Aim::stops_and_goal, search.meter));
}

/// Whether the agent can arrive at all, by a search of its own that keeps no plan.
[[nodiscard]] bool can_arrive(const Search& within, const Motion& motion, Tick last_tick);

/// The earliest plan that rests on `cell` uncaught, if there is one. Goal and stops play no part.
[[nodiscard]] std::vector<Step> plan_to(Search& search, const Dangers& dangers, const Agent& agent, Cell cell);

}  // namespace sidestep
