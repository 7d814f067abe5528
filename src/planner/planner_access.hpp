// The inside of a Planner, for tests.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "sidestep/planner.hpp"

namespace sidestep {

struct PlannerAccess {
  /// Makes the planner take its shortcuts wherever they are sound, even where they cannot pay, as on small maps.
  static void force_shortcuts(Planner& planner, bool forced);

  /// Each shortcut's name, and how often the planner has taken it.
  [[nodiscard]] static std::vector<std::pair<std::string_view, std::uint64_t>> shortcuts_taken(const Planner& planner);
};

}  // namespace sidestep
