#include "reference/dangers.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numbers>
#include <numeric>

namespace sidestep::reference {
namespace {

bool is_cyclic(const Mover& mover) { return mover.ending == Ending::bounce || mover.ending == Ending::loop; }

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

std::optional<Cell> place_at(const Mover& mover, const std::vector<Cell>& lap, Tick steps) {
  if (steps < std::ssize(lap) || is_cyclic(mover)) {
    return lap[steps % std::ssize(lap)];
  }
  return mover.ending == Ending::stay ? std::optional{lap.back()} : std::nullopt;
}

double degrees_of(Cell from, Cell to) { return std::atan2(to.y - from.y, to.x - from.x) * 180 / std::numbers::pi; }

double direction_at(const Mover& mover, const std::vector<Cell>& lap, Tick tick, Tick steps) {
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

Tick first_tick_with(Speed speed, Tick steps) { return (steps * speed.ticks() + speed.steps() - 1) / speed.steps(); }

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
  const Tick turns = mover->sight ? std::max<Tick>(1, std::ssize(mover->sight->facing)) : 1;
  if (!is_cyclic(*mover)) {
    return turns;
  }
  const Tick steps = std::ssize(lap_of(*mover));
  return std::lcm(turns, steps / std::gcd(steps, mover->speed.steps()) * mover->speed.ticks());
}

bool in_sight(const Grid& grid, const Sight& sight, Cell eye, double direction, Cell target) {
  const int dx = target.x - eye.x;
  const int dy = target.y - eye.y;
  if (!grid.is_floor(target) || dx * dx + dy * dy > sight.range * sight.range) {
    return false;
  }
  if (eye != target && std::abs(std::remainder(degrees_of(eye, target) - direction, 360)) > sight.angle / 2 + 1e-6) {
    return false;
  }
  for (int y = std::min(eye.y, target.y); y <= std::max(eye.y, target.y); ++y) {
    for (int x = std::min(eye.x, target.x); x <= std::max(eye.x, target.x); ++x) {
      if (!grid.is_floor({x, y}) && hides(grid, {x, y}, eye, target)) {
        return false;
      }
    }
  }
  return true;
}

Dangers::Dangers(const Scenario& scenario)
    : scenario_(&scenario), deadly_from_(cell_count(), forever), last_deadly_(cell_count()) {
  for (int i = 0; i < cell_count(); ++i) {
    if (const Cell cell{i % grid().width(), i / grid().width()}; grid().is_floor(cell)) {
      floor_.push_back(cell);
    }
  }
  for (const Hazard& hazard : scenario.hazards) {
    std::visit([this](const auto& kind) { prepare(kind); }, hazard);
    period_ = std::lcm(period_, period_of(hazard));
  }
  for (const Agent& agent : scenario.agents) {
    settled_ = std::max(settled_, agent.start_tick);
    period_ = std::lcm(period_, agent.speed.ticks());
  }
  for (const Cell cell : floor_) {
    if (const Tick tick = deadly_from_[index_of(cell)]; tick != forever) {
      settled_ = std::max(settled_, tick);
    }
  }
  tables_.resize(settled_ + period_);
}

void Dangers::prepare(const Spread& spread) {
  std::vector<int> distance(cell_count(), -1);
  std::vector<Cell> queue;
  for (int i = 0; i < cell_count(); ++i) {
    if (const Cell cell{i % grid().width(), i / grid().width()}; spread.sources.contains(cell)) {
      distance[i] = 0;
      queue.push_back(cell);
    }
  }
  for (std::size_t done = 0; done < queue.size(); ++done) {
    const Cell cell = queue[done];
    Tick& tick = deadly_from_[index_of(cell)];
    tick = std::min(tick, spread.start + first_tick_with(spread.speed, distance[index_of(cell)]));
    for (int i = 0; i < 9; ++i) {
      const Cell next{cell.x + i % 3 - 1, cell.y + i / 3 - 1};
      if ((spread.moves == 8 || next.x == cell.x || next.y == cell.y) && grid().contains(next) &&
          distance[index_of(next)] < 0 && (spread.through_walls || grid().is_floor(next)) &&
          !spread.blocked_by.contains(next)) {
        distance[index_of(next)] = distance[index_of(cell)] + 1;
        queue.push_back(next);
      }
    }
  }
}

void Dangers::prepare(const Onset& onset) {
  for (int i = 0; i < cell_count(); ++i) {
    deadly_from_[i] = std::min(deadly_from_[i], onset.ticks[i]);
  }
}

void Dangers::prepare(const Timed& timed) {
  timed_.push_back(&timed);
  for (const Interval interval : timed.during) {
    settled_ = std::max(settled_, interval.last == forever || timed.every ? interval.first : interval.last + 1);
  }
}

void Dangers::prepare(const Mover& mover) {
  movers_.emplace_back(&mover, lap_of(mover));
  settled_ = std::max(settled_, mover.start + first_tick_with(mover.speed, std::ssize(movers_.back().second)) + 2);
}

const Dangers::Table& Dangers::table(Tick tick) {
  tick = folded(tick);
  Table& table = tables_[tick];
  if (table.empty()) {
    table.resize(cell_count());
    for (const Cell cell : floor_) {
      table[index_of(cell)] = deadly_from_[index_of(cell)] <= tick ? 1 : 0;
    }
    for (const Timed* timed : timed_) {
      paint(*timed, tick, table);
    }
    for (const auto& [mover, lap] : movers_) {
      paint(*mover, lap, tick, table);
    }
  }
  return table;
}

void Dangers::paint(const Timed& timed, Tick tick, Table& table) const {
  const auto holds = [&](Interval interval) {
    const Tick since = tick - interval.first;
    return since >= 0 && (timed.every ? since % *timed.every : since) <= interval.last - interval.first;
  };
  if (std::none_of(timed.during.begin(), timed.during.end(), holds)) {
    return;
  }
  for (const Rect rect : timed.cells.rects()) {
    for (int i = 0; i < rect.width * rect.height; ++i) {
      table[index_of({rect.x + i % rect.width, rect.y + i / rect.width})] |= 1U;
    }
  }
}

void Dangers::paint(const Mover& mover, const std::vector<Cell>& lap, Tick tick, Table& table) const {
  if (tick < mover.start) {
    return;
  }
  const Tick now = mover.phase + steps_by(mover.speed, tick - mover.start);
  const Tick before = tick == mover.start ? now : mover.phase + steps_by(mover.speed, tick - 1 - mover.start);
  for (Tick steps = std::min(before + 1, now); steps <= now; ++steps) {
    const auto place = place_at(mover, lap, steps);
    if (!place) {
      return;
    }
    paint_place(mover, *place, mover.sight ? direction_at(mover, lap, tick, steps) : 0, table);
    if (steps > before) {
      const Cell from = *place_at(mover, lap, steps - 1);
      if (std::max(std::abs(from.x - place->x), std::abs(from.y - place->y)) == 1) {
        table[index_of(from)] |= step_bit(from, *place);
      }
    }
  }
}

void Dangers::paint_place(const Mover& mover, Cell place, double direction, Table& table) const {
  const int reach = static_cast<int>(std::max(mover.radius, mover.sight ? mover.sight->range : 0));
  for (int dy = -reach; dy <= reach; ++dy) {
    for (int dx = -reach; dx <= reach; ++dx) {
      const Cell cell{place.x + dx, place.y + dy};
      if (grid().is_floor(cell) && (dx * dx + dy * dy <= mover.radius * mover.radius ||
                                    (mover.sight && in_sight(grid(), *mover.sight, place, direction, cell)))) {
        table[index_of(cell)] |= 1U;
      }
    }
  }
}

bool Dangers::safe_for_ever(Cell cell, Tick from) {
  std::optional<Tick>& last = last_deadly_[index_of(cell)];
  if (!last) {
    Tick tick = settled_ + period_ - 1;
    while (tick >= 0 && !deadly(cell, tick)) {
      --tick;
    }
    last = tick >= settled_ ? forever : tick;
  }
  return *last < from;
}

}  // namespace sidestep::reference
