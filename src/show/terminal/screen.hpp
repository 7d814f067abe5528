// What an output stream can show.
#pragma once

#include <string>
#include <string_view>

namespace sidestep::terminal {

/// The parameters of a colour's escape sequence.
using Colour = std::string_view;

namespace colours {
inline constexpr Colour plain;
inline constexpr Colour bold = "1";
inline constexpr Colour faint = "2";
inline constexpr Colour good = "1;32";
inline constexpr Colour bad = "1;31";
inline constexpr Colour doubtful = "1;33";
inline constexpr Colour danger = "31";
inline constexpr Colour wall = "90";
}  // namespace colours

/// The defaults describe a file or a pipe, which gets the same plain ASCII everywhere.
struct Screen {
  bool interactive = false;
  bool colour = false;
  bool unicode = false;
  /// The room for a map.
  int columns = 120;
  int rows = 64;

  [[nodiscard]] std::string paint(std::string_view text, Colour with) const;
};

/// Looks at the stream, and at NO_COLOR, TERM and the locale's variables.
[[nodiscard]] Screen screen_of(int descriptor);

}  // namespace sidestep::terminal
