// Points, rectangles, steps and directions, for the code around the engine.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iterator>
#include <optional>

#include "core/model/budget.hpp"
#include "sidestep/terrain.hpp"

namespace sidestep {
inline namespace base {

struct Point {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(Point, Point) = default;
  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
};

[[nodiscard]] inline Rect area_of(const Grid& grid) { return {0, 0, grid.width(), grid.height()}; }
[[nodiscard]] inline std::int64_t cell_count(Rect rect) { return std::int64_t{rect.width} * rect.height; }

[[nodiscard]] inline bool is_in(Cell cell, Rect area) {
  return cell.x >= area.x && cell.y >= area.y && cell.x - area.x < area.width && cell.y - area.y < area.height;
}

/// Nothing if they share no cell.
[[nodiscard]] inline std::optional<Rect> common_part(Rect a, Rect b) {
  const int x = std::max(a.x, b.x);
  const int y = std::max(a.y, b.y);
  const Rect part{x, y, std::min(a.x + a.width, b.x + b.width) - x, std::min(a.y + a.height, b.y + b.height) - y};
  return part.width > 0 && part.height > 0 ? std::optional{part} : std::nullopt;
}

/// A range of a rectangle's cells, row after row. With a meter, it spends on that after each row.
struct CellsIn {
  Rect area;
  Meter* meter = nullptr;
  Cell at{area.x, area.y};

  [[nodiscard]] CellsIn begin() const { return *this; }
  [[nodiscard]] static std::default_sentinel_t end() { return {}; }
  Cell operator*() const { return at; }
  bool operator==(std::default_sentinel_t /*end*/) const { return area.width <= 0 || at.y >= area.y + area.height; }
  void operator++() {
    if (++at.x == area.x + area.width) {
      at = {area.x, at.y + 1};
      meter != nullptr ? meter->spend(1 + area.width / 2) : void();
    }
  }
};

/// Whether the cells do not touch even at a corner, so that only a link leads from one to the other in a step.
[[nodiscard]] inline bool is_jump(Cell from, Cell to) {
  return std::abs(std::int64_t{from.x} - to.x) > 1 || std::abs(std::int64_t{from.y} - to.y) > 1;
}

/// Directions as bits, in this order: 1 is right, 2 down, 4 left and 8 up.
inline constexpr std::array<Cell, 4> side_steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
inline constexpr unsigned all_ways = 15;

[[nodiscard]] inline unsigned bits_of(Directions ways) {
  return (ways.right ? 1U : 0U) | (ways.down ? 2U : 0U) | (ways.left ? 4U : 0U) | (ways.up ? 8U : 0U);
}
[[nodiscard]] inline Directions ways_in(unsigned bits) {
  return {(bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0, (bits & 8U) != 0};
}

}  // namespace base
}  // namespace sidestep
