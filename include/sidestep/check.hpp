// Replays plans cell by cell from the scenario alone, sharing no search code with the planner.
#pragma once

#include <optional>
#include <string>

#include "sidestep/options.hpp"
#include "sidestep/result.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep {

enum class Rule { start, wall, step, speed, wait, hazard, swap, collision, goal, gate, one_way, slide, energy };

struct Fault {
  std::string agent{};
  Tick tick = 0;
  Cell cell{};
  Rule rule = Rule::start;
  /// The hazard or gate at fault or, between a fleet's plans, the other agent. Empty for the other rules.
  std::string hazard{};
  /// One sentence for a person.
  std::string message{};

  friend bool operator==(const Fault&, const Fault&) = default;
};

/// The fault with the lowest tick, or nothing if every plan obeys the rules and does what the result claims.
/// Throws InputError if the result does not belong to the scenario, and LimitReached if `options` stop the work.
[[nodiscard]] std::optional<Fault> check(const Scenario& scenario, const Result& result, const Options& options = {});

}  // namespace sidestep
