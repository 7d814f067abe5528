// Looks for a plan that loses no time, a cell at a time. Where traffic is thin that costs the way's length, and a wave
// would cost the area between its ends.
#pragma once

#include <optional>
#include <vector>

#include "core/search/wave/plain_wave.hpp"

namespace sidestep {

struct ProbeResult {
  /// No plan arrives before this.
  Tick tick = 0;
  /// Whether one arrives then.
  bool found = false;
  /// If the wave keeps a history.
  std::vector<Step> steps{};
};

[[nodiscard]] inline bool suits_probe(const Motion& motion) {
  return motion.is_plain() && motion.agent().speed == Speed{};
}

/// Requires a wave that has just been started, with no horizon, and that no plan arrives before `least`. It gives up
/// after some work in proportion to the way's length. See `Solver` for `settles_first`.
[[nodiscard]] ProbeResult probe(PlainWave& wave, Heuristic& heuristic, Tick least, Tick last_tick, bool settles_first,
                                Meter& meter);

}  // namespace sidestep
