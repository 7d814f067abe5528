// What movers and timed hazards are compiled to: cell events and spans, each in one tile.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "core/model/budget.hpp"
#include "core/tile/ground.hpp"
#include "core/tile/tile.hpp"
#include "core/world/window.hpp"

namespace sidestep {

/// In one tick: a deadly cell, a step that would swap with a mover, or both.
/// A step between two tiles has a cell event in each, with only the end that lies there.
struct CellEvent {
  Tick tick;
  Spot deadly;
  Spot cut_from;
  Spot cut_to;
  Direction cut_direction;

  /// A cell event that forbids no step.
  [[nodiscard]] static constexpr CellEvent at(Tick tick, Spot deadly = no_spot) {
    return {tick, deadly, no_spot, no_spot, no_direction};
  }

  /// One that forbids a link. Its `cut_from` is the link's rank.
  [[nodiscard]] static CellEvent cutting(const LinkStep& link, Tick tick) {
    return {tick, no_spot, static_cast<Spot>(link.rank), Layout::spot_of(link.to), opposite(no_direction)};
  }

  friend constexpr bool operator==(const CellEvent&, const CellEvent&) = default;
};

/// Cells that are deadly through a window.
struct Span {
  Window during;
  Tile cells{};

  friend constexpr bool operator==(const Span&, const Span&) = default;
};

/// Collects events in the order of compiling. Successive ones mostly share a tile, so they are kept in runs.
class EventBatch {
 public:
  /// Events that lie together in memory, on one clock in one tile: either cell events or a span.
  struct Run {
    TileIndex tile = 0;
    std::uint32_t event_count = 0;
    Clock clock;
    const CellEvent* cell_events = nullptr;
    const Span* span = nullptr;
  };

  explicit EventBatch(Budget& budget) : memory_(budget) {}

  void add(TileIndex tile, Clock clock, const CellEvent& event) {
    if (tile != open_tile_ || open_run_->clock != clock || next_event_ == block_end_) {
      open_run(tile, clock);
    }
    *next_event_++ = event;
    ++open_run_->event_count;
  }

  void add(TileIndex tile, Clock clock, const Span& span);

  /// The runs, in order of tile and then of clock, for a layout of so many tiles. Nothing may be added afterwards.
  [[nodiscard]] std::span<const Run* const> sorted_runs(std::size_t tiles, Meter& meter);

 private:
  static constexpr std::size_t charged_together = 64;

  void open_run(TileIndex tile, Clock clock);
  void add_run(const Run& run);

  Reservation memory_;
  std::deque<Run> runs_;
  std::vector<const Run*> sorted_;
  std::vector<std::unique_ptr<CellEvent[]>> blocks_;
  std::size_t block_size_ = 256;
  CellEvent* next_event_ = nullptr;
  CellEvent* block_end_ = nullptr;
  Run* open_run_ = nullptr;
  std::deque<Span> spans_;
  /// The tile of the last run if that is of cell events; else 0, which is padding.
  TileIndex open_tile_ = 0;
};

/// A time at which some cells of a tile are deadly.
struct Threat {
  Window during;
  /// Whether it comes again for ever. Then `during` is its first time that ends after the tick asked about.
  bool recurs = false;
  Tile cells{};
};

/// A search for threats finds, for each cell asked about, at least its first and its last.
using ThreatSink = std::function<void(const Threat&)>;

}  // namespace sidestep
