// A spread that nothing stops. Its shape is a formula, so it takes no time or memory to prepare.
#pragma once

#include "timeline/field.hpp"

namespace sidestep {

class OpenField final : public Field {
 public:
  /// Each look-up costs O(sources), so with more than these a flood is better.
  static constexpr std::size_t most_sources = 16;

  OpenField(const Spread& spread, Cells sources, const Grid& grid);

  [[nodiscard]] Span deadly_at(TileIndex tile, Tick tick) const override;
  [[nodiscard]] Tick onset(Cell cell) const override;
  void append_changes(std::vector<Window>& changes) const override;

 private:
  /// The least distance from a source to a cell of the box with these corners. With the corners exchanged,
  /// a distance within which one source has the whole box.
  [[nodiscard]] int distance(Cell least, Cell most) const;
  [[nodiscard]] Tick tick_of(Tick distance) const;

  Cells sources_;
  Tick start_;
  Speed speed_;
  bool diagonal_;
  Layout layout_;
};

}  // namespace sidestep
