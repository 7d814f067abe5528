// When each step of a plan begins and ends, between ticks.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/model/pace.hpp"
#include "sidestep/result.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep {

/// A time in small parts of a tick, rounded down. Tick t lasts from `end_of_tick(t - 1)` to `end_of_tick(t)`.
using Instant = Int128;
/// A multiple of every number up to 16, so that the usual shares of a tick are exact.
inline constexpr std::int64_t instants_per_tick = std::int64_t{720'720} * 4'096;

[[nodiscard]] constexpr Instant end_of_tick(Tick tick) { return Instant{tick} * instants_per_tick; }

[[nodiscard]] inline double in_ticks(Instant instant) {
  return static_cast<double>(narrowed(instant / instants_per_tick)) +
         static_cast<double>(narrowed(instant % instants_per_tick)) / instants_per_tick;
}

/// A robot gains effort at a steady rate from tick 0. This is when it has had `effort` / `parts`.
[[nodiscard]] Instant time_of_effort(Speed speed, WideTick effort, std::int64_t parts = 1);

/// What the steps of plans cost, before `diagonal_cost`.
struct StepCosts {
  /// Common to all the costs.
  std::int64_t denominator = 1;
  /// Between cells that do not touch, the link's.
  std::function<Cost(Cell from, Cell to)> of;
};

/// For the steps of these plans alone, which need not be valid. The scenario must be.
[[nodiscard]] StepCosts step_costs(const Scenario& scenario, std::span<const std::span<const Step>> plans);

/// One step of a plan. The first, which is appearing, ends when the agent is free to turn.
struct StepTime {
  /// The turn before it runs from the end of the step before until this,
  Instant turned = 0;
  /// which lies in this tick.
  Tick turned_in = 0;
  Instant begin = 0;
  Instant end = 0;
};

/// For an agent from `with_body`. A robot spreads each step over the time of its effort. Any other agent makes it
/// within its tick, which the steps of a fast one share evenly.
[[nodiscard]] std::vector<StepTime> step_times(const Agent& agent, std::span<const Step> steps, const StepCosts& costs);

/// The way of a straight step between cells that touch; `any` for other steps.
[[nodiscard]] Heading heading_of_step(Cell from, Cell to);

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
