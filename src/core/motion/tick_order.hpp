// The order of a tick: which hazards an agent's cells are tested against.
#pragma once

#include "sidestep/scenario.hpp"

namespace sidestep {

/// Under every order, the cell on which an agent ends a tick must be safe at that tick.
struct TickOrder {
  /// The cell that it leaves must be safe at the tick too.
  bool tests_cell_left = false;
  /// The cells that it enters are tested against the tick before, and a run that ends is not tested again.
  bool hazards_move_last = false;

  [[nodiscard]] static constexpr TickOrder of(Order order) {
    return {.tests_cell_left = order == Order::hazards_first, .hazards_move_last = order == Order::agents_first};
  }

  /// The tick at which the cells that are entered in `tick` must be safe.
  [[nodiscard]] constexpr Tick entry_tick(Tick tick) const { return hazards_move_last ? tick - 1 : tick; }
  /// Whether a tick tests only the cells entered or stood on, and against its own hazards.
  [[nodiscard]] constexpr bool is_simultaneous() const { return !tests_cell_left && !hazards_move_last; }
};

}  // namespace sidestep
