// The terrain of each cell, for drawing.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

#include "base/cells.hpp"
#include "core/model/budget.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep::report {

/// As `bits_of` gives them.
using Ways = std::uint8_t;

/// What ground does besides slowing an agent or barring its way.
struct Effects {
  std::int32_t drain = 0;
  std::int32_t refill = 0;
  Slide slide = Slide::none;
  bool is_window = false;
  bool is_bush = false;

  /// "ice, drains 2".
  [[nodiscard]] std::string words() const;

  friend auto operator<=>(const Effects&, const Effects&) = default;
};

struct Surface {
  Cost cost{};
  Ways enter = all_ways;
  Ways leave = all_ways;
  Effects effects{};

  [[nodiscard]] bool is_one_way() const { return (enter & leave) != all_ways; }
  /// The arrows that sum up `enter` and `leave`; none if the cell cannot be crossed.
  [[nodiscard]] Ways arrows() const;
};

/// Row after row, the surface of every `stride`th cell of every `stride`th row. Walls are plain, or windows.
[[nodiscard]] std::vector<Surface> surfaces_of(const Scenario& scenario, int stride, Meter& meter);

}  // namespace sidestep::report
