// The spans of one tile on one clock, merged so that any tick is one look-up.
#pragma once

#include <span>
#include <vector>

#include "core/world/events.hpp"

namespace sidestep {

class Track {
 public:
  /// Costs O(n log n).
  explicit Track(std::vector<Span> spans);

  /// As they were given, so that a hazard's can be taken out again.
  [[nodiscard]] std::span<const Span> spans() const { return spans_; }

  /// The cells that are deadly at a local tick, and the longest window in which just these are.
  [[nodiscard]] Span at(Tick tick) const;

  /// About the most that a track takes for each span.
  static constexpr std::size_t bytes_per_span = 3 * sizeof(Span);

 private:
  std::vector<Span> spans_;
  /// cells_[i] are deadly from starts_[i] until the next start. The first start is long ago.
  std::vector<Tick> starts_;
  std::vector<Tile> cells_;
};

}  // namespace sidestep
