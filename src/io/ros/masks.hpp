// Nav2's filter masks. Each is a ROS map of its own size and place, or a plain picture that covers the map.
#pragma once

#include <vector>

#include "io/import/common.hpp"

namespace sidestep::foreign {

/// The map's own pixels.
struct PixelArea {
  Frame frame;
  int width;
  int height;
};

/// Makes a wall of each pixel that a keep-out zone overlaps.
void add_keepout(Source source, const PixelArea& map, Grid& pixels, Loader& loader);

/// The costs of the floor cells that speed limits overlap, by the lowest limit on each. `cells` are laid from the map's
/// origin.
[[nodiscard]] std::vector<Terrain> read_speed_mask(Source source, const PixelArea& map, const Grid& cells,
                                                   double cell_size, Loader& loader);

}  // namespace sidestep::foreign
