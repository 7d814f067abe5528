#include "show/words/time_unit.hpp"

#include <fmt/format.h>

#include <cmath>

#include "sidestep/error.hpp"

namespace sidestep::report {

TimeUnit TimeUnit::of(const Scenario& scenario, bool seconds) {
  if (seconds && !scenario.frame) {
    throw InputError("a map in seconds needs the scenario to have a 'frame' with 'tick_seconds'");
  }
  if (seconds && (scenario.frame->tick_seconds <= 0 || !std::isfinite(scenario.frame->tick_seconds))) {
    throw InputError("the frame's 'tick_seconds' must be finite and above 0");
  }
  return seconds ? TimeUnit{scenario.frame->tick_seconds} : TimeUnit{};
}

int TimeUnit::decimals() const {
  int decimals = 0;
  for (double shifted = tick_seconds.value_or(1);
       shifted < 100 && std::abs(shifted - std::round(shifted)) > 1e-9 * shifted;) {
    shifted *= 10;
    ++decimals;
  }
  return decimals;
}

std::string TimeUnit::text(Tick tick) const {
  return tick_seconds ? fmt::format("{:.{}f}", static_cast<double>(tick) * *tick_seconds, decimals())
                      : std::to_string(tick);
}

}  // namespace sidestep::report
