// A tiny fleet that draws on every rule, bodies included, put to both the planner and the joint brute force.
// The verdicts must agree, the culprits must fail by themselves, and partial plans must pass `check`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "sidestep/planner.hpp"

namespace sidestep::trials {

/// By the brute force's verdict.
struct FleetTally {
  int found = 0;
  int impossible = 0;
  /// Of those, the fleets that only a joint search can prove so.
  int impossible_together = 0;
  /// The brute force gave up.
  int too_large = 0;
};

/// What is wrong with the verdict, the plans, the culprits or a partial result, and then the scenario.
[[nodiscard]] std::optional<std::string> tiny_fleet_disagreement(std::uint64_t seed, Planner& planner,
                                                                 FleetTally& tally);

}  // namespace sidestep::trials
