// What a mover sees from one place. docs/hazards.md states the rule.
#pragma once

#include <cstdint>
#include <vector>

#include "core/model/budget.hpp"
#include "core/model/gaze.hpp"
#include "sidestep/grid.hpp"
#include "sidestep/hazard.hpp"
#include "sidestep/terrain.hpp"

namespace sidestep {

/// What an eye can see, and what it can see through. Both must outlive its use.
struct SightMap {
  SightMap(const Grid& grid) : floor(&grid), clear(&grid) {}  // NOLINT(*-explicit-*): for a map without gates
  SightMap(const Grid& visible, const Grid& unobstructed) : floor(&visible), clear(&unobstructed) {}

  const Grid* floor;
  const Grid* clear;
};

/// The map with a wall on each cell of an opaque gate.
[[nodiscard]] Grid with_opaque_gates(Grid grid, std::span<const Gate> gates);

/// Owns the SightMap of a map with gates, windows and bushes.
class SightGrids {
 public:
  /// The walls between floors are never clear.
  SightGrids(const Grid& grid, std::span<const Floor> floors, std::span<const Gate> gates,
             std::span<const Terrain> terrain, Meter& meter);

  [[nodiscard]] SightMap map() const { return {visible_, unobstructed_}; }

 private:
  Grid visible_;
  Grid unobstructed_;
};

/// Whether an offset lies within a mover's `radius` or a sight's `range`: dx² + dy² ≤ reach².
[[nodiscard]] inline bool within_reach(int dx, int dy, double reach) {
  return static_cast<double>(std::int64_t{dx} * dx + std::int64_t{dy} * dy) <= reach * reach;
}

/// Whether an eye that looks in `direction` (degrees) sees `target`. Costs O(distance).
[[nodiscard]] bool sees(SightMap map, const Sight& sight, Cell eye, double direction, Cell target);

/// Appends every cell for which `sees` holds, in any order and perhaps more than once.
void append_seen_cells(SightMap map, const Sight& sight, Cell eye, double direction, std::vector<Cell>& seen);

/// The direction of an offset other than (0, 0), in degrees from 0 to 360, to within a billionth.
[[nodiscard]] double bearing_of(Cell offset);

/// The offsets whose bearing is within half of `angle` of `direction`, and a millionth of a degree more,
/// so that a cell exactly on the edge is always inside.
class Cone {
 public:
  Cone(double direction, double angle);

  /// True for (0, 0). Requires |dx| and |dy| ≤ limits::reach.
  [[nodiscard]] bool contains(int dx, int dy) const {
    const bool past_first = first_.x * dy - first_.y * dx >= 0;
    const bool before_last = last_.y * dx - last_.x * dy >= 0;
    return reflex_ ? past_first || before_last : past_first && before_last;
  }

  /// Whether it reaches between 45·octant and 45·(octant + 1) degrees.
  [[nodiscard]] bool meets_octant(int octant) const;

  /// Whether no edge passes an offset of up to `reach` on each axis as it turns into `other`, which must be as wide and
  /// less than half a turn away. Costs O(reach).
  [[nodiscard]] bool parts_cells_like(const Cone& other, int reach) const;

  struct Edge {
    std::int64_t x = 0;
    std::int64_t y = 0;
  };

 private:
  std::int64_t direction_;
  std::int64_t half_;
  bool reflex_;
  /// Both zero for a full circle.
  Edge first_;
  Edge last_;
};

}  // namespace sidestep
