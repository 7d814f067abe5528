// Answers as a person reads them. All that a user named comes out safe on a terminal.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "show/terminal/screen.hpp"
#include "show/words/events.hpp"
#include "show/words/time_unit.hpp"
#include "sidestep/check.hpp"
#include "sidestep/result.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep::terminal {

/// With more agents than this, reports sum up and draw no routes.
inline constexpr std::size_t few_agents = 8;

/// Sentences and then, where there is room, the map. Unless `has_room_for` its grid, the scenario needs only those
/// hazards that have a switch.
[[nodiscard]] std::string describe(const Scenario& scenario, const Result& result, const Screen& screen,
                                   report::TimeUnit map_unit = {});

/// The outcome of `check`.
[[nodiscard]] std::string describe(const Scenario& scenario, const Result& result, const std::optional<Fault>& fault,
                                   const Screen& screen);

[[nodiscard]] bool has_room_for(const Grid& grid, const Screen& screen);

/// The plans that a report shows, and what happens in each.
struct ShownPlans {
  /// Points into the scenario and the result.
  ShownPlans(const Scenario& scenario, std::vector<report::Plan> shown)
      : keys(report::keys_of(scenario)), plans(std::move(shown)), events(report::events_of(scenario, keys, plans)) {}

  std::vector<report::Key> keys;
  std::vector<report::Plan> plans;
  std::vector<std::vector<report::Event>> events;
};

/// The parts of a report. The maps of routes require room, and `route_map` a plan for each answer.
[[nodiscard]] std::string route_map(const Scenario& scenario, const Result& result, const ShownPlans& shown,
                                    const Screen& screen);
[[nodiscard]] std::string fault_map(const Scenario& scenario, const Result& result, const Fault& fault,
                                    const Screen& screen);
/// Ticks as numbers if they fit, else in ten bands; a map that is too large is sampled.
[[nodiscard]] std::string heat_map(const Scenario& scenario, const TickMap& map, const Screen& screen,
                                   report::TimeUnit unit);

}  // namespace sidestep::terminal
