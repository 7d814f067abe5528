// Scenarios and results as the bytes of a pickle, and the memory that they hold.
//
// Later releases must read these bytes. A record is its keys that differ from their defaults, each by name, and an
// enumeration is its word. So both may gain members, but a key must keep its type and its default.
#pragma once

#include <string>
#include <string_view>

#include "io/schema/keys.hpp"

namespace sidestep::python {

#define PART(name) formats::Key(#name, &Scenario::name, formats::Presence::optional)
inline constexpr std::tuple scenario_keys{
    PART(grid),   PART(agents), PART(hazards), PART(rules),  PART(places),    PART(frame),        PART(terrain),
    PART(links),  PART(gates),  PART(floors),  PART(pixels), PART(warnings),  PART(robot_radius), PART(items),
    PART(levers), PART(since),  PART(jobs),    PART(park),   PART(open_jobs), PART(repeat_jobs)};
#undef PART

/// Each is for a Scenario or a Result.
template <typename T>
[[nodiscard]] std::string pack(const T& value);

/// Throws InputError for bytes that are damaged, or that have a key of a later release.
template <typename T>
[[nodiscard]] T unpack(std::string_view bytes);

template <typename T>
[[nodiscard]] std::size_t bytes_held_by(const T& value);

}  // namespace sidestep::python
