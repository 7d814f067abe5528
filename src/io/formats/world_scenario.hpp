// A prepared world as a scenario again, for the bindings.
#pragma once

#include "sidestep/world.hpp"

namespace sidestep::formats {

/// The world, with what only `origin`, the scenario that it came from, has kept. The agents and their jobs belong to
/// the map as it was, so an edited world should leave them out.
[[nodiscard]] inline Scenario scenario_of(const World& world, const Scenario& origin, bool with_agents) {
  Scenario scenario = world.scenario();
  scenario.places = origin.places;
  scenario.warnings = origin.warnings;
  if (with_agents) {
    scenario.agents = origin.agents;
    scenario.jobs = origin.jobs;
    scenario.open_jobs = origin.open_jobs;
    scenario.repeat_jobs = origin.repeat_jobs;
    scenario.park = origin.park;
  }
  return scenario;
}

}  // namespace sidestep::formats
