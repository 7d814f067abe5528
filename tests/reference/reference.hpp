// The brute force that the engine is compared with: every cell, every tick, until the state repeats.
#pragma once

#include <optional>

#include "reference/dangers.hpp"
#include "sidestep/result.hpp"

namespace sidestep::reference {

// `forever` and the absence of a tick mean what they do in a result.
[[nodiscard]] std::optional<Tick> solve(Dangers& dangers, const Agent& agent);
[[nodiscard]] std::optional<Tick> meet(Dangers& dangers, const std::vector<Agent>& agents);
[[nodiscard]] std::optional<Tick> latest(Dangers& dangers, const Agent& agent);
[[nodiscard]] std::optional<Tick> survive(Dangers& dangers, const Agent& agent);
[[nodiscard]] TickMap arrival(Dangers& dangers, const Agent& agent);
[[nodiscard]] TickMap deadline(Dangers& dangers, const Agent& agent);
[[nodiscard]] TickMap slack(Dangers& dangers, const Agent& agent);

/// The cell nearest to the goal that the agent can end a tick on, and the earliest tick there.
[[nodiscard]] std::optional<Step> closest(Dangers& dangers, const Agent& agent);

/// Whether no floor cell is ever safe after it has been deadly.
[[nodiscard]] bool only_grows(Dangers& dangers);

/// The tick of the first fault in the result's plans, replayed tick by tick. Answers are in the agents' order.
[[nodiscard]] std::optional<Tick> first_fault(const Scenario& scenario, const Result& result);

[[nodiscard]] inline TickMap blank_map(const Dangers& dangers) {
  return {dangers.grid().width(), dangers.grid().height(), std::vector<Tick>(dangers.cell_count(), TickMap::none)};
}

}  // namespace sidestep::reference
