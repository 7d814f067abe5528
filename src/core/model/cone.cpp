// Directions and cones in whole numbers: the C library's sine differs between platforms, and a cone's edge must not.
#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "core/model/pace.hpp"
#include "core/model/sight.hpp"

namespace sidestep {
namespace {

// Angles are whole billionths of a degree; lengths have `edge_bits` bits after the point.
constexpr std::int64_t one_degree = 1'000'000'000;
constexpr std::int64_t right_angle = 90 * one_degree;
constexpr std::int64_t full_turn = 4 * right_angle;
constexpr std::int64_t edge_margin = one_degree / 1'000'000;
constexpr int edge_bits = 46;
constexpr std::int64_t half_pi = 110'534'964'875'444;

std::int64_t whole_angle(double degrees) { return std::llround(degrees * static_cast<double>(one_degree)); }

std::int64_t within_turn(std::int64_t angle) { return (angle % full_turn + full_turn) % full_turn; }

/// (cosine, sine), by their joint Taylor series.
Cone::Edge edge_at(std::int64_t angle) {
  angle = within_turn(angle);
  const auto radians = static_cast<std::int64_t>(WideTick{angle % right_angle} * half_pi / right_angle);
  Cone::Edge edge;
  std::int64_t term = std::int64_t{1} << edge_bits;
  for (int n = 0; term != 0; ++n) {
    (n % 2 == 0 ? edge.x : edge.y) += n % 4 < 2 ? term : -term;
    term = static_cast<std::int64_t>(WideTick{term} * radians >> edge_bits) / (n + 1);
  }
  for (std::int64_t turns = angle / right_angle; turns > 0; --turns) {
    edge = {-edge.y, edge.x};
  }
  return edge;
}

/// The bearing of (x, y), both at least 0.
std::int64_t first_quadrant_bearing(std::int64_t x, std::int64_t y) {
  if (x == 0 || y == 0 || x == y) {
    return right_angle * y / (x + y);
  }
  std::int64_t low = 0;
  for (std::int64_t high = right_angle; high - low > 1;) {
    const std::int64_t middle = (low + high) / 2;
    const Cone::Edge edge = edge_at(middle);
    (edge.x * y >= edge.y * x ? low : high) = middle;
  }
  return low;
}

int sign_of(std::int64_t value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

/// Where the edge's line crosses a row: twice the column, or an odd number between two columns or beyond `reach`.
std::int64_t crossing_of(Cone::Edge edge, int row, int reach) {
  const std::int64_t beyond = 2 * reach + 1;
  const std::int64_t along = edge.x * row;
  return edge.y == 0 ? sign_of(along) * beyond
                     : std::clamp(along / edge.y * 2 + std::int64_t{sign_of(along % edge.y)} * sign_of(edge.y), -beyond,
                                  beyond);
}

}  // namespace

double bearing_of(Cell offset) {
  std::int64_t angle = first_quadrant_bearing(std::abs(offset.x), std::abs(offset.y));
  angle = offset.x < 0 ? 2 * right_angle - angle : angle;
  angle = offset.y < 0 ? full_turn - angle : angle;
  return static_cast<double>(angle) / static_cast<double>(one_degree);
}

Cone::Cone(double direction, double angle)
    : direction_(whole_angle(std::fmod(direction, 360))),
      half_(whole_angle(angle) / 2 + edge_margin),
      reflex_(half_ > right_angle) {
  if (half_ < 2 * right_angle) {
    first_ = edge_at(direction_ - half_);
    last_ = edge_at(direction_ + half_);
  }
}

bool Cone::parts_cells_like(const Cone& other, int reach) const {
  const auto alike = [reach](Edge a, Edge b) {
    int row = reach;
    while (row > 0 && crossing_of(a, row, reach) == crossing_of(b, row, reach)) {
      --row;
    }
    return row == 0 && sign_of(a.y) == sign_of(b.y);
  };
  return alike(first_, other.first_) && alike(last_, other.last_);
}

bool Cone::meets_octant(int octant) const {
  const std::int64_t apart = within_turn(direction_ - (2 * octant + 1) * right_angle / 4);
  return std::min(apart, full_turn - apart) <= half_ + right_angle / 4;
}

}  // namespace sidestep
