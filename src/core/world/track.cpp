#include "core/world/track.hpp"

#include "core/model/bisect.hpp"

namespace sidestep {
namespace {

/// The union of the spans in each piece between successive `starts`, by a segment tree whose leaves are the result.
std::vector<Tile> union_by_piece(std::span<const Span> spans, const std::vector<Tick>& starts) {
  const std::size_t pieces = starts.size();
  const auto leaf = [&](Tick tick) {
    return pieces + static_cast<std::size_t>(std::lower_bound(starts.begin(), starts.end(), tick) - starts.begin());
  };
  std::vector<Tile> tree(2 * pieces);
  for (const Span& span : spans) {
    for (std::size_t low = leaf(span.during.first), high = leaf(span.during.end); low < high; low /= 2, high /= 2) {
      if (low % 2 == 1) {
        tree[low++] |= span.cells;
      }
      if (high % 2 == 1) {
        tree[--high] |= span.cells;
      }
    }
  }
  for (std::size_t node = 2; node < tree.size(); ++node) {
    tree[node] |= tree[node / 2];
  }
  return {tree.begin() + static_cast<std::ptrdiff_t>(pieces), tree.end()};
}

}  // namespace

Track::Track(std::vector<Span> spans) : spans_(std::move(spans)) {
  starts_.reserve(2 * spans_.size() + 1);
  starts_.push_back(long_ago);
  for (const Span& span : spans_) {
    starts_.push_back(span.during.first);
    if (span.during.end != forever) {
      starts_.push_back(span.during.end);
    }
  }
  std::sort(starts_.begin(), starts_.end());
  starts_.erase(std::unique(starts_.begin(), starts_.end()), starts_.end());
  cells_ = union_by_piece(spans_, starts_);

  std::size_t kept = 1;
  for (std::size_t piece = 1; piece < starts_.size(); ++piece) {
    if (cells_[piece] != cells_[kept - 1]) {
      starts_[kept] = starts_[piece];
      cells_[kept++] = cells_[piece];
    }
  }
  starts_.resize(kept);
  cells_.resize(kept);
}

Span Track::at(Tick tick) const {
  const Tick* next = bisect<Tick>(starts_, [tick](Tick start) { return start <= tick; });
  const auto piece = static_cast<std::size_t>(next - starts_.data()) - 1;
  return {{next[-1], piece + 1 == starts_.size() ? forever : *next}, cells_[piece]};
}

}  // namespace sidestep
