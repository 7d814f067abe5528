// Terrain, links and the cells of gates, as far as the plans meet them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/cells.hpp"
#include "check/claim.hpp"
#include "core/model/budget.hpp"
#include "core/model/floors.hpp"

namespace sidestep::checking {

struct Surface {
  Cell cell;
  Cost cost{};
  Directions enter = Directions::all();
  Directions leave = Directions::all();
};

/// Costs in proportion to the plans, the links and the rows of terrain; gates add two bits for each cell of the map.
class Ground {
 public:
  /// The scenario must be valid. It and the meter's budget must outlive this.
  Ground(const Scenario& scenario, std::span<const Claim> claims, Meter& meter);

  [[nodiscard]] const Floors& floors() const { return floors_; }

  /// For a cell of one of the plans.
  [[nodiscard]] Surface surface(Cell cell) const;

  /// Each goes from its `from` to its `to`.
  [[nodiscard]] std::span<const Link> links_from(Cell cell) const;
  [[nodiscard]] const Link* link(Cell from, Cell to) const;

  /// The denominator that all costs of terrain and links have in common.
  [[nodiscard]] std::int64_t denominator() const { return denominator_; }

  /// The map with all gates as walls, for corners,
  [[nodiscard]] const Grid& gated() const { return gated_ ? *gated_ : *grid_; }
  /// and with the opaque ones as walls, for spreads and sight.
  [[nodiscard]] const Grid& opaque() const { return opaque_ ? *opaque_ : *grid_; }

 private:
  void find_surfaces(std::span<const Terrain> terrain, std::span<const Claim> claims, Meter& meter);
  void index_links(std::span<const Link> links, Meter& meter);
  void wall_up_gates(std::span<const Gate> gates, Meter& meter);

  Reservation memory_;
  const Grid* grid_;
  Floors floors_;
  std::int64_t denominator_;
  /// These two are sorted by row and column.
  std::vector<Surface> surfaces_;
  std::vector<Link> links_;
  std::optional<Grid> gated_;
  std::optional<Grid> opaque_;
};

[[nodiscard]] inline bool touching(Cell a, Cell b) { return a != b && !is_jump(a, b); }

template <typename Visitor>
void for_each_cell(const Cells& cells, Meter& meter, const Visitor& visit) {
  for (const Rect rect : cells.rects()) {
    for (const Cell cell : CellsIn{rect, &meter}) {
      visit(cell);
    }
  }
}

}  // namespace sidestep::checking
