// A scenario file's `pixels`: the walls of a scanned map, as runs of floor and of wall.
#pragma once

#include <cstdint>
#include <vector>

#include "io/document/document.hpp"

namespace sidestep::formats {

/// The lengths of the runs of floor and of wall, by turns, row after row from the top left. The first may be 0.
[[nodiscard]] std::vector<std::int64_t> runs_of(const Grid& walls);

/// For a scenario that has its grid and floors. A wall that was drawn into the map is added to the pixels under it.
[[nodiscard]] std::vector<Pixels> read_pixels(const Node& list, const Scenario& scenario, Loader& loader);

/// Whether the centre of the cell that is `index` cells from the bottom or the left lies on one of so many pixels.
[[nodiscard]] inline bool centre_is_on_pixels(int index, double per_cell, int pixels) {
  return (index + 0.5) * per_cell <= pixels + 1e-9;
}

}  // namespace sidestep::formats
