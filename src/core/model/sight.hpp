// What a mover sees from one place. docs/sight.md states the rule with pictures.
#pragma once

#include <vector>

#include "core/model/route.hpp"
#include "sidestep/grid.hpp"
#include "sidestep/hazard.hpp"
#include "sidestep/terrain.hpp"

namespace sidestep {

/// What an eye can see, and what it can see through. Both must outlive its use.
struct SightMap {
  SightMap(const Grid& grid) : floor(&grid), clear(&grid) {}  // NOLINT(*-explicit-*): for a map without gates
  /// `unobstructed` is from `with_opaque_gates`.
  SightMap(const Grid& grid, const Grid& unobstructed) : floor(&grid), clear(&unobstructed) {}

  const Grid* floor;
  const Grid* clear;
};

/// The map with a wall on each cell of an opaque gate.
[[nodiscard]] Grid with_opaque_gates(Grid grid, std::span<const Gate> gates);

/// Whether an offset lies within a mover's `radius` or a sight's `range`: dx² + dy² ≤ reach².
[[nodiscard]] inline bool within_reach(int dx, int dy, double reach) {
  return static_cast<double>(std::int64_t{dx} * dx + std::int64_t{dy} * dy) <= reach * reach;
}

/// The direction in degrees in which a mover with sight looks during `tick` from its place after `steps` steps.
[[nodiscard]] double looking_direction(const Mover& mover, const Route& route, Tick tick, WideTick steps);

/// Whether an eye that looks in `direction` (degrees) sees `target`. Costs O(distance).
[[nodiscard]] bool sees(SightMap map, const Sight& sight, Cell eye, double direction, Cell target);

/// Appends every cell for which `sees` holds, in any order and perhaps more than once.
void append_seen_cells(SightMap map, const Sight& sight, Cell eye, double direction, std::vector<Cell>& seen);

}  // namespace sidestep
