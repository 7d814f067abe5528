// The cells that an agent or a mover covers.
#pragma once

#include <algorithm>

#include "sidestep/grid.hpp"

namespace sidestep {

/// The own cells from which something of this size covers one of `cells`, whether or not it fits there.
[[nodiscard]] inline Cells cells_covering(const Cells& cells, Size size) {
  Cells own;
  for (const Rect rect : cells.rects()) {
    const Cell first{std::max(rect.x - size.width + 1, 0), std::max(rect.y - size.height + 1, 0)};
    own.add(Rect{first.x, first.y, rect.x + rect.width - first.x, rect.y + rect.height - first.y});
  }
  return own;
}

}  // namespace sidestep
