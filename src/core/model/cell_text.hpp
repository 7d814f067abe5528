// A cell as messages write it.
#pragma once

#include <string>

#include "sidestep/grid.hpp"

namespace sidestep {

/// "[x, y]".
[[nodiscard]] inline std::string cell_text(Cell cell) {
  return "[" + std::to_string(cell.x) + ", " + std::to_string(cell.y) + "]";
}

}  // namespace sidestep
