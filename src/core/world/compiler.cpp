#include "core/world/compiler.hpp"

#include <cmath>

#include "core/model/portability.hpp"
#include "core/model/sight.hpp"
#include "core/world/spreading.hpp"

namespace sidestep {
namespace {

/// A longer stay becomes one span, which lets its tile sleep; cell events are cheaper to add to a crowded tile.
constexpr Tick longest_stay_by_ticks = 32;

/// About how many stays or turns there are before it starts to repeat and in one period.
double stances_of(const Itinerary& itinerary) {
  const Mover& mover = itinerary.mover();
  const Route& route = itinerary.route();
  const Clock clock = itinerary.clock();
  auto stances = static_cast<double>(route.visits().size());
  if (route.repeats() && !itinerary.stands_for_good()) {
    const WideTick laps = steps_within(mover.speed, clock.period) / route.length();
    stances *= static_cast<double>(narrowed(laps));
  }
  if (itinerary.facings() > 1) {
    const Tick end = clock.repeats() ? saturated_sum(clock.since, clock.period) : tick_of_step(mover, route.length());
    const auto sweep = mover.sight ? mover.sight->sweep : std::nullopt;
    const auto ticks = static_cast<double>(end - mover.start);
    // A pause of a sweep is one stance.
    stances += sweep ? std::min(ticks, std::ceil(ticks / static_cast<double>(sweep->ticks + sweep->pause)) *
                                           static_cast<double>(sweep->ticks + 1))
                     : ticks;
  }
  return stances;
}

/// From how many own cells an agent overlaps a mover.
int overlaps_of(Size mover, Size agent) { return (mover.width + agent.width - 1) * (mover.height + agent.height - 1); }

bool too_large_to_store(const Itinerary& itinerary, Size agent) {
  if (itinerary.clock().period == forever) {
    return true;
  }
  const double stances = stances_of(itinerary);
  const double side = 2.0 * itinerary.reach() + 1;
  if (const int overlaps = overlaps_of(itinerary.mover().size, agent);
      overlaps > 1 && stances * (overlaps + 16) > 4e6) {
    return true;
  }
  if (itinerary.mover().sight) {
    return stances * (side * side + 256) > 1.6e7;
  }
  if (itinerary.reach() > 0) {
    return stances * (side / tile_side + 1) * (side / tile_side + 1) > 5e5;
  }
  return stances > 16.0 * static_cast<double>(itinerary.route().visits().size()) + 8'192;
}

std::vector<Interval> merged_intervals(std::vector<Interval> intervals) {
  std::sort(intervals.begin(), intervals.end(), [](Interval a, Interval b) { return a.first < b.first; });
  std::vector<Interval> merged;
  for (const Interval interval : intervals) {
    if (!merged.empty() && interval.first - 1 <= merged.back().last) {
      merged.back().last = std::max(merged.back().last, interval.last);
    } else {
      merged.push_back(interval);
    }
  }
  return merged;
}

Window local_window(Window ticks, Clock clock) { return {ticks.first - clock.since, ticks.end - clock.since}; }

}  // namespace

Compiled Compiler::compile(const Mover& mover) {
  mover_ = widening_.body ? &(with_body_ = widening_.with_body_added(mover)) : &mover;
  itinerary_.assign(*mover_, swaps_);
  const Clock clock = itinerary_.clock();
  repeats_ = !has_margin();
  Compiled compiled{.period = clock.period,
                    .recedes = !itinerary_.stands_for_good() || itinerary_.facings() > 1,
                    .live = too_large_to_store(itinerary_, ground_->agent_size()),
                    .route_bytes = 2 * itinerary_.route().visits().size_bytes()};
  meter_->spend(itinerary_.route().visits().size());
  if (!compiled.live) {
    add_stays({mover.start, clock.since}, Clock{});
    if (clock.repeats()) {
      add_stays({clock.since, clock.since + clock.period}, clock);
    }
    compiled.period = repeats_ ? clock.period : 0;
  }
  return compiled;
}

void Compiler::add_stays(Window ticks, Clock clock) {
  if (ticks.first == ticks.end) {
    return;
  }
  if (itinerary_.reach() == 0 && mover_->size == Size{} && !has_margin() && mover_footprint_.reach() == 0) {
    add_points(ticks, clock);
    return;
  }
  itinerary_.for_each_stay(ticks, [&](const Stay& stay) {
    widening_.cuts_swaps() ? add_cuts(stay, clock) : add_area(stay, clock);
    return true;
  });
}

/// Preparing a crowd is mostly this loop, so all of it is inlined.
SIDESTEP_FLATTEN void Compiler::add_points(Window ticks, Clock clock) {
  itinerary_.for_each_stay(ticks, [&](const Stay& stay) {
    add_point(stay, clock);
    meter_->spend(2);
    return true;
  });
}

void Compiler::add_point(const Stay& stay, Clock clock) {
  const auto emit = [&](TileIndex tile, const CellEvent& event) { events_->add(tile, clock, event); };
  const Window local = local_window(stay.during, clock);
  const Spot spot = Layout::spot_of(stay.cell);
  if (local.end - local.first > longest_stay_by_ticks) {
    emit_entry(layout_, swaps_, stay, local.first, no_spot, emit);
    events_->add(layout_.tile_of(stay.cell), clock, Span{local, spot_tiles[spot]});
    return;
  }
  emit_entry(layout_, swaps_, stay, local.first, spot, emit);
  for (Tick tick = local.first + 1; tick < local.end; ++tick) {
    emit(layout_.tile_of(stay.cell), CellEvent::at(tick, spot));
  }
}

template <class Emit>
void Compiler::for_each_swap(const Stay& stay, Tick tick, Emit emit) {
  emit_swaps(*ground_, mover_->size, stay, tick, {0, 0, ground_->grid().width(), ground_->grid().height()}, emit);
  meter_->spend(static_cast<std::size_t>(overlaps_of(mover_->size, ground_->agent_size()) - 1));
}

void Compiler::add_area(const Stay& stay, Clock clock) {
  if (!has_margin()) {
    for_each_swap(stay, stay.during.first - clock.since,
                  [&](TileIndex tile, const CellEvent& event) { events_->add(tile, clock, event); });
  }
  itinerary_.for_each_gaze(stay.during, [&](Window ticks) {
    paint(stay, ticks.first);
    has_margin() ? add_widened(ticks, clock.period) : add_painted(local_window(ticks, clock), clock);
  });
}

void Compiler::add_cuts(const Stay& stay, Clock clock) {
  painted_.clear();
  for_each_swap(stay, 0, [&](TileIndex tile, const CellEvent& event) {
    if (event.cut_direction == widening_.cut) {
      painted_.push_back({tile, spot_tiles[event.cut_to]});
    }
  });
  merge_patches(painted_);
  add_widened(Window::only(stay.during.first), clock.period);
  meter_->spend(2);
}

void Compiler::paint(const Stay& stay, Tick tick) {
  const Mover& mover = itinerary_.mover();
  painted_.clear();
  layout_.for_each_tile(itinerary_.box_round(stay.cell), [&](TileIndex tile, Cell origin) {
    painted_.push_back({tile, ground_->disc(stay.cell, mover.radius, origin, mover.size)});
  });
  seen_.clear();
  if (mover.sight) {
    const double direction = looking_direction(mover, itinerary_.route(), tick, stay.steps);
    append_seen_cells(ground_->sight_map(), *mover.sight, stay.cell, direction, seen_);
  }
  for (const Cell cell : seen_) {
    painted_[find_patch(painted_, layout_.tile_of(cell)) - painted_.data()].cells.set(Layout::spot_of(cell));
  }
  meter_->spend(8 * painted_.size() + 2 * seen_.size());
  mover_footprint_.widen(painted_, *meter_);
}

void Compiler::add_painted(Window local, Clock clock) {
  for (const Patch& patch : painted_) {
    if (patch.cells.any()) {
      events_->add(patch.tile, clock, Span{local, patch.cells});
    }
  }
  meter_->spend(4 * painted_.size());
}

Compiled Compiler::compile(const Timed& timed, bool is_gate) {
  to_tile_set(timed.cells, layout_, *meter_, painted_);
  (is_gate ? gate_footprint_ : area_footprint_).widen(painted_, *meter_);
  mover_ = nullptr;
  Compiled compiled;
  repeats_ = false;
  for (const Interval interval : merged_intervals(timed.during)) {
    if (interval.last == forever || (timed.every && interval.last - interval.first + 1 >= *timed.every)) {
      add_widened({interval.first, forever}, 0);
      break;
    }
    compiled.recedes = true;
    add_widened({interval.first, interval.last + 1}, timed.every.value_or(0));
  }
  compiled.period = repeats_ ? *timed.every : 0;
  return compiled;
}

Compiled Compiler::compile(const Spread& spread) {
  mover_ = nullptr;
  for_each_ring(spread, *ground_, *meter_, [&](const Ring& ring) {
    painted_.assign(1, ring.patch);
    area_footprint_.widen(painted_, *meter_);
    add_widened({ring.tick, spread.lasts ? ring.tick + *spread.lasts : forever}, 0);
    return true;
  });
  return {.recedes = spread.lasts.has_value()};
}

/// Adds the painted cells for `ticks` and the margin round them, again every `period` ticks unless that is 0.
void Compiler::add_widened(Window ticks, Tick period) {
  for (const Patch& patch : painted_) {
    widening_.for_each_part(*ground_, patch.tile, patch.cells, [&](CostId cost, const Tile& part) {
      const Margin margin =
          mover_ != nullptr ? widening_.for_mover(*mover_, *ground_, cost) : widening_.for_areas(*ground_, cost);
      const Tick first = widening_.first_counted(margin);
      if (ticks.end > first) {
        add_repeating({patch.tile, part}, margin.widened(ticks), period);
      } else if (period != 0) {
        add_repeating({patch.tile, part}, margin.widened(ticks.later_by(((first - ticks.end) / period + 1) * period)),
                      period);
      }
    });
  }
  meter_->spend(4 * painted_.size());
}

/// Laps start at multiples of the period, so that most hazards of one period share an event list.
void Compiler::add_repeating(const Patch& patch, Window ticks, Tick period) {
  const auto add = [&](Window local, Clock clock) { events_->add(patch.tile, clock, Span{local, patch.cells}); };
  if (period == 0 || ticks.end - ticks.first >= period) {
    add({std::max<Tick>(ticks.first, 0), period == 0 ? ticks.end : forever}, Clock{});
    return;
  }
  if (ticks.first < 0) {
    add({0, ticks.end}, Clock{});
    ticks = ticks.later_by(period);
  }
  repeats_ = true;
  const Clock clock{period, ticks.first - ticks.first % period};
  const Window local = local_window(ticks, clock);
  add({local.first, std::min(local.end, period)}, clock);
  if (local.end > period) {
    add({0, local.end - period}, {period, clock.since + period});
  }
}

}  // namespace sidestep
