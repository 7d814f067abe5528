// The directions in which something may step.
#pragma once

#include <array>
#include <cstdint>

#include "core/tile/tile.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep {

/// An index into `directions`. The four straight ones come first, and opposites are neighbours.
using Direction = std::uint8_t;
inline constexpr std::array<Cell, 8> directions{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};
inline constexpr Direction no_direction = 8;
/// The size of an array that any direction, no_direction and their opposites may index.
inline constexpr std::size_t direction_slots = 10;

[[nodiscard]] constexpr Direction opposite(Direction direction) { return direction ^ 1U; }

[[nodiscard]] constexpr Cell neighbour_of(Cell cell, Direction direction) {
  return {cell.x + directions[direction].x, cell.y + directions[direction].y};
}

/// Requires cells that touch; no_direction if they are the same.
[[nodiscard]] constexpr Direction direction_between(Cell from, Cell to) {
  constexpr std::array<Direction, 9> by_offset{5, 3, 6, 1, no_direction, 0, 7, 2, 4};
  return by_offset[(to.y - from.y + 1) * 3 + to.x - from.x + 1];
}

/// A bit for each direction in which a step can take some of the cells out of their tile.
[[nodiscard]] constexpr unsigned borders_reached(const Tile& cells, bool diagonal) {
  const Extent extent = extent_of(cells);
  const unsigned straight =
      unsigned{extent.east} | unsigned{extent.west} << 1U | unsigned{extent.south} << 2U | unsigned{extent.north} << 3U;
  constexpr Spot last = no_spot - 1;
  return !diagonal ? straight
                   : straight | unsigned{cells.has(last)} << 4U | unsigned{cells.has(0)} << 5U |
                         unsigned{cells.has(tile_side - 1)} << 6U | unsigned{cells.has(no_spot - tile_side)} << 7U;
}

struct Gait {
  bool diagonal = false;
  Corners corners = Corners::always;

  friend bool operator==(Gait, Gait) = default;
};

[[nodiscard]] inline Gait gait_of(const Agent& agent) { return {agent.moves == 8, agent.corners}; }

}  // namespace sidestep
