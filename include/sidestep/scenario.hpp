// Agents, rules, and the scenario that holds everything a question needs.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sidestep/grid.hpp"
#include "sidestep/hazard.hpp"
#include "sidestep/terrain.hpp"
#include "sidestep/time.hpp"

namespace sidestep {

enum class AtGoal { touch, stay };

/// How many of the two cells beside a diagonal step may be walls: none, one or both.
enum class Corners { never, one, always };

enum class Heading { any, right, down, left, up };

struct Agent {
  /// If empty, agent0, agent1, … by its position.
  std::string name{};
  Cell start{};
  Tick start_tick = 0;
  Cells goal{};
  std::vector<Cells> via{};
  AtGoal at_goal = AtGoal::touch;
  Speed speed{};
  bool wait = true;
  int moves = 4;
  Corners corners = Corners::never;
  /// Times the cost of the cell that a diagonal step enters.
  Cost diagonal_cost{};
  /// Of a quarter turn. If above 0, the agent steps only the way that it faces.
  Cost turn_cost = Cost::zero();
  Heading heading = Heading::any;
  /// Stops to be made in any order.
  std::vector<Cells> collect{};
  /// The further ticks for which it rests on each stop of `via`; 0 for those past its end.
  std::vector<Tick> dwell{};
  /// In ticks. The agent keeps off a cell for this long before and after the cell is deadly.
  Tick margin = 0;
  /// In cells. The agent keeps more than this distance from every cell that a hazard makes deadly.
  double clearance = 0;
  /// `fleet`: for the others, it stands on its start from tick 0 until its `start_tick`.
  bool parked = false;
  /// Of its body, a disc, in cells. If unset, the map's `robot_radius`. docs/robots.md has what holds for robots.
  std::optional<double> radius{};
  /// Its health, air or fuel as it appears. If unset, nothing drains it.
  std::optional<std::int64_t> energy{};
  /// The most that a refill gives it. If unset, its `energy`.
  std::optional<std::int64_t> max_energy{};
  /// The energy that each of its steps uses, besides the `drain` of the cell that it enters.
  std::int64_t drain = 0;
  Size size{};

  friend bool operator==(const Agent&, const Agent&) = default;
};

enum class Order { together, hazards_first, agents_first };
enum class Swaps { deadly, allowed };

struct Rules {
  Order order = Order::together;
  Swaps swaps = Swaps::deadly;

  friend constexpr bool operator==(Rules, Rules) = default;
};

/// Ties the map to the world as ROS does: y up, from the map's bottom left corner.
struct Frame {
  double origin_x = 0;
  double origin_y = 0;
  /// Radians, anticlockwise.
  double yaw = 0;
  /// Metres.
  double cell_size = 1;
  double tick_seconds = 1;

  friend constexpr bool operator==(const Frame&, const Frame&) = default;
};

/// The walls of a part of the map as they were scanned, finer than its cells. Robots keep clear of these.
struct Pixels {
  /// The cells that they lie under: the whole map, or one floor. The two share their bottom left corner.
  Rect area{};
  /// How many pixels the side of a cell is. At least 1.
  double per_cell = 1;
  Grid walls{};

  friend bool operator==(const Pixels&, const Pixels&) = default;
};

struct Scenario {
  Grid grid{};
  std::vector<Agent> agents{};
  std::vector<Hazard> hazards{};
  Rules rules{};
  /// Named cells, kept for people; no question reads them.
  std::map<std::string, Cells> places{};
  std::optional<Frame> frame{};
  std::vector<Terrain> terrain{};
  std::vector<Link> links{};
  std::vector<Gate> gates{};
  /// From left to right, if the map joins several. No radius, clearance or spread crosses between them.
  std::vector<Floor> floors{};
  /// What the load warned of, which results repeat. It is neither compared nor saved with the scenario.
  std::vector<std::string> warnings{};
  /// If set, every agent is a robot, and this is the radius in cells of each that gives none.
  std::optional<double> robot_radius{};
  /// Where there are none, each cell is a pixel.
  std::vector<Pixels> pixels{};
  std::vector<Item> items{};
  std::vector<Lever> levers{};

  friend bool operator==(const Scenario& a, const Scenario& b) {
    return a.grid == b.grid && a.agents == b.agents && a.hazards == b.hazards && a.rules == b.rules &&
           a.places == b.places && a.frame == b.frame && a.terrain == b.terrain && a.links == b.links &&
           a.gates == b.gates && a.floors == b.floors && a.robot_radius == b.robot_radius && a.pixels == b.pixels &&
           a.items == b.items && a.levers == b.levers;
  }
};

}  // namespace sidestep
