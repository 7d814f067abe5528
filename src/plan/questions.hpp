// The questions other than solve, one file each.
#pragma once

#include <span>

#include "plan/solve.hpp"
#include "sidestep/world.hpp"

namespace sidestep {

struct Meeting {
  Tick tick = 0;
  Cell cell;
  /// One for each agent, if the search keeps plans.
  std::vector<std::vector<Step>> plans;
};

/// Nothing if it is impossible.
[[nodiscard]] std::optional<Meeting> meet(Search& search, std::span<const Agent> agents);

[[nodiscard]] Answer latest(Search& search, const Agent& agent);
[[nodiscard]] Answer survive(Search& search, const Agent& agent);

[[nodiscard]] TickMap arrival_map(Search& search, const Agent& agent);
[[nodiscard]] TickMap deadline_map(Search& search, const Agent& agent);
/// Throws InputError unless danger only grows and the agent may wait.
[[nodiscard]] TickMap slack_map(Search& search, const Agent& agent);

/// Nothing if the agent is caught at once.
[[nodiscard]] std::optional<Closest> closest(Search& search, const Agent& agent);

/// Requires that the agent cannot arrive in `world`. A limit does not throw, but leaves the blockers not minimal.
[[nodiscard]] Explanation find_blockers(const World& world, const Agent& agent, Workspace& workspace, Meter& meter);

/// Fills in the result's agents, which must be there and named, and its costs or limit. A limit does not throw.
void plan_fleet(const World& world, std::span<const Agent> agents, Workspace& workspace, Meter& meter, Result& result);

}  // namespace sidestep
