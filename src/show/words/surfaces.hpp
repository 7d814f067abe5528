// The terrain of each cell, for drawing.
#pragma once

#include <cstdint>
#include <vector>

#include "base/cells.hpp"
#include "core/model/budget.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep::report {

/// As `bits_of` gives them.
using Ways = std::uint8_t;

struct Surface {
  Cost cost{};
  Ways enter = all_ways;
  Ways leave = all_ways;

  [[nodiscard]] bool is_one_way() const { return (enter & leave) != all_ways; }
  /// The arrows that sum up `enter` and `leave`; none if the cell cannot be crossed.
  [[nodiscard]] Ways arrows() const;
};

/// Row after row, the surface of every `stride`th cell of every `stride`th row. Walls are plain.
[[nodiscard]] std::vector<Surface> surfaces_of(const Scenario& scenario, int stride, Meter& meter);

}  // namespace sidestep::report
