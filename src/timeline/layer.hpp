// All the marks and spans of one tile that run on one clock. Copies share the events.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "timeline/events.hpp"
#include "timeline/track.hpp"

namespace sidestep {

/// One tick's marks as tiles, for a forward wave that steps straight. Where robots crowd, it is quicker than the marks.
struct MarkFrame {
  Tile deadly;
  /// By direction, the cells that may not be entered that way.
  std::array<Tile, 4> cut;
};

/// A place in a sorted array of marks that has a sentinel at each end, so it can move without checking bounds.
struct MarkCursor {
  /// The first mark later than the tick last sought.
  const Mark* next = nullptr;
  /// A mark's tick plus this is the scenario's tick.
  Tick base = 0;
  /// The ticks that it can seek.
  Window during;
  /// If there are frames, one for each tick of `framed`, which lies within `during`.
  const MarkFrame* frames = nullptr;
  Window framed{};

  static constexpr Tick sentinel = Tick{1} << 62U;

  /// A cursor that finds nothing.
  [[nodiscard]] static MarkCursor silent(Window during);

  /// Visits the marks of a tick within `during`. Also costs the marks passed on the way.
  template <class Visitor>
  void seek(Tick tick, Visitor visit) {
    const Tick local = tick - base;
    const Mark* mark = next;
    while (mark[-1].tick >= local) {
      --mark;
    }
    while (mark->tick < local) {
      ++mark;
    }
    for (; mark->tick == local; ++mark) {
      visit(*mark);
    }
    next = mark;
  }

  /// The window without marks around the tick last sought. If that tick has marks, it starts just after.
  [[nodiscard]] Window gap() const {
    return during & Window{next[-1].tick == -sentinel ? long_ago : base + next[-1].tick + 1,
                           next->tick == sentinel ? forever : base + next->tick};
  }
};

class Layer {
 public:
  /// Marks in order of tick, between sentinels. Pages are short, so that a change copies little; a tick is never split.
  struct Page {
    Tick first = 0;
    Tick last = 0;
    std::size_t count = 0;
    std::shared_ptr<const Mark[]> storage;
    /// If its marks are dense, one for each tick from `first` to `last`.
    std::shared_ptr<const MarkFrame[]> frames{};

    [[nodiscard]] std::span<const Mark> marks() const { return {storage.get() + 1, count}; }
  };

  /// The most that a mark takes, with its share of a frame.
  static constexpr std::size_t bytes_per_mark = 3 * sizeof(Mark);

  explicit Layer(Clock clock) : clock_(clock) {}

  [[nodiscard]] Clock clock() const { return clock_; }
  [[nodiscard]] bool empty() const { return pages_.empty() && track_ == nullptr; }
  [[nodiscard]] std::span<const Page> pages() const { return pages_; }
  [[nodiscard]] std::span<const Span> spans() const { return track_ ? track_->spans() : std::span<const Span>{}; }

  /// Marks must be in order of tick, and those removed must be there. Each costs the pages that it changes.
  void add(std::span<const Mark> marks);
  void remove(std::span<const Mark> marks);

  /// Each rebuilds the track.
  void add(std::span<const Span> added);
  void remove(std::span<const Span> removed);

  /// The cells that spans make deadly at `tick`, and for how long.
  [[nodiscard]] Span spans_at(Tick tick) const;

  /// A cursor that has sought `tick`. Costs O(log marks).
  [[nodiscard]] MarkCursor cursor_at(Tick tick) const;

 private:
  template <class Edit>
  void edit_pages(std::span<const Mark> marks, Edit edit);

  Clock clock_;
  std::vector<Page> pages_;
  std::shared_ptr<const Track> track_;
};

}  // namespace sidestep
