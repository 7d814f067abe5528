// Cells within a rectangle of the map, such as one floor.
#pragma once

#include "base/cells.hpp"
#include "io/document/loader.hpp"
#include "sidestep/grid.hpp"

namespace sidestep::formats {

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
    if (const auto part = common_part(rect, area)) {
      inside.add(*part);
    }
  }
  return inside;
}

/// The cells of `area` that pass the test, as one rectangle for each run in a row.
template <typename Test>
[[nodiscard]] Cells cells_where(Rect area, Test test, Loader& loader) {
  Cells cells;
  int run = 0;
  for (const Cell cell : CellsIn{area, &loader.meter()}) {
    run = test(cell) ? run + 1 : 0;
    if (run > 0 && (cell.x + 1 == area.x + area.width || !test(Cell{cell.x + 1, cell.y}))) {
      loader.charge(2 * sizeof(Rect));
      cells.add(Rect{cell.x + 1 - run, cell.y, run, 1});
      run = 0;
    }
  }
  return cells;
}

/// Requires a rectangle on the map.
inline void set_walls(Grid& grid, Rect rect, Loader& loader, bool is_wall = true) {
  for (const Cell cell : CellsIn{rect, &loader.meter()}) {
    grid.set_wall(cell, is_wall);
  }
}

/// Whether any cell of the area is floor, or else wall.
[[nodiscard]] inline bool has_any(const Grid& grid, Rect area, bool is_floor) {
  for (const Cell cell : CellsIn{area}) {
    if (grid.is_floor(cell) == is_floor) {
      return true;
    }
  }
  return false;
}

}  // namespace sidestep::formats
