#include "terminal/screen.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "formats/text.hpp"

namespace sidestep::terminal {
namespace {

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool locale_is_utf8() {
  for (const char* name : {"LC_ALL", "LC_CTYPE", "LANG"}) {
    if (std::string_view locale = variable(name); !locale.empty()) {
      locale.remove_prefix(locale.find('.') + 1);
      const std::string_view encoding = formats::take_until(locale, '@');
      return formats::same_word(encoding, "utf-8") || formats::same_word(encoding, "utf8");
    }
  }
  return false;
}

}  // namespace

std::string Screen::paint(std::string_view text, Colour with) const {
  return colour && !with.empty() ? formats::concat("\x1b[", with, 'm', text, "\x1b[0m") : std::string(text);
}

Screen screen_of(int descriptor) {
  Screen screen;
  if (::isatty(descriptor) == 0) {
    return screen;
  }
  screen.interactive = true;
  screen.colour = variable("NO_COLOR").empty() && variable("TERM") != "dumb";
  screen.unicode = locale_is_utf8();
  winsize size{};
  const bool known = ::ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
  screen.columns = known ? size.ws_col : 80;
  // A map that wraps is ruined, but one that scrolls a little is still of use.
  screen.rows = std::max(known ? int{size.ws_row} : 0, 40);
  return screen;
}

}  // namespace sidestep::terminal
