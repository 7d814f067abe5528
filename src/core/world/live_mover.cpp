#include "core/world/live_mover.hpp"

#include "core/model/sight.hpp"

namespace sidestep {

LiveMover::LiveMover(Mover mover, const Ground& ground, Widening widening)
    : mover_(widening.body ? widening.with_body_added(std::move(mover)) : std::move(mover)),
      ground_(&ground),
      widening_(widening),
      margin_(widening.for_mover(mover_, ground, ground.costs().highest())),
      footprint_(widening.mover_footprint(ground)),
      least_(mover_.route[0].at),
      most_(least_) {
  itinerary_.assign(mover_, ground.rules().swaps);
  const int reach = itinerary_.reach() + footprint_.reach();
  for (const Visit& visit : itinerary_.route().visits()) {
    least_ = {std::min(least_.x, visit.cell.x - reach), std::min(least_.y, visit.cell.y - reach)};
    most_ = {std::max(most_.x, visit.cell.x + reach), std::max(most_.y, visit.cell.y + reach)};
  }
  if (itinerary_.clock().repeats()) {
    full_cycle_ = itinerary_.facings() > 1 ? itinerary_.clock().period
                                           : saturated_sum(ticks_for(mover_.speed, itinerary_.route().length() + 2), 1);
  }
}

bool LiveMover::comes_near(Cell origin) const {
  return origin.x <= most_.x && origin.y <= most_.y && origin.x + tile_side > least_.x &&
         origin.y + tile_side > least_.y;
}

Clock LiveMover::clock() const {
  return {itinerary_.clock().period, saturated_sum(itinerary_.clock().since, margin_.after)};
}

Window LiveMover::rest_around(Tick tick, bool turns_count) const {
  const auto [before, after] = margin_;
  const auto edge = [&](Tick offset) {
    const Tick at = tick + offset;
    const bool turns = turns_count && itinerary_.facings() > 1 && at >= mover_.start &&
                       itinerary_.route().visit_after(steps_made(mover_, at));
    return (turns ? Window::only(at) : itinerary_.rest_around(at)).later_by(-offset);
  };
  // A margin that takes in a whole cycle gains nothing from later ticks, and loses only what came before the cycle.
  const Tick since = itinerary_.clock().since;
  if (full_cycle_ <= before + after && tick + before - since >= full_cycle_) {
    return tick - after >= since ? Window{since + after, forever}
                                 : edge(-after) & Window{since + full_cycle_ - before, since + after};
  }
  return margin_.any() ? edge(-after) & edge(before) : edge(0);
}

Tile LiveMover::deadly_among(const Tile& cells, Cell origin, const Stay& stay, Tick tick, Meter& meter) const {
  const int reach = itinerary_.reach();
  meter.spend(4);
  if (stay.cell.x + reach < origin.x || stay.cell.x - reach >= origin.x + tile_side || stay.cell.y + reach < origin.y ||
      stay.cell.y - reach >= origin.y + tile_side) {
    return {};
  }
  Tile deadly = ground_->disc(stay.cell, mover_.radius, origin) & cells;
  if (mover_.sight) {
    const double direction = looking_direction(mover_, itinerary_.route(), tick, stay.steps);
    const Tile in_range = ground_->disc(stay.cell, mover_.sight->range, origin) & cells & ~deadly;
    in_range.for_each([&](Spot spot) {
      if (sees(ground_->sight_map(), *mover_.sight, stay.cell, direction, Layout::cell_at(origin, spot))) {
        deadly.set(spot);
      }
    });
    meter.spend(static_cast<std::size_t>(in_range.count()) * (4 + reach / 4));
  }
  return deadly;
}

template <class Emit>
void LiveMover::for_each_cut(TileIndex tile, Window ticks, Meter& meter, Emit emit) const {
  itinerary_.for_each_stay(ticks, [&](const Stay& stay) {
    emit_entry(ground_->layout(), ground_->rules().swaps, stay, stay.during.first, no_spot,
               [&](TileIndex marked, const CellEvent& event) {
                 if (marked == tile) {
                   emit(event);
                 }
               });
    meter.spend(4);
    return true;
  });
}

Span LiveMover::deadly_at(Cell origin, Tick tick, Meter& meter) const {
  Span span{rest_around(tick, true)};
  Window ticks = margin_.counting_at(tick);
  ticks.end = std::min(ticks.end, saturated_sum(std::max(ticks.first, itinerary_.clock().since), full_cycle_));
  if (widening_.cuts_swaps()) {
    for_each_cut(ground_->layout().tile_of(origin), ticks, meter, [&](const CellEvent& event) {
      span.cells |= spot_tiles[event.cut_direction == widening_.cut ? event.cut_to : no_spot];
    });
    return span;
  }
  const Tile widened = footprint_.gather(origin, [&](TileIndex, Cell from) {
    Tile cells{};
    itinerary_.for_each_stay(ticks, [&](const Stay& stay) {
      for (Tick turn = 0; turn < std::min(itinerary_.facings(), stay.during.end - stay.during.first); ++turn) {
        cells |= deadly_among(~cells, from, stay, stay.during.first + turn, meter);
      }
      return true;
    });
    return cells;
  });
  widening_.for_each_part(*ground_, ground_->layout().tile_of(origin), widened,
                          [&](CostId, const Tile& part) { span.cells |= part; });
  return span;
}

EventCursor LiveMover::cursor_at(TileIndex tile, Tick tick, std::vector<CellEvent>& storage, Meter& meter) const {
  if (margin_.any()) {
    return EventCursor::silent(Window::always());
  }
  storage.assign(1, CellEvent::at(-EventCursor::sentinel));
  for_each_cut(tile, Window::only(tick), meter, [&](const CellEvent& event) { storage.push_back(event); });
  storage.push_back(CellEvent::at(EventCursor::sentinel));
  return {.next = &storage.back(), .during = itinerary_.rest_around(tick)};
}

Tile LiveMover::footprint(Cell origin, Meter& meter) const {
  const double reach = std::max({mover_.radius, mover_.sight ? mover_.sight->range : 0, 1.0}) + widening_.clearance +
                       (widening_.body && widening_.cut != no_direction ? 1.5 : 0);
  Tile cells{};
  for (const Visit& visit : itinerary_.route().visits()) {
    cells |= ground_->disc(visit.cell, widening_.clearance > 0 ? reach + 1e-6 : reach, origin);
    meter.spend(4);
  }
  return cells;
}

void LiveMover::find_threats(Cell origin, const Tile& cells, Tick from, const ThreatSink& sink, Meter& meter) const {
  if (!(footprint(origin, meter) & cells).any()) {
    return;
  }
  footprint_.for_each_near(origin, [&](TileIndex tile, Cell near) {
    const auto widen = [&](const Threat& threat) {
      sink({margin_.widened(threat.during), threat.recurs, footprint_.reached(threat.cells, near, origin) & cells});
    };
    if (const Tile wanted = footprint_.reached(cells, origin, near) & footprint_.sources(tile); wanted.any()) {
      find_own_threats(near, wanted, std::max<Tick>(from - margin_.after, 0), widen, meter);
    }
  });
}

void LiveMover::append_changes(std::vector<Window>& changes) const {
  const auto append = [&](Tick tick) {
    append_change(changes, tick == forever ? forever : std::max<Tick>(tick - margin_.before, 0));
    append_change(changes, saturated_sum(tick, margin_.after));
  };
  itinerary_.for_each_stay({0, itinerary_.clock().since}, [&](const Stay& stay) {
    append(stay.during.first);
    append(stay.during.end);
    return true;
  });
  append(itinerary_.clock().since);
}

void LiveMover::find_own_threats(Cell origin, const Tile& cells, Tick from, const ThreatSink& sink,
                                 Meter& meter) const {
  const Tick facings = itinerary_.facings();
  itinerary_.for_each_stay({from, itinerary_.clock().since}, [&](const Stay& stay) {
    if (facings == 1) {
      sink({stay.during, false, deadly_among(cells, origin, stay, stay.during.first, meter)});
      return true;
    }
    // The first and the last full turn hold each cell's first and last threat.
    for (Tick turn = 0; turn < std::min(facings, stay.during.end - stay.during.first); ++turn) {
      for (const Tick tick : {stay.during.first + turn, stay.during.end - 1 - turn}) {
        sink({Window::only(tick), false, deadly_among(cells, origin, stay, tick, meter)});
      }
    }
    return true;
  });
  if (itinerary_.clock().repeats()) {
    find_recurring_threats(origin, cells, std::max(from, itinerary_.clock().since), sink, meter);
  }
}

/// Goes through one period, or until it has looked each way from each visit.
void LiveMover::find_recurring_threats(Cell origin, const Tile& cells, Tick from, const ThreatSink& sink,
                                       Meter& meter) const {
  const Tick facings = itinerary_.facings();
  Tick unseen = std::ssize(itinerary_.route().visits()) * facings;
  if (unseen > PTRDIFF_MAX) {  // With 32-bit addresses.
    throw LimitReached(Limit::memory);
  }
  Reservation memory(meter.budget());
  memory.add(unseen / 8);
  std::vector<bool> seen(static_cast<std::size_t>(unseen));
  itinerary_.for_each_stay({from, saturated_sum(from, itinerary_.clock().period)}, [&](const Stay& stay) {
    for (Tick tick = stay.during.first; tick < std::min(stay.during.end, stay.during.first + facings); ++tick) {
      if (auto stance = seen[static_cast<std::size_t>(stay.visit * facings + tick % facings)]; !stance) {
        stance = true;
        --unseen;
        sink({Window::only(tick), true, deadly_among(cells, origin, stay, tick, meter)});
      }
      meter.spend(2);
    }
    return unseen > 0;
  });
}

}  // namespace sidestep
