#include "timeline/events.hpp"

namespace sidestep {

void EventBatch::open_run(TileIndex tile, Clock clock) {
  constexpr std::size_t first_block = 512;
  constexpr std::size_t largest_block = 16'384;
  if (block_ == nullptr || block_->size() == block_->capacity()) {
    const std::size_t size = block_ == nullptr ? first_block : std::min(2 * block_->size(), largest_block);
    memory_.add(size * sizeof(Mark));
    block_ = &blocks_.emplace_back();
    block_->reserve(size);
  }
  memory_.make_room(runs_);
  runs_.push_back({.tile = tile, .clock = clock, .marks = block_->data() + block_->size()});
  open_tile_ = tile;
}

void EventBatch::add(TileIndex tile, Clock clock, const Span& span) {
  memory_.add(sizeof(Span));
  memory_.make_room(runs_);
  runs_.push_back({.tile = tile, .clock = clock, .span = &spans_.emplace_back(span)});
  open_tile_ = 0;
}

const std::vector<EventBatch::Run>& EventBatch::sorted_runs() {
  std::sort(runs_.begin(), runs_.end(),
            [](const Run& a, const Run& b) { return a.tile != b.tile ? a.tile < b.tile : a.clock < b.clock; });
  open_tile_ = 0;
  return runs_;
}

}  // namespace sidestep
