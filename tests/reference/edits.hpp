// What an edit makes of a scenario, worked out from the rules on whole tables.
#pragma once

#include "sidestep/world.hpp"

namespace sidestep::reference {

struct TimedEdit {
  Tick tick = 0;
  Edit change{};

  friend bool operator==(const TimedEdit&, const TimedEdit&) = default;
};

/// Keeps the hazards that are over, and ignores the removal of a name that is not there. Agents forget that they have
/// unlocked a gate that is removed.
[[nodiscard]] Scenario edited(Scenario scenario, const TimedEdit& edit);

/// Whether one of the scenario's hazards makes no cell deadly from `since` on, not even a wall.
[[nodiscard]] bool is_over(const Hazard& hazard, const Scenario& scenario);

}  // namespace sidestep::reference
