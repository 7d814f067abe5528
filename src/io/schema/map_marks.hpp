// Maps that were probably drawn in another tool's signs, in which `1` or `X` is a wall.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "sidestep/scenario.hpp"

namespace sidestep::formats {

/// The names of places that a scenario has used.
using UsedNames = std::set<std::string, std::less<>>;

/// If that area of the map has no wall: a cause for each of those marks that is on several cells and is not used.
[[nodiscard]] std::vector<std::string> doubts_about_marks(const Scenario& scenario, Rect area, const UsedNames& used);

}  // namespace sidestep::formats
