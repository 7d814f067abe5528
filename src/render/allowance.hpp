// The time that a picture's own searches may take.
#pragma once

#include <algorithm>

#include "sidestep/options.hpp"

namespace sidestep::render {

/// The limits for a stage that may take `share` of the time, so that a slow one cannot starve those after it.
[[nodiscard]] inline Options allowance(Options limits, double share) {
  constexpr double most_seconds = 10;
  limits.max_seconds = std::min(limits.max_seconds, most_seconds) * share;
  return limits;
}

/// Whether `work` ran to its end. A cancellation is passed on.
template <typename Work>
bool within_limits(const Work& work) {
  try {
    work();
    return true;
  } catch (const LimitReached& reached) {
    if (reached.limit() == Limit::cancelled) {
      throw;
    }
    return false;
  }
}

}  // namespace sidestep::render
