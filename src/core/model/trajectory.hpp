// A plan as motion: where the agent is at each time, and which way it faces.
#pragma once

#include <span>
#include <vector>

#include "core/model/timing.hpp"

namespace sidestep {

/// The agent is on the centre of `cell` at `time`, in ticks, and goes to the next row in a straight line.
struct TrajectoryRow {
  Cell cell;
  double time = 0;
  /// In radians on the map, from +x towards +y. One that does not turn faces the way of its next step, or else its
  /// last.
  double facing = 0;
};

/// For an agent from `with_body`. It runs from the first step through the tick `through`. Times never fall; those of a
/// valid plan rise, as far as a double can tell.
[[nodiscard]] std::vector<TrajectoryRow> trajectory_of(const Agent& agent, std::span<const Step> steps, Tick through,
                                                       const StepCosts& costs);

/// From the end of `tick` on, the agent faces this way.
struct HeadingChange {
  Heading heading = Heading::right;
  Tick tick = 0;

  friend constexpr bool operator==(const HeadingChange&, const HeadingChange&) = default;
};

/// The first heading of an agent that turns, and each change. Empty for one that does not.
[[nodiscard]] std::vector<HeadingChange> headings_of(const Agent& agent, std::span<const Step> steps,
                                                     const StepCosts& costs);

}  // namespace sidestep
