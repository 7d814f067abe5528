// Fleets of robots with bodies on a scanned map, beside the same fleets as points.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "core/model/pixels.hpp"
#include "measure.hpp"
#include "sections.hpp"
#include "sidestep/formats.hpp"
#include "sidestep/sidestep.hpp"
#include "workloads.hpp"

namespace sidestep::bench {
namespace {

constexpr double robot_metres = 0.3;
constexpr std::size_t fleet_size = 20;
constexpr int fleets_of_each_kind = 5;

/// 30 by 15 metres in pixels of 5 cm, with rows of racks.
Scenario hall_of_racks() {
  Grid walls(600, 300);
  for (int y = 40; y < 260; ++y) {
    for (int x = 80; x < 520; ++x) {
      walls.set_wall({x, y}, y % 64 >= 44 && x % 150 >= 40);
    }
  }
  return {.grid = walls, .frame = Frame{.cell_size = 0.05}};
}

Scenario in_cells_of(Scenario map, int per_cell) {
  const Options options;
  Budget budget(options);
  Meter meter(budget);
  const Grid pixels = std::exchange(map.grid, coarsen(map.grid, per_cell, meter));
  map.frame->cell_size *= per_cell;
  map.robot_radius = robot_metres / map.frame->cell_size;
  if (per_cell > 1) {
    map.pixels = {{{0, 0, map.grid.width(), map.grid.height()}, 1.0 * per_cell, pixels}};
  }
  return map;
}

/// Robots whose starts and goals are all a metre apart, on the largest stretch of floor that a few tries find.
std::vector<Agent> spaced_errands(const Scenario& map, contest::Random& random) {
  const World world = World::of(map);
  std::vector<Cell> open;
  for (int tries = 0; tries < 16; ++tries) {
    const Agent scout{.start = {random.between(0, map.grid.width() - 1), random.between(0, map.grid.height() - 1)}};
    const TickMap arrivals = Planner().ask(world, {&scout, 1}, Question::arrival).cells.value();
    std::vector<Cell> reached;
    for (Cell cell; cell.y < arrivals.height; ++cell.y) {
      for (cell.x = 0; cell.x < arrivals.width; ++cell.x) {
        reached.insert(reached.end(), arrivals.at(cell) == TickMap::none ? 0 : 1, cell);
      }
    }
    open = reached.size() > open.size() ? reached : open;
  }
  std::vector<Cell> places;
  for (int tries = 0; places.size() < 2 * fleet_size; ++tries) {
    cross_check(tries < 100'000 && !open.empty(), "room for the fleet");
    const Cell cell = open[random.between(0, static_cast<int>(open.size()) - 1)];
    const auto is_near = [&](Cell other) {
      return std::hypot(cell.x - other.x, cell.y - other.y) * map.frame->cell_size < 1;
    };
    places.insert(places.end(), std::ranges::any_of(places, is_near) ? 0 : 1, cell);
  }
  std::vector<Agent> agents;
  for (std::size_t i = 0; i < fleet_size; ++i) {
    agents.push_back({.start = places[2 * i], .goal = places[2 * i + 1], .at_goal = AtGoal::stay, .parked = true});
  }
  return agents;
}

void measure_fleets(const std::string& name, Scenario map, const std::string& kind, const Agent& model) {
  contest::Random random(23);
  std::vector<double> seconds;
  std::vector<double> over_alone;
  std::vector<double> over_points;
  for (int fleet = 0; fleet < fleets_of_each_kind; ++fleet) {
    map.agents = spaced_errands(map, random);
    for (Agent& agent : map.agents) {
      agent.moves = model.moves;
      agent.diagonal_cost = model.diagonal_cost;
      agent.turn_cost = model.turn_cost;
    }
    Result result;
    seconds.push_back(best_seconds({[&] { result = Planner().ask(map, Question::fleet); }})[0]);
    cross_check(result.verdict == Verdict::found && !check(map, result), "a fleet with bodies");
    Scenario points = map;
    points.robot_radius.reset();
    const FleetCosts costs = result.costs.value();
    const auto over = [&](Tick other) { return static_cast<double>(costs.sum_of_costs) / static_cast<double>(other); };
    over_alone.push_back(over(costs.sum_of_costs_bound));
    over_points.push_back(over(Planner().ask(points, Question::fleet).costs.value().sum_of_costs));
  }
  std::ranges::sort(seconds);
  const auto added = [](const std::vector<double>& ratios) {
    return fmt::format("{:.1f}%", 100 * (geometric_mean(ratios) - 1));
  };
  print_row({name, fmt::format("{:g} m", map.frame->cell_size), kind, time_text(seconds[seconds.size() / 2]),
             time_text(seconds.back()), added(over_points), added(over_alone)});
}

}  // namespace

void run_bodies(const std::vector<std::string>& ros_maps) {
  print_heading("Robots with bodies",
                "First plans for five random fleets of 20 robots of radius 0.3 m, preparing included. The last columns "
                "give how far the sum of costs is above that of the same fleet as points, and of each robot alone.",
                {"Map", "Cells", "Robots", "Median", "Slowest", "Over points", "Over alone"});
  for (const std::string& file : ros_maps.empty() ? std::vector<std::string>{""} : ros_maps) {
    const Scenario map = file.empty() ? hall_of_racks() : load(file);
    cross_check(map.frame.has_value(), file + " has a scale");
    const std::string name = file.empty() ? "hall" : std::filesystem::path(file).stem().string();
    for (const int per_cell : {1, 5}) {
      const Scenario cells = in_cells_of(map, per_cell);
      measure_fleets(name, cells, "straight steps", {});
      measure_fleets(name, cells, "diagonals", {.moves = 8, .diagonal_cost = Cost{3, 2}});
      measure_fleets(name, cells, "turning", {.turn_cost = 1});
    }
  }
}

}  // namespace sidestep::bench
