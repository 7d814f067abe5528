// Danger that is given as a tick or an interval for each cell: spreads and onset tables.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/tile/flood.hpp"
#include "core/world/events.hpp"
#include "sidestep/hazard.hpp"

namespace sidestep {

class Field {
 public:
  virtual ~Field() = default;

  /// The cells of a tile that are deadly at `tick`, and a window in which just these are.
  [[nodiscard]] virtual Span deadly_at(TileIndex tile, Tick tick) const = 0;

  /// The tick from which the cell is deadly, or `forever`.
  [[nodiscard]] virtual Tick onset(Cell cell) const = 0;

  /// The first and the last time at which the cell is deadly, of those that last past `from` - 1. Empty if none does.
  [[nodiscard]] virtual std::array<Window, 2> times(Cell cell, Tick /*from*/) const {
    const Window deadly{onset(cell), forever};
    return {deadly, deadly};
  }

  /// Appends windows that cover every tick at which it changes.
  virtual void append_changes(std::vector<Window>& changes) const = 0;

  /// The units of work in a look-up.
  [[nodiscard]] virtual std::size_t work() const { return 2; }
};

/// Two fields that only grow: the cells that have become deadly, and those of them that are safe again.
struct Fields {
  std::shared_ptr<const Field> onsets;
  /// Null if no cell clears.
  std::shared_ptr<const Field> clearings{};

  [[nodiscard]] Window deadly_during(Cell cell) const {
    return {onsets->onset(cell), clearings ? clearings->onset(cell) : forever};
  }
  /// The field of the cells that are in the first and not in the second.
  [[nodiscard]] std::shared_ptr<const Field> joined() const;
};

/// When the table makes a cell deadly, by its place in reading order. Both ends are `forever` if it never does.
[[nodiscard]] inline Window deadly_during(const Onset& onset, std::size_t cell) {
  const Tick end = onset.clears.empty() ? forever : onset.clears[cell];
  const Tick first = !onset.ticks.empty() ? onset.ticks[cell] : end == forever ? forever : 0;
  return first < end ? Window{first, end} : Window{forever, forever};
}

/// Whether one field should serve both: they spread over the same cells, and a field each would cost more.
[[nodiscard]] bool share_field(const Spread& a, const Spread& b, const Ground& ground);

/// Gives each cell the earliest of its onsets. Requires spreads that all share a field with one of them.
[[nodiscard]] Fields make_fields(std::span<const Spread> spreads, const Ground& ground, Reservation& memory,
                                 Meter& meter);

[[nodiscard]] Fields make_fields(const Onset& onset, const Grid& grid, Reservation& memory, Meter& meter);

}  // namespace sidestep
