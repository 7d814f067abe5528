// Where a robot's disc fits among the walls.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/tile/tile_set.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep {

class Ground;

struct FreeSpace {
  /// The floor on whose centres the disc overlaps no wall pixel.
  std::vector<Tile> cells;
  /// By direction, those of them that cannot be entered that way from another, since the disc would scrape a wall on
  /// the way. Empty where there are none.
  std::array<std::vector<Tile>, 8> scraping;
};

/// For straight steps, and with `diagonal` for all. A disc may overhang the edge of the map or of a floor.
/// Costs O(pixels + radius · runs of wall pixels).
[[nodiscard]] FreeSpace free_space(const Ground& map, std::span<const Pixels> pixels, double radius, bool diagonal,
                                   Meter& meter);

}  // namespace sidestep
