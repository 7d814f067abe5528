// Whether a map's ticks are shown as they are, or in seconds.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sidestep/scenario.hpp"

namespace sidestep::report {

struct TimeUnit {
  /// Unset for ticks.
  std::optional<double> tick_seconds{};

  /// Throws InputError if seconds are wanted and the scenario has no frame.
  [[nodiscard]] static TimeUnit of(const Scenario& scenario, bool seconds);

  [[nodiscard]] std::string_view name() const { return tick_seconds ? "seconds" : "ticks"; }
  /// As many as the length of a tick has, up to three significant digits.
  [[nodiscard]] int decimals() const;
  /// "12" or "4.8". Requires a finite tick.
  [[nodiscard]] std::string text(Tick tick) const;
};

}  // namespace sidestep::report
