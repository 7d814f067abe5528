#include "core/model/validate.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <set>

#include "base/cells.hpp"
#include "core/model/cell_text.hpp"
#include "core/model/field_checks.hpp"
#include "core/model/grid_bits.hpp"
#include "core/model/limits.hpp"
#include "core/model/robot.hpp"
#include "core/model/route.hpp"

namespace sidestep {
namespace {

bool holds_floor(const Grid& grid, Rect rect) {
  for (int y = rect.y; y < rect.y + rect.height; ++y) {
    const auto walls = GridBits::walls_of_row(grid, y);
    for (int x = rect.x; x < rect.x + rect.width; x += walls[x / 8] == 0xFF ? 8 - x % 8 : 1) {
      if (grid.is_floor({x, y})) {
        return true;
      }
    }
  }
  return false;
}

bool holds_floor(const Grid& grid, const Cells& cells) {
  return std::any_of(cells.rects().begin(), cells.rects().end(), [&](Rect rect) { return holds_floor(grid, rect); });
}

void validate_goal(const Cells& goal, const FieldChecks& fields) {
  fields.on_map("goal", goal);
  if (!goal.empty() && !holds_floor(fields.grid(), goal)) {
    const Cell first{goal.rects()[0].x, goal.rects()[0].y};
    const auto is_first = [first](Rect rect) { return rect == Rect{first.x, first.y}; };
    if (std::all_of(goal.rects().begin(), goal.rects().end(), is_first)) {
      fields.fail("goal", cell_text(first) + " is a wall" + fields.axes_hint(first));
    }
  }
}

void validate_stops(const char* key, std::span<const Cells> stops, std::size_t limit, const FieldChecks& fields) {
  if (stops.size() > limit) {
    fields.fail(key, "has " + std::to_string(stops.size()) + " stops, over the limit of " + std::to_string(limit));
  }
  for (const Cells& stop : stops) {
    if (stop.empty()) {
      fields.fail(key, "has a stop with no cells");
    }
    fields.on_map(key, stop);
  }
}

void validate_costs(const Agent& agent, const FieldChecks& fields) {
  fields.at_least_one("diagonal_cost", agent.diagonal_cost);
  if (agent.diagonal_cost.numerator() > limits::diagonal_cost * agent.diagonal_cost.denominator()) {
    fields.fail("diagonal_cost", "is over the limit of " + std::to_string(limits::diagonal_cost));
  }
  if (agent.turn_cost != Cost::zero() && (agent.moves != 4 || !agent.wait)) {
    fields.fail("turn_cost", agent.moves != 4 ? "needs moves: 4" : "needs wait: true");
  }
}

void validate_size(const Agent& agent, bool robot, const FieldChecks& fields) {
  fields.size(agent.size);
  if (robot) {
    fields.fail("size", "cannot go with a radius, the agent's own or the map's robot_radius");
  }
  for (const Cell cell : CellsIn{{agent.start.x, agent.start.y, agent.size.width, agent.size.height}}) {
    if (!fields.grid().is_floor(cell)) {
      fields.fail("start", cell_text(agent.start) + " leaves no room for its size: it would cover " + cell_text(cell) +
                               (fields.grid().contains(cell) ? ", a wall" : ", off the map"));
    }
  }
}

void validate_kind(const Spread& spread, const FieldChecks& fields) {
  fields.on_map("sources", spread.sources);
  fields.on_map("blocked_by", spread.blocked_by);
  fields.tick("start", spread.start);
  fields.moves(spread.moves);
}

int steps_between(Cell from, Cell to, const Mover& mover) {
  const int dx = std::abs(to.x - from.x);
  const int dy = std::abs(to.y - from.y);
  if (mover.jumps) {
    return dx + dy > 0 ? 1 : 0;
  }
  return mover.moves == 4 ? dx + dy : std::max(dx, dy);
}

/// Settles nearly every route in one pass without branches, by bounds that are never too low.
bool is_plainly_valid(const Mover& mover, const Grid& grid) {
  unsigned right = 0;
  unsigned bottom = 0;
  std::uint64_t pause_bound = 0;
  for (const Waypoint& waypoint : mover.route) {
    right = std::max(right, static_cast<unsigned>(waypoint.at.x));
    bottom = std::max(bottom, static_cast<unsigned>(waypoint.at.y));
    pause_bound |= static_cast<std::uint64_t>(waypoint.pause);
  }
  const WideTick moves = WideTick{std::ssize(mover.route)} * (grid.width() + grid.height());
  return right < static_cast<unsigned>(grid.width()) && bottom < static_cast<unsigned>(grid.height()) &&
         pause_bound <= limits::tick && moves <= limits::route_cells &&
         2 * (moves + WideTick{std::ssize(mover.route)} * pause_bound) * mover.speed.ticks() <= limits::lap;
}

void validate_route(const Mover& mover, const FieldChecks& fields) {
  if (mover.route.empty()) {
    fields.fail("route", "needs at least one cell");
  }
  if (is_plainly_valid(mover, fields.grid())) {
    return;
  }
  std::int64_t moves = 0;
  WideTick pauses = 0;
  Cell previous = mover.route.front().at;
  for (const Waypoint& waypoint : mover.route) {
    fields.on_map("route", waypoint.at);
    fields.tick("pause", waypoint.pause);
    moves += steps_between(previous, waypoint.at, mover);
    pauses += waypoint.pause + (waypoint.at == previous ? 1 : 0);
    previous = waypoint.at;
  }
  moves += mover.ending == Ending::loop ? steps_between(previous, mover.route.front().at, mover) : 0;
  moves += mover.ending == Ending::wrap ? 1 : 0;
  if (moves > limits::route_cells) {
    fields.fail("route",
                "takes " + std::to_string(moves) + " steps, over the limit of " + std::to_string(limits::route_cells));
  }
  const WideTick lap = (moves + pauses) * (mover.ending == Ending::bounce ? 2 : 1);
  if (lap > limits::lap || ticks_for(mover.speed, lap) > limits::lap) {
    fields.fail("route", "is over the limit of " + std::to_string(limits::lap) + " steps or ticks for one lap");
  }
}

void validate_sweep(const Sweep& sweep, const FieldChecks& fields) {
  if (!std::isfinite(sweep.to - sweep.from)) {
    fields.fail("sight", "sweep must be between finite numbers of degrees");
  }
  if (sweep.ticks < 1) {
    fields.fail("sight", "sweep needs ticks of at least 1, not " + std::to_string(sweep.ticks));
  }
  fields.tick("sweep", sweep.ticks);
  fields.tick("sweep", sweep.pause);
}

void validate_sight(const Sight& sight, const FieldChecks& fields) {
  fields.reach("sight", "range ", sight.range);
  if (std::isnan(sight.angle) || sight.angle < 0 || sight.angle > 360) {
    fields.fail("sight", "angle must be from 0 to 360 degrees");
  }
  if (!std::all_of(sight.facing.begin(), sight.facing.end(), [](double degrees) { return std::isfinite(degrees); })) {
    fields.fail("sight", "facing must be finite numbers of degrees");
  }
  if (sight.sweep && !sight.facing.empty()) {
    fields.fail("sight", "has both a facing and a sweep; give one");
  }
  if (sight.sweep) {
    validate_sweep(*sight.sweep, fields);
  }
}

void validate_path(std::span<const PathPoint> path, const FieldChecks& fields) {
  double time = 0;
  for (const PathPoint& point : path) {
    const auto lies_within = [](double place, int cells) { return place >= -1 && place <= cells; };
    if (!lies_within(point.x, fields.grid().width()) || !lies_within(point.y, fields.grid().height())) {
      fields.fail("path", "has a point off the map");
    }
    if (std::isnan(point.time) || point.time < time || point.time > static_cast<double>(limits::lap)) {
      fields.fail("path", "needs times that never fall, from 0 to the limit of " + std::to_string(limits::lap));
    }
    time = point.time;
  }
}

/// The planner goes by the route and `check` by the path, so a route that was moved without its path is refused.
void require_path_on_route(const Mover& mover, const FieldChecks& fields) {
  const Route route(mover);
  std::set<std::pair<int, int>> cells;
  for (const Visit& visit : route.visits()) {
    cells.emplace(visit.cell.x, visit.cell.y);
  }
  for (const PathPoint& point : mover.path) {
    // A point on a border between cells lies in either.
    const auto is_on_route = [&](double dx, double dy) {
      return cells.contains({static_cast<int>(std::lround(point.x + dx)), static_cast<int>(std::lround(point.y + dy))});
    };
    constexpr double border = 1e-6;
    if (!is_on_route(-border, -border) && !is_on_route(border, -border) && !is_on_route(-border, border) &&
        !is_on_route(border, border)) {
      fields.fail("path", "leaves the mover's route; if you have changed the route, remove the path");
    }
  }
}

void validate_kind(const Mover& mover, const FieldChecks& fields) {
  fields.moves(mover.moves);
  validate_route(mover, fields);
  if (!mover.path.empty()) {
    validate_path(mover.path, fields);
    require_path_on_route(mover, fields);
  }
  fields.tick("start", mover.start);
  fields.tick("phase", mover.phase);
  fields.reach("radius", "", mover.radius);
  fields.size(mover.size);
  if (mover.sight) {
    validate_sight(*mover.sight, fields);
  }
}

void validate_kind(const Timed& timed, const FieldChecks& fields) {
  fields.on_map("cells", timed.cells);
  fields.timetable("during", timed.during, timed.every);
}

void validate_kind(const Onset& onset, const FieldChecks& fields) {
  const std::size_t cells = static_cast<std::size_t>(fields.grid().width()) * fields.grid().height();
  if (onset.ticks.size() != cells) {
    fields.fail("ticks", "has " + std::to_string(onset.ticks.size()) + " entries, but the map has " +
                             std::to_string(cells) + " cells");
  }
  for (const Tick tick : onset.ticks) {
    if (tick != forever) {
      fields.tick("ticks", tick);
    }
  }
}

/// A wall on the mover's way. Fills the route in only if some waypoints lie apart.
std::optional<Cell> wall_on_route(const Mover& mover, const Grid& grid) {
  int longest_squared = 0;
  Cell previous = mover.ending == Ending::loop ? mover.route.back().at : mover.route.front().at;
  for (const Waypoint& waypoint : mover.route) {
    const auto [x, y] = waypoint.at;
    if (((GridBits::walls_of_row(grid, y)[x >> 3] >> (x & 7)) & 1) != 0) {
      return waypoint.at;
    }
    longest_squared =
        std::max(longest_squared, (x - previous.x) * (x - previous.x) + (y - previous.y) * (y - previous.y));
    previous = waypoint.at;
  }
  if (!mover.jumps && longest_squared > (mover.moves == 8 ? 2 : 1)) {
    const Route route(mover);
    for (const Visit& visit : route.visits()) {
      if (!grid.is_floor(visit.cell)) {
        return visit.cell;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

void validate(const Agent& agent, const Grid& grid, std::optional<double> robot_radius) {
  const FieldChecks fields("agent", agent.name, grid);
  fields.on_map("start", agent.start);
  fields.reach("radius", "", agent.radius.value_or(0));
  const bool robot = is_robot(agent, robot_radius);
  if (!robot && !grid.is_floor(agent.start)) {
    fields.fail("start", cell_text(agent.start) + " is in a wall" + fields.axes_hint(agent.start));
  }
  fields.tick("start_tick", agent.start_tick);
  fields.moves(agent.moves);
  robot ? fields.on_map("goal", agent.goal) : validate_goal(agent.goal, fields);
  validate_stops("via", agent.via, limits::stops, fields);
  validate_stops("collect", agent.collect, limits::stops, fields);
  if (agent.dwell.size() > agent.via.size()) {
    fields.fail("dwell", "has more entries than via has stops");
  }
  for (const Tick dwell : agent.dwell) {
    fields.tick("dwell", dwell);
  }
  validate_costs(agent, fields);
  fields.tick("margin", agent.margin);
  fields.reach("clearance", "", agent.clearance);
  fields.amount("energy", agent.energy.value_or(0));
  fields.amount("max_energy", agent.max_energy.value_or(0));
  fields.amount("drain", agent.drain);
  if (agent.size != Size{}) {
    validate_size(agent, robot, fields);
  }
}

void validate(const Hazard& hazard, const Grid& grid) {
  const FieldChecks fields("hazard", name_of(hazard), grid);
  std::visit([&](const auto& kind) { validate_kind(kind, fields); }, hazard);
  fields.on_map("until", until_of(hazard));
}

void require_true_diagonals(const Agent& agent) {
  const Cost cost = agent.diagonal_cost;
  if (agent.radius && agent.moves == 8 &&
      WideTick{cost.numerator()} * cost.numerator() < WideTick{2} * cost.denominator() * cost.denominator()) {
    throw FieldError("diagonal_cost", subject_text("agent", agent.name) + ": diagonal_cost " + cost.to_string() +
                                          " is under the square root of 2, so the robot would break its speed limit; "
                                          "leave it out, or give at least 1.415");
  }
}

void require_goal(const Agent& agent, const char* question) {
  if (agent.goal.empty()) {
    throw FieldError("goal", subject_text("agent", agent.name) + " has no goal, and " + question + " needs one");
  }
}

std::vector<std::string> warnings_about(const Agent& agent, const Grid& grid) {
  std::vector<std::string> warnings;
  if (!agent.goal.empty() && !holds_floor(grid, agent.goal)) {
    warnings.push_back(subject_text("agent", agent.name) + ": its goal has no floor cell, so it cannot be reached");
  }
  if (!agent.energy && (agent.drain != 0 || agent.max_energy)) {
    warnings.push_back(subject_text("agent", agent.name) + ": it has no energy, so its " +
                       (agent.drain != 0 ? "drain" : "max_energy") + " plays no part");
  }
  return warnings;
}

std::vector<std::string> warnings_about(const Hazard& hazard, const Grid& grid) {
  const auto* mover = std::get_if<Mover>(&hazard);
  // A camera is often fixed to a wall.
  if (mover == nullptr || (mover->sight && mover->route.size() == 1)) {
    return {};
  }
  if (const auto wall = wall_on_route(*mover, grid)) {
    return {subject_text("hazard", mover->name) + ": its route passes through the wall at " + cell_text(*wall)};
  }
  return {};
}

}  // namespace sidestep
