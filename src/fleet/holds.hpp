// The space that an agent's body takes up along its plan, and when.
#pragma once

#include <map>
#include <vector>

#include "core/model/timing.hpp"
#include "core/tile/geometry.hpp"
#include "core/tile/ground.hpp"
#include "core/world/dangers.hpp"
#include "fleet/robot.hpp"

namespace sidestep {

/// From `begin` to `end`, both left out, the agent holds all that its disc sweeps along `way`: one step, or one cell.
struct Hold {
  enum class Kind : std::uint8_t {
    step,
    /// It stands where a step has brought it.
    rest,
    /// It has appeared here, or has this end of a link.
    sudden,
  };

  Segment way;
  Instant begin = 0;
  Instant end = 0;
  Kind kind = Kind::step;
  /// The index of the step that it is, or follows.
  std::size_t step = 0;
};

inline constexpr Instant never_ends = end_of_tick(forever);
/// An agent holds its start from so long before it appears, so that a hold which ends at that moment is in its way.
inline constexpr std::int64_t instants_before_appearing = 16;

/// In order of their beginnings and of their ends.
[[nodiscard]] std::vector<Hold> holds_of(const Robot& robot, const RobotPlan& plan, const Ground& ground);

/// Whether the two keep their bodies apart, which they do if either has one.
[[nodiscard]] inline bool have_bodies(const Agent& a, const Agent& b) { return a.radius || b.radius; }
[[nodiscard]] inline double sum_of_radii(const Agent& a, const Agent& b) {
  return a.radius.value_or(0) + b.radius.value_or(0);
}

[[nodiscard]] inline bool bodies_overlap(Segment a, Segment b, double radii, Floors floors) {
  return std::max(std::abs(a.to.x - b.to.x), std::abs(a.to.y - b.to.y)) < radii + 3 && overlap(a, b, radii) &&
         floors.may_reach(a.to, b.to);
}

/// How far along its own direction a step begins. Of two steps that go one way, the one in front has more.
[[nodiscard]] inline int advance_of(Segment way) {
  return way.from.x * (way.to.x - way.from.x) + way.from.y * (way.to.y - way.from.y);
}

/// Whether two holds overlap within a margin of each other. One step may follow another that goes the same way, if
/// the one in front begins and ends no later and there is no margin.
[[nodiscard]] bool holds_conflict(const Agent& a, std::span<const Hold> a_holds, const Agent& b,
                                  std::span<const Hold> b_holds, Floors floors);

/// Adds to `events` what keeps the agents that see `view` clear of the holds. Steps that are forbidden for long are
/// returned instead: by direction, spans of the cells that may not be entered that way.
[[nodiscard]] std::map<Direction, EventBatch> compile_holds(std::span<const Hold> holds, const Agent& holder,
                                                            const Dangers& view, EventBatch& events, Meter& meter);

}  // namespace sidestep
