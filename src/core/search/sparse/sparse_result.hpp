// What a search that goes a cell at a time has found out, though it may have given up.
#pragma once

#include <vector>

#include "sidestep/result.hpp"

namespace sidestep {

struct SparseResult {
  /// No plan arrives before this. It is `forever` if none does at all.
  Tick tick = 0;
  /// Whether one arrives then.
  bool found = false;
  std::vector<Step> steps{};
};

}  // namespace sidestep
