// Cells within a rectangle of the map, such as one floor.
#pragma once

#include <algorithm>

#include "sidestep/grid.hpp"

namespace sidestep::formats {

[[nodiscard]] inline Rect area_of(const Grid& grid) { return {0, 0, grid.width(), grid.height()}; }

/// Whether `rect` has cells and, measured from the area's corner, lies wholly in it.
[[nodiscard]] inline bool fits(Rect rect, Rect area) {
  return rect.x >= 0 && rect.y >= 0 && rect.width >= 1 && rect.height >= 1 && rect.width <= area.width - rect.x &&
         rect.height <= area.height - rect.y;
}

/// The outermost cells, in rectangles that do not overlap.
[[nodiscard]] inline Cells edge_of(Rect area) {
  const auto [x, y, width, height] = area;
  if (width <= 2 || height <= 2) {
    return area;
  }
  Cells edge = Rect{x, y, width, 1};
  edge.add(Rect{x, y + 1, 1, height - 2});
  edge.add(Rect{x + width - 1, y + 1, 1, height - 2});
  edge.add(Rect{x, y + height - 1, width, 1});
  return edge;
}

/// Those of the cells that are in the area.
[[nodiscard]] inline Cells within(const Cells& cells, Rect area) {
  Cells inside;
  for (const Rect rect : cells.rects()) {
    const int x = std::max(rect.x, area.x);
    const int y = std::max(rect.y, area.y);
    const int width = std::min(rect.x + rect.width, area.x + area.width) - x;
    const int height = std::min(rect.y + rect.height, area.y + area.height) - y;
    if (width > 0 && height > 0) {
      inside.add(Rect{x, y, width, height});
    }
  }
  return inside;
}

}  // namespace sidestep::formats
