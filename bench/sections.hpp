// The parts of the benchmark. Each prints a Markdown section, and throws if two answers differ.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sidestep/scenario.hpp"

namespace sidestep::bench {

struct RobotMap {
  std::string name;
  Grid grid;
  int robots = 0;
  int queries = 0;
};

/// How many times as fast Sidestep is as safe-interval A*.
struct Gain {
  std::string name;
  double ratio = 1;
};

[[nodiscard]] std::vector<RobotMap> generated_robot_maps();

[[nodiscard]] std::vector<Gain> run_robots(const std::vector<RobotMap>& maps);
void run_worlds();
void run_plans();
void run_stations();
void run_fleet();
/// On a generated hall if there are no files.
void run_bodies(const std::vector<std::string>& ros_maps);
void run_threads();
void run_fire();
void run_game();
void run_corridor();
void run_large();
void run_jobs();
void run_contests();
void run_c();
void run_shortcuts();

/// Writes NAME.json for each map, with the robots and queries of `run_robots`.
void save_robot_scenarios(const std::vector<RobotMap>& maps, const std::filesystem::path& folder);

/// An SVG bar chart. Names must need no escaping.
[[nodiscard]] std::string chart_of(const std::vector<Gain>& gains);

}  // namespace sidestep::bench
