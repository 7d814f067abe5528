#include "reference/dangers.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace sidestep::reference {
namespace {

constexpr std::uint16_t hazard_bits = deadly_bit | hazard_bit;

Tick first_tick_with(Speed speed, Tick steps) { return (steps * speed.ticks() + speed.steps() - 1) / speed.steps(); }

}  // namespace

Dangers::Dangers(const Scenario& scenario) : scenario_(&scenario), ground_(scenario) {
  cycle_.settled = std::max(cycle_.settled, scenario.since);
  for (const Hazard& hazard : scenario.hazards) {
    std::visit([this](const auto& kind) { prepare(kind); }, hazard);
    cycle_.period = std::lcm(cycle_.period, period_of(hazard));
  }
  for (std::size_t i = 0; i < scenario.gates.size(); ++i) {
    const Gate& gate = scenario.gates[i];
    add(Timetable{ground_.lifters_of_gate(i), &gate.cells, &gate.shut, gate.every, deadly_bit});
    cycle_.period = std::lcm(cycle_.period, gate.every.value_or(1));
  }
  for (const Agent& agent : scenario.agents) {
    cycle_ = {std::max(cycle_.settled, agent.start_tick), std::lcm(cycle_.period, agent.speed.ticks())};
  }
}

std::vector<Coming> comings_of(const Spread& spread, const Ground& ground) {
  std::vector<Coming> comings(ground.cell_count());
  std::vector<std::pair<Cell, Tick>> queue;
  const auto enter = [&](Cell cell, Tick distance) {
    if (ground.grid().contains(cell) && !ground.between_floors(cell) &&
        (spread.through_walls || ground.opaque().is_floor(cell)) && !spread.blocked_by.contains(cell) &&
        distance <= spread.range.value_or(forever) && comings[ground.index_of(cell)].tick == forever) {
      comings[ground.index_of(cell)] = {spread.start + first_tick_with(spread.speed, distance), distance};
      queue.emplace_back(cell, distance);
    }
  };
  for (const Reached& past : spread.reached) {
    for_each_cell(past.cells, [&](Cell cell) { comings[ground.index_of(cell)].tick = past.tick; });
  }
  const Tick steps_made = spread.since ? steps_by(spread.speed, *spread.since - spread.start) : 0;
  for_each_cell(spread.sources, [&](Cell cell) {
    Coming& coming = comings[ground.index_of(cell)];
    coming = {spread.since ? coming.tick : spread.start, steps_made};
    queue.emplace_back(cell, steps_made);
  });
  for (std::size_t done = 0; done < queue.size();) {
    const auto [cell, distance] = queue[done++];
    for (int i = 0; i < 9; ++i) {
      if (spread.moves == 8 || i % 2 == 1) {
        enter({cell.x + i % 3 - 1, cell.y + i / 3 - 1}, distance + 1);
      }
    }
    for (const Link& link : ground.links()) {
      if (link.from == cell && !link.sealed) {
        enter(link.to, distance + 1);
      }
    }
  }
  return comings;
}

std::vector<Interval> spells_of(const Spread& spread, const Ground& ground) {
  std::vector<Interval> spells;
  for (const Coming coming : comings_of(spread, ground)) {
    spells.push_back({coming.tick, spread.lasts && coming.tick != forever ? coming.tick + *spread.lasts - 1 : forever});
  }
  return spells;
}

std::vector<Interval> spells_of(const Onset& onset, const Ground& ground) {
  std::vector<Interval> spells(ground.cell_count(), {forever, forever});
  for (std::size_t i = 0; i < spells.size(); ++i) {
    const Tick first = onset.ticks.empty() ? 0 : onset.ticks[i];
    if (onset.clears.empty() || onset.clears[i] == forever) {
      spells[i].first = onset.ticks.empty() ? forever : first;
    } else if (first < onset.clears[i]) {
      spells[i] = {first, onset.clears[i] - 1};
    }
  }
  return spells;
}

void Dangers::prepare(const Spread& spread) { add(Growth{ground_.lifters_of(spread), spells_of(spread, ground_)}); }

void Dangers::prepare(const Onset& onset) { add(Growth{ground_.lifters_of(onset), spells_of(onset, ground_)}); }

void Dangers::prepare(const Timed& timed) {
  add(Timetable{ground_.lifters_of(timed), &timed.cells, &timed.during, timed.every, hazard_bits});
}

void Dangers::prepare(const Mover& mover) {
  patrols_.push_back({ground_.lifters_of(mover), &mover, lap_of(mover)});
  const Tick lap_ticks = first_tick_with(mover.speed, std::ssize(patrols_.back().lap));
  cycle_.settled = std::max(cycle_.settled, mover.start + lap_ticks + 2);
}

void Dangers::add(Growth growth) {
  for (const Cell cell : ground_.floor()) {
    cycle_.settled = std::max(cycle_.settled, end_of(growth.spells[ground_.index_of(cell)]));
  }
  growths_.push_back(std::move(growth));
}

void Dangers::add(const Timetable& timetable) {
  timetables_.push_back(timetable);
  for (const auto [first, last] : *timetable.during) {
    cycle_.settled = std::max(cycle_.settled, last == forever || timetable.every ? first : last + 1);
  }
}

const Table& Dangers::table(Keys keys, Tick tick) {
  tick = cycle_.folded(tick);
  Table& table = tables_.try_emplace(keys, cycle_.end()).first->second[tick];
  const auto paint_all = [&](const auto& dangers) {
    for (const auto& danger : dangers) {
      if ((danger.lifters & keys) == 0 && tick >= scenario_->since) {
        paint(danger, tick, table);
      }
    }
  };
  if (table.empty()) {
    table.resize(ground_.cell_count());
    paint_all(growths_);
    paint_all(timetables_);
    paint_all(patrols_);
  }
  return table;
}

void Dangers::paint(const Growth& growth, Tick tick, Table& table) const {
  for (const Cell cell : ground_.floor()) {
    if (const int i = ground_.index_of(cell); growth.spells[i].first <= tick && tick <= growth.spells[i].last) {
      table[i] |= hazard_bits;
    }
  }
}

void Dangers::paint(const Timetable& timetable, Tick tick, Table& table) const {
  const auto holds = [&](Interval interval) {
    const Tick since = tick - interval.first;
    return since >= 0 && (timetable.every ? since % *timetable.every : since) <= interval.last - interval.first;
  };
  if (std::any_of(timetable.during->begin(), timetable.during->end(), holds)) {
    for_each_cell(*timetable.cells, [&](Cell cell) {
      if (ground_.grid().is_floor(cell)) {
        table[ground_.index_of(cell)] |= timetable.bits;
      }
    });
  }
}

void Dangers::paint(const Patrol& patrol, Tick tick, Table& table) const {
  const Mover& mover = *patrol.mover;
  if (tick < mover.start) {
    return;
  }
  const Tick now = mover.phase + steps_by(mover.speed, tick - mover.start);
  const Tick before = tick == mover.start ? now : mover.phase + steps_by(mover.speed, tick - 1 - mover.start);
  for (Tick steps = std::min(before + 1, now); steps <= now; ++steps) {
    const auto place = place_at(mover, patrol.lap, steps);
    if (!place) {
      return;
    }
    if (mover.sight) {
      paint_view(*mover.sight, *place, direction_at(mover, patrol.lap, tick, steps), table);
    }
    const bool swaps = steps > before && scenario_->rules.swaps == Swaps::deadly;
    paint_body(mover, swaps ? *place_at(mover, patrol.lap, steps - 1) : *place, *place, table);
  }
}

template <typename Test>
void Dangers::paint_disc(Cell centre, double radius, Table& table, const Test& takes_in) const {
  const int reach = static_cast<int>(radius);
  for (int dy = -reach; dy <= reach; ++dy) {
    for (int dx = -reach; dx <= reach; ++dx) {
      const Cell cell{centre.x + dx, centre.y + dy};
      if (ground_.grid().is_floor(cell) && dx * dx + dy * dy <= radius * radius && takes_in(cell)) {
        table[ground_.index_of(cell)] |= hazard_bits;
      }
    }
  }
}

void Dangers::paint_view(const Sight& sight, Cell eye, double direction, Table& table) const {
  paint_disc(eye, sight.range, table, [&](Cell cell) {
    return ground_.may_reach(eye, cell) && ground_.surface(cell).sight != Visibility::cover &&
           in_sight(ground_.screens(), sight, eye, direction, cell);
  });
}

/// The mover is on `place`, and its step there from `from`, if any, can swap.
void Dangers::paint_body(const Mover& mover, Cell from, Cell place, Table& table) const {
  const auto is_part = [&](Cell own, Cell part) {
    return ground_.grid().contains(part) && ground_.may_reach(own, part);
  };
  for (int i = 0; i < mover.size.width * mover.size.height; ++i) {
    const Cell part{place.x + i % mover.size.width, place.y + i / mover.size.width};
    if (!is_part(place, part)) {
      continue;
    }
    paint_disc(part, mover.radius, table, [&](Cell cell) { return ground_.may_reach(place, cell); });
    if (const Cell was{from.x + part.x - place.x, from.y + part.y - place.y}; is_part(from, was)) {
      paint_swaps(was, part, table);
    }
  }
}

/// A mover steps from `from` to `to`.
void Dangers::paint_swaps(Cell from, Cell to, Table& table) const {
  table[ground_.index_of(from)] |= swap_bit(to, from);
  if (from.x != to.x && from.y != to.y) {
    const Cell one{from.x, to.y};
    const Cell other{to.x, from.y};
    table[ground_.index_of(one)] |= swap_bit(other, one);
    table[ground_.index_of(other)] |= swap_bit(one, other);
  }
}

}  // namespace sidestep::reference
