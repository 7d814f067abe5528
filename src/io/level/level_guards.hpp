// A level's guards: the ways that they walk, the way that they face, and their bodies.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "io/level/level_reading.hpp"

namespace sidestep::foreign {

/// Gives each guard the line or the points that it refers to, and gives those the role `ignore`. So too for an object
/// without a role, which may turn out to be a guard.
void adopt_patrols(std::span<LevelObject> objects, LevelContext& level);

/// Takes the object's properties. Throws InputError without a place.
[[nodiscard]] Mover guard_of(LevelObject& object, const Grid& grid, Loader& loader);

/// For a guard that is two cells or more across: hazards without names that make the rest of its `body` deadly.
/// Where part of it would leave the map, the guard gets a radius that holds all of it instead.
[[nodiscard]] std::vector<Hazard> rest_of_body(Mover& guard, const Cells& body, const Grid& grid, Allowance& steps);

}  // namespace sidestep::foreign
