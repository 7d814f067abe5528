#include "timeline/lookup.hpp"

#include <ranges>

namespace sidestep {
namespace {

Tile footprint_of(const Layer& layer, Meter& meter) {
  Tile cells{};
  for (const Layer::Page& page : layer.pages()) {
    for (const Mark& mark : page.marks()) {
      cells |= spot_tiles[mark.deadly] | spot_tiles[mark.cut_from];
    }
    meter.spend(page.count / 4);
  }
  for (const Span& span : layer.spans()) {
    cells |= span.cells;
  }
  return cells;
}

/// Adds one layer's or live mover's part to `shade`. A solid cycle begins a tick before its marks end, and ends a
/// tick after they resume, so that no step across the seam escapes both.
template <class Exact, class Footprint>
void add_shade(Span& shade, const Lens& lens, Clock clock, Tick tick, Exact exact, Footprint footprint) {
  const bool solid = lens.cycles == Lens::Cycles::solid;
  const Lens::Effect effect = lens.on(clock, tick, solid ? 1 : 0);
  shade.during &= effect.during;
  if (!effect.applies) {
    const Span span = exact();
    shade.cells |= span.cells;
    shade.during &= span.during;
  } else if (solid) {
    shade.cells |= footprint();
  }
}

/// `rest` gives the window around the tick in which the cycle does nothing new.
template <class Rest>
Rhythm cycle_rhythm(const Lens& lens, Clock clock, Tick tick, Tick patience, Rest rest) {
  if (tick < clock.since) {
    return {1, {long_ago, clock.since}};
  }
  const Lens::Effect effect = lens.on(clock, tick);
  if (effect.applies) {
    return {1, effect.during};
  }
  if (clock.period > patience) {
    if (const Window window = rest() & effect.during; window.end - patience > window.first) {
      return {1, window};
    }
  }
  return {clock.period, Window{clock.since, forever} & effect.during & lens.on(clock, tick, 1).during};
}

Rhythm live_rhythm(const Itinerary& itinerary, const Lens& lens, Tick tick, Tick patience) {
  const Clock clock = itinerary.clock();
  if (tick < clock.since) {
    return {itinerary.facings(), itinerary.rest_around(tick) & Window{long_ago, clock.since}};
  }
  return cycle_rhythm(lens, clock, tick, patience,
                      [&] { return itinerary.facings() > 1 ? Window::only(tick) : itinerary.rest_around(tick); });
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

enum class Scan { every_mark, first_on_each_cell, last_on_each_cell };

/// Reports the layer's marks on `cells` that last past `from` - 1, and returns the cells that have any.
template <Scan scan>
Tile report_marks(const Layer& layer, const Tile& cells, Tick from, const ThreatSink& sink, Meter& meter) {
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
  for (const Layer::Page& page : in_order(layer.pages())) {
    meter.spend(page.count / 8);
    for (const Mark& mark : in_order(page.marks())) {
      if (wanted[mark.deadly] &&
          report_threat(layer.clock(), Window::only(mark.tick), spot_tiles[mark.deadly], from, sink)) {
        marked.set(mark.deadly);
        wanted[mark.deadly] = scan == Scan::every_mark;
        if (scan != Scan::every_mark && marked == cells) {
          return marked;
        }
      }
    }
  }
  return marked;
}

void find_layer_threats(const Layer& layer, const Tile& cells, Tick from, const ThreatSink& sink, Meter& meter) {
  if (layer.clock().repeats()) {
    report_marks<Scan::every_mark>(layer, cells, from, sink, meter);
  } else if (const Tile marked = report_marks<Scan::last_on_each_cell>(layer, cells, from, sink, meter); marked.any()) {
    report_marks<Scan::first_on_each_cell>(layer, marked, from, sink, meter);
  }
  for (const Span& span : layer.spans()) {
    if (const Tile hit = span.cells & cells; hit.any()) {
      report_threat(layer.clock(), span.during, hit, from, sink);
    }
  }
  meter.spend(layer.spans().size());
}

void append_layer_changes(const Layer& layer, std::vector<Window>& changes) {
  if (layer.clock().repeats()) {
    append_change(changes, layer.clock().since);
    return;
  }
  for (const Layer::Page& page : layer.pages()) {
    for (const Mark& mark : page.marks()) {
      append_change(changes, mark.tick);
    }
  }
  for (const Span& span : layer.spans()) {
    append_change(changes, span.during.first);
    append_change(changes, span.during.end);
  }
}

[[gnu::noinline]] Span combined_shade(const Timeline& timeline, const Lens& lens, TileIndex tile, Tick tick,
                                      Meter& meter) {
  Span shade{Window::always()};
  for (const Layer& layer : timeline.layers(tile)) {
    add_shade(
        shade, lens, layer.clock(), tick, [&] { return layer.spans_at(tick); },
        [&] { return footprint_of(layer, meter); });
  }
  for (const Timeline::FieldEntry& entry : timeline.fields()) {
    const Span span = entry.field->deadly_at(tile, tick);
    shade.cells |= span.cells;
    shade.during &= span.during;
  }
  for (const auto& live : timeline.live_movers()) {
    if (const Cell origin = timeline.layout().origin(tile); live->comes_near(origin)) {
      add_shade(
          shade, lens, live->itinerary().clock(), tick, [&] { return live->deadly_at(origin, tick, meter); },
          [&] { return live->footprint(origin, meter); });
    }
  }
  return shade;
}

}  // namespace

Span shade_at(const Timeline& timeline, const Lens& lens, TileIndex tile, Tick tick, Meter& meter) {
  const auto layers = timeline.layers(tile);
  meter.spend(layers.size() + 2 * timeline.fields().size() + timeline.live_movers().size());
  // Among robots that park one after another, most look-ups are of this kind.
  if (layers.size() == 1 && !layers[0].clock().repeats() && timeline.fields().empty() &&
      timeline.live_movers().empty()) {
    return layers[0].spans_at(tick);
  }
  return combined_shade(timeline, lens, tile, tick, meter);
}

Rhythm rhythm_at(const Timeline& timeline, const Lens& lens, TileIndex tile, Tick tick, Tick patience, Meter& meter) {
  Rhythm rhythm;
  const auto layers = timeline.layers(tile);
  for (const Layer& layer : layers) {
    const auto rest = [&] { return layer.spans_at(tick).during & layer.cursor_at(tick).gap(); };
    rhythm.include(layer.clock().repeats() ? cycle_rhythm(lens, layer.clock(), tick, patience, rest)
                                           : Rhythm{1, rest()});
  }
  for (const Timeline::FieldEntry& entry : timeline.fields()) {
    rhythm.steady &= entry.field->deadly_at(tile, tick).during;
  }
  for (const auto& live : timeline.live_movers()) {
    if (live->comes_near(timeline.layout().origin(tile))) {
      rhythm.include(live_rhythm(live->itinerary(), lens, tick, patience));
    }
  }
  meter.spend(1 + 2 * (layers.size() + timeline.fields().size() + timeline.live_movers().size()));
  return rhythm;
}

void find_threats(const Timeline& timeline, TileIndex tile, const Tile& cells, Tick from, const ThreatSink& sink,
                  Meter& meter) {
  for (const Layer& layer : timeline.layers(tile)) {
    find_layer_threats(layer, cells, from, sink, meter);
  }
  const Cell origin = timeline.layout().origin(tile);
  for (const Timeline::FieldEntry& entry : timeline.fields()) {
    cells.for_each([&](Spot spot) {
      if (const Tick onset = entry.field->onset(Layout::cell_at(origin, spot)); onset != forever) {
        sink({{onset, forever}, false, spot_tiles[spot]});
      }
      meter.spend(2);
    });
  }
  for (const auto& live : timeline.live_movers()) {
    if (live->comes_near(origin)) {
      live->find_threats(origin, cells, from, sink, meter);
    }
  }
}

Tick next_deadly_tick(const Timeline& timeline, Cell cell, Tick from, Meter& meter) {
  Tick first = forever;
  const auto note = [&](const Threat& threat) {
    first = threat.cells.any() ? std::min(first, std::max(threat.during.first, from)) : first;
  };
  find_threats(timeline, timeline.layout().tile_of(cell), spot_tiles[Layout::spot_of(cell)], from, note, meter);
  return first;
}

std::vector<Window> one_off_changes(const Timeline& timeline, Meter& meter) {
  std::vector<Window> changes;
  timeline.layout().for_each_tile([&](TileIndex tile, Cell) {
    for (const Layer& layer : timeline.layers(tile)) {
      append_layer_changes(layer, changes);
      meter.spend(16 * layer.pages().size() + layer.spans().size());
    }
  });
  for (const Timeline::FieldEntry& entry : timeline.fields()) {
    entry.field->append_changes(changes);
  }
  for (const auto& live : timeline.live_movers()) {
    const Itinerary& itinerary = live->itinerary();
    itinerary.for_each_stay({0, itinerary.clock().since}, [&](const Stay& stay) {
      append_change(changes, stay.during.first);
      append_change(changes, stay.during.end);
      return true;
    });
    append_change(changes, itinerary.clock().since);
  }
  return changes;
}

}  // namespace sidestep
