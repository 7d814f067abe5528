// Distances between the shapes that robots sweep, in cells. Points are cells' centres.
#pragma once

#include <algorithm>
#include <cmath>

#include "core/model/robot.hpp"
#include "sidestep/grid.hpp"

namespace sidestep {

/// From one centre to another, or just one.
struct Segment {
  Cell from;
  Cell to;
};

/// With sides along the axes.
struct Box {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;

  [[nodiscard]] static constexpr Box of(Cell cell) { return {cell.x - 0.5, cell.y - 0.5, cell.x + 0.5, cell.y + 0.5}; }
};

/// Shapes whose radii add up to `radii` overlap if they are nearer than this. It errs on the safe side of `check`.
[[nodiscard]] inline double contact_distance(double radii) {
  return std::max(radii, least_radius) - contact_tolerance / 2;
}

[[nodiscard]] inline double squared_distance(Segment segment, double x, double y) {
  const double dx = segment.to.x - segment.from.x;
  const double dy = segment.to.y - segment.from.y;
  x -= segment.from.x;
  y -= segment.from.y;
  const double share = segment.from == segment.to ? 0 : std::clamp((x * dx + y * dy) / (dx * dx + dy * dy), 0.0, 1.0);
  return (x - share * dx) * (x - share * dx) + (y - share * dy) * (y - share * dy);
}

/// Requires segments of at most one step, which can cross only as the diagonals of one square.
[[nodiscard]] inline double squared_distance(Segment a, Segment b) {
  if (a.from.x + a.to.x == b.from.x + b.to.x && a.from.y + a.to.y == b.from.y + b.to.y) {
    return 0;
  }
  return std::min({squared_distance(a, b.from.x, b.from.y), squared_distance(a, b.to.x, b.to.y),
                   squared_distance(b, a.from.x, a.from.y), squared_distance(b, a.to.x, a.to.y)});
}

/// Requires a segment of at most one step.
[[nodiscard]] inline double squared_distance(Segment segment, const Box& box) {
  const auto [from, to] = segment;
  // The shares of the segment that lie within the box, axis by axis.
  double first = 0;
  double last = 1;
  const auto clip = [&](int start, int end, double low, double high) {
    if (start == end) {
      last = start < low || start > high ? -1 : last;
    } else {
      first = std::max(first, end > start ? low - start : start - high);
      last = std::min(last, end > start ? high - start : start - low);
    }
  };
  clip(from.x, to.x, box.left, box.right);
  clip(from.y, to.y, box.top, box.bottom);
  if (first <= last) {
    return 0;
  }
  const auto to_box = [&](Cell cell) {
    const double dx = std::max({box.left - cell.x, cell.x - box.right, 0.0});
    const double dy = std::max({box.top - cell.y, cell.y - box.bottom, 0.0});
    return dx * dx + dy * dy;
  };
  return std::min({to_box(from), to_box(to), squared_distance(segment, box.left, box.top),
                   squared_distance(segment, box.right, box.top), squared_distance(segment, box.left, box.bottom),
                   squared_distance(segment, box.right, box.bottom)});
}

template <class Shape>
[[nodiscard]] bool overlap(Segment segment, const Shape& shape, double radii) {
  const double distance = contact_distance(radii);
  return squared_distance(segment, shape) < distance * distance;
}

}  // namespace sidestep
