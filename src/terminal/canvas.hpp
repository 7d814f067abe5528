// A map drawn in characters, with a legend of the marks that show.
#pragma once

#include <string>
#include <vector>

#include "sidestep/grid.hpp"
#include "terminal/screen.hpp"

namespace sidestep::terminal {

struct Mark {
  /// One column each. An empty `unicode` means the same as `ascii`.
  std::string ascii{};
  std::string unicode{};
  Colour colour{};
  /// For the legend, where marks with the same meaning share an entry. None if empty.
  std::string meaning{};
};

class Canvas {
 public:
  [[nodiscard]] static bool fits(const Grid& grid, const Screen& screen) {
    return grid.width() <= screen.columns && grid.height() <= screen.rows;
  }

  /// Requires that the grid fits. Both must outlive the canvas.
  Canvas(const Grid& grid, const Screen& screen);

  /// Later marks cover earlier ones. Cells off the map are ignored.
  void put(Cell cell, const Mark& mark);
  /// Leaves out the walls among the cells.
  void put_on_floor(const Cells& cells, const Mark& mark);

  [[nodiscard]] std::string text() const;

 private:
  [[nodiscard]] std::size_t index_of(const Mark& mark);
  [[nodiscard]] const std::string& glyph_of(const Mark& mark) const;
  [[nodiscard]] std::string legend() const;

  const Grid* grid_;
  const Screen* screen_;
  std::vector<Mark> marks_;
  /// Row after row, an index into `marks_`.
  std::vector<std::size_t> cells_;
};

}  // namespace sidestep::terminal
