// Costs that the model cannot hold as they are written: infinite ones, and fine ones that share no denominator.
#pragma once

#include <string_view>
#include <vector>

#include "io/document/document.hpp"
#include "sidestep/world.hpp"

namespace sidestep::formats {

[[nodiscard]] bool spells_infinity(std::string_view text);
/// For an entry of `terrain`.
[[nodiscard]] bool has_infinite_cost(const Node& entry);

/// `infinite` lists, in rising order, the entries of the terrain whose unset cost stands for infinity. Where no later
/// cost replaces theirs, adds an entry that nothing enters, and takes away the steps of links that lead there.
/// Requires valid entries. Throws InputError if a spread would have taken such a step.
void bar_infinite_costs(Scenario& scenario, const std::vector<std::size_t>& infinite, Loader& loader);
/// The same for an edit of a world with these links: nothing enters those entries. Throws InputError if a link leads
/// into one, or if a later cost of the edit lies over it.
void bar_infinite_costs(Edit& edit, const std::vector<std::size_t>& infinite, std::span<const Link> links,
                        Loader& loader);

/// If the costs of the terrain and links have no common denominator within the limit, rounds those whose own
/// denominator is over a million to the finest one that the rest allow.
void share_denominator(Scenario& scenario);

}  // namespace sidestep::formats
