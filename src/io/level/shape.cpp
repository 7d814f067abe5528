#include "io/level/shape.hpp"

#include <numbers>

#include "io/import/common.hpp"

namespace sidestep::foreign {
namespace {

/// Editors round coordinates as they save, and rotation adds error.
constexpr double drawing_slack = 1e-4;

/// The first cell along an axis whose centre is at or after `coordinate`.
int first_centre_from(double coordinate) { return -whole_cells(0.5 - coordinate); }

Point midpoint(Point a, Point b) { return {(a.x + b.x) / 2, (a.y + b.y) / 2}; }

/// Adds the part on the map of the cells from `low` up to, but without, `high`.
void add_clipped(Cells& cells, Cell low, Cell high, const Grid& grid) {
  if (const auto part = common_part(area_of(grid), {low.x, low.y, high.x - low.x, high.y - low.y})) {
    cells.add(*part);
  }
}

bool is_upright_rectangle(const std::vector<Point>& points) {
  if (points.size() != 4) {
    return false;
  }
  const auto level = [&](int a, int b) { return std::abs(points[a].y - points[b].y) < drawing_slack; };
  const auto plumb = [&](int a, int b) { return std::abs(points[a].x - points[b].x) < drawing_slack; };
  return (level(0, 1) && plumb(1, 2) && level(2, 3) && plumb(3, 0)) ||
         (plumb(0, 1) && level(1, 2) && plumb(2, 3) && level(3, 0));
}

Cells upright_cells(const Shape& shape, const Grid& grid) {
  const auto [low, high] = extent_of(shape);
  // A thin shape on the map's right or bottom edge belongs to the cells inside.
  const Cell middle = cell_at(centre_of(shape), grid);
  const auto span = [](double from, double to, int fallback) {
    return first_centre_from(from) == first_centre_from(to) ? std::pair{fallback, fallback + 1} : span_of(from, to);
  };
  const auto [left, right] = span(low.x, high.x, middle.x);
  const auto [top, bottom] = span(low.y, high.y, middle.y);
  Cells cells;
  add_clipped(cells, {left, top}, {right, bottom}, grid);
  return cells;
}

/// An end of a line, drawn back a little: one that lies on a line of the grid does not reach the cell beyond.
Point drawn_back(Point end, Point towards) {
  const auto along = [](double from, double to) {
    const bool is_on_line = std::abs(from - std::round(from)) <= drawing_slack;
    return is_on_line && to < from - drawing_slack ? from - 10 * drawing_slack : from;
  };
  return {along(end.x, towards.x), along(end.y, towards.y)};
}

/// Successive cells share a side, so not even a diagonal step slips through the line.
void trace_line(Cells& cells, Point from, Point to, const Grid& grid, Allowance& steps) {
  Cell at = cell_at(from, grid);
  const Cell end = cell_at(to, grid);
  const Cell way{end.x > at.x ? 1 : -1, end.y > at.y ? 1 : -1};
  const std::int64_t across = std::abs(end.x - at.x);
  const std::int64_t down = std::abs(end.y - at.y);
  steps.take(across + down + 1);
  for (std::int64_t x = 0, y = 0;;) {
    add_clipped(cells, at, {at.x + 1, at.y + 1}, grid);
    if (at == end) {
      return;
    }
    if ((2 * x + 1) * down < (2 * y + 1) * across) {
      ++x;
      at.x += way.x;
    } else {
      ++y;
      at.y += way.y;
    }
  }
}

struct Crossing {
  double x;
  /// The side that ends at this corner.
  std::size_t side;
};

/// Calls `visit(row, crossings)` with the places, from left to right, where the outline crosses each row's middle.
template <typename Visit>
void scan_rows(const Shape& shape, int rows, Allowance& steps, Visit visit) {
  const Extent extent = extent_of(shape);
  const int top = std::max(first_centre_from(extent.low.y), 0);
  const int bottom = std::min(first_centre_from(extent.high.y), rows);
  steps.take(std::max(bottom - top, 0) * std::ssize(shape.points));
  std::vector<Crossing> crossings;
  for (int y = top; y < bottom; ++y) {
    const double level = y + 0.5;
    crossings.clear();
    Point from = shape.points.back();
    for (std::size_t side = 0; side < shape.points.size(); ++side) {
      const Point to = shape.points[side];
      if ((from.y <= level) != (to.y <= level)) {
        crossings.push_back({from.x + (level - from.y) / (to.y - from.y) * (to.x - from.x), side});
      }
      from = to;
    }
    std::ranges::sort(crossings, [](Crossing a, Crossing b) { return a.x < b.x; });
    visit(y, crossings);
  }
}

/// By the even-odd rule.
void fill_polygon(Cells& cells, const Shape& shape, const Grid& grid, Allowance& steps) {
  scan_rows(shape, grid.height(), steps, [&](int y, const std::vector<Crossing>& crossings) {
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
      add_clipped(cells, {first_centre_from(crossings[i].x), y}, {first_centre_from(crossings[i + 1].x), y + 1}, grid);
    }
  });
}

/// Where a thin part of the polygon runs between two centres that it does not cover, adds the cell that holds that
/// part, so that no step crosses it. The last cell's length of a sharp corner counts only `with_tips`.
void add_thin_parts(Cells& cells, Shape shape, bool with_tips, const Grid& grid, Allowance& steps) {
  const std::size_t corners = shape.points.size();
  for (const bool by_columns : {false, true}) {
    const auto visit = [&](int y, const std::vector<Crossing>& crossings) {
      const auto covers = [&](int x) {
        const auto is_before = [&](Crossing crossing) { return first_centre_from(crossing.x) <= x; };
        return (std::ranges::partition_point(crossings, is_before) - crossings.begin()) % 2 == 1;
      };
      const auto meet_nearby = [&](Crossing a, Crossing b) {
        return (a.side + 1) % corners == b.side && std::abs(shape.points[a.side].y - (y + 0.5)) < 1;
      };
      for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
        const Crossing in = crossings[i];
        const Crossing out = crossings[i + 1];
        const int next = first_centre_from(in.x);
        if (next == first_centre_from(out.x) && !covers(next - 1) && !covers(next) &&
            (with_tips || !(meet_nearby(in, out) || meet_nearby(out, in)))) {
          const int x = whole_cells((in.x + out.x) / 2);
          const Cell cell = by_columns ? Cell{y, x} : Cell{x, y};
          add_clipped(cells, cell, {cell.x + 1, cell.y + 1}, grid);
        }
      }
    };
    scan_rows(shape, by_columns ? grid.width() : grid.height(), steps, visit);
    for (Point& point : shape.points) {
      std::swap(point.x, point.y);
    }
  }
}

/// A slanted bar thinner than a cell's diagonal covers centres only here and there.
void trace_thin_bar(Cells& cells, const std::vector<Point>& corners, const Grid& grid, Allowance& steps) {
  const std::size_t end = length_between(corners[0], corners[1]) < length_between(corners[1], corners[2]) ? 0 : 1;
  if (length_between(corners[end], corners[end + 1]) < std::numbers::sqrt2) {
    trace_line(cells, midpoint(corners[end], corners[end + 1]), midpoint(corners[end + 2], corners[(end + 3) % 4]),
               grid, steps);
  }
}

}  // namespace

Extent extent_of(const Shape& shape) {
  Extent extent{shape.points.front(), shape.points.front()};
  for (const Point point : shape.points) {
    extent.low = {std::min(extent.low.x, point.x), std::min(extent.low.y, point.y)};
    extent.high = {std::max(extent.high.x, point.x), std::max(extent.high.y, point.y)};
  }
  return extent;
}

Point centre_of(const Shape& shape) {
  const Extent extent = extent_of(shape);
  return midpoint(extent.low, extent.high);
}

Shape rectangle(Point corner, double width, double height) {
  const Point far{corner.x + width, corner.y + height};
  return {Shape::Kind::area, {corner, {far.x, corner.y}, far, {corner.x, far.y}}};
}

Shape ellipse(Point corner, double width, double height) {
  constexpr int corners = 64;
  Shape shape{Shape::Kind::area};
  for (int i = 0; i < corners; ++i) {
    const double angle = 2 * std::numbers::pi * i / corners;
    shape.points.push_back(
        {corner.x + width * (1 + std::cos(angle)) / 2, corner.y + height * (1 + std::sin(angle)) / 2});
  }
  return shape;
}

int whole_cells(double coordinate) {
  if (!(std::abs(coordinate) <= bounds::coordinate)) {
    throw InputError(concat("it lies too far from the origin; the limit is ", bounds::coordinate, " cells"));
  }
  return static_cast<int>(std::floor(coordinate + drawing_slack));
}

std::pair<int, int> span_of(double a, double b) {
  const int first = first_centre_from(std::min(a, b));
  const int end = first_centre_from(std::max(a, b));
  const int middle = whole_cells((a + b) / 2);
  return first < end ? std::pair{first, end} : std::pair{middle, middle + 1};
}

Cell cell_at(Point point, const Grid& grid) {
  const auto along = [](double coordinate, int side) {
    return std::abs(coordinate - side) <= drawing_slack ? side - 1 : whole_cells(coordinate);
  };
  return {along(point.x, grid.width()), along(point.y, grid.height())};
}

Cells cells_of(const Shape& shape, const Grid& grid, Allowance& steps) {
  for (const Point point : shape.points) {
    static_cast<void>(cell_at(point, grid));  // Refuses wild coordinates before any arithmetic on them.
  }
  Cells cells;
  const std::vector<Point>& points = shape.points;
  if (shape.kind == Shape::Kind::line && points.size() > 1) {
    for (std::size_t i = 1; i < points.size(); ++i) {
      trace_line(cells, i == 1 ? drawn_back(points[0], points[1]) : points[i - 1],
                 i + 1 == points.size() ? drawn_back(points[i], points[i - 1]) : points[i], grid, steps);
    }
    return cells;
  }
  if (is_upright_rectangle(points)) {
    return upright_cells(shape, grid);
  }
  fill_polygon(cells, shape, grid, steps);
  if (shape.kind == Shape::Kind::area && points.size() == 4) {
    trace_thin_bar(cells, points, grid, steps);
  }
  const auto [low, high] = extent_of(shape);
  if (cells.empty() && std::max(high.x - low.x, high.y - low.y) < std::numbers::sqrt2) {
    const Cell middle = cell_at(centre_of(shape), grid);
    add_clipped(cells, middle, {middle.x + 1, middle.y + 1}, grid);
  } else if (cells.empty() || shape.kind == Shape::Kind::polygon) {
    add_thin_parts(cells, shape, cells.empty(), grid, steps);
  }
  return cells;
}

}  // namespace sidestep::foreign
