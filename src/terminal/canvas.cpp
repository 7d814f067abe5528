#include "terminal/canvas.hpp"

#include <algorithm>

#include "terminal/words.hpp"

namespace sidestep::terminal {
namespace {

constexpr std::size_t floor_mark = 0;
constexpr std::size_t wall_mark = 1;

}  // namespace

Canvas::Canvas(const Grid& grid, const Screen& screen)
    : grid_(&grid), screen_(&screen), marks_{{".", "·", colours::faint}, {"#", "█", colours::wall}} {
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) {
      cells_.push_back(grid.is_floor({x, y}) ? floor_mark : wall_mark);
    }
  }
}

std::size_t Canvas::index_of(const Mark& mark) {
  const auto found = std::find_if(marks_.begin(), marks_.end(), [&](const Mark& known) {
    return known.ascii == mark.ascii && known.unicode == mark.unicode && known.colour == mark.colour &&
           known.meaning == mark.meaning;
  });
  const auto index = static_cast<std::size_t>(found - marks_.begin());
  if (index == marks_.size()) {
    marks_.push_back(mark);
  }
  return index;
}

void Canvas::put(Cell cell, const Mark& mark) {
  if (grid_->contains(cell)) {
    cells_[cell.y * grid_->width() + cell.x] = index_of(mark);
  }
}

void Canvas::put_on_floor(const Cells& cells, const Mark& mark) {
  for (const Rect rect : cells.rects()) {
    for (int y = rect.y; y < rect.y + rect.height; ++y) {
      for (int x = rect.x; x < rect.x + rect.width; ++x) {
        if (grid_->is_floor({x, y})) {
          put({x, y}, mark);
        }
      }
    }
  }
}

const std::string& Canvas::glyph_of(const Mark& mark) const {
  return screen_->unicode && !mark.unicode.empty() ? mark.unicode : mark.ascii;
}

std::string Canvas::text() const {
  // Two columns make a cell about square.
  const bool wide = 2 * grid_->width() <= screen_->columns;
  std::string text;
  for (int y = 0; y < grid_->height(); ++y) {
    for (int x = 0; x < grid_->width(); ++x) {
      const std::size_t index = cells_[y * grid_->width() + x];
      const std::string& glyph = glyph_of(marks_[index]);
      const bool doubled = wide && index == wall_mark;
      text += screen_->paint(doubled ? glyph + glyph : glyph, marks_[index].colour);
      text += wide && !doubled && x + 1 < grid_->width() ? " " : "";
    }
    text += '\n';
  }
  return text + legend();
}

std::string Canvas::legend() const {
  std::vector<std::string> meanings;
  std::vector<std::string> entries;
  for (std::size_t index = 0; index < marks_.size(); ++index) {
    const Mark& mark = marks_[index];
    if (mark.meaning.empty() || std::find(cells_.begin(), cells_.end(), index) == cells_.end()) {
      continue;
    }
    const auto entry =
        static_cast<std::size_t>(std::find(meanings.begin(), meanings.end(), mark.meaning) - meanings.begin());
    if (entry == meanings.size()) {
      meanings.push_back(mark.meaning);
      entries.emplace_back();
    }
    entries[entry] += screen_->paint(glyph_of(mark), mark.colour) + ' ';
  }
  for (std::size_t entry = 0; entry < entries.size(); ++entry) {
    entries[entry] += meanings[entry];
  }
  return flowed(entries, "   ", screen_->columns);
}

}  // namespace sidestep::terminal
