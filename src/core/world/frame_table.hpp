// The robots of a fleet on a small map, as a frame for every tile and tick. Unlike the rest of a timeline it is changed
// in place, at a few nanoseconds a step. It has no cell events, so only forward waves that step straight can read it.
#pragma once

#include <vector>

#include "core/world/events.hpp"
#include "core/world/tile_events.hpp"

namespace sidestep {

class FrameTable {
 public:
  explicit FrameTable(const Layout& layout) : layout_(layout), frames_(layout.size()) {
    layout.for_each_tile([this](TileIndex tile, Cell) { frames_[tile].resize(1); });
  }

  /// From this tick on, nothing changes.
  [[nodiscard]] Tick end() const { return end_; }
  /// Requires that nothing happens from the new end on. Costs the frames that it adds.
  void set_end(Tick end) {
    for (std::vector<EventFrame>& frames : frames_) {
      if (!frames.empty() && end != end_) {
        frames.resize(static_cast<std::size_t>(end) + 1, EventFrame{frames.back()});
      }
    }
    end_ = end;
  }

  // Each adds what is not there, and removes what is. So robots must never share a cell.

  /// `during` ends by `end()`, or never.
  void toggle_stay(Cell cell, Window during) {
    EventFrame* frames = frames_[layout_.tile_of(cell)].data();
    for (Tick tick = during.first; tick < std::min(during.end, end_ + 1); ++tick) {
      frames[tick].deadly.flip(Layout::spot_of(cell));
    }
  }
  /// Forbids the step that would swap with this one.
  void toggle_step(Cell from, Cell to, Tick tick) {
    EventFrame& frame = frames_[layout_.tile_of(from)][static_cast<std::size_t>(tick)];
    frame.cut[direction_between(to, from)].flip(Layout::spot_of(from));
  }

  [[nodiscard]] EventCursor cursor_at(TileIndex tile, Tick tick) const {
    EventCursor cursor = EventCursor::silent(tick < end_ ? Window{long_ago, end_} : Window{end_, forever});
    cursor.frames = frames_[tile].data();
    cursor.framed = tick < end_ ? Window{0, end_} : Window{};
    return cursor;
  }

  /// What is deadly beside the frames: from `end()` on, the robots that stay.
  [[nodiscard]] Span span_at(TileIndex tile, Tick tick) const {
    return tick < end_ ? Span{{long_ago, end_}} : Span{{end_, forever}, frames_[tile].back().deadly};
  }

  /// As that of a timeline.
  void find_threats(TileIndex tile, const Tile& cells, Tick from, const ThreatSink& sink) const {
    for (Tick tick = std::min(from, end_); tick <= end_; ++tick) {
      if (const Tile hit = frames_[tile][static_cast<std::size_t>(tick)].deadly & cells; hit.any()) {
        sink({{tick, tick == end_ ? forever : tick + 1}, false, hit});
      }
    }
  }

 private:
  Layout layout_;
  /// By tile, for each tick through `end_`.
  std::vector<std::vector<EventFrame>> frames_;
  Tick end_ = 0;
};

}  // namespace sidestep
