#include "reference/movers.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numbers>
#include <numeric>

namespace sidestep::reference {
namespace {

bool is_cyclic(const Mover& mover) { return mover.ending != Ending::stay && mover.ending != Ending::vanish; }

/// The ticks after which it looks the same way again.
Tick turning_period(const Sight& sight) {
  return sight.sweep ? 2 * (sight.sweep->ticks + sight.sweep->pause) : std::max<Tick>(1, std::ssize(sight.facing));
}

double swept_to(const Sweep& sweep, Tick ticks) {
  const Tick half = sweep.ticks + sweep.pause;
  const Tick turned = std::min(ticks % half, sweep.ticks);
  const Tick along = ticks / half % 2 == 0 ? turned : sweep.ticks - turned;
  return sweep.from + (sweep.to - sweep.from) * static_cast<double>(along) / static_cast<double>(sweep.ticks);
}

/// Extends `places` to the cell `to`.
void walk_to(Cell to, const Mover& mover, std::vector<Cell>& places) {
  const Cell from = places.back();
  const int n = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
  if (mover.jumps || n == 0) {
    places.push_back(to);
    return;
  }
  for (int i = 1; i <= n; ++i) {
    const auto along = [&](int a, int b) {
      return a + (b < a ? -1 : 1) * static_cast<int>(std::floor(i * std::abs(b - a) / static_cast<double>(n) + 0.5));
    };
    const Cell next{along(from.x, to.x), along(from.y, to.y)};
    if (mover.moves == 4 && next.x != places.back().x && next.y != places.back().y) {
      places.push_back({next.x, places.back().y});
    }
    places.push_back(next);
  }
}

double degrees_of(Cell from, Cell to) { return std::atan2(to.y - from.y, to.x - from.x) * 180 / std::numbers::pi; }

/// Whether the wall on `wall` stands in the way of the line from `eye` to `target`, alone or with a diagonal neighbour.
bool hides(const Grid& grid, Cell wall, Cell eye, Cell target) {
  const int dx = target.x - eye.x;
  const int dy = target.y - eye.y;
  const int miss = 2 * ((wall.x - eye.x) * dy - (wall.y - eye.y) * dx);
  if (std::abs(miss) < std::abs(dx) + std::abs(dy)) {
    return wall != eye;
  }
  // The line grazes a corner; the cell across that corner lies on the line's other side.
  const int sx = dx < 0 ? -1 : 1;
  const int sy = dy < 0 ? -1 : 1;
  const int side = miss * sx * sy > 0 ? 1 : -1;
  return std::abs(miss) == std::abs(dx) + std::abs(dy) && !grid.is_floor({wall.x - side * sx, wall.y + side * sy});
}

}  // namespace

std::vector<Cell> lap_of(const Mover& mover) {
  std::vector<Cell> places;
  for (const Waypoint& waypoint : mover.route) {
    if (places.empty()) {
      places.push_back(waypoint.at);
    } else {
      walk_to(waypoint.at, mover, places);
    }
    places.insert(places.end(), waypoint.pause, waypoint.at);
  }
  if (mover.ending == Ending::bounce) {
    for (auto i = std::ssize(places) - 2; i > 0; --i) {
      places.push_back(places[i]);
    }
  } else if (mover.ending == Ending::loop && places.size() > 1) {
    if (places.back() != places.front()) {
      walk_to(places.front(), mover, places);
    }
    places.pop_back();
  }
  return places;
}

Tick period_of(const Hazard& hazard) {
  if (const auto* timed = std::get_if<Timed>(&hazard)) {
    return timed->every.value_or(1);
  }
  const auto* mover = std::get_if<Mover>(&hazard);
  if (mover == nullptr) {
    return 1;
  }
  const Tick turns = mover->sight ? turning_period(*mover->sight) : 1;
  if (!is_cyclic(*mover)) {
    return turns;
  }
  const Tick steps = std::ssize(lap_of(*mover));
  return std::lcm(turns, steps / std::gcd(steps, mover->speed.steps()) * mover->speed.ticks());
}

std::optional<Cell> place_at(const Mover& mover, const std::vector<Cell>& lap, Tick steps) {
  if (steps < std::ssize(lap) || is_cyclic(mover)) {
    return lap[steps % std::ssize(lap)];
  }
  return mover.ending == Ending::stay ? std::optional{lap.back()} : std::nullopt;
}

double direction_at(const Mover& mover, const std::vector<Cell>& lap, Tick tick, Tick steps) {
  if (mover.sight->sweep) {
    return swept_to(*mover.sight->sweep, tick - mover.start);
  }
  if (!mover.sight->facing.empty()) {
    return mover.sight->facing[(tick - mover.start) % std::ssize(mover.sight->facing)];
  }
  steps = is_cyclic(mover) ? steps : std::min(steps, std::ssize(lap) - 1);
  const Cell here = *place_at(mover, lap, steps);
  for (Tick earlier = steps - 1; earlier >= std::max<Tick>(0, steps - std::ssize(lap)); --earlier) {
    if (const Cell there = *place_at(mover, lap, earlier); there != here) {
      return degrees_of(there, here);
    }
  }
  const auto ahead = std::find_if(lap.begin(), lap.end(), [&](Cell cell) { return cell != here; });
  return ahead == lap.end() ? 0 : degrees_of(here, *ahead);
}

bool in_sight(const Grid& grid, const Sight& sight, Cell eye, double direction, Cell target) {
  const int dx = target.x - eye.x;
  const int dy = target.y - eye.y;
  if (dx * dx + dy * dy > sight.range * sight.range) {
    return false;
  }
  if (eye != target && std::abs(std::remainder(degrees_of(eye, target) - direction, 360)) > sight.angle / 2 + 1e-6) {
    return false;
  }
  for (int y = std::min(eye.y, target.y); y <= std::max(eye.y, target.y); ++y) {
    for (int x = std::min(eye.x, target.x); x <= std::max(eye.x, target.x); ++x) {
      if (Cell{x, y} != target && !grid.is_floor({x, y}) && hides(grid, {x, y}, eye, target)) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace sidestep::reference
