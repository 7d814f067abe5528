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

}  // namespace sidestep::terminal
