// A level's stairs and teleporters.
#pragma once

#include <span>
#include <vector>

#include "io/level/ties.hpp"

namespace sidestep::foreign {

/// The links that the objects with that role make on a map that has all its walls. One that cannot be made is left
/// out, and puts the level in doubt.
[[nodiscard]] std::vector<Link> take_links(std::span<LevelObject> objects, const Grid& grid, Ties& ties,
                                           Remarks& remarks);

/// The cell of an agent or of a link's end: the middle of the object, or the nearest to that of those that it covers.
[[nodiscard]] Cell standing_cell(const LevelObject& object, const Grid& grid);

}  // namespace sidestep::foreign
