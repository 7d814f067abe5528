// The trace against hazards that do not move: spreads, timed cells and onset tables.
#include <algorithm>
#include <vector>

#include "check/trace.hpp"
#include "model/pace.hpp"

namespace sidestep::checking {
namespace {

/// A spread's cells, one distance at a time.
class Flood {
 public:
  Flood(const Grid& grid, const Spread& spread, Meter& meter) : grid_(grid), spread_(spread), meter_(meter) {
    const std::size_t cells = static_cast<std::size_t>(grid.width()) * grid.height();
    charge(cells / 8);
    meter.spend(cells / 1024);
    closed_.resize(cells);
    for_each_cell(spread.sources, [this](Cell cell) { reach(cell); });
    for_each_cell(spread.blocked_by, [this](Cell cell) { closed_[index_of(cell)] = true; });
  }
  Flood(const Flood&) = delete;
  Flood& operator=(const Flood&) = delete;
  ~Flood() { meter_.budget().refund(charged_); }

  [[nodiscard]] const std::vector<Cell>& front() const { return front_; }

  void advance() {
    front_.swap(behind_);
    front_.clear();
    for (const Cell cell : behind_) {
      meter_.spend(4);
      for (int i = 0; i < 9; ++i) {
        const Cell next{cell.x + i % 3 - 1, cell.y + i / 3 - 1};
        if ((spread_.moves == 8 || i % 2 == 1) &&
            (spread_.through_walls ? grid_.contains(next) : grid_.is_floor(next))) {
          reach(next);
        }
      }
    }
  }

 private:
  [[nodiscard]] std::size_t index_of(Cell cell) const {
    return static_cast<std::size_t>(cell.y) * grid_.width() + cell.x;
  }

  void charge(std::size_t bytes) {
    meter_.budget().charge(bytes);
    charged_ += bytes;
  }

  template <typename Visitor>
  void for_each_cell(const Cells& cells, const Visitor& visit) {
    for (const Rect rect : cells.rects()) {
      for (int y = rect.y; y < rect.y + rect.height; ++y) {
        meter_.spend(rect.width);
        for (int x = rect.x; x < rect.x + rect.width; ++x) {
          visit(Cell{x, y});
        }
      }
    }
  }

  void reach(Cell cell) {
    if (closed_[index_of(cell)]) {
      return;
    }
    closed_[index_of(cell)] = true;
    if (front_.size() == front_.capacity()) {
      charge((2 * front_.size() + 64) * sizeof(Cell));
      front_.reserve(2 * front_.size() + 64);
    }
    front_.push_back(cell);
  }

  const Grid& grid_;
  const Spread& spread_;
  Meter& meter_;
  std::size_t charged_ = 0;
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

}  // namespace

void test_hazard(const Inquiry& inquiry, const Spread& spread, const std::string& name) {
  Flood flood(inquiry.scenario.grid, spread, inquiry.meter);
  for (Tick distance = 0; !flood.front().empty(); ++distance, flood.advance()) {
    const Tick tick = saturated_sum(spread.start, ticks_for(spread.speed, distance));
    if (tick > std::min(inquiry.trace.end, inquiry.faults.horizon())) {
      return;
    }
    for (const Cell cell : flood.front()) {
      inquiry.meter.spend(2);
      for (const Exposure& exposure : inquiry.trace.exposures.at(cell)) {
        inquiry.meter.spend(1);
        report_danger(inquiry, exposure, std::max(tick, exposure.first), name);
      }
    }
  }
}

void test_hazard(const Inquiry& inquiry, const Timed& timed, const std::string& name) {
  const std::vector<Interval> during = merged(timed.during);
  for (const Rect rect : timed.cells.rects()) {
    for (int y = rect.y; y < rect.y + rect.height; ++y) {
      inquiry.meter.spend(2);
      for (const Exposure& exposure : inquiry.trace.exposures.at({rect.x, y}, rect.width)) {
        inquiry.meter.spend(2);
        report_danger(inquiry, exposure, next_deadly(during, timed.every, exposure.first, inquiry.meter), name);
      }
    }
  }
}

void test_hazard(const Inquiry& inquiry, const Onset& onset, const std::string& name) {
  const auto width = static_cast<std::size_t>(inquiry.scenario.grid.width());
  for (const Exposure& exposure : inquiry.trace.exposures.all()) {
    inquiry.meter.spend(1);
    const Tick tick = onset.ticks[exposure.cell.y * width + exposure.cell.x];
    report_danger(inquiry, exposure, std::max(tick, exposure.first), name);
  }
}

}  // namespace sidestep::checking
