// What never changes: walls, terrain, links, the cells of gates, keys, items and levers, and the steps that they allow.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "sidestep/scenario.hpp"

namespace sidestep::reference {

/// One bit for each fact that lifts some hazard or gate: a key is held, a lever is on, a lever is off, or a gate's
/// items are at hand. With none of them, every hazard and gate exists.
using Keys = std::uint64_t;

/// A bit for each item that lies on the map, for each lever, or for each gate.
using Bits = std::uint64_t;

[[nodiscard]] inline Bits bit_at(std::size_t index) {
  if (index >= 64) {
    throw std::length_error("the brute force has too few bits for this scenario");
  }
  return Bits{1} << index;
}

/// What lies on some cells.
struct Marks {
  Keys keys = 0;
  Bits items = 0;
  Bits levers = 0;
  /// The gates that spend.
  Bits locks = 0;
};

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

[[nodiscard]] inline Rect covered(Size size, Cell cell) { return {cell.x, cell.y, size.width, size.height}; }

/// Whether the agent, on `cell`, covers one of `cells`.
[[nodiscard]] bool is_on(const Agent& agent, Cell cell, const Cells& cells);

/// The cell that a step leads to, for a heading other than `any`.
[[nodiscard]] Cell ahead_of(Cell cell, Heading heading);

class Ground {
 public:
  struct Surface {
    Cost cost{};
    Directions enter = Directions::all();
    Directions leave = Directions::all();
    std::int64_t drain = 0;
    std::int64_t refill = 0;
    Slide slide = Slide::none;
    std::optional<Visibility> sight{};
  };

  /// The scenario must outlive this.
  explicit Ground(const Scenario& scenario);

  [[nodiscard]] const Scenario& scenario() const { return *scenario_; }
  [[nodiscard]] const Grid& grid() const { return scenario_->grid; }
  /// The map as spreads meet it: opaque gates are walls.
  [[nodiscard]] const Grid& opaque() const { return opaque_; }
  /// The same for sight, to which clear walls are floor.
  [[nodiscard]] const Grid& screens() const { return screens_; }
  [[nodiscard]] const Surface& surface(Cell cell) const { return surfaces_[index_of(cell)]; }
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
  [[nodiscard]] bool has_keys() const { return !keys_.empty(); }
  /// Requires a cell where an agent of that size fits.
  [[nodiscard]] Marks marks_under(Size size, Cell cell) const;
  /// Those that have this name.
  [[nodiscard]] Bits items_named(const std::string& name) const;

  /// The facts, any one of which lifts a hazard or a gate.
  template <typename Kind>
  [[nodiscard]] Keys lifters_of(const Kind& hazard) const {
    return bit_of(hazard.until) | lever_fact(hazard.while_, false) | lever_fact(hazard.unless, true);
  }
  [[nodiscard]] Keys lifters_of_gate(std::size_t gate) const;

  /// The keys and items on any of the cells.
  [[nodiscard]] Marks marks_on(const Cells& cells) const;
  /// Those of the gates with these names that spend.
  [[nodiscard]] Bits locks_named(const std::vector<std::string>& names) const;
  [[nodiscard]] Bits levers_named(const std::vector<std::string>& names) const;

  /// How many of an item the agent holds once it has taken and unlocked these, its state's among them.
  [[nodiscard]] std::int64_t held(const Agent& agent, const std::string& item, Bits taken, Bits unlocked) const;
  /// `keys`, with the facts about levers and items brought up to date.
  [[nodiscard]] Keys with_facts(const Agent& agent, Keys keys, Bits taken, Bits unlocked, Bits on) const;

  [[nodiscard]] bool fits(const Agent& agent, Cell cell) const { return all_floor(grid(), agent.size, cell); }
  /// The way of the forced step from `cell`, which the agent has entered going `way`; `any` for none.
  [[nodiscard]] Heading forced_way(const Agent& agent, Cell cell, Heading way) const;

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
  [[nodiscard]] static bool all_floor(const Grid& grid, Size size, Cell cell);

  [[nodiscard]] std::int64_t taken_less_spent(const std::string& item, Bits taken, Bits unlocked) const;
  void add_terrain(const Terrain& terrain);
  void add_gate(std::size_t index);
  void add_key(const Cells& key);
  void add_item(const Item& item);
  void mark(const Cells& cells, Bits Marks::*kind, Bits bit);
  /// 0 for no name.
  [[nodiscard]] Keys lever_fact(const std::string& name, bool on) const;
  [[nodiscard]] Keys lever_fact(std::size_t lever, bool on) const {
    return bit_at(keys_.size() + 2 * lever + (on ? 1 : 0));
  }
  /// 0 for a gate that neither needs nor spends.
  [[nodiscard]] Keys item_fact(std::size_t gate) const;
  [[nodiscard]] bool may_cut_corner(const Agent& agent, Cell from, Cell to) const;

  const Scenario* scenario_;
  Grid opaque_;
  Grid screens_;
  /// All gates are walls.
  Grid gated_;
  std::vector<Cell> floor_;
  std::vector<Surface> surfaces_;
  /// By cell, the index of its floor, or -1.
  std::vector<int> storeys_;
  std::vector<Link> links_;
  std::vector<Cells> keys_;
  std::vector<Marks> marks_;
  /// By kind of item.
  std::vector<Bits> items_;
  std::size_t item_count_ = 0;
  Effort parts_ = 1;
};

}  // namespace sidestep::reference
