#include "core/world/lookup.hpp"

#include <ranges>

#include "core/model/limits.hpp"
#include "core/model/portability.hpp"

namespace sidestep {
namespace {

/// Adds one event list's or live mover's part to `deadly`. A solid cycle begins a tick before its cell events end, and
/// ends a tick after they resume, so that no step across the seam escapes both.
template <class Exact, class Footprint, class Always>
void add_deadly(Span& deadly, const Relaxation& relaxation, Clock clock, Tick tick, Exact exact, Footprint footprint,
                Always always) {
  const bool solid = relaxation.cycles == Relaxation::Cycles::solid;
  const Relaxation::Effect effect = relaxation.on(clock, tick, solid ? 1 : 0);
  deadly.during &= effect.during;
  if (!effect.applies) {
    const Span span = exact();
    deadly.cells |= span.cells;
    deadly.during &= span.during;
  } else {
    deadly.cells |= solid ? footprint() : always();
  }
}

/// `rest` gives the window around the tick in which the cycle does nothing new.
template <class Rest>
Periodicity cycle_periodicity(const Relaxation& relaxation, Clock clock, Tick tick, Tick longest_rest, Rest rest) {
  if (tick < clock.since) {
    return {1, {long_ago, clock.since}};
  }
  const Relaxation::Effect effect = relaxation.on(clock, tick);
  if (effect.applies) {
    return {1, effect.during};
  }
  if (clock.period > longest_rest) {
    if (const Window window = rest() & effect.during; window.end - longest_rest > window.first) {
      return {1, window};
    }
  }
  return {clock.period, Window{clock.since, forever} & effect.during & relaxation.on(clock, tick, 1).during};
}

Periodicity live_periodicity(const LiveMover& live, const Relaxation& relaxation, Tick tick, Tick longest_rest) {
  const Clock clock = live.clock();
  if (tick < clock.since) {
    return {live.itinerary().facings(), live.rest_around(tick, false) & Window{long_ago, clock.since}};
  }
  return cycle_periodicity(relaxation, clock, tick, longest_rest, [&] { return live.rest_around(tick, true); });
}

/// Passes on the event's first time that lasts past `from` - 1, and says whether it has one.
bool report_threat(Clock clock, Window local, const Tile& cells, Tick from, const ThreatSink& sink) {
  Tick base = 0;
  if (clock.repeats()) {
    base = clock.base_at(std::max(from, clock.since));
    base += base + local.end <= from ? clock.period : 0;
  }
  const Window during = clock.absolute(local, base);
  if (during.end > from) {
    sink({during, clock.repeats(), cells});
  }
  return during.end > from;
}

enum class Scan { every_event, first_on_each_cell, last_on_each_cell };

/// Reports the event list's cell events on `cells` that last past `from` - 1, and returns the cells that have any.
template <Scan scan>
Tile report_events(const TileEvents& events, const Tile& cells, Tick from, const ThreatSink& sink, Meter& meter) {
  const auto in_order = [](auto items) {
    if constexpr (scan == Scan::last_on_each_cell) {
      return std::views::reverse(items);
    } else {
      return items;
    }
  };
  std::array<bool, no_spot + 1> wanted{};
  cells.for_each([&](Spot spot) { wanted[spot] = true; });
  Tile marked{};
  for (const TileEvents::Page& page : in_order(events.pages())) {
    meter.spend(page.count / 8);
    for (const CellEvent& event : in_order(page.cell_events())) {
      if (wanted[event.deadly] &&
          report_threat(events.clock(), Window::only(event.tick), spot_tiles[event.deadly], from, sink)) {
        marked.set(event.deadly);
        wanted[event.deadly] = scan == Scan::every_event;
        if (scan != Scan::every_event && marked == cells) {
          return marked;
        }
      }
    }
  }
  return marked;
}

void find_stored_threats(const TileEvents& events, const Tile& cells, Tick from, const ThreatSink& sink, Meter& meter) {
  if (events.clock().repeats()) {
    report_events<Scan::every_event>(events, cells, from, sink, meter);
  } else if (const Tile marked = report_events<Scan::last_on_each_cell>(events, cells, from, sink, meter);
             marked.any()) {
    report_events<Scan::first_on_each_cell>(events, marked, from, sink, meter);
  }
  for (const Span& span : events.spans()) {
    if (const Tile hit = span.cells & cells; hit.any()) {
      report_threat(events.clock(), span.during, hit, from, sink);
    }
  }
  meter.spend(events.spans().size());
}

void append_stored_changes(const TileEvents& events, std::vector<Window>& changes) {
  if (events.clock().repeats()) {
    append_change(changes, events.clock().since);
    return;
  }
  for (const TileEvents::Page& page : events.pages()) {
    for (const CellEvent& event : page.cell_events()) {
      append_change(changes, event.tick);
    }
  }
  for (const Span& span : events.spans()) {
    append_change(changes, span.during.first);
    append_change(changes, span.during.end);
  }
}

SIDESTEP_NOINLINE Span combined_span(const Timeline& timeline, const Relaxation& relaxation, TileIndex tile, Tick tick,
                                     Meter& meter) {
  Span deadly =
      timeline.frame_table() != nullptr ? timeline.frame_table()->span_at(tile, tick) : Span{Window::always()};
  if (relaxation.out_of_reach != nullptr) {
    deadly.cells |= relaxation.out_of_reach[tile];
  }
  for (const TileEvents& events : timeline.event_lists(tile)) {
    add_deadly(
        deadly, relaxation, events.clock(), tick, [&] { return events.spans_at(tick); },
        [&] { return events.footprint(meter); }, [&] { return events.always_deadly(meter); });
  }
  for (const Timeline::FieldEntry& entry : timeline.fields()) {
    const Span span = entry.field->deadly_at(tile, tick);
    deadly.cells |= span.cells;
    deadly.during &= span.during;
  }
  for (const auto& live : timeline.live_movers()) {
    if (const Cell origin = timeline.layout().origin(tile); live->comes_near(origin)) {
      add_deadly(
          deadly, relaxation, live->clock(), tick, [&] { return live->deadly_at(origin, tick, meter); },
          [&] { return live->footprint(origin, meter); }, [] { return Tile{}; });
    }
  }
  return deadly;
}

}  // namespace

Span deadly_span_at(const Timeline& timeline, const Relaxation& relaxation, TileIndex tile, Tick tick, Meter& meter) {
  const auto event_lists = timeline.event_lists(tile);
  meter.spend(event_lists.size() + timeline.field_work() + timeline.live_movers().size());
  // Among robots that park one after another, most look-ups are of this kind.
  if (event_lists.size() == 1 && !event_lists[0].clock().repeats() && timeline.fields().empty() &&
      timeline.live_movers().empty() && timeline.frame_table() == nullptr) {
    return event_lists[0].spans_at(tick);
  }
  return combined_span(timeline, relaxation, tile, tick, meter);
}

Tile deadly_for_good(const Timeline& timeline, TileIndex tile, Tick from, Meter& meter) {
  if (!timeline.may_affect(tile)) {
    return {};
  }
  const Span now = deadly_span_at(timeline, {}, tile, from, meter);
  if (now.during.end == forever || !now.cells.any()) {
    return now.cells;
  }
  Tile cells{};
  for (const TileEvents& events : timeline.event_lists(tile)) {
    for (const Span& span : events.clock().repeats() ? std::span<const Span>{} : events.spans()) {
      cells |= span.during.first <= from && span.during.end == forever ? span.cells : Tile{};
    }
    meter.spend(events.clock().repeats() ? 0 : events.spans().size() / 4);
  }
  return cells;
}

Periodicity periodicity_at(const Timeline& timeline, const Relaxation& relaxation, TileIndex tile, Tick tick,
                           Tick longest_rest, Meter& meter) {
  Periodicity periodicity;
  if (const FrameTable* table = timeline.frame_table()) {
    periodicity.steady = tick < table->end() ? Window::only(tick) : Window{table->end(), forever};
  }
  const auto event_lists = timeline.event_lists(tile);
  for (const TileEvents& events : event_lists) {
    const auto rest = [&] { return events.spans_at(tick).during & events.cursor_at(tick).gap(); };
    periodicity.include(events.clock().repeats()
                            ? cycle_periodicity(relaxation, events.clock(), tick, longest_rest, rest)
                            : Periodicity{1, rest()});
  }
  for (const Timeline::FieldEntry& entry : timeline.fields()) {
    periodicity.steady &= entry.field->deadly_at(tile, tick).during;
  }
  for (const auto& live : timeline.live_movers()) {
    if (live->comes_near(timeline.layout().origin(tile))) {
      periodicity.include(live_periodicity(*live, relaxation, tick, longest_rest));
    }
  }
  meter.spend(1 + 2 * (event_lists.size() + timeline.live_movers().size()) + timeline.field_work());
  return periodicity;
}

void find_threats(const Timeline& timeline, TileIndex tile, const Tile& cells, Tick from, const ThreatSink& sink,
                  Meter& meter) {
  for (const TileEvents& events : timeline.event_lists(tile)) {
    find_stored_threats(events, cells, from, sink, meter);
  }
  if (const FrameTable* table = timeline.frame_table()) {
    table->find_threats(tile, cells, from, sink);
  }
  const Cell origin = timeline.layout().origin(tile);
  for (const Timeline::FieldEntry& entry : timeline.fields()) {
    cells.for_each([&](Spot spot) {
      const auto [first, last] = entry.field->times(Layout::cell_at(origin, spot), from);
      if (first.first < first.end) {
        sink({first, false, spot_tiles[spot]});
      }
      if (last != first) {
        sink({last, false, spot_tiles[spot]});
      }
      meter.spend(entry.field->work());
    });
  }
  for (const auto& live : timeline.live_movers()) {
    if (live->comes_near(origin)) {
      live->find_threats(origin, cells, from, sink, meter);
    }
  }
}

Tile threatened_cells(const Timeline& timeline, TileIndex tile, Tick from, Meter& meter) {
  const auto comes_near = [&](const auto& live) { return live->comes_near(timeline.layout().origin(tile)); };
  if (timeline.frame_table() != nullptr || std::ranges::any_of(timeline.live_movers(), comes_near)) {
    return Tile::full();
  }
  Tile cells{};
  for (const TileEvents& events : timeline.event_lists(tile)) {
    if (!events.pages().empty()) {
      return Tile::full();
    }
    for (const Span& span : events.spans()) {
      cells |= events.clock().repeats() || span.during.end > from ? span.cells : Tile{};
    }
    meter.spend(events.spans().size() / 4);
  }
  for (const Timeline::FieldEntry& entry : timeline.fields()) {
    const Span span = entry.field->deadly_at(tile, entry.recedes ? from : limits::last_tick);
    cells |= span.during.end == forever ? span.cells : Tile::full();
  }
  meter.spend(timeline.field_work());
  return cells;
}

void append_one_off_changes(const Timeline& timeline, std::vector<Window>& changes, Meter& meter) {
  timeline.layout().for_each_tile([&](TileIndex tile, Cell) {
    for (const TileEvents& events : timeline.event_lists(tile)) {
      append_stored_changes(events, changes);
      meter.spend(16 * events.pages().size() + events.spans().size());
    }
  });
  if (const FrameTable* table = timeline.frame_table()) {
    changes.push_back({0, table->end() + 1});
  }
  for (const Timeline::FieldEntry& entry : timeline.fields()) {
    entry.field->append_changes(changes);
  }
  for (const auto& live : timeline.live_movers()) {
    live->append_changes(changes);
  }
}

}  // namespace sidestep
