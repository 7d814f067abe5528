#include "model/validate.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string_view>

#include "model/cell_text.hpp"
#include "model/grid_bits.hpp"
#include "model/limits.hpp"
#include "model/route.hpp"

namespace sidestep {
namespace {

std::string subject_text(std::string_view kind, const std::string& name) {
  return name.empty() ? "the " + std::string(kind) : std::string(kind) + " '" + name + "'";
}

/// The tests that keys of one agent or hazard share. Builds text only to fail.
class Fields {
 public:
  Fields(const char* kind, const std::string& name, const Grid& grid) : kind_(kind), name_(&name), grid_(&grid) {}

  [[nodiscard]] const Grid& grid() const { return *grid_; }

  [[noreturn]] void fail(const char* key, const std::string& cause) const {
    throw FieldError(key, subject_text(kind_, *name_) + ": " + key + " " + cause);
  }

  /// The hint for the commonest mistake.
  [[nodiscard]] std::string axes_hint(Cell cell) const {
    const Cell swapped{cell.y, cell.x};
    return grid_->is_floor(swapped) ? "; cells are [x, y], column first, and " + cell_text(swapped) + " is floor" : "";
  }

  void on_map(const char* key, Cell cell) const {
    if (!grid_->contains(cell)) {
      fail(key, cell_text(cell) + " is off the " + map_text() + axes_hint(cell));
    }
  }

  void on_map(const char* key, const Cells& cells) const {
    for (const Rect rect : cells.rects()) {
      if (rect.width == 1 && rect.height == 1) {
        on_map(key, Cell{rect.x, rect.y});
      } else if (rect.width < 1 || rect.height < 1) {
        fail(key, rect_text(rect) + " needs a width and a height of at least 1");
      } else if (!grid_->contains({rect.x, rect.y}) || rect.width > grid_->width() - rect.x ||
                 rect.height > grid_->height() - rect.y) {
        fail(key, rect_text(rect) + " is not wholly on the " + map_text());
      }
    }
  }

  void tick(const char* key, Tick value) const {
    if (value < 0) {
      fail(key, "must not be negative, but has " + std::to_string(value));
    }
    if (value > limits::tick) {
      fail(key, "has " + std::to_string(value) + ", over the limit of " + std::to_string(limits::tick) + " on ticks");
    }
  }

  void moves(int value) const {
    if (value != 4 && value != 8) {
      fail("moves", "must be 4 or 8, not " + std::to_string(value));
    }
  }

  /// `part` is empty, or a member of the key and a space.
  void reach(const char* key, const char* part, double value) const {
    if (std::isnan(value) || value < 0) {
      fail(key, std::string(part) + (value < 0 ? "must not be negative" : "is not a number"));
    }
    if (value > limits::reach) {
      fail(key, std::string(part) + "is over the limit of " + std::to_string(std::lround(limits::reach)) + " cells");
    }
  }

 private:
  [[nodiscard]] std::string map_text() const {
    return "map, which is " + std::to_string(grid_->width()) + " wide and " + std::to_string(grid_->height()) + " high";
  }

  static std::string rect_text(Rect rect) {
    return "rect [" + std::to_string(rect.x) + ", " + std::to_string(rect.y) + ", " + std::to_string(rect.width) +
           ", " + std::to_string(rect.height) + "]";
  }

  const char* kind_;
  const std::string* name_;
  const Grid* grid_;
};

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

void validate_goal(const Cells& goal, const Fields& fields) {
  fields.on_map("goal", goal);
  const auto rects = goal.rects();
  if (goal.empty() || std::any_of(rects.begin(), rects.end(), [&](Rect r) { return holds_floor(fields.grid(), r); })) {
    return;
  }
  const Cell first{rects[0].x, rects[0].y};
  const bool single = goal == Cells(first);
  fields.fail("goal", single ? cell_text(first) + " is a wall" + fields.axes_hint(first) : "has no floor cell");
}

void validate_kind(const Spread& spread, const Fields& fields) {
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

void validate_route(const Mover& mover, const Fields& fields) {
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
  if (moves > limits::route_cells) {
    fields.fail("route",
                "takes " + std::to_string(moves) + " steps, over the limit of " + std::to_string(limits::route_cells));
  }
  const WideTick lap = (moves + pauses) * (mover.ending == Ending::bounce ? 2 : 1);
  if (lap > limits::lap || ticks_for(mover.speed, lap) > limits::lap) {
    fields.fail("route", "is over the limit of " + std::to_string(limits::lap) + " steps or ticks for one lap");
  }
}

void validate_sight(const Sight& sight, const Fields& fields) {
  fields.reach("sight", "range ", sight.range);
  if (std::isnan(sight.angle) || sight.angle < 0 || sight.angle > 360) {
    fields.fail("sight", "angle must be from 0 to 360 degrees");
  }
  if (!std::all_of(sight.facing.begin(), sight.facing.end(), [](double degrees) { return std::isfinite(degrees); })) {
    fields.fail("sight", "facing must be finite numbers of degrees");
  }
}

void validate_kind(const Mover& mover, const Fields& fields) {
  fields.moves(mover.moves);
  validate_route(mover, fields);
  fields.tick("start", mover.start);
  fields.tick("phase", mover.phase);
  fields.reach("radius", "", mover.radius);
  if (mover.sight) {
    validate_sight(*mover.sight, fields);
  }
}

void validate_kind(const Timed& timed, const Fields& fields) {
  fields.on_map("cells", timed.cells);
  for (const auto [first, last] : timed.during) {
    fields.tick("during", first);
    if (last < first) {
      fields.fail("during", "[" + std::to_string(first) + ", " + std::to_string(last) + "] ends before it begins");
    }
    if (last != forever) {
      fields.tick("during", last);
    }
  }
  if (timed.every && *timed.every < 1) {
    fields.fail("every", "must be at least 1, not " + std::to_string(*timed.every));
  }
  fields.tick("every", timed.every.value_or(1));
}

void validate_kind(const Onset& onset, const Fields& fields) {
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

void validate(const Agent& agent, const Grid& grid) {
  const Fields fields("agent", agent.name, grid);
  fields.on_map("start", agent.start);
  if (!grid.is_floor(agent.start)) {
    fields.fail("start", cell_text(agent.start) + " is in a wall" + fields.axes_hint(agent.start));
  }
  fields.tick("start_tick", agent.start_tick);
  fields.moves(agent.moves);
  validate_goal(agent.goal, fields);
  if (agent.via.size() > limits::stops) {
    fields.fail("via", "has " + std::to_string(agent.via.size()) + " stops, over the limit of " +
                           std::to_string(limits::stops));
  }
  for (const Cells& stop : agent.via) {
    if (stop.empty()) {
      fields.fail("via", "has a stop with no cells");
    }
    fields.on_map("via", stop);
  }
}

void validate(const Hazard& hazard, const Grid& grid) {
  const Fields fields("hazard", name_of(hazard), grid);
  std::visit([&](const auto& kind) { validate_kind(kind, fields); }, hazard);
}

void require_goal(const Agent& agent, const char* question) {
  if (agent.goal.empty()) {
    throw FieldError("goal", subject_text("agent", agent.name) + " has no goal, and " + question + " needs one");
  }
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
