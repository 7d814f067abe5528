// Plans turned inside out: for each cell, when it must be safe and who steps onto it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <numeric>
#include <span>
#include <tuple>
#include <vector>

#include "check/faults.hpp"
#include "model/budget.hpp"

namespace sidestep::checking {

/// `cell` must not be deadly at any tick from `first` to `last`. A whole wait is one entry.
struct Exposure {
  Cell cell;
  Tick first = 0;
  Tick last = 0;
  Mark mark;
  /// Danger at t is a fault at t + 1: the agent enters the cell before the hazards move.
  bool ahead = false;
};

/// A step from `from` onto `cell` in the tick `first`.
struct Entry {
  Cell cell;
  Cell from;
  Tick first = 0;
  Mark mark;
};

/// Items sorted by row, column and first tick.
template <typename Item>
class CellIndex {
 public:
  void reserve(std::size_t count, Budget& budget) {
    budget.charge(2 * count * sizeof(Item));  // Sorting takes a copy.
    items_.reserve(count);
  }

  void add(const Item& item) { items_.push_back(item); }

  /// Call once, between the last `add` and the first look-up.
  void sort(int height, Meter& meter) {
    rows_.assign(static_cast<std::size_t>(height) + 2, 0);
    for (const Item& item : items_) {
      ++rows_[item.cell.y + 2];
    }
    std::partial_sum(rows_.begin(), rows_.end(), rows_.begin());
    std::vector<Item> by_row(items_.size());
    for (const Item& item : items_) {
      meter.spend(1);
      by_row[rows_[item.cell.y + 1]++] = item;
    }
    items_ = std::move(by_row);
    for (int y = 0; y < height; ++y) {
      std::sort(items_.begin() + rows_[y], items_.begin() + rows_[y + 1], [&meter](const Item& a, const Item& b) {
        meter.spend(1);
        return std::tie(a.cell.x, a.first, a.mark.claim) < std::tie(b.cell.x, b.first, b.mark.claim);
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

 private:
  std::vector<Item> items_;
  std::vector<std::ptrdiff_t> rows_;
};

struct Trace {
  CellIndex<Exposure> exposures;
  CellIndex<Entry> entries;
  /// The largest `last` of any exposure.
  Tick end = 0;
};

/// Calls `visit(from, to)` with each step that would swap with a step from `a` to `b`.
template <typename Visitor>
void for_each_opposing_step(Cell a, Cell b, const Visitor& visit) {
  visit(b, a);
  if (a.x != b.x && a.y != b.y) {
    visit(Cell{a.x, b.y}, Cell{b.x, a.y});
    visit(Cell{b.x, a.y}, Cell{a.x, b.y});
  }
}

[[nodiscard]] inline bool touching(Cell a, Cell b) { return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)) == 1; }

/// What the parts of `check` work on.
struct Inquiry {
  const Scenario& scenario;
  Meter& meter;
  Faults& faults;
  Trace& trace;
};

/// Tests the rules that need no hazard, and adds the plan to the trace as far as it obeys them.
void replay(const Inquiry& inquiry, const Claim& claim, std::size_t index);

// These require a sorted trace.
void test_hazard(const Inquiry& inquiry, const Spread& spread, const std::string& name);
void test_hazard(const Inquiry& inquiry, const Mover& mover, const std::string& name);
void test_hazard(const Inquiry& inquiry, const Timed& timed, const std::string& name);
void test_hazard(const Inquiry& inquiry, const Onset& onset, const std::string& name);
void test_collisions(const Inquiry& inquiry);

/// `deadly` is the first tick from the exposure's `first` at which the hazard makes its cell deadly, or `forever`.
void report_danger(const Inquiry& inquiry, const Exposure& exposure, Tick deadly, const std::string& hazard);
void report_swap(const Inquiry& inquiry, const Entry& entry, const std::string& other);

}  // namespace sidestep::checking
