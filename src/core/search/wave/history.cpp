#include "core/search/wave/history.hpp"

#include "core/world/window.hpp"

namespace sidestep {

void History::clear(std::span<const TileIndex> touched) {
  for (const TileIndex tile : touched) {
    heads_[2 * std::size_t{tile}] = heads_[2 * std::size_t{tile} + 1] = 0;
  }
  count_ = 1;
  jumps_.clear();
  forgotten_.clear();
  bookmarked_ = false;
}

void History::start(const Layout& layout, Budget& budget) {
  budget_ = &budget;
  heads_charge_.cover(2 * layout.size() * sizeof(std::uint32_t), budget);
  if (layout_ != layout) {
    layout_ = {};
    heads_.reset(2 * layout.size());
    layout_ = layout;
  }
  if (capacity_ == 0) {
    grow(1);
  }
}

std::uint64_t History::release() {
  capacity_ = 0;
  return heads_charge_.release() + entries_charge_.release() + jumps_charge_.release();
}

void History::grow(std::size_t count) {
  const std::size_t capacity = count + count / 4 + 1'024;
  if (capacity > UINT32_MAX) {
    throw LimitReached(Limit::memory);
  }
  entries_charge_.cover(capacity * sizeof(Entry), *budget_);
  if (capacity > allocated_) {
    allocate(capacity);
  }
  capacity_ = capacity;
}

/// By realloc, which moves a large block's pages instead of copying them, so the steps can be small.
void History::allocate(std::size_t capacity) {
  Entry* old = entries_.release();
  void* grown = std::realloc(old, capacity * sizeof(Entry));
  entries_.reset(grown != nullptr ? static_cast<Entry*>(grown) : old);
  if (grown == nullptr) {
    throw std::bad_alloc();
  }
  *entries_ = {.cells = {}, .tick = long_ago, .phase = 0, .previous = 0};
  allocated_ = capacity;
}

void History::remember(std::size_t slot) { forgotten_.emplace_back(slot, heads_[slot]); }

void History::return_to_bookmark(bool bookmark_again) {
  for (; !forgotten_.empty(); forgotten_.pop_back()) {
    heads_[forgotten_.back().first] = forgotten_.back().second;
  }
  bookmarked_ = bookmark_again;
}

}  // namespace sidestep
