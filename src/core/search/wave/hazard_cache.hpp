// One wave's view of the timeline: what is open in each tile that it has touched, kept for as long as that holds.
#pragma once

#include <span>
#include <vector>

#include "core/search/heuristic/horizon.hpp"
#include "core/tile/zeroed_array.hpp"
#include "core/world/lookup.hpp"

namespace sidestep {

/// All zero until the tile is touched. What a move reads comes first, in one line of the cache.
struct alignas(64) TileView {
  static constexpr std::uint64_t not_idle = UINT64_MAX;

  /// Floor that nothing but cell events makes deadly, throughout `open_during`.
  Tile open;
  Window open_during;
  /// The length of `open_during` if the tile has no cell events and is not idle, else 0.
  std::uint64_t plain_ticks;
  /// The count of moves at which the wave was last seen to have left the tile and its borders.
  std::uint64_t idle_since;
  /// It may not sleep before this count of moves.
  std::uint64_t restless_until;
  /// When it is to be woken, if it has an alarm.
  Tick alarm;
  std::uint32_t first_reader;
  std::uint32_t reader_count;
  bool touched;
  bool has_alarm;
  /// Never idle: someone outside the wave wants to know when its hazards change.
  bool pinned;

  /// Whether `open` is all that a move at `tick` needs to know.
  [[nodiscard]] bool is_plain(Tick tick) const { return ticks_between(open_during.first, tick) < plain_ticks; }
  void mark_plain() { plain_ticks = reader_count == 0 ? ticks_between(open_during.first, open_during.end) : 0; }

 private:
  /// Wraps round to a huge number if `to` is the earlier.
  static std::uint64_t ticks_between(Tick from, Tick to) {
    return static_cast<std::uint64_t>(to) - static_cast<std::uint64_t>(from);
  }
};

/// The cell events of one event list or live mover in one tile; with neither, the frames of the timeline's table.
struct EventReader {
  EventCursor cursor;
  const TileEvents* events = nullptr;
  const LiveMover* live = nullptr;
  std::size_t live_storage = 0;
  /// Whether the last look-up read a frame, which leaves the cursor where it was.
  bool read_frame = false;

  [[nodiscard]] bool has_only_frames() const { return events == nullptr && live == nullptr; }

  // Each needs a tick that the cursor can seek.

  template <class Visitor>
  void for_each_event(Tick tick, Visitor visit) {
    read_frame = false;
    cursor.seek(tick, visit);
  }
  /// The tick's cell events as a frame, or null if it has none.
  const EventFrame* frame(Tick tick) {
    read_frame = cursor.framed.contains(tick);
    return read_frame ? cursor.frames + (tick - cursor.framed.first) : nullptr;
  }
};

class HazardCache {
 public:
  /// Forgets every view, at a cost of the tiles touched if the layout is as before. All three must outlive its use.
  void start(const Timeline& timeline, const Relaxation& relaxation, const Horizon& horizon, Meter& meter);

  [[nodiscard]] const Timeline& timeline() const { return *timeline_; }
  [[nodiscard]] std::span<const TileIndex> touched() const { return {touched_.data(), touched_count_}; }

  /// Refunds what it has been charged, as its end would, and returns that.
  std::uint64_t release() { return tiles_charge_.release() + readers_charge_.release(); }

  /// By tile, touched or not.
  [[nodiscard]] const TileView* views() const { return views_.data(); }

  TileView& view(TileIndex tile) {
    if (!views_[tile].touched) [[unlikely]] {
      touch(tile);
    }
    return views_[tile];
  }

  [[nodiscard]] std::span<EventReader> readers(const TileView& view) {
    return {readers_.data() + view.first_reader, view.reader_count};
  }

  const Tile& open(TileIndex tile, TileView& view, Tick tick) {
    if (!view.open_during.contains(tick)) [[unlikely]] {
      refresh(tile, view, tick);
    }
    return view.open;
  }

  /// Lets the reader's cursor seek `tick`.
  EventReader& ready(TileIndex tile, EventReader& reader, Tick tick) {
    if (!reader.cursor.during.contains(tick)) [[unlikely]] {
      refresh(tile, reader, tick);
    }
    return reader;
  }

  /// Among robots, most moves of a tile need no more than this.
  [[nodiscard]] EventReader* only_reader_if_ready(TileIndex tile, Tick tick) {
    const TileView& view = views_[tile];
    if (view.reader_count != 1 || view.idle_since != TileView::not_idle || !view.open_during.contains(tick)) {
      return nullptr;
    }
    EventReader& reader = readers_[view.first_reader];
    return reader.cursor.during.contains(tick) ? &reader : nullptr;
  }

  template <class Visitor>
  void for_each_event(TileIndex tile, EventReader& reader, Tick tick, Visitor visit) {
    ready(tile, reader, tick).for_each_event(tick, visit);
  }
  const EventFrame* frame(TileIndex tile, EventReader& reader, Tick tick) {
    return ready(tile, reader, tick).frame(tick);
  }

  /// The floor that is not deadly at `tick`.
  [[nodiscard]] Tile safe(TileIndex tile, Tick tick);

  /// Whether the step that enters `to` in `direction` would swap with a mover.
  [[nodiscard]] bool is_cut(Cell to, Direction direction, Tick tick);

  /// Whether a robot of a fleet forbids the link.
  [[nodiscard]] bool is_cut(const LinkStep& link, Tick tick);

  /// Whether `to` is not deadly at `tick`, and the step into it, unless it is no_direction, would not swap.
  [[nodiscard]] bool allows(Place to, Direction direction, Tick tick) {
    const TileIndex tile = to / no_spot;
    TileView& tile_view = view(tile);
    return has(&open(tile, tile_view, tick), to % no_spot) &&
           (tile_view.reader_count == 0 || events_allow(tile, to % no_spot, direction, tick));
  }

  /// Tells of all that happens in a tile in those ticks, by `on_span(deadly floor, window)`, `on_frame(frame, tick)`
  /// and `on_event(event, tick)`. Frames leave out diagonal swaps.
  template <class OnSpan, class OnFrame, class OnEvent>
  void for_each_danger(TileIndex tile, Window ticks, OnSpan on_span, OnFrame on_frame, OnEvent on_event) {
    TileView& tile_view = view(tile);
    for (Tick tick = ticks.first; tick < ticks.end; tick = tile_view.open_during.end) {
      const Tile deadly = timeline_->ground().floor()[tile] & ~open(tile, tile_view, tick);
      on_span(deadly, tile_view.open_during & ticks);
    }
    for (EventReader& reader : readers(tile_view)) {
      for (Tick tick = ticks.first; tick < ticks.end;) {
        for (const EventCursor& cursor = ready(tile, reader, tick).cursor;
             tick < ticks.end && cursor.framed.contains(tick); ++tick) {
          on_frame(*reader.frame(tick), tick);
        }
        if (tick < ticks.end && reader.cursor.during.contains(tick)) {
          reader.for_each_event(tick, [&](const CellEvent& event) { on_event(event, tick); });
          const Tick base = reader.cursor.base;
          tick = std::min(ticks.end, reader.cursor.during.end);
          for (const CellEvent* event = reader.cursor.next; event->tick < tick - base; ++event) {
            on_event(*event, base + event->tick);
          }
        }
      }
    }
    meter_->spend((ticks.end - ticks.first) * (1 + tile_view.reader_count) / 4);
  }

  /// The window in which the tile's hazards do nothing, around the tick last looked up.
  [[nodiscard]] Window calm(const TileView& view) {
    Window window = view.open_during;
    for (const EventReader& reader : readers(view)) {
      window &= reader.read_frame ? Window{} : reader.cursor.gap();
    }
    return window;
  }

  [[nodiscard]] Periodicity periodicity(TileIndex tile, Tick tick, Tick longest_rest) const;

 private:
  void touch(TileIndex tile);
  [[nodiscard]] bool events_allow(TileIndex tile, Spot spot, Direction direction, Tick tick);
  void refresh(TileIndex tile, TileView& view, Tick tick);
  void refresh(TileIndex tile, EventReader& reader, Tick tick);

  const Timeline* timeline_ = nullptr;
  const Relaxation* relaxation_ = nullptr;
  const Horizon* horizon_ = nullptr;
  Meter* meter_ = nullptr;
  ScratchCharge tiles_charge_;
  ScratchCharge readers_charge_;
  Layout layout_;
  ZeroedArray<TileView> views_;
  ZeroedArray<TileIndex> touched_;
  std::size_t touched_count_ = 0;
  std::vector<EventReader> readers_;
  std::vector<std::vector<CellEvent>> live_events_;
};

}  // namespace sidestep
