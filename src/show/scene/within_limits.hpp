// For the parts of a picture that a limit may leave out.
#pragma once

#include "sidestep/options.hpp"

namespace sidestep::render {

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
