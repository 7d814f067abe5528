// The files of the League of Robot Runners, of 2023 and 2024.
#pragma once

#include <string>

#include "sidestep/result.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep::foreign {

/// A `dispatch` result with plans as the competition's output: that of 2023 if each job has its agent, and else that of
/// 2024. Throws InputError unless the agents and the jobs are such as the competition's.
[[nodiscard]] std::string to_lorr(const Result& result, const Scenario& scenario);

/// Throws that InputError before the run.
void require_lorr_robots(const Scenario& scenario);

}  // namespace sidestep::foreign
