// Distances between points that move in straight lines, and boxes. All is in cells; a cell's centre is a whole point.
#pragma once

#include <algorithm>
#include <optional>

#include "base/cells.hpp"
#include "core/model/robot.hpp"
#include "sidestep/grid.hpp"

namespace sidestep::checking {

[[nodiscard]] constexpr Point centre_of(Cell cell) {
  return {static_cast<double>(cell.x), static_cast<double>(cell.y)};
}

struct Segment {
  Point from;
  Point to;

  /// `share` is from 0 to 1.
  [[nodiscard]] constexpr Point at(double share) const {
    return {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
  }

  friend constexpr bool operator==(const Segment&, const Segment&) = default;
};

struct Box {
  Point low;
  Point high;
};

[[nodiscard]] constexpr Box square_of(Cell cell) {
  return {{cell.x - 0.5, cell.y - 0.5}, {cell.x + 0.5, cell.y + 0.5}};
}

/// Holds every point within `reach` of the segment.
[[nodiscard]] constexpr Box bounds_of(const Segment& way, double reach) {
  return {{std::min(way.from.x, way.to.x) - reach, std::min(way.from.y, way.to.y) - reach},
          {std::max(way.from.x, way.to.x) + reach, std::max(way.from.y, way.to.y) + reach}};
}

/// The cells whose squares meet the box, on the map or not.
[[nodiscard]] Rect cells_under(const Box& box);

/// A part of a segment, in shares of its length.
struct Shares {
  double first = 0;
  double last = 1;
};

/// Shapes whose radii add up to `radii` overlap if they come within this distance.
[[nodiscard]] constexpr double overlap_distance(double radii) {
  return std::max(radii, least_radius) - contact_tolerance;
}

/// The part of `way` that lies in the box, if any,
[[nodiscard]] std::optional<Shares> part_inside(const Segment& way, const Box& box);
/// within `reach` of it,
[[nodiscard]] std::optional<Shares> part_near(const Segment& way, const Box& box, double reach);
/// or within `reach` of another segment.
[[nodiscard]] std::optional<Shares> part_near(const Segment& way, const Segment& other, double reach);

[[nodiscard]] double least_distance(const Segment& way, const Box& box);

}  // namespace sidestep::checking
