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
    for_each_cell(spread.blocked_by, meter, [this](Cell cell) { closed_[index_of(cell)] = true; });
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

/// `cell` is deadly from `tick` on. Returns false, since a cell near it may be so sooner.
bool report_onset(const HazardTest& hazard, const Exposure& exposure, Cell cell, Tick tick) {
  hazard.report(exposure, cell, std::max(tick, hazard.ticks_of(exposure).first));
  return false;
}

}  // namespace

void test_hazard(const HazardTest& hazard, const Spread& spread) {
  Flood flood(hazard.context().ground, spread, hazard.context().meter);
  for (Tick distance = 0; !flood.front().empty(); ++distance, flood.advance()) {
    const Tick tick = saturated_sum(spread.start, ticks_for(spread.speed, distance));
    if (tick > hazard.horizon()) {
      return;
    }
    for (const Cell reached : flood.front()) {
      hazard.for_each_exposure({reached.x, reached.y}, [&](const Exposure& exposure, Cell cell) {
        return report_onset(hazard, exposure, cell, tick);
      });
      if (hazard.context().trace.has_robots()) {
        test_discs_on_cells(hazard, {reached.x, reached.y}, [&](Cell, Tick from) { return std::max(tick, from); });
      }
    }
  }
}

void test_hazard(const HazardTest& hazard, const Onset& onset) {
  const Grid& grid = hazard.context().scenario.grid;
  const Rect map = area_of(grid);
  const auto tick_of = [&](Cell cell) { return onset.ticks[static_cast<std::size_t>(cell.y) * grid.width() + cell.x]; };
  hazard.for_each_exposure(
      map, [&](const Exposure& exposure, Cell cell) { return report_onset(hazard, exposure, cell, tick_of(cell)); });
  if (hazard.context().trace.has_robots()) {
    test_discs_on_cells(hazard, map, [&](Cell cell, Tick from) { return std::max(tick_of(cell), from); });
  }
}

void test_hazard(const HazardTest& hazard, const Timed& timed) {
  test_timetable(hazard, timed.cells, timed.during, timed.every);
}

void test_gate(const HazardTest& hazard, const Gate& gate) {
  test_timetable(hazard, gate.cells, gate.shut, gate.every);
}

}  // namespace sidestep::checking
