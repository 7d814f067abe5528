// `Planner::ask` for `dispatch`: a loop round a Dispatcher.
#pragma once

#include "sidestep/options.hpp"
#include "sidestep/result.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep {

/// A limit makes the result undecided, with the run so far.
[[nodiscard]] Result run_dispatch(Scenario scenario, const Options& options);

}  // namespace sidestep
