// Directions and cones in whole numbers: the C library's sine differs between platforms, and a cone's edge must not.
#pragma once

#include <cstdint>

#include "sidestep/grid.hpp"

namespace sidestep {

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
