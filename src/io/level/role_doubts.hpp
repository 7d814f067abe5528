// Asks what a level's objects without a role are, and suggests an answer on the safe side.
#pragma once

#include <span>

#include "io/level/level_reading.hpp"

namespace sidestep::foreign {

/// One doubt for each class, or for each layer whose objects have no class.
void doubt_roles(std::span<const LevelObject> objects, LevelContext& level);

}  // namespace sidestep::foreign
