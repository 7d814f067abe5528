#include "core/search/wave/hazard_cache.hpp"

#include "core/model/portability.hpp"

namespace sidestep {

void HazardCache::start(const Timeline& timeline, const Relaxation& relaxation, const Horizon& horizon, Meter& meter) {
  for (const TileIndex tile : touched()) {
    views_[tile] = {};
  }
  touched_count_ = 0;
  readers_.clear();
  live_events_.clear();
  tiles_charge_.cover(timeline.layout().size() * (sizeof(TileView) + sizeof(TileIndex)), meter.budget());
  if (layout_ != timeline.layout()) {
    layout_ = {};
    views_.reset(timeline.layout().size());
    touched_.reset(timeline.layout().size());
    layout_ = timeline.layout();
  }
  timeline_ = &timeline;
  relaxation_ = &relaxation;
  horizon_ = &horizon;
  meter_ = &meter;
}

SIDESTEP_NOINLINE void HazardCache::touch(TileIndex tile) {
  TileView& view = views_[tile];
  touched_[touched_count_++] = tile;
  view.touched = true;
  view.idle_since = TileView::not_idle;
  view.first_reader = static_cast<std::uint32_t>(readers_.size());
  for (const TileEvents& events : timeline_->event_lists(tile)) {
    if (!events.pages().empty()) {
      readers_charge_.cover_next(readers_, meter_->budget());
      readers_.push_back({.cursor = {}, .events = &events});
    }
  }
  for (const auto& live : timeline_->live_movers()) {
    if (live->comes_near(layout_.origin(tile))) {
      readers_charge_.cover_next(readers_, meter_->budget());
      readers_.push_back({.cursor = {}, .live = live.get(), .live_storage = live_events_.size()});
      live_events_.emplace_back();
    }
  }
  if (timeline_->frame_table() != nullptr && timeline_->ground().floor()[tile].any()) {
    readers_charge_.cover_next(readers_, meter_->budget());
    readers_.emplace_back();
  }
  view.reader_count = static_cast<std::uint32_t>(readers_.size()) - view.first_reader;
}

SIDESTEP_NOINLINE void HazardCache::refresh(TileIndex tile, TileView& view, Tick tick) {
  view.plain_ticks = 0;
  const Tick closing = horizon_->closing_tick(tile);
  if (tick >= closing) {
    view.open = {};
    view.open_during = {closing, forever};
    return;
  }
  const Span deadly = deadly_span_at(*timeline_, *relaxation_, tile, tick, *meter_);
  view.open = timeline_->ground().floor()[tile] & ~deadly.cells;
  view.open_during = deadly.during & Window{long_ago, closing};
}

SIDESTEP_NOINLINE void HazardCache::refresh(TileIndex tile, EventReader& reader, Tick tick) {
  const Tick closing = horizon_->closing_tick(tile);
  if (reader.has_only_frames()) {
    reader.cursor = timeline_->frame_table()->cursor_at(tile, tick);
    return;
  }
  const Relaxation::Effect effect =
      relaxation_->on(reader.events != nullptr ? reader.events->clock() : reader.live->clock(), tick);
  if (tick > closing) {
    reader.cursor = EventCursor::silent({closing + 1, forever});
  } else if (effect.applies) {
    reader.cursor = EventCursor::silent(effect.during);
  } else {
    reader.cursor = reader.events != nullptr
                        ? reader.events->cursor_at(tick)
                        : reader.live->cursor_at(tile, tick, live_events_[reader.live_storage], *meter_);
    reader.cursor.during &= effect.during;
  }
}

Tile HazardCache::safe(TileIndex tile, Tick tick) {
  TileView& tile_view = view(tile);
  Tile cells = open(tile, tile_view, tick);
  for (EventReader& reader : readers(tile_view)) {
    if (const EventFrame* events = reader.has_only_frames() ? frame(tile, reader, tick) : nullptr) {
      cells &= ~events->deadly;
    } else {
      for_each_event(tile, reader, tick, [&](const CellEvent& event) { cells &= ~spot_tiles[event.deadly]; });
    }
  }
  return cells;
}

SIDESTEP_NOINLINE bool HazardCache::is_cut(Cell to, Direction direction, Tick tick) {
  const TileIndex tile = layout_.tile_of(to);
  const Spot spot = Layout::spot_of(to);
  bool cut = false;
  for (EventReader& reader : readers(view(tile))) {
    if (const EventFrame* cell_events = direction < 4 ? frame(tile, reader, tick) : nullptr) {
      cut = cut || cell_events->cut[direction].has(spot);
    } else {
      for_each_event(tile, reader, tick, [&](const CellEvent& event) {
        cut = cut || (event.cut_to == spot && event.cut_direction == direction);
      });
    }
  }
  return cut;
}

bool HazardCache::is_cut(const LinkStep& link, Tick tick) {
  bool cut = false;
  for (EventReader& reader : readers(view(link.to_tile))) {
    for_each_event(link.to_tile, reader, tick, [&](CellEvent event) {
      event.tick = tick;
      cut = cut || event == CellEvent::cutting(link, tick);
    });
  }
  return cut;
}

SIDESTEP_NOINLINE bool HazardCache::events_allow(TileIndex tile, Spot spot, Direction direction, Tick tick) {
  bool forbidden = false;
  for (EventReader& reader : readers(views_[tile])) {
    if (const EventFrame* events = direction < 4 || direction == no_direction ? frame(tile, reader, tick) : nullptr) {
      forbidden = forbidden || events->deadly.has(spot) || (direction < 4 && events->cut[direction].has(spot));
    } else {
      for_each_event(tile, reader, tick, [&](const CellEvent& event) {
        forbidden = forbidden || event.deadly == spot || (event.cut_to == spot && event.cut_direction == direction);
      });
    }
  }
  return !forbidden;
}

Periodicity HazardCache::periodicity(TileIndex tile, Tick tick, Tick longest_rest) const {
  const Tick closing = horizon_->closing_tick(tile);
  if (tick >= closing) {
    return {1, {closing, forever}};
  }
  Periodicity periodicity = periodicity_at(*timeline_, *relaxation_, tile, tick, longest_rest, *meter_);
  periodicity.steady &= {long_ago, closing};
  return periodicity;
}

}  // namespace sidestep
