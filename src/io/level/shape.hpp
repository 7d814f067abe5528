// Shapes drawn freely over a level, and the cells that they stand for.
#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "base/cells.hpp"
#include "io/import/bounds.hpp"
#include "sidestep/grid.hpp"

namespace sidestep::foreign {

/// In cells: cell [x, y] reaches from x to x + 1.
struct Shape {
  /// A `line` and a `polygon` can be walked along; an `area` is a rectangle or an ellipse, given by its outline.
  enum class Kind { point, line, polygon, area };

  Kind kind = Kind::point;
  /// Never empty.
  std::vector<Point> points{};

  [[nodiscard]] bool can_be_walked() const { return kind == Kind::line || kind == Kind::polygon; }
};

/// The least and the greatest coordinates of a shape.
struct Extent {
  Point low{};
  Point high{};
};

/// Makes `box` the smallest rectangle round itself and `more`. A box without width holds nothing.
inline void enclose(Rect& box, Rect more) {
  const Rect old = box.width == 0 ? more : box;
  box.x = std::min(old.x, more.x);
  box.y = std::min(old.y, more.y);
  box.width = std::max(old.x + old.width, more.x + more.width) - box.x;
  box.height = std::max(old.y + old.height, more.y + more.height) - box.y;
}

[[nodiscard]] inline double length_between(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); }

[[nodiscard]] Extent extent_of(const Shape& shape);

/// The middle of its extent.
[[nodiscard]] Point centre_of(const Shape& shape);

/// The corners of a rectangle, in order round it.
[[nodiscard]] Shape rectangle(Point corner, double width, double height);

/// A polygon close to the ellipse that fits that rectangle.
[[nodiscard]] Shape ellipse(Point corner, double width, double height);

/// Rounds down, but takes a coordinate just short of a whole number for it. Throws InputError past the limit.
[[nodiscard]] int whole_cells(double coordinate);

/// Along one axis, the first cell and the one past the last whose centres lie between two coordinates; if there is
/// none, the cell that holds their middle.
[[nodiscard]] std::pair<int, int> span_of(double a, double b);

/// The cell that holds a point; the map's right and bottom edges belong to it. It may be off the map.
[[nodiscard]] Cell cell_at(Point point, const Grid& grid);

/// The map's cells whose centres a shape covers. A line, or a part thinner than a cell, gets the cells that its
/// middle runs through, so a thin door still closes its doorway. Empty only if the shape is off the map.
[[nodiscard]] Cells cells_of(const Shape& shape, const Grid& grid, Allowance& steps);

}  // namespace sidestep::foreign
