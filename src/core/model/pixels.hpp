// From a scanned map's pixels to cells.
#pragma once

#include "core/model/budget.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep {

/// Absorbs the error in a quotient of decimals, such as 0.15 / 0.05, even if one was saved through a float.
inline constexpr double pixel_slack = 1e-3;

/// Lays cells of `per_cell` ≥ 1 pixels a side from the bottom left corner. A cell that overlaps any wall is a wall.
[[nodiscard]] Grid coarsen(const Grid& pixels, double per_cell, Meter& meter);

/// Makes walls of the pixels that a cell of the map overlaps, or floor of those that lie within it.
void set_cell(Pixels& pixels, Cell cell, bool wall);

}  // namespace sidestep
