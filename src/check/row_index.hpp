// Finds which of many sets of cells lie under an agent.
#pragma once

#include <algorithm>
#include <cstddef>
#include <tuple>
#include <vector>

#include "core/model/budget.hpp"
#include "sidestep/grid.hpp"

namespace sidestep::checking {

/// Keeps each row of each rectangle.
class RowIndex {
 public:
  void add(const Cells& cells, std::size_t owner, Reservation& memory) {
    for (const Rect rect : cells.rects()) {
      for (int y = rect.y; y < rect.y + rect.height; ++y) {
        memory.make_room(runs_);
        runs_.push_back({y, rect.x, rect.x + rect.width, rect.x + rect.width, owner});
      }
    }
  }

  /// Call once, between the last `add` and the first look-up.
  void sort(Meter& meter) {
    std::ranges::sort(runs_, [&](const Run& a, const Run& b) {
      meter.spend(1);
      return std::tie(a.y, a.left, a.owner) < std::tie(b.y, b.left, b.owner);
    });
    for (std::size_t i = 1; i < runs_.size(); ++i) {
      if (runs_[i].y == runs_[i - 1].y) {
        runs_[i].furthest = std::max(runs_[i].end, runs_[i - 1].furthest);
      }
    }
  }

  /// Calls `visit(owner, part)` with each part of a row of `area` that a set has. The parts of one set may overlap.
  template <typename Visitor>
  void for_each_in(Rect area, Meter& meter, const Visitor& visit) const {
    const int end = area.x + area.width;
    for (int y = area.y; y < area.y + area.height && !runs_.empty(); ++y) {
      meter.spend(4);
      auto run =
          std::ranges::partition_point(runs_, [&](const Run& r) { return std::tie(r.y, r.left) < std::tie(y, end); });
      while (run != runs_.begin() && (--run)->y == y && run->furthest > area.x) {
        meter.spend(1);
        if (const int left = std::max(run->left, area.x); run->end > left) {
          visit(run->owner, Rect{left, y, std::min(run->end, end) - left, 1});
        }
      }
    }
  }

 private:
  struct Run {
    int y = 0;
    int left = 0;
    int end = 0;
    /// The greatest `end` of this run and those before it in its row.
    int furthest = 0;
    std::size_t owner = 0;
  };

  std::vector<Run> runs_;
};

}  // namespace sidestep::checking
