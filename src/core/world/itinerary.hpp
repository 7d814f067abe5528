// A mover's route laid out in ticks: where it is deadly when, which steps it forbids, and when it starts to repeat.
#pragma once

#include <cstdlib>

#include "core/model/gaze.hpp"
#include "core/world/events.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep {

/// The ticks in which a mover is deadly on one cell of its route.
struct Stay {
  Window during;
  Cell cell;
  /// The cell that it stepped from in `during.first`, or `cell` if it made no step there.
  Cell from;
  std::size_t visit = 0;
  /// A count of steps after which it is on this visit.
  WideTick steps = 0;
};

class Itinerary {
 public:
  /// `mover` must outlive its use.
  void assign(const Mover& mover, Swaps swaps);

  [[nodiscard]] const Mover& mover() const { return *mover_; }
  [[nodiscard]] const Route& route() const { return route_; }

  /// Before `since` all that it does happens once. One that comes to rest or vanishes has no period, and `since` is
  /// `forever`. A period too long to count is `forever`.
  [[nodiscard]] Clock clock() const { return clock_; }

  /// The number of directions that it looks in by turns; 1 if it does not turn by the tick.
  [[nodiscard]] Tick facings() const { return turning_period(*mover_); }

  /// A window around `tick` ≥ its start in which turning changes nothing that it sees.
  [[nodiscard]] Window gaze_around(Tick tick) const {
    const Interval gaze = steady_gaze(*mover_, tick);
    return facings() == 1 ? Window::always() : Window{gaze.first, gaze.last + 1};
  }
  /// Cuts `ticks` into such windows, and visits them in order.
  template <class Visitor>
  void for_each_gaze(Window ticks, Visitor visit) const {
    for (Window gaze; ticks.first < ticks.end; ticks.first = gaze.end) {
      gaze = gaze_around(ticks.first) & ticks;
      visit(gaze);
    }
  }

  /// How far from the cells that it covers it can be deadly.
  [[nodiscard]] int reach() const {
    return static_cast<int>(std::max(mover_->radius, mover_->sight ? mover_->sight->range : 0));
  }

  /// Holds all that it makes deadly from a cell.
  [[nodiscard]] Rect box_round(Cell cell) const {
    return {cell.x - reach(), cell.y - reach(), 2 * reach() + mover_->size.width, 2 * reach() + mover_->size.height};
  }

  [[nodiscard]] bool stands_for_good() const { return route_.visits().size() == 1 && mover_->ending != Ending::vanish; }

  /// The window around `tick` in which it keeps to one visit, or is absent; just `tick` if it starts one in it.
  [[nodiscard]] Window rest_around(Tick tick) const;

  /// Visits the stays that overlap `ticks`, cut down to them, in order, until `visit` returns false.
  template <class Visitor>
  void for_each_stay(Window ticks, Visitor visit) const;

 private:
  void set_clock(Swaps swaps);

  const Mover* mover_ = nullptr;
  Route route_;
  Clock clock_;
};

template <class Visitor>
void Itinerary::for_each_stay(Window ticks, Visitor visit) const {
  const Mover& mover = *mover_;
  const auto visits = route_.visits();
  ticks.first = std::max(ticks.first, mover.start);
  const WideTick steps = steps_made(mover, std::max(ticks.first - 1, mover.start));
  const auto first_visit = route_.visit_after(steps);
  if (!first_visit) {
    return;
  }
  const bool fast = mover.speed.steps() > mover.speed.ticks();
  const bool rests_at_end = mover.ending == Ending::stay || stands_for_good();
  std::size_t index = *first_visit;
  WideTick lap_start = route_.repeats() && steps >= route_.length() ? steps - steps % route_.length() : 0;
  Cell from = visits[index].cell;
  for (Tick entered = ticks.first; entered < ticks.end;) {
    const bool last = index + 1 == visits.size();
    const WideTick next_steps = lap_start + (last ? route_.length() : visits[index + 1].step);
    const Tick left = last && rests_at_end ? forever : tick_of_step(mover, next_steps);
    // A fast mover is also deadly on a cell in the tick in which it both steps there and steps on.
    const bool passes = fast && left != forever && tick_of_step(mover, next_steps - 1) == left;
    const Window during{entered, std::min(passes ? left + 1 : left, ticks.end)};
    if (during.first < during.end &&
        !visit(Stay{during, visits[index].cell, from, index, lap_start + visits[index].step})) {
      return;
    }
    if (last && !route_.repeats()) {
      return;
    }
    from = visits[index].cell;
    entered = left;
    lap_start = last ? next_steps : lap_start;
    index = last ? 0 : index + 1;
  }
}

/// Gives `emit(tile, mark)` the cell events that forbid an agent's step. `deadly` is merged into the first.
template <class Emit>
void emit_cut(const Layout& layout, Tick tick, Cell from, Cell to, Spot deadly, Emit& emit) {
  const Direction direction = direction_between(from, to);
  const TileIndex from_tile = layout.tile_of(from);
  const TileIndex to_tile = layout.tile_of(to);
  if (from_tile == to_tile) {
    emit(from_tile, CellEvent{tick, deadly, Layout::spot_of(from), Layout::spot_of(to), direction});
  } else {
    emit(to_tile, CellEvent{tick, no_spot, no_spot, Layout::spot_of(to), direction});
    emit(from_tile, CellEvent{tick, deadly, Layout::spot_of(from), no_spot, direction});
  }
}

/// Gives `emit` the cell events of the tick in which a stay begins: the steps that would swap with the mover's,
/// and `deadly`, which is the stay's spot or no_spot.
template <class Emit>
void emit_entry(const Layout& layout, Swaps swaps, const Stay& stay, Tick tick, Spot deadly, Emit emit) {
  const Cell a = stay.cell;
  const Cell b = stay.from;
  if (swaps == Swaps::deadly && std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)) == 1) {
    emit_cut(layout, tick, a, b, deadly, emit);
    if (a.x != b.x && a.y != b.y) {
      emit_cut(layout, tick, {a.x, b.y}, {b.x, a.y}, no_spot, emit);
      emit_cut(layout, tick, {b.x, a.y}, {a.x, b.y}, no_spot, emit);
    }
  } else if (deadly != no_spot) {
    emit(layout.tile_of(a), CellEvent::at(tick, deadly));
  }
}

/// Gives `emit` the steps that would swap with the one that begins a stay, for a mover and an agent of any size: those
/// of a point, shifted to wherever both cover it. It gives at least all that have an end in `area`.
template <class Emit>
void emit_swaps(const Ground& ground, Size size, const Stay& stay, Tick tick, Rect area, Emit emit) {
  const Cell a = stay.cell;
  const Cell b = stay.from;
  if (ground.rules().swaps == Swaps::allowed || std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)) != 1) {
    return;
  }
  const Rect at_a = ground.floors().covered(a, size);
  const Rect at_b = ground.floors().covered(b, size);
  const Cell least{1 - ground.agent_size().width, 1 - ground.agent_size().height};
  const Cell end{std::min(at_a.width, at_b.width), std::min(at_a.height, at_b.height)};
  // A step into a cell that the mover makes deadly needs no cut, unless that is tested against the tick before.
  const auto is_deadly = [&](int dx, int dy) {
    return ground.rules().order != Order::agents_first && dx >= least.x && dx < end.x && dy >= least.y && dy < end.y;
  };
  const Cell first{std::max({least.x, -std::min(a.x, b.x), area.x - 1 - a.x}),
                   std::max({least.y, -std::min(a.y, b.y), area.y - 1 - a.y})};
  for (int dy = first.y; dy < std::min(end.y, area.y + area.height + 1 - a.y); ++dy) {
    for (int dx = first.x; dx < std::min(end.x, area.x + area.width + 1 - a.x); ++dx) {
      if (!is_deadly(dx + b.x - a.x, dy + b.y - a.y)) {
        const Stay shifted{stay.during, {a.x + dx, a.y + dy}, {b.x + dx, b.y + dy}};
        emit_entry(ground.layout(), Swaps::deadly, shifted, tick, no_spot, emit);
      }
    }
  }
}

}  // namespace sidestep
