// From a map in pixels to one in larger cells.
#pragma once

#include "io/document/loader.hpp"
#include "sidestep/grid.hpp"

namespace sidestep::foreign {

/// The map in cells that are `scale` old cells wide, laid from its bottom left corner. A new cell is a wall if it
/// overlaps one, or if its centre is off the map. Requires a finite scale of at least 1.
[[nodiscard]] Grid cells_over(const Grid& grid, double scale, formats::Loader& loader);

}  // namespace sidestep::foreign
