#include "wave/outlook.hpp"

namespace sidestep {

void Outlook::start(const Timeline& timeline, const Lens& lens, const Horizon& horizon, Meter& meter) {
  for (const TileIndex tile : touched()) {
    views_[tile] = {};
  }
  touched_count_ = 0;
  feeds_.clear();
  live_marks_.clear();
  if (layout_ != timeline.layout()) {
    layout_ = {};
    views_.reset(timeline.layout().size(), meter.budget());
    touched_.reset(timeline.layout().size(), meter.budget());
    layout_ = timeline.layout();
  }
  timeline_ = &timeline;
  lens_ = &lens;
  horizon_ = &horizon;
  meter_ = &meter;
}

void Outlook::touch(TileIndex tile) {
  TileView& view = views_[tile];
  touched_[touched_count_++] = tile;
  view.touched = true;
  view.idle_since = TileView::not_idle;
  view.first_feed = static_cast<std::uint32_t>(feeds_.size());
  for (const Layer& layer : timeline_->layers(tile)) {
    if (!layer.pages().empty()) {
      make_room(feeds_, meter_->budget());
      feeds_.push_back({.cursor = {}, .layer = &layer});
    }
  }
  for (const auto& live : timeline_->live_movers()) {
    if (live->comes_near(layout_.origin(tile))) {
      make_room(feeds_, meter_->budget());
      feeds_.push_back({.cursor = {}, .live = live.get(), .live_storage = live_marks_.size()});
      live_marks_.emplace_back();
    }
  }
  view.feed_count = static_cast<std::uint32_t>(feeds_.size()) - view.first_feed;
}

void Outlook::refresh(TileIndex tile, TileView& view, Tick tick) {
  view.plain_ticks = 0;
  const Tick closing = horizon_->closing_tick(tile);
  if (tick >= closing) {
    view.open = {};
    view.open_during = {closing, forever};
    return;
  }
  const Span shade = shade_at(*timeline_, *lens_, tile, tick, *meter_);
  view.open = timeline_->floor()[tile] & ~shade.cells;
  view.open_during = shade.during & Window{long_ago, closing};
}

void Outlook::refresh(TileIndex tile, Feed& feed, Tick tick) {
  const Tick closing = horizon_->closing_tick(tile);
  const Lens::Effect effect =
      lens_->on(feed.layer != nullptr ? feed.layer->clock() : feed.live->itinerary().clock(), tick);
  if (tick > closing) {
    feed.cursor = MarkCursor::silent({closing + 1, forever});
  } else if (effect.applies) {
    feed.cursor = MarkCursor::silent(effect.during);
  } else {
    feed.cursor = feed.layer != nullptr ? feed.layer->cursor_at(tick)
                                        : feed.live->cursor_at(tile, tick, live_marks_[feed.live_storage], *meter_);
    feed.cursor.during &= effect.during;
  }
}

Tile Outlook::safe(TileIndex tile, Tick tick) {
  TileView& tile_view = view(tile);
  Tile cells = open(tile, tile_view, tick);
  for (Feed& feed : feeds(tile_view)) {
    for_each_mark(tile, feed, tick, [&](const Mark& mark) { cells &= ~spot_tiles[mark.deadly]; });
  }
  return cells;
}

bool Outlook::is_cut(Cell to, Direction direction, Tick tick) {
  const TileIndex tile = layout_.tile_of(to);
  const Spot spot = Layout::spot_of(to);
  bool cut = false;
  for (Feed& feed : feeds(view(tile))) {
    if (const MarkFrame* marks = direction < 4 ? frame(tile, feed, tick) : nullptr) {
      cut = cut || marks->cut[direction].has(spot);
    } else {
      for_each_mark(tile, feed, tick,
                    [&](const Mark& mark) { cut = cut || (mark.cut_to == spot && mark.cut_direction == direction); });
    }
  }
  return cut;
}

Rhythm Outlook::rhythm(TileIndex tile, Tick tick, Tick patience) const {
  const Tick closing = horizon_->closing_tick(tile);
  if (tick >= closing) {
    return {1, {closing, forever}};
  }
  Rhythm rhythm = rhythm_at(*timeline_, *lens_, tile, tick, patience, *meter_);
  rhythm.steady &= {long_ago, closing};
  return rhythm;
}

}  // namespace sidestep
