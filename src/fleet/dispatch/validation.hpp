// What a dispatcher refuses. Each throws InputError.
#pragma once

#include "fleet/dispatch/depot.hpp"

namespace sidestep::dispatch {

/// Also names the agents and jobs, and gives the agents their bodies.
void name_and_validate(Scenario& scenario, const Options& options);

/// But for its jobs, which the board tests.
void require_valid(const News& news, const Depot& depot);

}  // namespace sidestep::dispatch
