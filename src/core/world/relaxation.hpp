// A view of a world in which cycles are simplified during long quiet stretches. One relaxation takes danger away and
// the other adds it, so where both give one answer, that is the true one, whatever the cycles' joint period.
#pragma once

#include <vector>

#include "core/tile/tile.hpp"
#include "core/world/window.hpp"

namespace sidestep {

struct Relaxation {
  enum class Cycles {
    /// They are gone, but for the cells that they keep deadly throughout.
    absent,
    /// Every cell that they ever touch is deadly.
    solid,
  };

  Cycles cycles = Cycles::absent;
  /// When it does so: in order, and well apart.
  std::vector<Window> stretches{};
  /// Cycles whose period divides this are left as they are.
  Tick kept_period = 1;
  /// From this tick on the true world only repeats. Set with the stretches.
  Tick settled = forever;
  /// If set, by tile, cells that the agent is known never to enter. They count as deadly.
  const Tile* out_of_reach = nullptr;

  struct Effect {
    bool applies = false;
    Window during = Window::always();
  };

  /// Whether a cycle is simplified at `tick`, and for how long that holds. `margin` widens the stretches.
  [[nodiscard]] Effect on(Clock clock, Tick tick, Tick margin = 0) const {
    if (stretches.empty() || !clock.repeats() || kept_period % clock.period == 0) {
      return {};
    }
    if (tick < clock.since) {
      return {false, {long_ago, clock.since}};
    }
    const auto end_of = [margin](Window stretch) { return stretch.end == forever ? forever : stretch.end + margin; };
    const auto next = std::partition_point(stretches.begin(), stretches.end(),
                                           [&](Window stretch) { return end_of(stretch) <= tick; });
    const Window started{clock.since, forever};
    if (next != stretches.end() && next->first - margin <= tick) {
      return {true, Window{next->first - margin, end_of(*next)} & started};
    }
    return {false, Window{next == stretches.begin() ? long_ago : end_of(next[-1]),
                          next == stretches.end() ? forever : next->first - margin} &
                       started};
  }
};

}  // namespace sidestep
