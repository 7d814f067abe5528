// What never changes: walls, terrain, links, the cells of gates and keys, and the steps that they allow.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <optional>
#include <vector>

#include "sidestep/scenario.hpp"

namespace sidestep::reference {

/// One bit for each different key or switch.
using Keys = std::uint64_t;

/// In parts of a whole; `Ground::parts` says how many.
using Effort = std::int64_t;

[[nodiscard]] inline Effort effort_of(Cost cost, Effort parts) { return parts / cost.denominator() * cost.numerator(); }

[[nodiscard]] inline bool touch(Cell a, Cell b) { return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)) == 1; }

/// The way that an agent faces after a step that is not diagonal; any after a link.
[[nodiscard]] Heading heading_of(Cell from, Cell to);

/// `quarters` of a turn clockwise from a heading other than `any`.
[[nodiscard]] inline Heading turned(Heading heading, int quarters) {
  return static_cast<Heading>((static_cast<int>(heading) + 3 + quarters) % 4 + 1);
}

template <typename Visitor>
void for_each_cell(const Cells& cells, const Visitor& visit) {
  for (const Rect rect : cells.rects()) {
    for (int i = 0; i < rect.width * rect.height; ++i) {
      visit(Cell{rect.x + i % rect.width, rect.y + i / rect.width});
    }
  }
}

class Ground {
 public:
  /// The scenario must outlive this.
  explicit Ground(const Scenario& scenario);

  [[nodiscard]] const Grid& grid() const { return scenario_->grid; }
  /// The map as spreads and sight meet it: opaque gates are walls.
  [[nodiscard]] const Grid& opaque() const { return opaque_; }
  [[nodiscard]] const std::vector<Cell>& floor() const { return floor_; }
  [[nodiscard]] int cell_count() const { return grid().width() * grid().height(); }
  [[nodiscard]] int index_of(Cell cell) const { return cell.y * grid().width() + cell.x; }

  /// Whether a cell of the map is on none of its floors, if it has any.
  [[nodiscard]] bool between_floors(Cell cell) const { return storeys_[index_of(cell)] < 0; }
  /// Whether a radius or a clearance round one cell of the map can take in another.
  [[nodiscard]] bool may_reach(Cell from, Cell to) const {
    return between_floors(from) || storeys_[index_of(from)] == storeys_[index_of(to)];
  }

  /// One for each direction in which a link can be taken.
  [[nodiscard]] const std::vector<Link>& links() const { return links_; }

  /// 0 for no cells.
  [[nodiscard]] Keys bit_of(const Cells& key) const;
  [[nodiscard]] Keys keys_on(Cell cell) const;
  [[nodiscard]] bool has_keys() const { return !keys_.empty(); }

  /// Into how many parts a whole of effort must be cut for all the agent's costs to be whole.
  [[nodiscard]] Effort parts(const Agent& agent) const;

  /// Nothing if the map or the agent's moves forbid the step. Its heading plays no part.
  [[nodiscard]] std::optional<Effort> cost_of_step(const Agent& agent, Cell from, Cell to) const;

  /// Calls `visit(to, cost)` for each step that `cost_of_step` allows.
  template <typename Visitor>
  void for_each_step(const Agent& agent, Cell from, const Visitor& visit) const {
    const auto attempt = [&](Cell to) {
      if (const auto cost = cost_of_step(agent, from, to)) {
        visit(to, *cost);
      }
    };
    for (int i = 0; i < 9; ++i) {
      attempt({from.x + i % 3 - 1, from.y + i / 3 - 1});
    }
    for (const Link& link : links_) {
      if (link.from == from) {
        attempt(link.to);
      }
    }
  }

 private:
  struct Surface {
    Cost cost{};
    Directions enter = Directions::all();
    Directions leave = Directions::all();
  };

  void add_key(const Cells& key);
  [[nodiscard]] bool may_cut_corner(const Agent& agent, Cell from, Cell to) const;

  const Scenario* scenario_;
  Grid opaque_;
  /// All gates are walls.
  Grid gated_;
  std::vector<Cell> floor_;
  std::vector<Surface> surfaces_;
  /// By cell, the index of its floor, or -1.
  std::vector<int> storeys_;
  std::vector<Link> links_;
  std::vector<Cells> keys_;
  Effort parts_ = 1;
};

}  // namespace sidestep::reference
