// Terrain, links and the cells of gates, items and levers, as far as the plans meet them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/cells.hpp"
#include "check/claim.hpp"
#include "check/row_index.hpp"
#include "core/model/budget.hpp"
#include "core/model/floors.hpp"

namespace sidestep::checking {

struct Surface {
  Cell cell;
  Cost cost{};
  Directions enter = Directions::all();
  Directions leave = Directions::all();
  std::int64_t drain = 0;
  std::int64_t refill = 0;
  Slide slide = Slide::none;

  void cover_with(const Terrain& entry);
};

/// Costs in proportion to the plans, the links and the rows of terrain; gates add two bits for each cell of the map.
class Ground {
 public:
  /// The scenario must be valid. It and the meter must outlive this.
  Ground(const Scenario& scenario, std::span<const Claim> claims, Meter& meter);

  [[nodiscard]] const Floors& floors() const { return floors_; }

  /// A cell that is on none of the plans costs a pass over all terrain.
  [[nodiscard]] Surface surface(Cell cell) const;
  [[nodiscard]] bool has_slides() const { return has_slides_; }

  /// Whether the walls let a robot take a step.
  [[nodiscard]] bool lets_disc_pass(Cell from, Cell to, double radius) const;

  /// By their positions in the scenario. Locks are the gates that spend.
  [[nodiscard]] const RowIndex& items() const { return items_; }
  [[nodiscard]] const RowIndex& levers() const { return levers_; }
  [[nodiscard]] const RowIndex& locks() const { return locks_; }

  /// Each goes from its `from` to its `to`.
  [[nodiscard]] std::span<const Link> links_from(Cell cell) const;
  [[nodiscard]] const Link* link(Cell from, Cell to) const;

  /// The denominator that all costs of terrain and links have in common.
  [[nodiscard]] std::int64_t denominator() const { return denominator_; }

  /// The map with all gates as walls, for corners and slides,
  [[nodiscard]] const Grid& gated() const { return gated_ ? *gated_ : *grid_; }
  /// and with the opaque ones as walls, for spreads.
  [[nodiscard]] const Grid& opaque() const { return opaque_ ? *opaque_ : *grid_; }
  [[nodiscard]] SightMap sight() const { return sight_ ? sight_->map() : SightMap(*grid_, opaque()); }

 private:
  void find_surfaces(std::span<const Terrain> terrain, std::span<const Claim> claims, Meter& meter);
  void index_links(std::span<const Link> links, Meter& meter);
  void wall_up_gates(std::span<const Gate> gates, Meter& meter);
  void index_marks(const Scenario& scenario);

  Meter* meter_;
  Reservation memory_;
  const Scenario* scenario_;
  const Grid* grid_;
  std::span<const Terrain> terrain_;
  bool has_slides_ = false;
  Floors floors_;
  std::int64_t denominator_;
  /// These two are sorted by row and column.
  std::vector<Surface> surfaces_;
  std::vector<Link> links_;
  std::optional<Grid> gated_;
  std::optional<Grid> opaque_;
  /// Only if terrain has a `sight`.
  std::optional<SightGrids> sight_;
  RowIndex items_;
  RowIndex levers_;
  RowIndex locks_;
};

[[nodiscard]] inline bool touching(Cell a, Cell b) { return a != b && !is_jump(a, b); }

/// The cells that the agent covers from its own.
[[nodiscard]] inline Rect cover_of(const Agent& agent, Cell own) {
  return {own.x, own.y, agent.size.width, agent.size.height};
}

[[nodiscard]] inline bool meets(Rect area, const Cells& cells, Meter& meter) {
  meter.spend(1 + cells.rects().size() / 8);
  return std::ranges::any_of(cells.rects(), [&](Rect rect) { return common_part(rect, area).has_value(); });
}

[[nodiscard]] inline Cell nearest_in(Rect area, Cell cell) {
  return {std::clamp(cell.x, area.x, area.x + area.width - 1), std::clamp(cell.y, area.y, area.y + area.height - 1)};
}

template <typename Visitor>
void for_each_cell(const Cells& cells, Meter& meter, const Visitor& visit) {
  for (const Rect rect : cells.rects()) {
    for (const Cell cell : CellsIn{rect, &meter}) {
      visit(cell);
    }
  }
}

}  // namespace sidestep::checking
