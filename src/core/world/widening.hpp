// An agent's margin, clearance, size and body, as changes to what hazards make deadly. Its size is that of its ground.
#pragma once

#include <optional>

#include "core/world/body.hpp"
#include "core/world/footprint.hpp"
#include "core/world/window.hpp"

namespace sidestep {

/// A danger counts from so many ticks before it is there until so many after.
struct Margin {
  Tick before = 0;
  Tick after = 0;

  [[nodiscard]] constexpr bool any() const { return before != 0 || after != 0; }
  /// The ticks at which a danger counts that is there during `ticks`,
  [[nodiscard]] constexpr Window widened(Window ticks) const {
    return {ticks.first - before, ticks.later_by(after).end};
  }
  /// and those whose dangers count at `tick`.
  [[nodiscard]] constexpr Window counting_at(Tick tick) const { return {tick - after, tick + before + 1}; }
};

struct Widening {
  Tick margin = 0;
  double clearance = 0;
  /// If set, the cells wanted are not the deadly ones, but those that may not be entered in this direction: because
  /// of a swap or, for a robot, because it would meet a danger before the step ends.
  Direction cut = no_direction;
  std::optional<Body> body{};
  /// The margin looks back no further than this tick.
  Tick since = 0;

  /// With a margin that comes from this, a danger counts only if it is there at this tick or later.
  [[nodiscard]] Tick first_counted(Margin whole) const {
    return margin == 0 ? long_ago : since - (whole.after - margin);
  }

  [[nodiscard]] bool cuts_swaps() const { return cut != no_direction && !body; }

  /// For a robot's cut, `cost` is that of the cells that the step enters.
  [[nodiscard]] Margin for_areas(const Ground& ground, CostId cost = 0) const;
  [[nodiscard]] Margin for_mover(const Mover& mover, const Ground& ground, CostId cost = 0) const;

  /// Calls `visit(cost, part)` for the parts of `cells` that need a margin of their own. It leaves out what a robot's
  /// cut would add nothing to.
  template <class Visitor>
  void for_each_part(const Ground& ground, TileIndex tile, const Tile& cells, Visitor visit) const {
    if (cells.any() && (!body || cut == no_direction)) {
      visit(0, cells);
    } else if (cells.any()) {
      ground.costs().for_each_part(tile, cells, [&](CostId cost, const Tile& part) {
        if (cost != 0 || cut >= 4) {
          visit(cost, part);
        }
      });
    }
  }

  /// For timed hazards, spreads and onsets, or for gates, from which an agent keeps no clearance.
  [[nodiscard]] Footprint area_footprint(const Ground& ground, bool is_gate = false) const;
  [[nodiscard]] Footprint mover_footprint(const Ground& ground) const;

  /// The mover with a radius that takes in the robot's own. Requires a body.
  [[nodiscard]] Mover with_body_added(Mover mover) const;
};

[[nodiscard]] bool steps_diagonally(const Mover& mover);

}  // namespace sidestep
