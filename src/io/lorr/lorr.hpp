// The files of the League of Robot Runners, of 2023 and 2024.
#pragma once

#include <string>

#include "sidestep/result.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep::foreign {

/// A `dispatch` result with plans as the competition's output: that of 2024 if the scenario has `open_jobs`, and else
/// that of 2023. Throws InputError unless every agent moves as the competition's robots do.
[[nodiscard]] std::string to_lorr(const Result& result, const Scenario& scenario);

/// Throws that InputError before the run.
void require_lorr_robots(const Scenario& scenario);

}  // namespace sidestep::foreign
