// The questions other than solve and the maps. Each takes the dangers as its agent sees them.
#pragma once

#include <span>

#include "core/questions/solve.hpp"
#include "core/questions/survive.hpp"
#include "sidestep/world.hpp"

namespace sidestep {

struct Meeting {
  Tick tick = 0;
  Cell cell;
  /// One for each agent, if the search keeps plans.
  std::vector<std::vector<Step>> plans;
};

/// Nothing if it is impossible.
[[nodiscard]] std::optional<Meeting> meet(Search& search, const World& world, std::span<const Agent> agents);

[[nodiscard]] Answer latest(Search& search, const Dangers& dangers, const Agent& agent);
[[nodiscard]] Answer margin(Search& search, const World& world, const Agent& agent);
[[nodiscard]] Answer stuck(Search& search, const World& world, const Dangers& dangers, const Agent& agent);

/// Fills in the events of an answer's plan and, for `stuck`, what the agent then holds.
void add_events(const World& world, const Agent& agent, Question question, Answer& answer);

/// The nearest rest after which the agent can last as long as from its start. Nothing if it is caught at once.
[[nodiscard]] std::optional<Closest> closest(Search& search, const Dangers& dangers, const Agent& agent);

/// Requires that the agent cannot arrive in `world`. Fills in `blocking`, `minimal` and `cut_off`.
/// A limit does not throw, but leaves the blockers not minimal.
void find_blockers(const Search& search, const World& world, const Agent& agent, Explanation& why);

/// The same. Fills in `short_of`, and returns a sentence if items, energy or slides are to blame.
[[nodiscard]] std::string find_what_is_short(const Search& search, const World& world, const Agent& agent,
                                             Explanation& why);

/// Fills in the result's agents, which must be there and named, and its costs or limit. A limit does not throw.
void plan_fleet(const World& world, std::span<const Agent> agents, Workspaces& workspaces, Meter& meter,
                Result& result);

}  // namespace sidestep
