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

/// What an agent has as it appears, and what it is in the middle of.
struct AgentState {
  /// It holds the keys, has taken the items and has made the stops of `collect` that are on these cells.
  Cells rested_on{};
  /// The gates on which it has spent an item. Each has used up one that it took on `rested_on`, while any was left.
  std::vector<std::string> unlocked{};
  /// The levers that are on.
  std::vector<std::string> on{};
  /// How many more of each item it holds.
  std::map<std::string, std::int64_t> items{};
  /// The effort that it still owes for the step into its start. It rests there once that is paid.
  std::optional<Cost> debt{};
  /// The effort that it still owes for turning to its `heading`.
  Cost turn_debt = Cost::zero();
  /// For how many ticks it has dwelt on its start, which is on its first stop of `via`.
  Tick dwelt = 0;
  /// The way of the step that brought it to its start, in which ice carries it on.
  Heading sliding = Heading::any;
  /// The levers under it that it throws when its debt is paid.
  std::vector<std::string> armed{};
  /// It has lived through its `start_tick`, so its start is not tested at that tick, unless it is a robot.
  bool unhurt = false;

  friend bool operator==(const AgentState&, const AgentState&) = default;
};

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
  AgentState state{};

  friend bool operator==(const Agent&, const Agent&) = default;
};

/// Work for `dispatch`: stops that one agent serves in order.
struct Job {
  /// If empty, job0, job1, … by its position.
  std::string name{};
  std::vector<Cells> via{};
  /// As an agent's.
  std::vector<Tick> dwell{};
  /// The tick from which it is known.
  Tick release = 0;
  /// If set, it is for this agent alone, which learns of it on finishing the one before.
  std::string agent{};

  friend bool operator==(const Job&, const Job&) = default;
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
  /// The tick of its last edit. No agent appears before it, and no danger before it counts.
  Tick since = 0;
  std::vector<Job> jobs{};
  /// If set, only the first so many unfinished jobs without an agent are known.
  std::optional<std::int64_t> open_jobs{};
  /// Each list of jobs starts again when it runs out.
  bool repeat_jobs = false;
  /// Where the idle agents of `dispatch` go.
  Cells park{};

  friend bool operator==(const Scenario& a, const Scenario& b) {
    return a.grid == b.grid && a.agents == b.agents && a.hazards == b.hazards && a.rules == b.rules &&
           a.places == b.places && a.frame == b.frame && a.terrain == b.terrain && a.links == b.links &&
           a.gates == b.gates && a.floors == b.floors && a.robot_radius == b.robot_radius && a.pixels == b.pixels &&
           a.items == b.items && a.levers == b.levers && a.since == b.since && a.jobs == b.jobs &&
           a.open_jobs == b.open_jobs && a.repeat_jobs == b.repeat_jobs && a.park == b.park;
  }
};

}  // namespace sidestep
