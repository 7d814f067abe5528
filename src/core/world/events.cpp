#include "core/world/events.hpp"

#include <numeric>

#include "core/model/portability.hpp"

namespace sidestep {

SIDESTEP_NOINLINE void EventBatch::open_run(TileIndex tile, Clock clock) {
  constexpr std::size_t largest_block = 16'384;
  if (next_event_ == block_end_) {
    block_size_ = std::min(2 * block_size_, largest_block);
    memory_.add(block_size_ * sizeof(CellEvent));
    next_event_ = blocks_.emplace_back(std::make_unique_for_overwrite<CellEvent[]>(block_size_)).get();
    block_end_ = next_event_ + block_size_;
  }
  add_run({.tile = tile, .clock = clock, .cell_events = next_event_});
  open_run_ = &runs_.back();
  open_tile_ = tile;
}

SIDESTEP_NOINLINE void EventBatch::add(TileIndex tile, Clock clock, const Span& span) {
  if (spans_.size() % charged_together == 0) {
    memory_.add(charged_together * sizeof(Span));
  }
  add_run({.tile = tile, .clock = clock, .span = &spans_.emplace_back(span)});
  open_tile_ = 0;
}

void EventBatch::add_run(const Run& run) {
  if (runs_.size() % charged_together == 0) {
    memory_.add(charged_together * sizeof(Run));
  }
  runs_.push_back(run);
}

std::span<const EventBatch::Run* const> EventBatch::sorted_runs(std::size_t tiles, Meter& meter) {
  constexpr auto in_order = [](const Run* a, const Run* b) {
    return a->tile != b->tile ? a->tile < b->tile : a->clock < b->clock;
  };
  memory_.add(runs_.size() * sizeof(void*));
  sorted_.resize(runs_.size());
  if (runs_.size() < tiles / 8) {
    std::transform(runs_.begin(), runs_.end(), sorted_.begin(), [](const Run& run) { return &run; });
    std::sort(sorted_.begin(), sorted_.end(), in_order);
    return sorted_;
  }
  std::vector<std::size_t> places(tiles);
  for (const Run& run : runs_) {
    ++places[run.tile];
  }
  std::exclusive_scan(places.begin(), places.end(), places.begin(), std::size_t{0});
  for (const Run& run : runs_) {
    sorted_[places[run.tile]++] = &run;
    meter.spend(1);
  }
  const Run** first = sorted_.data();
  for (const std::size_t end : places) {
    if (!std::is_sorted(first, sorted_.data() + end, in_order)) {
      std::sort(first, sorted_.data() + end, in_order);
      meter.spend(8 * static_cast<std::size_t>(sorted_.data() + end - first));
    }
    first = sorted_.data() + end;
  }
  return sorted_;
}

}  // namespace sidestep
