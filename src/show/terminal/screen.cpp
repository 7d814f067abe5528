#include "show/terminal/screen.hpp"

#include <algorithm>
#include <cstdlib>

#include "io/text/text.hpp"
#include "os/file.hpp"

namespace sidestep::terminal {
namespace {

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

/// Counts characters, leaving out colour sequences.
int shown_width(std::string_view text) {
  int width = 0;
  bool in_sequence = false;
  for (const char byte : text) {
    in_sequence = in_sequence || byte == '\x1b';
    width += !in_sequence && (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U ? 1 : 0;
    in_sequence = in_sequence && byte != 'm';
  }
  return width;
}

}  // namespace

std::string Screen::paint(std::string_view text, Colour with) const {
  return colour && !with.empty() ? formats::concat("\x1b[", with, 'm', text, "\x1b[0m") : std::string(text);
}

Screen screen_of(int descriptor) {
  Screen screen;
  const auto size = os::terminal_size(descriptor);
  if (!size) {
    return screen;
  }
  screen.interactive = true;
  screen.colour = variable("NO_COLOR").empty() && variable("TERM") != "dumb";
  screen.unicode = os::terminal_shows_unicode();
  screen.columns = size->columns > 0 ? size->columns : 80;
  // A map that wraps is ruined, but one that scrolls a little is still of use.
  screen.rows = std::max(size->rows, 40);
  return screen;
}

std::string flowed(const std::vector<std::string>& phrases, std::string_view gap, int columns) {
  std::string text;
  int used = 0;
  for (const std::string& phrase : phrases) {
    const int width = shown_width(phrase);
    if (used > 0) {
      const bool fits = used + shown_width(gap) + width <= columns;
      text += fits ? gap : "\n";
      used = fits ? used + shown_width(gap) : 0;
    }
    text += phrase;
    used += width;
  }
  return text.empty() ? text : text + '\n';
}

std::string floor_headings(std::span<const Floor> floors, double columns_a_cell, const Screen& screen) {
  std::string line;
  for (const Floor& floor : floors) {
    const int gap = static_cast<int>(floor.area.x * columns_a_cell) - shown_width(line);
    line.append(std::max(gap, line.empty() ? 0 : 1), ' ');
    line += screen.paint(formats::printable(floor.name), colours::bold);
  }
  return line.empty() ? line : line + '\n';
}

void end_line(std::string& text) {
  text.erase(text.find_last_not_of(' ') + 1);
  text += '\n';
}

}  // namespace sidestep::terminal
