// What a timeline holds for one tile, over all its kinds of storage.
#pragma once

#include <vector>

#include "core/world/events.hpp"
#include "core/world/relaxation.hpp"
#include "core/world/timeline.hpp"

namespace sidestep {

/// The cells that anything but cell events makes deadly at `tick`, and a window in which just these are.
[[nodiscard]] Span deadly_span_at(const Timeline& timeline, const Relaxation& relaxation, TileIndex tile, Tick tick,
                                  Meter& meter);

/// Cells that are deadly at every tick from `from` on, whatever else passes through the tile. It may miss some that
/// several hazards keep so by turns.
[[nodiscard]] Tile deadly_for_good(const Timeline& timeline, TileIndex tile, Tick from, Meter& meter);

/// Within `steady`, hazards repeat every `period` ticks (`forever` if that is too long to count).
struct Periodicity {
  Tick period = 1;
  Window steady = Window::always();

  void include(const Periodicity& other) {
    period = other.period == 1 ? period : joint_period(period, other.period);
    steady &= other.steady;
  }
};

/// The tile's periodicity around `tick`. A cycle that rests there for more than `longest_rest` ticks counts as constant
/// while it rests, and its period is left out.
[[nodiscard]] Periodicity periodicity_at(const Timeline& timeline, const Relaxation& relaxation, TileIndex tile,
                                         Tick tick, Tick longest_rest, Meter& meter);

/// Finds threats to `cells` that last past tick `from` - 1. Costs at most the events in the tile.
void find_threats(const Timeline& timeline, TileIndex tile, const Tile& cells, Tick from, const ThreatSink& sink,
                  Meter& meter);

/// At least the cells that are deadly at some tick from `from` on, or into which a step may be forbidden. It costs the
/// tile's spans, and not its cell events: a tile that has any is all threatened.
[[nodiscard]] Tile threatened_cells(const Timeline& timeline, TileIndex tile, Tick from, Meter& meter);

/// Appends windows, in no order, that cover every tick at which something other than a cycle's next lap happens.
void append_one_off_changes(const Timeline& timeline, std::vector<Window>& changes, Meter& meter);

}  // namespace sidestep
