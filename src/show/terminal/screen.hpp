// What an output stream can show, and lines of text that fit it.
#pragma once

#include <chrono>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sidestep/terrain.hpp"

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

/// Joins phrases with `gap` into lines of at most `columns`, where no one phrase is longer.
[[nodiscard]] std::string flowed(const std::vector<std::string>& phrases, std::string_view gap, int columns);

/// A line with each floor's name above its first column; empty if there are no floors.
[[nodiscard]] std::string floor_headings(std::span<const Floor> floors, double columns_a_cell, const Screen& screen);

/// Drops the spaces at the end, and adds a line break.
void end_line(std::string& text);

/// Writes nothing unless the stream is a terminal, and wipes the line when it goes.
class StatusLine {
 public:
  /// Stays blank for the first `delay` seconds, so that quick work does not flicker.
  explicit StatusLine(int descriptor, double delay = 0) : descriptor_(descriptor), next_(delay) {}
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine();

  /// `text` is ASCII; the seconds so far are added. Calls that come too fast to read are dropped.
  void show(std::string_view text) { show(-1, text); }
  /// The same behind a bar, of which a share is full. A share below 0 gives no bar.
  void show(double share, std::string_view text);
  void show(std::size_t done, std::size_t total, std::string_view text);

 private:
  int descriptor_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  double next_;
  std::size_t shown_ = 0;
};

}  // namespace sidestep::terminal
