// What movers and timed hazards are compiled to: marks and spans, each in one tile.
#pragma once

#include <deque>
#include <vector>

#include "model/budget.hpp"
#include "tile/gait.hpp"
#include "tile/layout.hpp"
#include "timeline/window.hpp"

namespace sidestep {

/// In one tick: a deadly cell, a step that would swap with a mover, or both.
/// A step between two tiles has a mark in each, with only the end that lies there.
struct Mark {
  Tick tick;
  Spot deadly;
  Spot cut_from;
  Spot cut_to;
  Direction cut_direction;

  /// A mark that forbids no step.
  [[nodiscard]] static constexpr Mark at(Tick tick, Spot deadly = no_spot) {
    return {tick, deadly, no_spot, no_spot, no_direction};
  }

  friend constexpr bool operator==(const Mark&, const Mark&) = default;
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
  /// Events that lie together in memory, on one clock in one tile: either marks or a span.
  struct Run {
    TileIndex tile = 0;
    std::uint32_t mark_count = 0;
    Clock clock;
    const Mark* marks = nullptr;
    const Span* span = nullptr;
  };

  explicit EventBatch(Budget& budget) : memory_(budget) {}

  void add(TileIndex tile, Clock clock, const Mark& mark) {
    if (tile != open_tile_ || runs_.back().clock != clock || block_->size() == block_->capacity()) {
      open_run(tile, clock);
    }
    block_->push_back(mark);
    ++runs_.back().mark_count;
  }

  void add(TileIndex tile, Clock clock, const Span& span);

  /// The runs, in order of tile and then of clock.
  [[nodiscard]] const std::vector<Run>& sorted_runs();

 private:
  void open_run(TileIndex tile, Clock clock);

  Reservation memory_;
  std::vector<Run> runs_;
  /// Blocks never move their marks.
  std::vector<std::vector<Mark>> blocks_;
  std::vector<Mark>* block_ = nullptr;
  std::deque<Span> spans_;
  /// The tile of the last run if that is of marks; else 0, which is padding.
  TileIndex open_tile_ = 0;
};

}  // namespace sidestep
