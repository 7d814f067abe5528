// Danger that only grows, given as a tick for each cell: spreads and onset tables.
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

  /// Appends windows that cover every tick at which it grows.
  virtual void append_changes(std::vector<Window>& changes) const = 0;

  /// The units of work in a look-up.
  [[nodiscard]] virtual std::size_t work() const { return 2; }
};

/// Whether one field should serve both: they spread over the same cells, and a field each would cost more.
[[nodiscard]] bool share_field(const Spread& a, const Spread& b, const Ground& ground);

/// Gives each cell the earliest of its onsets. Requires spreads that all share a field with one of them.
[[nodiscard]] std::shared_ptr<const Field> make_field(std::span<const Spread> spreads, const Ground& ground,
                                                      Reservation& memory, Meter& meter);

[[nodiscard]] std::shared_ptr<const Field> make_field(const Onset& onset, const Grid& grid, Reservation& memory,
                                                      Meter& meter);

}  // namespace sidestep
