// What the handles of sidestep.h hold, but for the planner.
#pragma once

#include <memory>
#include <optional>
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
  /// The scenario that it came from, less the hazards and gates. It gives the map's size and the names of cells.
  SidestepScenario origin;
  /// If so, the walls, terrain, links and agents of `origin` are out of date.
  bool is_edited = false;
};

struct SidestepAgents {
  std::vector<sidestep::Agent> agents;
  /// They were made with no world at hand, so they have yet to get the defaults of robots.
  bool are_blank = false;
  /// It is one agent, and not a batch that happens to have one.
  bool is_lone = false;
};

struct SidestepResult {
  sidestep::Result result;
  /// Its map and frame turn plans into metres.
  std::shared_ptr<const sidestep::Scenario> scenario;
  /// If it was read for a bare map, the agents that its file speaks of.
  std::vector<sidestep::Agent> agents{};
  /// If a world was asked, its agents stand for the scenario's. None are kept if their plans are only steps.
  std::optional<std::vector<sidestep::Agent>> of_world{};
  /// If those are kept and the world was edited, its costs and links stand for the scenario's.
  std::optional<sidestep::World> edited{};

  [[nodiscard]] const std::vector<sidestep::Agent>& asked() const { return of_world ? *of_world : scenario->agents; }
};
