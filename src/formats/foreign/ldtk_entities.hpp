// LDtk's entities as a level's objects.
#pragma once

#include <vector>

#include "formats/foreign/level.hpp"

namespace sidestep::foreign {

/// Where a layer's cells lie in its level.
struct LdtkGrid {
  double cell_pixels = 1;
  /// In pixels.
  Point offset{};

  /// A point of the level, in this grid's cells.
  [[nodiscard]] Point cells_at(Point pixels) const {
    return {(pixels.x - offset.x) / cell_pixels, (pixels.y - offset.y) / cell_pixels};
  }
};

[[nodiscard]] LdtkGrid grid_of_layer(Node layer);

/// Adds the layer's entities, if it has any, in the cells of `map`.
void add_entities(Node layer, const LdtkGrid& map, std::vector<LevelObject>& objects, Loader& loader);

}  // namespace sidestep::foreign
