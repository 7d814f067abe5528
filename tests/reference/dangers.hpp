// Hazards worked out tick by tick from the rules. Nothing here uses the library's routes, sight or timeline:
// one mistake must not fool both sides of a comparison.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sidestep/scenario.hpp"

namespace sidestep::reference {

/// A mover's place after each step of one lap, pauses written out.
[[nodiscard]] std::vector<Cell> lap_of(const Mover& mover);

/// The ticks after which a hazard repeats, once it has settled.
[[nodiscard]] Tick period_of(const Hazard& hazard);

[[nodiscard]] bool in_sight(const Grid& grid, const Sight& sight, Cell eye, double direction, Cell target);

/// All that a scenario's hazards do. For small maps and short times only: it keeps a table for each tick.
class Dangers {
 public:
  /// The scenario must outlive this.
  explicit Dangers(const Scenario& scenario);

  [[nodiscard]] const Grid& grid() const { return scenario_->grid; }
  [[nodiscard]] Rules rules() const { return scenario_->rules; }
  [[nodiscard]] const std::vector<Cell>& floor() const { return floor_; }
  [[nodiscard]] int cell_count() const { return grid().width() * grid().height(); }
  [[nodiscard]] int index_of(Cell cell) const { return cell.y * grid().width() + cell.x; }

  /// From this tick on every agent has appeared, and hazards and agents' speeds repeat with `period`.
  [[nodiscard]] Tick settled() const { return settled_; }
  [[nodiscard]] Tick period() const { return period_; }
  /// The earliest tick that is like `tick` in every way.
  [[nodiscard]] Tick folded(Tick tick) const {
    return tick < settled_ + period_ ? tick : settled_ + (tick - settled_) % period_;
  }

  /// One tick: bit 0 of a cell says that it is deadly, and `step_bit` that a mover steps from it that way.
  using Table = std::vector<std::uint16_t>;
  [[nodiscard]] static std::uint16_t step_bit(Cell from, Cell to) {
    return static_cast<std::uint16_t>(2U << (3 * (to.y - from.y + 1) + to.x - from.x + 1));
  }
  /// Stays valid as long as this object.
  [[nodiscard]] const Table& table(Tick tick);

  [[nodiscard]] bool deadly(Cell cell, Tick tick) { return (table(tick)[index_of(cell)] & 1U) != 0; }
  [[nodiscard]] bool safe_for_ever(Cell cell, Tick from);

 private:
  void prepare(const Spread& spread);
  void prepare(const Onset& onset);
  void prepare(const Timed& timed);
  void prepare(const Mover& mover);
  void paint(const Timed& timed, Tick tick, Table& table) const;
  void paint(const Mover& mover, const std::vector<Cell>& lap, Tick tick, Table& table) const;
  void paint_place(const Mover& mover, Cell place, double direction, Table& table) const;

  const Scenario* scenario_;
  std::vector<Cell> floor_;
  Tick settled_ = 1;
  Tick period_ = 1;
  /// By cell, for spreads and onset tables together.
  std::vector<Tick> deadly_from_;
  std::vector<const Timed*> timed_;
  std::vector<std::pair<const Mover*, std::vector<Cell>>> movers_;
  std::vector<Table> tables_;
  /// By cell: -1 if it is never deadly, `forever` if it is again and again; unset until needed.
  std::vector<std::optional<Tick>> last_deadly_;
};

[[nodiscard]] inline Tick steps_by(Speed speed, Tick ticks) { return ticks * speed.steps() / speed.ticks(); }

}  // namespace sidestep::reference
