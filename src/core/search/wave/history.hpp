// What a plain wave held at every moment, stored as the changes to each tile.
#pragma once

#include <span>
#include <vector>

#include "core/search/wave/wave.hpp"
#include "core/tile/zeroed_array.hpp"

namespace sidestep {

/// A point within a tick. Phases 1, 2, … are the agent's steps in it.
struct Moment {
  static constexpr std::uint32_t before_steps = 0;
  /// Cells are added from outside, and goals tested.
  static constexpr std::uint32_t arrival = UINT32_MAX - 1;
  static constexpr std::uint32_t end = UINT32_MAX;

  Tick tick = 0;
  std::uint32_t phase = 0;

  friend constexpr bool operator==(Moment, Moment) = default;
  friend constexpr bool operator<(Moment a, Moment b) { return a.tick != b.tick ? a.tick < b.tick : a.phase < b.phase; }
  friend constexpr bool operator>(Moment a, Moment b) { return b < a; }
};

/// A tile has one chain of entries, newest first; or, in a wave that alternates, one for each parity.
class History {
 public:
  struct Entry {
    Tile cells;
    Tick tick;
    std::uint32_t phase;
    std::uint32_t previous;

    [[nodiscard]] Moment moment() const { return {tick, phase}; }
  };

  /// Appends without branching. A kernel keeps its own copy in registers.
  struct Writer {
    Entry* entries;
    std::uint32_t* heads;
    std::uint32_t count;
    Moment moment;

    /// Where to put the cells of the entry that `keep_if` may keep.
    [[nodiscard]] Tile& next_cells() const { return entries[count].cells; }

    void keep_if(bool wanted, TileIndex tile) {
      std::uint32_t& head = heads[2 * std::size_t{tile}];
      entries[count].tick = moment.tick;
      entries[count].phase = moment.phase;
      entries[count].previous = head;
      head = wanted ? count : head;
      count += static_cast<std::uint32_t>(wanted);
    }
  };

  /// `touched` must hold every tile that has entries.
  void clear(std::span<const TileIndex> touched);
  void start(const Layout& layout, Budget& budget);
  /// Refunds what it has been charged, and returns that. It must then be started again.
  std::uint64_t release();

  /// A writer with room for `most` entries.
  [[nodiscard]] Writer writer(std::size_t most, int chain, Moment moment) {
    if (count_ + most > capacity_) [[unlikely]] {
      grow(count_ + most);
    }
    return {entries_.get(), heads_.data() + chain, count_, moment};
  }
  void keep(const Writer& writer) { count_ = writer.count; }

  void add(const Jump& jump) {
    jumps_charge_.cover_next(jumps_, *budget_);
    jumps_.push_back(jump);
  }
  [[nodiscard]] std::span<const Jump> jumps() const { return jumps_; }

  /// The entry in force at `moment`. It forgets the chain's later entries, so reading back in time costs O(1) an entry.
  const Entry& rewind(TileIndex tile, int chain, Moment moment) {
    const std::size_t slot = 2 * std::size_t{tile} + chain;
    std::uint32_t head = heads_[slot];
    if (entry(head).moment() > moment) {
      if (bookmarked_) [[unlikely]] {
        remember(slot);
      }
      while (entry(head).moment() > moment) {
        head = entry(head).previous;
      }
      heads_[slot] = head;
    }
    return entry(head);
  }

  [[nodiscard]] const Entry& entry(std::uint32_t index) const { return entries_.get()[index]; }

  /// Brings back what `rewind` has forgotten since the last bookmark, and sets or ends the bookmark.
  void return_to_bookmark(bool bookmark_again);

 private:
  void grow(std::size_t count);
  void allocate(std::size_t capacity);
  void remember(std::size_t slot);

  Layout layout_;
  Budget* budget_ = nullptr;
  ScratchCharge heads_charge_;
  ScratchCharge entries_charge_;
  ScratchCharge jumps_charge_;
  /// Entry 0 ends every chain: it is empty, and long ago.
  std::unique_ptr<Entry, FreeMemory> entries_;
  std::uint32_t count_ = 1;
  /// The entries that are paid for. An earlier search may have allocated more.
  std::size_t capacity_ = 0;
  std::size_t allocated_ = 0;
  ZeroedArray<std::uint32_t> heads_;
  std::vector<Jump> jumps_;
  bool bookmarked_ = false;
  std::vector<std::pair<std::size_t, std::uint32_t>> forgotten_;
};

}  // namespace sidestep
