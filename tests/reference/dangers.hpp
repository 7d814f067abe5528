// Hazards and gates worked out tick by tick from the rules.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "reference/ground.hpp"
#include "reference/movers.hpp"

namespace sidestep::reference {

/// One tick, by cell: `deadly_bit`, `hazard_bit` and any `swap_bit`s.
using Table = std::vector<std::uint16_t>;
inline constexpr std::uint16_t deadly_bit = 1;
/// A hazard makes the cell deadly, and not only a gate.
inline constexpr std::uint16_t hazard_bit = 2;
inline constexpr int table_bits = 11;

/// On the cell `to`: the step to it from `from` would swap with a mover. 0 for a link.
[[nodiscard]] inline std::uint16_t swap_bit(Cell from, Cell to) {
  return static_cast<std::uint16_t>(touch(from, to) ? 4U << (3 * (to.y - from.y + 1) + to.x - from.x + 1) : 0U);
}

/// From the tick `settled` on, everything repeats with `period`.
struct Cycle {
  Tick settled = 1;
  Tick period = 1;

  /// Every tick is like one before this.
  [[nodiscard]] Tick end() const { return settled + period; }
  /// The earliest tick that is like `tick` in every way.
  [[nodiscard]] Tick folded(Tick tick) const { return tick < end() ? tick : settled + (tick - settled) % period; }
};

/// When a spread comes to a cell, and after how many steps it goes on from there; -1 if it does not.
struct Coming {
  Tick tick = forever;
  Tick steps = -1;
};

/// By cell, walls too.
[[nodiscard]] std::vector<Coming> comings_of(const Spread& spread, const Ground& ground);

/// By cell, walls too, the ticks during which it is deadly. They begin at `forever` if there are none.
[[nodiscard]] std::vector<Interval> spells_of(const Spread& spread, const Ground& ground);
[[nodiscard]] std::vector<Interval> spells_of(const Onset& onset, const Ground& ground);

/// The tick from which the spell changes nothing any more.
[[nodiscard]] inline Tick end_of(Interval spell) {
  return spell.first == forever ? 0 : (spell.last == forever ? spell.first : spell.last + 1);
}

/// All that a scenario's hazards and gates do. For small maps and short times only: it keeps a table for each tick.
class Dangers {
 public:
  /// The scenario must outlive this.
  explicit Dangers(const Scenario& scenario);

  [[nodiscard]] const Scenario& scenario() const { return *scenario_; }
  [[nodiscard]] const Ground& ground() const { return ground_; }
  /// It takes in the agents' speeds and first ticks.
  [[nodiscard]] Cycle cycle() const { return cycle_; }

  /// For an agent that holds `keys`; all is safe before the scenario's `since`. Stays valid as long as this object.
  [[nodiscard]] const Table& table(Keys keys, Tick tick);

  [[nodiscard]] bool deadly(Cell cell, Tick tick) { return (table(0, tick)[ground_.index_of(cell)] & deadly_bit) != 0; }

 private:
  /// A spread or an onset table.
  struct Growth {
    Keys lifters = 0;
    std::vector<Interval> spells;
  };

  /// A timed hazard or a gate.
  struct Timetable {
    Keys lifters = 0;
    const Cells* cells = nullptr;
    const std::vector<Interval>* during = nullptr;
    std::optional<Tick> every;
    std::uint16_t bits = 0;
  };

  struct Patrol {
    Keys lifters = 0;
    const Mover* mover = nullptr;
    std::vector<Cell> lap;
  };

  void prepare(const Spread& spread);
  void prepare(const Onset& onset);
  void prepare(const Timed& timed);
  void prepare(const Mover& mover);
  void add(Growth growth);
  void add(const Timetable& timetable);
  void paint(const Growth& growth, Tick tick, Table& table) const;
  void paint(const Timetable& timetable, Tick tick, Table& table) const;
  void paint(const Patrol& patrol, Tick tick, Table& table) const;
  template <typename Test>
  void paint_disc(Cell centre, double radius, Table& table, const Test& takes_in) const;
  void paint_view(const Sight& sight, Cell eye, double direction, Table& table) const;
  void paint_body(const Mover& mover, Cell from, Cell place, Table& table) const;
  void paint_swaps(Cell from, Cell to, Table& table) const;

  const Scenario* scenario_;
  Ground ground_;
  Cycle cycle_;
  std::vector<Growth> growths_;
  std::vector<Timetable> timetables_;
  std::vector<Patrol> patrols_;
  std::map<Keys, std::vector<Table>> tables_;
};

}  // namespace sidestep::reference
