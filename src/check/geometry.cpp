#include "check/geometry.hpp"

#include <array>
#include <cmath>

namespace sidestep::checking {
namespace {

double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }

std::array<Point, 4> corners_of(const Box& box) {
  return {box.low, Point{box.high.x, box.low.y}, Point{box.low.x, box.high.y}, box.high};
}

/// Narrows `part` to where a coordinate that runs from `from` to `to` is from `low` to `high`. False if nothing is
/// left.
bool narrow(Shares& part, double from, double to, double low, double high) {
  if (from == to) {
    return from >= low && from <= high;
  }
  const double a = (low - from) / (to - from);
  const double b = (high - from) / (to - from);
  part = {std::max(part.first, std::min(a, b)), std::min(part.last, std::max(a, b))};
  return part.first <= part.last;
}

std::optional<Shares> part_in_disc(const Segment& way, Point centre, double radius) {
  const Point along = way.to - way.from;
  const Point ahead = centre - way.from;
  const double length = std::sqrt(dot(along, along));
  if (length == 0) {
    return dot(ahead, ahead) <= radius * radius ? std::optional{Shares{}} : std::nullopt;
  }
  // From the nearest point of the line, since the usual quadratic loses a small radius in rounding.
  const double aside = std::abs(cross(along, ahead)) / length;
  if (aside > radius) {
    return std::nullopt;
  }
  const double middle = dot(along, ahead) / length;
  const double half = std::sqrt((radius - aside) * (radius + aside));
  Shares part;
  return narrow(part, 0, length, middle - half, middle + half) ? std::optional{part} : std::nullopt;
}

double distance_to(Point point, const Box& box) {
  return std::hypot(point.x - std::clamp(point.x, box.low.x, box.high.x),
                    point.y - std::clamp(point.y, box.low.y, box.high.y));
}

}  // namespace

Rect cells_under(const Box& box) {
  const auto cell = [](double place) { return static_cast<int>(std::floor(place + 0.5)); };
  const Cell first{cell(box.low.x), cell(box.low.y)};
  return {first.x, first.y, cell(box.high.x) - first.x + 1, cell(box.high.y) - first.y + 1};
}

std::optional<Shares> part_inside(const Segment& way, const Box& box) {
  Shares part;
  const bool meets = narrow(part, way.from.x, way.to.x, box.low.x, box.high.x) &&
                     narrow(part, way.from.y, way.to.y, box.low.y, box.high.y);
  return meets ? std::optional{part} : std::nullopt;
}

/// What is near a box is convex, and is made of a wider box, a taller one and a disc on each corner.
std::optional<Shares> part_near(const Segment& way, const Box& box, double reach) {
  const auto [low, high] = box;
  if (!part_inside(way, bounds_of({low, high}, reach))) {
    return std::nullopt;
  }
  std::optional<Shares> whole;
  const auto add = [&](std::optional<Shares> part) {
    if (part) {
      whole = whole ? Shares{std::min(whole->first, part->first), std::max(whole->last, part->last)} : *part;
    }
  };
  add(part_inside(way, {{low.x - reach, low.y}, {high.x + reach, high.y}}));
  add(part_inside(way, {{low.x, low.y - reach}, {high.x, high.y + reach}}));
  for (const Point corner : corners_of(box)) {
    add(part_in_disc(way, corner, reach));
  }
  return whole;
}

std::optional<Shares> part_near(const Segment& way, const Segment& other, double reach) {
  const Point along = other.to - other.from;
  const double length = std::sqrt(dot(along, along));
  if (length == 0) {
    return part_in_disc(way, other.from, reach);
  }
  const auto turned = [&](Point point) {
    return Point{dot(along, point - other.from) / length, cross(along, point - other.from) / length};
  };
  return part_near({turned(way.from), turned(way.to)}, Box{{0, 0}, {length, 0}}, reach);
}

double least_distance(const Segment& way, const Box& box) {
  if (part_inside(way, box)) {
    return 0;
  }
  double least = std::min(distance_to(way.from, box), distance_to(way.to, box));
  if (const Point along = way.to - way.from; dot(along, along) > 0) {
    for (const Point corner : corners_of(box)) {
      const double share = std::clamp(dot(along, corner - way.from) / dot(along, along), 0.0, 1.0);
      least = std::min(least, distance_to(way.at(share), box));
    }
  }
  return least;
}

}  // namespace sidestep::checking
