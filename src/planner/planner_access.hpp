// The inside of a Planner, for tests and benchmarks.
#pragma once

#include "core/model/shortcuts.hpp"
#include "sidestep/planner.hpp"

namespace sidestep {

struct PlannerAccess {
  /// Those of its first thread.
  [[nodiscard]] static Shortcuts& shortcuts(const Planner& planner);
};

}  // namespace sidestep
