#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>

#include "io/text/text.hpp"
#include "os/file.hpp"

namespace sidestep::os {

std::optional<TerminalSize> terminal_size(int descriptor) {
  if (::isatty(descriptor) == 0) {
    return std::nullopt;
  }
  winsize size{};
  ::ioctl(descriptor, TIOCGWINSZ, &size);
  return TerminalSize{size.ws_col, size.ws_row};
}

bool terminal_shows_unicode() {
  for (const char* name : {"LC_ALL", "LC_CTYPE", "LANG"}) {
    if (const char* value = std::getenv(name); value != nullptr && *value != '\0') {
      std::string_view locale = value;
      locale.remove_prefix(locale.find('.') + 1);
      const std::string_view encoding = formats::take_until(locale, '@');
      return formats::same_word(encoding, "utf-8") || formats::same_word(encoding, "utf8");
    }
  }
  return false;
}

}  // namespace sidestep::os
