// What the handles of sidestep.h hold, but for the planner.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sidestep/result.hpp"
#include "sidestep/sidestep.h"
#include "sidestep/world.hpp"

struct SidestepScenario {
  std::shared_ptr<const sidestep::Scenario> scenario;
  /// What messages call it.
  std::string name;
  double load_seconds = 0;
};

struct SidestepWorld {
  sidestep::World world;
  /// The scenario that it came from, less the hazards and gates, which `world` gives.
  SidestepScenario origin;
};

struct SidestepAgents {
  std::vector<sidestep::Agent> agents;
};

struct SidestepResult {
  sidestep::Result result;
  /// Its map and frame turn plans into metres.
  std::shared_ptr<const sidestep::Scenario> scenario;
  /// If it was read for a bare map, the agents that its file speaks of.
  std::vector<sidestep::Agent> agents{};
};
