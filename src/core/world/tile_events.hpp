// All the cell events and spans of one tile that run on one clock. Copies share the events.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "core/world/events.hpp"
#include "core/world/track.hpp"

namespace sidestep {

/// One tick's cell events as tiles, for a forward wave that steps straight. Where robots crowd, it is quicker than the
/// cell events.
struct EventFrame {
  Tile deadly;
  /// By direction, the cells that may not be entered that way.
  std::array<Tile, 4> cut;
};

/// A place in a sorted array of cell events that has a sentinel at each end, so it can move without checking bounds.
struct EventCursor {
  /// The first event later than the tick last sought.
  const CellEvent* next = nullptr;
  /// A cell event's tick plus this is the scenario's tick.
  Tick base = 0;
  /// The ticks that it can seek.
  Window during;
  /// If there are frames, one for each tick of `framed`, which lies within `during`.
  const EventFrame* frames = nullptr;
  Window framed{};

  static constexpr Tick sentinel = Tick{1} << 62U;

  /// A cursor that finds nothing.
  [[nodiscard]] static EventCursor silent(Window during);

  /// Visits the cell events of a tick within `during`. Also costs the cell events passed on the way.
  template <class Visitor>
  void seek(Tick tick, Visitor visit) {
    const Tick local = tick - base;
    const CellEvent* event = next;
    while (event[-1].tick >= local) {
      --event;
    }
    while (event->tick < local) {
      ++event;
    }
    for (; event->tick == local; ++event) {
      visit(*event);
    }
    next = event;
  }

  /// The window without cell events around the tick last sought. If that tick has cell events, it starts just after.
  [[nodiscard]] Window gap() const {
    return during & Window{next[-1].tick == -sentinel ? long_ago : base + next[-1].tick + 1,
                           next->tick == sentinel ? forever : base + next->tick};
  }
};

class TileEvents {
 public:
  /// Cell events in order of tick, between sentinels. Pages are short, so that a change copies little; a tick is never
  /// split.
  struct Page {
    Tick first = 0;
    Tick last = 0;
    std::size_t count = 0;
    std::shared_ptr<const CellEvent[]> storage;
    /// If its cell events are dense, one for each tick from `first` to `last`.
    std::shared_ptr<const EventFrame[]> frames{};

    [[nodiscard]] std::span<const CellEvent> cell_events() const { return {storage.get() + 1, count}; }
  };

  /// The most that a cell event takes, with its share of a frame.
  static constexpr std::size_t bytes_per_event = 3 * sizeof(CellEvent);

  explicit TileEvents(Clock clock) : clock_(clock) {}

  [[nodiscard]] Clock clock() const { return clock_; }
  [[nodiscard]] bool empty() const { return pages_.empty() && track_ == nullptr; }
  [[nodiscard]] std::span<const Page> pages() const { return pages_; }
  [[nodiscard]] std::span<const Span> spans() const { return track_ ? track_->spans() : std::span<const Span>{}; }

  /// Cell events must be in order of tick, and those removed must be there. Each costs the pages that it changes.
  void add(std::span<const CellEvent> cell_events);
  void remove(std::span<const CellEvent> cell_events);

  /// Each rebuilds the track.
  void add(std::span<const Span> added);
  void remove(std::span<const Span> removed);

  /// The cells that spans make deadly at `tick`, and for how long.
  [[nodiscard]] Span spans_at(Tick tick) const;

  /// Every cell that it ever makes deadly or forbids a step from.
  [[nodiscard]] Tile footprint(Meter& meter) const;
  /// Cells that a cycle keeps deadly throughout, such as a camera's own.
  [[nodiscard]] Tile always_deadly(Meter& meter) const;

  /// A cursor that has sought `tick`. Costs O(log pages), and at most a page's cell events.
  [[nodiscard]] EventCursor cursor_at(Tick tick) const;

 private:
  template <class Edit>
  void edit_pages(std::span<const CellEvent> cell_events, Edit edit);

  Clock clock_;
  std::vector<Page> pages_;
  std::shared_ptr<const Track> track_;
};

}  // namespace sidestep
