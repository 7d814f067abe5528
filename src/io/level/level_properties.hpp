// The properties of a level's objects that are the game's own: other names, other units and other values.
#pragma once

#include "io/level/level_reading.hpp"

namespace sidestep::foreign {

/// Renames, converts or drops the properties that the option `roles` names, and doubts those that are left and whose
/// unit or value is unclear. Requires the object's role.
void settle_properties(LevelObject& object, double cell_pixels, LevelContext& level);

/// For when the object has been built: doubts the properties that are left and may matter, and names the others.
void remark_on_unused_properties(const LevelObject& object, LevelContext& level);

}  // namespace sidestep::foreign
