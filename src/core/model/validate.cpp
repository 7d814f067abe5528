// The rules and limits on hazards.
#include "core/model/validate.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <set>

#include "core/model/cell_text.hpp"
#include "core/model/field_checks.hpp"
#include "core/model/grid_bits.hpp"
#include "core/model/limits.hpp"
#include "core/model/route.hpp"

namespace sidestep {
namespace {

void validate_kind(const Spread& spread, const FieldChecks& fields) {
  fields.on_map("sources", spread.sources);
  fields.on_map("blocked_by", spread.blocked_by);
  fields.tick("start", spread.start);
  fields.moves(spread.moves);
  fields.tick("range", spread.range.value_or(0));
  fields.positive_ticks("lasts", spread.lasts.value_or(1));
  fields.tick("since", spread.since.value_or(0));
  if (spread.since && *spread.since < spread.start) {
    fields.fail("since", "is before its start; only a spread that is under way has one");
  }
  if (!spread.since && !spread.reached.empty()) {
    fields.fail("reached", "needs since, the tick by which the spread had those cells");
  }
  for (const auto& [tick, cells] : spread.reached) {
    fields.tick("reached", tick);
    fields.on_map("reached", cells);
    if (tick > spread.since) {
      fields.fail("reached", "has the tick " + std::to_string(tick) + ", which is after its since");
    }
  }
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
bool is_plainly_valid(const Mover& mover, const MapView& map) {
  unsigned right = 0;
  unsigned bottom = 0;
  std::uint64_t pause_bound = 0;
  for (const Waypoint& waypoint : mover.route) {
    right = std::max(right, static_cast<unsigned>(waypoint.at.x));
    bottom = std::max(bottom, static_cast<unsigned>(waypoint.at.y));
    pause_bound |= static_cast<std::uint64_t>(waypoint.pause);
  }
  const WideTick moves = WideTick{std::ssize(mover.route)} * (map.width() + map.height());
  return right < static_cast<unsigned>(map.width()) && bottom < static_cast<unsigned>(map.height()) &&
         pause_bound <= limits::tick && moves <= limits::route_cells &&
         2 * (moves + WideTick{std::ssize(mover.route)} * pause_bound) * mover.speed.ticks() <= limits::lap;
}

void validate_route(const Mover& mover, const FieldChecks& fields) {
  if (mover.route.empty()) {
    fields.fail("route", "needs at least one cell");
  }
  if (is_plainly_valid(mover, fields.map())) {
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
    if (!lies_within(point.x, fields.map().width()) || !lies_within(point.y, fields.map().height())) {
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

void validate_table(const char* key, std::span<const Tick> table, const FieldChecks& fields) {
  const std::size_t cells = static_cast<std::size_t>(fields.map().width()) * fields.map().height();
  if (table.size() != cells) {
    fields.fail(
        key, "has " + std::to_string(table.size()) + " entries, but the map has " + std::to_string(cells) + " cells");
  }
  for (const Tick tick : table) {
    if (tick != forever) {
      fields.tick(key, tick);
    }
  }
}

void validate_kind(const Onset& onset, const FieldChecks& fields) {
  if (!onset.ticks.empty() || onset.clears.empty()) {
    validate_table("ticks", onset.ticks, fields);
  }
  if (!onset.clears.empty()) {
    validate_table("clears", onset.clears, fields);
  }
}

/// Tables that are given the wrong way round would leave every cell safe.
std::vector<std::string> warnings_about_tables(const Onset& onset, const Grid& grid) {
  const auto width = static_cast<std::size_t>(grid.width());
  for (std::size_t i = 0; i < std::min(onset.ticks.size(), onset.clears.size()); ++i) {
    if (onset.ticks[i] != forever && onset.clears[i] < onset.ticks[i]) {
      return {subject_text("hazard", onset.name) + ": " +
              cell_text({static_cast<int>(i % width), static_cast<int>(i / width)}) +
              " clears before it becomes deadly, so it is always safe"};
    }
  }
  return {};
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

void validate(const Hazard& hazard, const MapView& map) {
  const FieldChecks fields("hazard", name_of(hazard), map);
  std::visit([&](const auto& kind) { validate_kind(kind, fields); }, hazard);
  fields.on_map("until", until_of(hazard));
}

std::vector<std::string> warnings_about(const Hazard& hazard, const Grid& grid) {
  if (const auto* onset = std::get_if<Onset>(&hazard)) {
    return warnings_about_tables(*onset, grid);
  }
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
