// A spread that nothing stops. Its shape is a formula, so it takes no time or memory to prepare.
#pragma once

#include <map>

#include "core/world/field.hpp"

namespace sidestep {

class OpenField final : public Field {
 public:
  /// Each look-up costs O(sources), so with more than these a flood is better.
  static constexpr std::size_t most_sources = 16;

  /// A source's lag is the steps that `spread` has taken when it starts.
  OpenField(const Spread& spread, const std::map<int, Cells>& sources_by_lag, const Grid& grid);

  [[nodiscard]] Span deadly_at(TileIndex tile, Tick tick) const override;
  [[nodiscard]] Tick onset(Cell cell) const override;
  void append_changes(std::vector<Window>& changes) const override;

 private:
  /// The least distance from a source, with its lag, to a cell of the box with these corners. With the corners
  /// exchanged, a distance within which one source has the whole box.
  [[nodiscard]] int distance(Cell least, Cell most) const;
  [[nodiscard]] Tick tick_of(Tick distance) const;

  std::vector<std::pair<Rect, int>> sources_;
  Tick start_;
  Speed speed_;
  bool diagonal_;
  Layout layout_;
};

}  // namespace sidestep
