// A mover's route, filled in: where it is after any number of steps.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "core/model/pace.hpp"
#include "sidestep/hazard.hpp"

namespace sidestep {

/// A stay on one cell. It lasts until the next visit's step, so a long pause is one entry.
struct Visit {
  Cell cell;
  Tick step = 0;
};

/// One lap of a mover: there and back for `bounce`, once round for `loop`, and otherwise the route once.
class Route {
 public:
  Route() = default;
  /// Requires a valid mover. Costs O(cells of the lap), whatever the pauses.
  explicit Route(const Mover& mover) { assign(mover); }
  /// The same, reusing this route's memory.
  void assign(const Mover& mover);

  /// Never empty. Successive visits are on different cells; the last and the first may be on the same.
  [[nodiscard]] std::span<const Visit> visits() const { return visits_; }
  /// The number of places in the lap: n for `stay` and `vanish`, else the period in steps.
  [[nodiscard]] Tick length() const { return length_; }
  [[nodiscard]] bool repeats() const { return ending_ != Ending::stay && ending_ != Ending::vanish; }

  /// The index of the visit under way after `steps` steps (phase included); nothing once it has vanished.
  /// Costs O(log visits).
  [[nodiscard]] std::optional<std::size_t> visit_after(WideTick steps) const;

  [[nodiscard]] std::optional<Cell> place_after(WideTick steps) const {
    const auto visit = visit_after(steps);
    return visit ? std::optional{visits_[*visit].cell} : std::nullopt;
  }

  /// The least count above `steps` at which a new visit begins or the mover vanishes; nothing if there is none.
  [[nodiscard]] std::optional<WideTick> next_visit_after(WideTick steps) const;

  /// The way (dx, dy) that it last moved within `steps` steps. Before its first move, the way that move will go;
  /// (1, 0) if it never moves.
  [[nodiscard]] Cell heading_after(WideTick steps) const;

 private:
  void add(Cell cell, Tick steps);
  void add_way(Cell from, Cell to, const Mover& mover);
  void add_return();

  std::vector<Visit> visits_;
  Tick length_ = 0;
  Ending ending_ = Ending::stay;
};

/// s(t): the steps that a mover has made by `tick` ≥ its start, phase included.
[[nodiscard]] inline WideTick steps_made(const Mover& mover, Tick tick) {
  return mover.phase + steps_within(mover.speed, tick - mover.start);
}

/// The first tick at which the mover has made at least `steps` steps.
[[nodiscard]] inline Tick tick_of_step(const Mover& mover, WideTick steps) {
  if (mover.speed == Speed{} && steps >= mover.phase) {
    return narrowed(steps - mover.phase + mover.start);
  }
  return saturated_sum(mover.start, ticks_for(mover.speed, std::max<WideTick>(steps - mover.phase, 0)));
}

}  // namespace sidestep
