// The plans of MAPF solvers, whatever file they came from.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/import/common.hpp"
#include "io/import/foreign.hpp"
#include "sidestep/result.hpp"

namespace sidestep::foreign {

/// When a step begins and ends, in ticks.
struct StepSpan {
  double begin = 0;
  double end = 0;
};

struct Plan {
  Place place;
  /// The file's own name for the robot, or else agent0, agent1, …
  std::string name{};
  /// Ticks rise, and waits are left out. Empty if the solver failed on this robot.
  std::vector<Step> steps{};
  /// Where the solver's log says that the robot was to start and end.
  std::optional<Cell> start{};
  std::optional<Cell> goal{};
  /// The log says that the solver gave up.
  bool is_unsolved = false;
  /// It is Sidestep's own, so a step between cells that do not touch is a link.
  bool takes_links = false;
  /// What the agent covers, as such a result says.
  Size size{};
  /// These are what a result of Sidestep's own says of a robot.
  std::optional<double> radius{};
  bool parked = true;
  std::vector<StepSpan> times{};

  /// Adds a step unless it is a wait.
  void visit(Cell cell, Tick tick, Loader& loader);
};

/// Adds an empty plan. Fails at `place` past the limit on agents.
Plan& add_plan(std::vector<Plan>& plans, std::string name, Place place, Loader& loader);

/// EECBS and LNS2 (a line a robot), or LaCAM (a line a tick, perhaps after a log).
[[nodiscard]] bool is_plan_text(std::string_view text);
[[nodiscard]] std::vector<Plan> read_plan_text(const Source& source, Loader& loader);

/// libMultiRobotPlanning's output, or the map from names to states that it has under `schedule`.
[[nodiscard]] bool is_schedule(Node root);
[[nodiscard]] std::vector<Plan> read_schedule(Node root, Loader& loader);

/// As a `fleet` result for the scenario's agents. If the scenario has none, the plans keep their own names.
[[nodiscard]] ResultFile fleet_result_of(std::vector<Plan> plans, const Source& source, const Scenario& scenario);

/// Adds the plans in the option `paths`, if set, as named movers. Works on any scenario.
void add_paths(Scenario& scenario, Loader& loader);
/// The movers stay where their plans end. On a map of robots every plan is a robot's.
void add_as_movers(Scenario& scenario, const std::vector<Plan>& plans, Loader& loader);

}  // namespace sidestep::foreign
