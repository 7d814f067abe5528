#include "core/model/route.hpp"

#include <cstdlib>

namespace sidestep {
namespace {

/// floor(i · |span| / n + 1/2), with the sign of `span`.
int offset_along(int span, int i, int n) {
  if (span == 0 || std::abs(span) == n) {
    return span == 0 ? 0 : (span < 0 ? -i : i);
  }
  const auto distance = static_cast<int>((2 * std::int64_t{i} * std::abs(span) + n) / (2 * std::int64_t{n}));
  return span < 0 ? -distance : distance;
}

}  // namespace

void Route::assign(const Mover& mover) {
  visits_.clear();
  length_ = 0;
  ending_ = mover.ending;
  for (const Waypoint& waypoint : mover.route) {
    if (!visits_.empty()) {
      add_way(visits_.back().cell, waypoint.at, mover);
    }
    add(waypoint.at, waypoint.pause + 1);
  }
  if (ending_ == Ending::bounce) {
    add_return();
  } else if (ending_ == Ending::loop && visits_.back().cell != visits_.front().cell) {
    add_way(visits_.back().cell, visits_.front().cell, mover);
  } else if (ending_ == Ending::loop && length_ > 1) {
    --length_;  // The last place is the next lap's first.
    if (visits_.back().step == length_) {
      visits_.pop_back();
    }
  }
}

inline void Route::add(Cell cell, Tick steps) {
  if (visits_.empty() || visits_.back().cell != cell) {
    visits_.push_back({cell, length_});
  }
  length_ += steps;
}

/// Adds the cells strictly between two waypoints.
void Route::add_way(Cell from, Cell to, const Mover& mover) {
  const int dx = to.x - from.x;
  const int dy = to.y - from.y;
  if (mover.jumps || std::abs(dx) + std::abs(dy) <= 1) {
    return;
  }
  const int n = std::max(std::abs(dx), std::abs(dy));
  Cell previous = from;
  for (int i = 1; i <= n; ++i) {
    const Cell next{from.x + offset_along(dx, i, n), from.y + offset_along(dy, i, n)};
    if (mover.moves == 4 && next.x != previous.x && next.y != previous.y) {
      add({next.x, previous.y}, 1);
    }
    if (i < n) {
      add(next, 1);
    }
    previous = next;
  }
}

/// Adds r[n-2] … r[1].
void Route::add_return() {
  const Tick n = length_;
  Tick end = n - 1;
  for (std::size_t i = visits_.size(); i-- > 0;) {
    const Visit visit = visits_[i];
    const Tick steps = end - std::max<Tick>(visit.step, 1);
    if (steps > 0) {
      add(visit.cell, steps);
    }
    end = std::min(end, visit.step);
  }
}

std::optional<std::size_t> Route::visit_after(WideTick steps) const {
  if (steps >= length_) {
    if (ending_ == Ending::vanish) {
      return std::nullopt;
    }
    steps = repeats() ? steps % length_ : length_ - 1;
  }
  const auto later = std::upper_bound(visits_.begin(), visits_.end(), static_cast<Tick>(steps),
                                      [](Tick step, const Visit& visit) { return step < visit.step; });
  return static_cast<std::size_t>(later - visits_.begin()) - 1;
}

std::optional<WideTick> Route::next_visit_after(WideTick steps) const {
  const auto visit = visit_after(steps);
  if (!visit) {
    return std::nullopt;
  }
  const bool last = *visit + 1 == visits_.size();
  if (last && (ending_ == Ending::stay || (repeats() && visits_.size() == 1))) {
    return std::nullopt;
  }
  const WideTick lap_start = steps < length_ ? 0 : steps - steps % length_;
  return lap_start + (last ? length_ : visits_[*visit + 1].step);
}

Cell Route::heading_after(WideTick steps) const {
  if (visits_.size() == 1) {
    return {1, 0};
  }
  const std::size_t visit = visit_after(steps).value_or(visits_.size() - 1);
  Cell to = visits_[visit].cell;
  Cell from = to;
  if (visit > 0) {
    from = visits_[visit - 1].cell;
  } else if (steps < length_) {
    to = visits_[1].cell;
  } else {
    from = visits_[visits_.size() - (visits_.back().cell == to ? 2 : 1)].cell;
  }
  return {to.x - from.x, to.y - from.y};
}

}  // namespace sidestep
