#include "core/world/live_mover.hpp"

#include "core/model/sight.hpp"

namespace sidestep {

LiveMover::LiveMover(Mover mover, const Ground& ground, Widening widening)
    : mover_(widening.body ? widening.with_body_added(std::move(mover)) : std::move(mover)),
      ground_(&ground),
      widening_(widening),
      margin_(widening.for_mover(mover_, ground, ground.costs().highest())),
      first_counted_(widening.first_counted(margin_)),
      footprint_(widening.mover_footprint(ground)),
      reversed_(footprint_.reversed()),
      least_(mover_.route[0].at),
      most_(least_) {
  itinerary_.assign(mover_, ground.rules().swaps);
  const int reach = itinerary_.reach() + footprint_.reach();
  for (const Visit& visit : itinerary_.route().visits()) {
    least_ = {std::min(least_.x, visit.cell.x - reach), std::min(least_.y, visit.cell.y - reach)};
    most_ = {std::max(most_.x, visit.cell.x + mover_.size.width - 1 + reach),
             std::max(most_.y, visit.cell.y + mover_.size.height - 1 + reach)};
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

Clock LiveMover::clock() const { return {itinerary_.clock().period, saturated_sum(cycles_from(), margin_.after)}; }

Window LiveMover::rest_around(Tick tick, bool turns_count) const {
  const auto [before, after] = margin_;
  const auto edge = [&](Tick offset) {
    const Tick at = tick + offset;
    const bool turns = turns_count && itinerary_.facings() > 1 && at >= mover_.start &&
                       itinerary_.route().visit_after(steps_made(mover_, at));
    return (itinerary_.rest_around(at) & (turns ? itinerary_.gaze_around(at) : Window::always())).later_by(-offset);
  };
  // A margin that takes in a whole cycle gains nothing from later ticks, and loses only what came before the cycle.
  const Tick since = cycles_from();
  if (full_cycle_ <= before + after && tick + before - since >= full_cycle_) {
    return tick - after >= since ? Window{since + after, forever}
                                 : edge(-after) & Window{since + full_cycle_ - before, since + after};
  }
  return margin_.any() ? edge(-after) & edge(before) : edge(0);
}

Tile LiveMover::deadly_among(const Tile& cells, Cell origin, const Stay& stay, Tick tick, Meter& meter) const {
  const int reach = itinerary_.reach();
  meter.spend(4);
  if (const Rect box = itinerary_.box_round(stay.cell);
      box.x + box.width <= origin.x || box.x >= origin.x + tile_side || box.y + box.height <= origin.y ||
      box.y >= origin.y + tile_side) {
    return {};
  }
  Tile deadly = ground_->disc(stay.cell, mover_.radius, origin, mover_.size) & cells;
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

Window LiveMover::first_turn(Window ticks) const {
  return {ticks.first, std::min(ticks.end, saturated_sum(ticks.first, itinerary_.facings()))};
}

template <class Emit>
void LiveMover::for_each_cut(TileIndex tile, Window ticks, Meter& meter, Emit emit) const {
  const Cell origin = ground_->layout().origin(tile);
  itinerary_.for_each_stay(ticks, [&](const Stay& stay) {
    emit_swaps(*ground_, mover_.size, stay, stay.during.first, {origin.x, origin.y, tile_side, tile_side},
               [&](TileIndex marked, const CellEvent& event) {
                 if (marked == tile) {
                   emit(event);
                 }
                 meter.spend(1);
               });
    meter.spend(4);
    return true;
  });
}

Span LiveMover::deadly_at(Cell origin, Tick tick, Meter& meter) const {
  Span span{rest_around(tick, true)};
  Window ticks = margin_.counting_at(tick);
  ticks.first = std::max(ticks.first, first_counted_);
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
      itinerary_.for_each_gaze(first_turn(stay.during),
                               [&](Window gaze) { cells |= deadly_among(~cells, from, stay, gaze.first, meter); });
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
  const Size agent = ground_->agent_size();
  const double reach = std::max({mover_.radius, mover_.sight ? mover_.sight->range : 0, 1.0}) + widening_.clearance +
                       (agent.width + agent.height - 2) + (widening_.body && widening_.cut != no_direction ? 1.5 : 0);
  Tile cells{};
  for (const Visit& visit : itinerary_.route().visits()) {
    cells |= ground_->disc(visit.cell, widening_.clearance > 0 ? reach + 1e-6 : reach, origin, mover_.size);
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
    if (const Tile wanted = reversed_.reached(cells, origin, near) & footprint_.sources(tile); wanted.any()) {
      find_own_threats(near, wanted, std::max<Tick>({from - margin_.after, first_counted_, 0}), widen, meter);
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
  append(cycles_from());
}

void LiveMover::find_own_threats(Cell origin, const Tile& cells, Tick from, const ThreatSink& sink,
                                 Meter& meter) const {
  const Tick facings = itinerary_.facings();
  itinerary_.for_each_stay({from, itinerary_.clock().since}, [&](const Stay& stay) {
    const auto report = [&](Window gaze) { sink({gaze, false, deadly_among(cells, origin, stay, gaze.first, meter)}); };
    // The first and the last full turn hold each cell's first and last threat.
    const Window first = facings == 1 ? stay.during : first_turn(stay.during);
    itinerary_.for_each_gaze(first, report);
    itinerary_.for_each_gaze({std::max(first.end, stay.during.end - facings), stay.during.end}, report);
    return true;
  });
  if (itinerary_.clock().repeats()) {
    find_recurring_threats(origin, cells, std::max(from, itinerary_.clock().since), sink, meter);
  }
}

/// Goes through one period or, if they are few enough to tally, until it has looked each way from each visit.
void LiveMover::find_recurring_threats(Cell origin, const Tile& cells, Tick from, const ThreatSink& sink,
                                       Meter& meter) const {
  constexpr Tick most_tallied = Tick{1} << 28U;
  const Tick facings = itinerary_.facings();
  const Tick visits = std::ssize(itinerary_.route().visits());
  const bool tallies = visits > 1 && facings <= most_tallied / visits;
  Tick unseen = tallies ? visits * facings : 0;
  Reservation memory(meter.budget());
  memory.add(unseen / 8);
  std::vector<bool> seen(static_cast<std::size_t>(unseen));
  itinerary_.for_each_stay({from, saturated_sum(from, itinerary_.clock().period)}, [&](const Stay& stay) {
    itinerary_.for_each_gaze(first_turn(stay.during), [&](Window gaze) {
      const Tick unseen_before = unseen;
      for (Tick tick = gaze.first; tallies && tick < gaze.end; ++tick) {
        auto stance = seen[static_cast<std::size_t>(stay.visit * facings + tick % facings)];
        unseen -= stance ? 0 : 1;
        stance = true;
        meter.spend(2);
      }
      if (!tallies || unseen < unseen_before) {
        sink({gaze, true, deadly_among(cells, origin, stay, gaze.first, meter)});
      }
    });
    return !tallies || unseen > 0;
  });
}

}  // namespace sidestep
