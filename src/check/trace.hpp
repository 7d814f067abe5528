// Plans turned inside out: for each cell, when it must be safe and who steps onto it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <set>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "check/faults.hpp"
#include "check/ground.hpp"
#include "check/holdings.hpp"
#include "check/motion.hpp"
#include "core/model/budget.hpp"

namespace sidestep::checking {

/// `cell` must not be deadly at any tick from `first` to `last`. A whole wait is one entry, unless the agent's
/// holdings change during it. A large agent has one for its own cell alone.
struct Exposure {
  Cell cell;
  Tick first = 0;
  Tick last = 0;
  PlanStep where;
  /// Danger at t is a fault at t + 1: the agent enters the cell before the hazards move.
  bool ahead = false;
  /// Danger is no fault, and only shows that the agent could not have stayed on its goal from `first` on.
  bool what_if = false;
};

/// A step from `from` onto `cell` in the tick `first`.
struct Entry {
  Cell cell;
  Cell from;
  Tick first = 0;
  PlanStep where;
};

/// The agent rests on `cell` from the tick `first`, and so takes any key there.
struct Rest {
  Cell cell;
  Tick first = 0;
  PlanStep where;
};

/// A disc's step onto `cell`, or its stay there, from a time in the tick `first`.
struct Move {
  Cell cell;
  Tick first = 0;
  PlanStep where;
  Leg leg;
  double radius = 0;
  /// False if only a fleet's other agents meet it: it is parked, is the near end of a link, or is no robot.
  bool meets_hazards = true;
};

/// Items sorted by row, column and first tick.
template <typename Item>
class CellIndex {
 public:
  void reserve(std::size_t count, Reservation& memory) {
    memory.add(count * sizeof(Item));
    items_.reserve(count);
  }

  void add(const Item& item) { items_.push_back(item); }

  /// Call once, between the last `add` and the first look-up. Takes no copy.
  void sort(int height, Meter& meter) {
    rows_.assign(static_cast<std::size_t>(height) + 1, 0);
    for (const Item& item : items_) {
      ++rows_[item.cell.y + 1];
    }
    std::partial_sum(rows_.begin(), rows_.end(), rows_.begin());
    std::vector<std::ptrdiff_t> filled = rows_;
    for (int y = 0; y < height; ++y) {
      while (filled[y] < rows_[y + 1]) {
        meter.spend(1);
        Item& item = items_[filled[y]];
        std::swap(item, items_[filled[item.cell.y]++]);
      }
      std::sort(items_.begin() + rows_[y], items_.begin() + rows_[y + 1], [&meter](const Item& a, const Item& b) {
        meter.spend(1);
        return std::tie(a.cell.x, a.first, a.where.claim, a.where.step) <
               std::tie(b.cell.x, b.first, b.where.claim, b.where.step);
      });
    }
  }

  [[nodiscard]] std::span<const Item> all() const { return items_; }

  /// The items on `width` cells of a row, from `left`. Costs O(log items).
  [[nodiscard]] std::span<const Item> at(Cell left, int width = 1) const {
    const auto end = items_.begin() + rows_[left.y + 1];
    const auto first = std::partition_point(items_.begin() + rows_[left.y], end,
                                            [&](const Item& item) { return item.cell.x < left.x; });
    return {first, std::partition_point(first, end, [&](const Item& item) { return item.cell.x < left.x + width; })};
  }

  /// Calls `visit` with each item on the cells of `area` or up to `span` cells round it, which may reach off the map.
  template <typename Visitor>
  void for_each_near(Rect area, int span, Meter& meter, const Visitor& visit) const {
    const int bottom = std::min(area.y + area.height + span, static_cast<int>(rows_.size()) - 1);
    for (int y = std::max(area.y - span, 0); y < bottom; ++y) {
      meter.spend(2);
      for (const Item& item : at({area.x - span, y}, area.width + 2 * span)) {
        meter.spend(2);
        visit(item);
      }
    }
  }

 private:
  std::vector<Item> items_;
  std::vector<std::ptrdiff_t> rows_;
};

struct Trace {
  CellIndex<Exposure> exposures;
  CellIndex<Entry> entries;
  /// Kept only if the scenario may have keys.
  bool has_keys = false;
  CellIndex<Rest> rests;
  /// The claims whose agents have rested somewhere before they appear.
  std::vector<std::size_t> resumed;
  /// For each key that has been asked about, by claim: the first tick of a rest on it.
  std::vector<std::pair<const Cells*, std::vector<Tick>>> key_rests;
  /// By claim; empty if the scenario has no items or levers.
  std::vector<Holdings> holdings;
  /// The `first` and the claim of each exposure with `what_if` that has met danger.
  std::set<std::pair<Tick, std::size_t>> unsafe_stays;
  bool has_what_ifs = false;
  /// These two are kept only if there are robots. The second has, by claim, when each step ends.
  CellIndex<Move> moves;
  std::vector<std::vector<Time>> step_ends;
  /// The last tick of any exposure or move.
  Tick end = 0;
  Tick most_margin = 0;
  double most_clearance = 0;
  double most_radius = 0;
  Size most_size;

  [[nodiscard]] bool has_robots() const { return !step_ends.empty(); }

  /// Holds the own cell of every agent that covers a cell of `area`.
  [[nodiscard]] Rect own_cells_for(Rect area) const {
    return {area.x - most_size.width + 1, area.y - most_size.height + 1, area.width + most_size.width - 1,
            area.height + most_size.height - 1};
  }
};

/// Calls `visit(from, to)` with each step that would swap with a step from `a` to `b`.
template <typename Visitor>
void for_each_opposing_step(Cell a, Cell b, const Visitor& visit) {
  visit(b, a);
  if (touching(a, b) && a.x != b.x && a.y != b.y) {
    visit(Cell{a.x, b.y}, Cell{b.x, a.y});
    visit(Cell{b.x, a.y}, Cell{a.x, b.y});
  }
}

/// What the parts of `check` work on.
struct Context {
  const Scenario& scenario;
  std::span<const Claim> claims;
  const Ground& ground;
  Meter& meter;
  /// Lasts as long as the trace.
  Reservation& memory;
  Faults& faults;
  Trace& trace;
};

/// Tests the rules that need no hazard, and adds the plan to the trace as far as it obeys them.
void replay(const Context& context, std::size_t claim);

/// That no agent which is said to be stuck has come to a goal where it could stay. Requires the hazards' tests.
void test_stays(const Context& context);

/// A fleet's plans against one another. Requires a sorted trace.
void test_collisions(const Context& context);

/// A fleet's sum of costs and makespan. Requires plans without a fault.
void test_totals(const Context& context, const FleetCosts& claimed);

/// That the jobs of `dispatch` were known, and were served as the result says. Requires plans without a fault.
/// Throws InputError for a record of a job or an agent that the scenario lacks.
void test_jobs(const Context& context, const Result& result);

/// The other, a mover or an agent, takes the opposing step in `tick`.
void report_swap(const Context& context, const Entry& entry, const std::string& other, Tick tick);

}  // namespace sidestep::checking
