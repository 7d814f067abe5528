#include "os/file.hpp"
#include "os/windows/system.hpp"

namespace sidestep::os {

/// Turns on a console's escape sequences. One that has none counts as a file.
std::optional<TerminalSize> terminal_size(int descriptor) {
  HANDLE console = handle_of(descriptor);
  DWORD mode = 0;
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (::GetConsoleScreenBufferInfo(console, &screen) == 0 || ::GetConsoleMode(console, &mode) == 0 ||
      ::SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) == 0) {
    return std::nullopt;
  }
  const SMALL_RECT& window = screen.srWindow;
  return TerminalSize{window.Right - window.Left + 1, window.Bottom - window.Top + 1};
}

bool terminal_shows_unicode() { return true; }

}  // namespace sidestep::os
