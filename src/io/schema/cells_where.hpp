// Cells from a test of each one.
#pragma once

#include "io/document/loader.hpp"
#include "sidestep/grid.hpp"

namespace sidestep::formats {

/// The cells of `area` that pass the test, as one rectangle for each run in a row.
template <typename Test>
[[nodiscard]] Cells cells_where(Rect area, Test test, Loader& loader) {
  Cells cells;
  for (int y = area.y; y < area.y + area.height; ++y) {
    loader.spend(1 + area.width / 4);
    for (int x = area.x; x < area.x + area.width; ++x) {
      const int first = x;
      while (x < area.x + area.width && test(Cell{x, y})) {
        ++x;
      }
      if (x > first) {
        loader.charge(2 * sizeof(Rect));
        cells.add(Rect{first, y, x - first, 1});
      }
    }
  }
  return cells;
}

}  // namespace sidestep::formats
