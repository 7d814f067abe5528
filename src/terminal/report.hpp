// Answers as a person reads them. All that a user named comes out safe on a terminal.
#pragma once

#include <optional>
#include <string>

#include "sidestep/check.hpp"
#include "sidestep/result.hpp"
#include "sidestep/scenario.hpp"
#include "terminal/screen.hpp"

namespace sidestep::terminal {

/// With more agents than this, reports sum up and draw no routes.
inline constexpr std::size_t few_agents = 8;

/// Sentences and then, where there is room, the map. The scenario needs its hazards only if `has_room_for` its grid.
[[nodiscard]] std::string report(const Scenario& scenario, const Result& result, const Screen& screen);

/// The outcome of `check`.
[[nodiscard]] std::string report(const Scenario& scenario, const Result& result, const std::optional<Fault>& fault,
                                 const Screen& screen);

[[nodiscard]] bool has_room_for(const Grid& grid, const Screen& screen);

/// The parts of a report. The maps of routes require room.
[[nodiscard]] std::string sentences(const Scenario& scenario, const Result& result, const Screen& screen);
[[nodiscard]] std::string route_map(const Scenario& scenario, const Result& result, const Screen& screen);
[[nodiscard]] std::string fault_map(const Scenario& scenario, const Result& result, const Fault& fault,
                                    const Screen& screen);
/// Ticks as numbers if they fit, else in ten bands; a map that is too large is sampled.
[[nodiscard]] std::string heat_map(const Grid& grid, const TickMap& map, const Screen& screen);

/// The scenario's agent of that name. Throws InputError if there is none.
[[nodiscard]] const Agent& agent_named(const Scenario& scenario, const std::string& name);

}  // namespace sidestep::terminal
