// One line of a terminal that shows how long work is going.
#pragma once

#include <chrono>
#include <string_view>

#include "show/terminal/screen.hpp"

namespace sidestep::terminal {

/// Writes nothing unless the stream is a terminal, and wipes the line when it goes.
class StatusLine {
 public:
  /// Stays blank for the first `delay` seconds, so that quick work does not flicker.
  explicit StatusLine(int descriptor, double delay = 0) : descriptor_(descriptor), next_(delay) {}
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine() { wipe(); }

  /// `text` is ASCII; the seconds so far are added. Calls that come too fast to read are dropped.
  void show(std::string_view text) { show(-1, text); }
  /// The same behind a bar, of which a share is full. A share below 0 gives no bar.
  void show(double share, std::string_view text);
  void show(std::size_t done, std::size_t total, std::string_view text);
  void wipe();

 private:
  int descriptor_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  double next_;
  std::size_t shown_ = 0;
};

}  // namespace sidestep::terminal
