// The rules and limits on agents and their jobs.
#include <algorithm>

#include "base/cells.hpp"
#include "core/model/field_checks.hpp"
#include "core/model/grid_bits.hpp"
#include "core/model/robot.hpp"
#include "core/model/size.hpp"

namespace sidestep {
namespace {

bool holds_floor(const MapView& map, Rect rect) {
  for (int y = rect.y; y < rect.y + rect.height; ++y) {
    const auto is_among_walls = [&](int x) {
      return map.grid() != nullptr && GridBits::walls_of_row(*map.grid(), y)[x / 8] == 0xFF;
    };
    for (int x = rect.x; x < rect.x + rect.width; x += is_among_walls(x) ? 8 - x % 8 : 1) {
      if (map.is_floor({x, y})) {
        return true;
      }
    }
  }
  return false;
}

bool holds_floor(const MapView& map, const Cells& cells) {
  return std::any_of(cells.rects().begin(), cells.rects().end(), [&](Rect rect) { return holds_floor(map, rect); });
}

void validate_goal(const Cells& goal, const FieldChecks& fields) {
  fields.on_map("goal", goal);
  if (!goal.empty() && !holds_floor(fields.map(), goal)) {
    const Cell first{goal.rects()[0].x, goal.rects()[0].y};
    const auto is_first = [first](Rect rect) { return rect == Rect{first.x, first.y}; };
    if (std::all_of(goal.rects().begin(), goal.rects().end(), is_first)) {
      fields.fail("goal", cell_text(first) + " is a wall" + fields.axes_hint(first));
    }
  }
}

void validate_stops(const char* key, std::span<const Cells> stops, const FieldChecks& fields) {
  if (stops.size() > limits::stops) {
    fields.fail(key,
                "has " + std::to_string(stops.size()) + " stops, over the limit of " + std::to_string(limits::stops));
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

/// For an agent or a job.
template <typename Record>
void validate_via(const Record& record, const FieldChecks& fields) {
  validate_stops("via", record.via, fields);
  if (record.dwell.size() > record.via.size()) {
    fields.fail("dwell", "has more entries than via has stops");
  }
  for (const Tick dwell : record.dwell) {
    fields.tick("dwell", dwell);
  }
}

void require_room(const Agent& agent, const FieldChecks& fields) {
  const auto wall = wall_under(agent, fields.map());
  if (wall == agent.start) {
    fields.fail("start", cell_text(agent.start) + " is in a wall" + fields.axes_hint(agent.start));
  }
  if (wall) {
    fields.fail("start", cell_text(agent.start) + " leaves no room for its size: it would cover " + cell_text(*wall) +
                             (fields.map().contains(*wall) ? ", a wall" : ", off the map"));
  }
}

void validate_dwelt(const Agent& agent, const FieldChecks& fields) {
  if (agent.via.empty() || !cells_covering(agent.via.front(), agent.size).contains(agent.start)) {
    fields.fail("state.dwelt", "needs a start that is on the first stop of via");
  }
  const Tick dwell = agent.dwell.empty() ? 0 : agent.dwell.front();
  if (agent.state.dwelt >= dwell) {
    fields.fail("state.dwelt", "must be less than the first stop's dwell, which is " + std::to_string(dwell));
  }
}

void validate_state(const Agent& agent, const FieldChecks& fields) {
  const AgentState& state = agent.state;
  fields.on_map("state.rested_on", state.rested_on);
  for (const auto& [name, count] : state.items) {
    fields.amount("state.items", count);
  }
  fields.tick("state.dwelt", state.dwelt);
  const bool is_turning = state.turn_debt != Cost::zero();
  if (state.debt && (is_turning || state.dwelt != 0)) {
    fields.fail("state.debt",
                "cannot go with turn_debt or dwelt: an agent pays for its step before it turns or dwells");
  }
  if (is_turning && (agent.turn_cost == Cost::zero() || agent.heading == Heading::any)) {
    fields.fail("state.turn_debt", "needs an agent with a turn_cost and a heading");
  }
  if (state.dwelt != 0) {
    validate_dwelt(agent, fields);
  }
}

}  // namespace

std::optional<Cell> wall_under(const Agent& agent, const MapView& map) {
  for (const Cell cell : CellsIn{{agent.start.x, agent.start.y, agent.size.width, agent.size.height}}) {
    if (!map.is_floor(cell)) {
      return cell;
    }
  }
  return std::nullopt;
}

void validate(const Agent& agent, const MapView& map, std::optional<double> robot_radius, MayBeWall walls) {
  const FieldChecks fields("agent", agent.name, map);
  fields.on_map("start", agent.start);
  fields.reach("radius", "", agent.radius.value_or(0));
  fields.size(agent.size);
  const bool robot = is_robot(agent, robot_radius);
  if (robot && agent.size != Size{}) {
    fields.fail("size", "cannot go with a radius, the agent's own or the map's robot_radius");
  }
  if (!robot && !walls.start) {
    require_room(agent, fields);
  }
  fields.tick("start_tick", agent.start_tick);
  fields.moves(agent.moves);
  robot || walls.goal ? fields.on_map("goal", agent.goal) : validate_goal(agent.goal, fields);
  validate_via(agent, fields);
  validate_stops("collect", agent.collect, fields);
  validate_costs(agent, fields);
  fields.tick("margin", agent.margin);
  fields.reach("clearance", "", agent.clearance);
  fields.amount("energy", agent.energy.value_or(0));
  fields.amount("max_energy", agent.max_energy.value_or(0));
  fields.amount("drain", agent.drain);
  validate_state(agent, fields);
}

void validate(const Job& job, const MapView& map) {
  const FieldChecks fields("job", job.name, map);
  if (job.via.empty()) {
    fields.fail("via", "needs at least one stop");
  }
  validate_via(job, fields);
  fields.tick("release", job.release);
}

void name_and_validate_jobs(Scenario& scenario) {
  assign_names(scenario.jobs);
  const KnownNames agents(
      "agent", std::span<const Agent>{scenario.agents}.first(scenario.jobs.empty() ? 0 : scenario.agents.size()));
  check_entries("jobs", scenario.jobs, [&](const Job& job) {
    validate(job, scenario.grid);
    if (!job.agent.empty()) {
      agents.require(job.agent, "agent", FieldChecks("job", job.name));
    }
  });
  const FieldChecks fields("scenario", {}, scenario.grid);
  if (scenario.open_jobs && *scenario.open_jobs < 1) {
    fields.fail("open_jobs", "must be at least 1, not " + std::to_string(*scenario.open_jobs));
  }
  fields.on_map("park", scenario.park);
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

}  // namespace sidestep
