#include "show/terminal/canvas.hpp"

#include <algorithm>

#include "io/text/text.hpp"
#include "show/words/words.hpp"

namespace sidestep::terminal {

constexpr std::size_t floor_glyph = 0;
constexpr std::size_t wall_glyph = 1;
constexpr std::size_t outside_glyph = 2;

Canvas::Canvas(const Scenario& scenario, const Screen& screen)
    : scenario_(&scenario),
      screen_(&screen),
      wide_(2 * scenario.grid.width() <= screen.columns),
      glyphs_{{".", "·", colours::faint}, {"#", "█", colours::wall}, {" "}} {
  for (const Cell cell : CellsIn{area_of(scenario.grid)}) {
    const std::size_t solid = report::between_floors(scenario.floors, cell) ? outside_glyph : wall_glyph;
    cells_.push_back(scenario.grid.is_floor(cell) ? floor_glyph : solid);
  }
}

void Canvas::put(Cell cell, const Glyph& glyph) {
  if (scenario_->grid.contains(cell)) {
    const auto [entry, is_new] = positions_.try_emplace(glyph, glyphs_.size());
    if (is_new) {
      glyphs_.push_back(glyph);
    }
    cells_[cell.y * scenario_->grid.width() + cell.x] = entry->second;
  }
}

void Canvas::put_on_floor(const Cells& cells, const Glyph& glyph) {
  for (const Rect rect : cells.rects()) {
    for (const Cell cell : CellsIn{rect}) {
      if (scenario_->grid.is_floor(cell)) {
        put(cell, glyph);
      }
    }
  }
}

std::string Canvas::text_of(const Glyph& glyph, bool with_suffix) const {
  const std::string& first = screen_->unicode && !glyph.unicode.empty() ? glyph.unicode : glyph.ascii;
  return screen_->paint(with_suffix && glyph.suffix != ' ' ? first + glyph.suffix : first, glyph.colour);
}

std::string Canvas::text() const {
  std::string text = floor_headings(scenario_->floors, wide_ ? 2 : 1, *screen_);
  for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
    const Glyph& glyph = glyphs_[cells_[cell]];
    text += text_of(glyph, wide_);
    if (wide_ && glyph.suffix == ' ') {
      text += cells_[cell] == wall_glyph ? text_of(glyph, false) : " ";
    }
    if ((cell + 1) % scenario_->grid.width() == 0) {
      end_line(text);
    }
  }
  return text + legend();
}

std::string Canvas::legend() const {
  std::vector<std::string> meanings;
  std::vector<std::string> entries;
  for (std::size_t index = 0; index < glyphs_.size(); ++index) {
    const Glyph& glyph = glyphs_[index];
    if (glyph.meaning.empty() || std::ranges::find(cells_, index) == cells_.end()) {
      continue;
    }
    const auto entry = static_cast<std::size_t>(std::ranges::find(meanings, glyph.meaning) - meanings.begin());
    if (entry == meanings.size()) {
      meanings.push_back(glyph.meaning);
      entries.emplace_back();
    }
    if (const std::string sign = text_of(glyph, wide_) + ' '; entries[entry].find(sign) == std::string::npos) {
      entries[entry] += sign;
    }
  }
  for (std::size_t entry = 0; entry < entries.size(); ++entry) {
    entries[entry] += formats::printable(meanings[entry]);
  }
  return flowed(entries, "   ", screen_->columns);
}

}  // namespace sidestep::terminal
