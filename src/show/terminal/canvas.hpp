// A map drawn in characters, with a legend of the glyphs that show.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "show/scene/marks.hpp"
#include "show/terminal/screen.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep::terminal {

using render::Glyph;

class Canvas {
 public:
  /// Draws the walls and the floor. Requires that the grid fits. Both must outlive the canvas.
  Canvas(const Scenario& scenario, const Screen& screen);

  /// Later glyphs cover earlier ones. Cells off the map are ignored.
  void put(Cell cell, const Glyph& glyph);
  /// Leaves out the walls among the cells.
  void put_on_floor(const Cells& cells, const Glyph& glyph);

  [[nodiscard]] std::string text() const;

 private:
  [[nodiscard]] std::string text_of(const Glyph& glyph, bool with_suffix) const;
  [[nodiscard]] std::string legend() const;

  const Scenario* scenario_;
  const Screen* screen_;
  /// Two columns make a cell about square.
  bool wide_;
  /// In the order of their first use.
  std::vector<Glyph> glyphs_;
  std::map<Glyph, std::size_t> positions_;
  /// Row after row, an index into `glyphs_`.
  std::vector<std::size_t> cells_;
};

}  // namespace sidestep::terminal
