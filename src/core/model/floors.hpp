// Floors lie side by side on one map, but no distance is measured from one into another.
#pragma once

#include <algorithm>
#include <span>

#include "core/model/sight.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep {

/// Every reach through walls, such as a radius or a clearance, is cut down to `area_in_reach` of its centre.
class Floors {
 public:
  /// Requires floors that pass `validate_floors`, and that outlive it.
  Floors(std::span<const Floor> floors, const Grid& grid) : floors_(floors), map_{0, 0, grid.width(), grid.height()} {}
  explicit Floors(const Scenario& scenario) : Floors(scenario.floors, scenario.grid) {}

  /// Whether there are several. If not, everything is in reach.
  [[nodiscard]] bool divide_map() const { return floors_.size() > 1; }

  /// The cell's floor. For a wall that is on no floor, and on a map without floors, the whole map. Costs O(log floors).
  [[nodiscard]] Rect area_in_reach(Cell from) const {
    const std::span<const Floor> found = in_columns(from.x, 1);
    return found.empty() || from.y >= found[0].area.height ? map_ : found[0].area;
  }

  /// Whether a cell of the map is one of the walls that part the floors, or that lie below a short one.
  [[nodiscard]] bool is_between(Cell cell) const { return divide_map() && area_in_reach(cell) == map_; }

  /// Requires two cells of the map.
  [[nodiscard]] bool may_reach(Cell from, Cell to) const {
    const Rect area = area_in_reach(from);
    return to.x >= area.x && to.x < area.x + area.width && to.y < area.height;
  }

  /// The cells that a mover of this size covers from a cell of the map.
  [[nodiscard]] Rect covered(Cell own, Size size) const {
    const Rect area = area_in_reach(own);
    return {own.x, own.y, std::min(size.width, area.x + area.width - own.x),
            std::min(size.height, area.height - own.y)};
  }

  /// Whether `to` is in the disc round `from`.
  [[nodiscard]] bool within_reach(Cell from, Cell to, double radius) const {
    return sidestep::within_reach(to.x - from.x, to.y - from.y, radius) && may_reach(from, to);
  }

  /// Those that have some of `width` columns from `left`.
  [[nodiscard]] std::span<const Floor> in_columns(int left, int width) const {
    const auto first = std::partition_point(
        floors_.begin(), floors_.end(), [&](const Floor& floor) { return floor.area.x + floor.area.width <= left; });
    return {first, std::partition_point(first, floors_.end(),
                                        [&](const Floor& floor) { return floor.area.x < left + width; })};
  }

 private:
  std::span<const Floor> floors_;
  Rect map_;
};

/// Throws FieldError unless there are no floors, or they fill the map from left to right with only wall between and
/// below them.
void validate_floors(std::span<const Floor> floors, const Grid& grid);

}  // namespace sidestep
