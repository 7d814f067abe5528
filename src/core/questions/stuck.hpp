// The parts of the question `stuck`, and of the words that explain an answer by what an agent holds.
#pragma once

#include <set>

#include "core/questions/prospects.hpp"
#include "sidestep/world.hpp"

namespace sidestep {

/// The only groups of inventories in which an agent may come to rest, safe for good, and not win. Nothing if it cannot
/// tell, or if the first is among them. Requires that the agent may wait, and that nothing drains it or makes it slide.
[[nodiscard]] std::optional<std::set<LockGroup>> find_risky_groups(const Search& search, StateWorld& world,
                                                                   Prospects& prospects);

/// What would together let an agent succeed from a state from which it cannot.
struct Shortage {
  /// Of items, and "energy".
  std::vector<std::string> names;
  /// A clause for each, such as "the vault door needs one more".
  std::string words;
};

/// For an agent that cannot arrive. Leaves out what it does not find within a share of work.
[[nodiscard]] Shortage find_shortage_at_start(const Search& search, const World& world, const Motion& motion);

/// What the agent has done to get stuck in the state, and what it lacks: "having spent …; the vault door needs …".
[[nodiscard]] std::string how_it_got_stuck(const Search& search, StateWorld& world, const std::vector<Gate>& gates,
                                           const State& state);

}  // namespace sidestep
