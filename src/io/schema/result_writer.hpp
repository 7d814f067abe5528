// Further forms of results, for the front ends.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sidestep/formats.hpp"

namespace sidestep::formats {

/// The scenario's warnings, and then any others of the result. One from a World has none of its own.
[[nodiscard]] std::vector<std::string> warnings_of(const Result& result, const Scenario& scenario);

/// As `to_json`, for a result about `agents` in the scenario's world.
[[nodiscard]] std::string result_json(const Result& result, const Scenario& scenario, std::span<const Agent> agents,
                                      const JsonOptions& options);

/// A list of agents in the scenario's world, such as resumed ones, as a scenario file has them.
[[nodiscard]] std::string agents_json(const std::vector<Agent>& agents, const Scenario& scenario);

/// The outcome of `check`.
[[nodiscard]] std::string check_json(const std::optional<Fault>& fault, const std::vector<std::string>& warnings,
                                     const std::optional<Seconds>& seconds = {});

/// One line a row: a tick, `inf` for ever, `?` for undecided, or nothing for none.
/// With `tick_seconds`, seconds stand for ticks. It holds no user's text, so a spreadsheet finds no formula.
[[nodiscard]] std::string to_csv(const TickMap& map, std::optional<double> tick_seconds = {});

}  // namespace sidestep::formats
