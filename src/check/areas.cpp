// The trace against what does not move: spreads, timed cells, onset tables and gates.
#include <algorithm>
#include <vector>

#include "check/bodies.hpp"
#include "check/hazard_test.hpp"
#include "core/model/pace.hpp"

namespace sidestep::checking {
namespace {

/// A spread's cells, one distance at a time.
class Flood {
 public:
  Flood(const Ground& ground, const Spread& spread, Meter& meter)
      : ground_(ground), grid_(ground.opaque()), spread_(spread), meter_(meter), memory_(meter.budget()) {
    const std::size_t cells = static_cast<std::size_t>(grid_.width()) * grid_.height();
    memory_.add(cells / 8);
    meter.spend(cells / 1024);
    closed_.resize(cells);
    for_each_cell(spread.sources, meter, [this](Cell cell) { reach(cell); });
    const auto close = [this](Cell cell) { closed_[index_of(cell)] = true; };
    for_each_cell(spread.blocked_by, meter, close);
    for (const Reached& past : spread.reached) {
      for_each_cell(past.cells, meter, close);
    }
  }

  [[nodiscard]] const std::vector<Cell>& front() const { return front_; }

  void advance() {
    front_.swap(behind_);
    front_.clear();
    for (const Cell cell : behind_) {
      meter_.spend(4);
      for (int i = 0; i < 9; ++i) {
        if (spread_.moves == 8 || i % 2 == 1) {
          enter({cell.x + i % 3 - 1, cell.y + i / 3 - 1});
        }
      }
      for (const Link& link : ground_.links_from(cell)) {
        meter_.spend(1);
        if (!link.sealed) {
          enter(link.to);
        }
      }
    }
  }

 private:
  [[nodiscard]] std::size_t index_of(Cell cell) const {
    return static_cast<std::size_t>(cell.y) * grid_.width() + cell.x;
  }

  void enter(Cell cell) {
    if (spread_.through_walls ? grid_.contains(cell) && !ground_.floors().is_between(cell) : grid_.is_floor(cell)) {
      reach(cell);
    }
  }

  void reach(Cell cell) {
    if (closed_[index_of(cell)]) {
      return;
    }
    closed_[index_of(cell)] = true;
    memory_.make_room(front_);
    front_.push_back(cell);
  }

  const Ground& ground_;
  const Grid& grid_;
  const Spread& spread_;
  Meter& meter_;
  Reservation memory_;
  std::vector<bool> closed_;
  std::vector<Cell> front_;
  std::vector<Cell> behind_;
};

/// Sorted, and apart from one another.
std::vector<Interval> merged(std::vector<Interval> intervals) {
  std::sort(intervals.begin(), intervals.end(), [](Interval a, Interval b) { return a.first < b.first; });
  std::vector<Interval> apart;
  for (const Interval interval : intervals) {
    if (apart.empty() || interval.first > apart.back().last) {
      apart.push_back(interval);
    }
    apart.back().last = std::max(apart.back().last, interval.last);
  }
  return apart;
}

/// The first deadly tick at or after `from`.
Tick next_deadly(const std::vector<Interval>& during, std::optional<Tick> every, Tick from, Meter& meter) {
  const auto open = std::partition_point(during.begin(), during.end(), [&](Interval i) { return i.last < from; });
  Tick first = open == during.end() ? forever : std::max(from, open->first);
  for (auto past = during.begin(); every && past != open && first > from; ++past) {
    meter.spend(1);
    const Tick laps = (from - past->last - 1) / *every + 1;
    first = std::min(first, std::max(from, narrowed(past->first + WideTick{laps} * *every)));
  }
  return first;
}

void test_timetable(const HazardTest& hazard, const Cells& cells, const std::vector<Interval>& intervals,
                    std::optional<Tick> every) {
  const std::vector<Interval> during = merged(intervals);
  for (const Rect rect : cells.rects()) {
    hazard.for_each_exposure(rect, [&](const Exposure& exposure, Cell cell) {
      hazard.report(exposure, cell,
                    next_deadly(during, every, hazard.ticks_of(exposure).first, hazard.context().meter));
      return true;
    });
    if (hazard.context().trace.has_robots()) {
      test_discs_on_cells(hazard, rect,
                          [&](Cell, Tick from) { return next_deadly(during, every, from, hazard.context().meter); });
    }
  }
}

/// Each cell of `area` is deadly during `spell_of(cell)`, which may be empty.
template <typename SpellOf>
void test_spells(const HazardTest& hazard, Rect area, const SpellOf& spell_of) {
  const auto next_deadly_on = [&](Cell cell, Tick from) {
    const Interval spell = spell_of(cell);
    return std::max(spell.first, from) <= spell.last ? std::max(spell.first, from) : forever;
  };
  hazard.for_each_exposure(area, [&](const Exposure& exposure, Cell cell) {
    hazard.report(exposure, cell, next_deadly_on(cell, hazard.ticks_of(exposure).first));
    return false;
  });
  if (hazard.context().trace.has_robots()) {
    test_discs_on_cells(hazard, area, next_deadly_on);
  }
}

}  // namespace

void test_hazard(const HazardTest& hazard, const Spread& spread) {
  const auto test_from = [&](Tick tick, Rect area) {
    const Interval spell{tick, spread.lasts ? saturated_sum(tick, *spread.lasts - 1) : forever};
    test_spells(hazard, area, [&](Cell) { return spell; });
  };
  for (const auto& [tick, cells] : spread.reached) {
    std::ranges::for_each(cells.rects(), [&](Rect rect) { test_from(tick, rect); });
  }
  Flood flood(hazard.context().ground, spread, hazard.context().meter);
  WideTick steps = 0;
  if (spread.since >= spread.start) {
    steps = steps_within(spread.speed, *spread.since - spread.start) + 1;
    flood.advance();
  }
  for (; !flood.front().empty() && (!spread.range || steps <= *spread.range); ++steps, flood.advance()) {
    const Tick tick = saturated_sum(spread.start, ticks_for(spread.speed, steps));
    if (tick > hazard.horizon()) {
      return;
    }
    for (const Cell reached : flood.front()) {
      test_from(tick, {reached.x, reached.y});
    }
  }
}

void test_hazard(const HazardTest& hazard, const Onset& onset) {
  const Grid& grid = hazard.context().scenario.grid;
  test_spells(hazard, area_of(grid), [&](Cell cell) {
    const std::size_t i = static_cast<std::size_t>(cell.y) * grid.width() + cell.x;
    const Tick clears = onset.clears.empty() ? forever : onset.clears[i];
    const Tick first = !onset.ticks.empty() ? onset.ticks[i] : (clears == forever ? forever : 0);
    return Interval{first, clears == forever ? forever : clears - 1};
  });
}

void test_hazard(const HazardTest& hazard, const Timed& timed) {
  test_timetable(hazard, timed.cells, timed.during, timed.every);
}

void test_gate(const HazardTest& hazard, const Gate& gate) {
  test_timetable(hazard, gate.cells, gate.shut, gate.every);
}

}  // namespace sidestep::checking
