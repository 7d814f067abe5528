// Between cells and metres. The frame's origin is the map's bottom left corner, and its y axis points up.
#pragma once

#include <cmath>
#include <optional>
#include <utility>

#include "base/cells.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep::formats {

using Metres = Point;

/// To nine decimals, which drops the noise of binary fractions.
[[nodiscard]] inline double tidy(double value) {
  return std::abs(value) < 1e6 ? std::round(value * 1e9) / 1e9 + 0.0 : value;
}

[[nodiscard]] inline Metres centre_of(Cell cell, const Frame& frame, const Grid& grid) {
  const double right = (cell.x + 0.5) * frame.cell_size;
  const double up = (grid.height() - 0.5 - cell.y) * frame.cell_size;
  const double cos = std::cos(frame.yaw);
  const double sin = std::sin(frame.yaw);
  return {frame.origin_x + right * cos - up * sin, frame.origin_y + right * sin + up * cos};
}

/// How many cells a point lies to the right of the map's bottom left corner, and above it.
[[nodiscard]] inline std::pair<double, double> cells_from_origin(Metres point, const Frame& frame) {
  const double dx = point.x - frame.origin_x;
  const double dy = point.y - frame.origin_y;
  const double cos = std::cos(frame.yaw);
  const double sin = std::sin(frame.yaw);
  return {(dx * cos + dy * sin) / frame.cell_size, (dy * cos - dx * sin) / frame.cell_size};
}

/// For a frame that is tied to `area` of the map. Nothing outside that. A cell holds its left and bottom sides.
[[nodiscard]] inline std::optional<Cell> cell_at(Metres point, const Frame& frame, Rect area) {
  constexpr double rounding = 1e-9;  // 0.15 / 0.05 is just under 3 in binary.
  const auto [x, y] = cells_from_origin(point, frame);
  const double right = std::floor(x + rounding);
  const double up = std::floor(y + rounding);
  if (right >= 0 && right < area.width && up >= 0 && up < area.height) {
    return Cell{area.x + static_cast<int>(right), area.y + area.height - 1 - static_cast<int>(up)};
  }
  return std::nullopt;
}

}  // namespace sidestep::formats
