// How a Tiled map's grid is drawn on the screen.
#pragma once

#include "io/level/shape.hpp"

namespace sidestep::foreign {

/// An isometric map is a square grid that is drawn as diamonds. Tiled measures its objects along the grid's axes, with
/// the height of a tile for the side of a cell, but offsets and rotations on the screen.
struct TiledView {
  /// In pixels of the screen.
  Point tile_size{};
  bool is_isometric = false;

  /// In the pixels that measure objects.
  [[nodiscard]] Point cell_size() const { return is_isometric ? Point{tile_size.y, tile_size.y} : tile_size; }

  [[nodiscard]] Point from_screen(Point shift) const {
    const double across = shift.x * tile_size.y / tile_size.x;
    return is_isometric ? Point{shift.y + across, shift.y - across} : shift;
  }

  [[nodiscard]] Point to_screen(Point shift) const {
    return is_isometric ? Point{(shift.x - shift.y) * tile_size.x / tile_size.y / 2, (shift.x + shift.y) / 2} : shift;
  }
};

}  // namespace sidestep::foreign
