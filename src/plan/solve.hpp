// The earliest arrival.
#pragma once

#include "plan/search.hpp"

namespace sidestep {

// Here and in the other questions, agents are valid, answers are unnamed, and a limit throws LimitReached.

struct Arrival {
  Answer answer;
  /// The earliest arrival if there were no hazards, where the search happened to learn it.
  std::optional<Tick> unhindered;
};

[[nodiscard]] Arrival solve(Search& search, const Agent& agent);

/// The earliest plan that ends a tick on `cell` uncaught, if there is one. Goal and stops play no part.
[[nodiscard]] std::vector<Step> plan_to(Search& search, const Agent& agent, Cell cell);

}  // namespace sidestep
