// What Tiled and LDtk levels share: objects whose roles make them agents, hazards and parts of the map.
#pragma once

#include <vector>

#include "io/level/passes.hpp"

namespace sidestep::foreign {

/// Adds the objects, which have the roles of their classes, to a scenario that holds what the level's tiles give.
/// `cell_pixels` is the width of a cell.
[[nodiscard]] Scenario build_level(Scenario map, std::vector<LevelObject> objects, double cell_pixels,
                                   LevelContext& level);

}  // namespace sidestep::foreign
