// The inside of a Planner, for tests and benchmarks.
#pragma once

#include "core/model/shortcuts.hpp"
#include "sidestep/planner.hpp"

namespace sidestep {

struct PlannerAccess {
  /// Those of its first thread.
  [[nodiscard]] static Shortcuts& shortcuts(const Planner& planner);
  /// From now on, a fleet that has taken so much work is out of seconds, as it then is on any machine.
  static void limit_fleets(const Planner& planner, std::uint64_t work);
};

}  // namespace sidestep
