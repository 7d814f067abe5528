// One line of a terminal that shows how long work is going.
#include <fmt/format.h>

#include <algorithm>

#include "os/file.hpp"
#include "show/terminal/screen.hpp"

namespace sidestep::terminal {

constexpr double seconds_between_draws = 0.04;
constexpr std::size_t bar_width = 24;

void StatusLine::show(std::size_t done, std::size_t total, std::string_view text) {
  show(static_cast<double>(std::min(done, total)) / static_cast<double>(std::max<std::size_t>(total, 1)),
       fmt::format("{}/{} {}", done, total, text));
}

void StatusLine::show(double share, std::string_view text) {
  const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
  if (seconds < next_) {
    return;
  }
  next_ = seconds + seconds_between_draws;
  const Screen screen = screen_of(descriptor_);
  if (!screen.interactive) {
    return;
  }
  const auto filled = static_cast<std::size_t>(std::clamp(share, 0.0, 1.0) * bar_width);
  const std::string bar = share < 0 ? "" : fmt::format("[{:-<{}}] ", std::string(filled, '#'), bar_width);
  std::string line = fmt::format("{:<{}}", fmt::format("{}{}, {:.1f} s", bar, text, seconds), shown_);
  line.resize(std::min(line.size(), static_cast<std::size_t>(screen.columns - 1)));
  shown_ = line.size();
  os::write_fully(descriptor_, '\r' + line);
}

StatusLine::~StatusLine() {
  if (shown_ > 0) {
    // The two more cover the ^C that a terminal echoes.
    os::write_fully(descriptor_, '\r' + std::string(shown_ + 2, ' ') + '\r');
  }
}

}  // namespace sidestep::terminal
