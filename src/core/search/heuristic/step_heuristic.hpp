// A lower bound on the effort from each cell to the goal, from floods that count steps.
#pragma once

#include <optional>

#include "core/model/shortcuts.hpp"
#include "core/search/heuristic/goal_efforts.hpp"

namespace sidestep {

/// A way of s straight and d diagonal steps has at least as many as the fewest, n, and s + 2d is at least the fewest
/// straight steps, m. So with a diagonal cost k of up to 2, it costs at least (2 − k) n + (k − 1) m.
/// A flood keeps only distances modulo 3, so a search carries a cell's `Steps` from its neighbour's.
/// Started as exact, it gives the true effort instead, and `any` is that in the units of GoalEfforts.
class StepHeuristic {
 public:
  struct Steps {
    std::uint32_t any = 0;
    std::uint32_t straight = 0;
  };

  explicit StepHeuristic(InstructionSet set) : any_(set), straight_(set) {}

  /// Those of the agent's start; nothing if the walls leave it no way. Requires a plain step of at most 2³³ parts.
  /// It goes on with its floods if the last agent had the same goal, but counts the same work as for new ones.
  [[nodiscard]] std::optional<Steps> start(const Motion& motion, bool is_exact, Shortcuts& shortcuts, Meter& meter);
  void release() {
    any_.release();
    straight_.release();
    exact_.release();
  }

  [[nodiscard]] std::int64_t effort(Steps steps, Place place) {
    return is_exact_ ? exact_.from(place) : any_weight_ * steps.any + straight_weight_ * steps.straight;
  }

  [[nodiscard]] GoalEfforts& exact() { return exact_; }

  /// Needed before `after` is asked about the steps from a cell.
  void prepare(Steps steps) {
    if (is_exact_) {
      return;
    }
    if (any_.steps() < steps.any) {
      any_.extend_to(steps.any);
    }
    if (straight_weight_ != 0 && straight_.steps() <= steps.straight) {
      straight_.extend_to(steps.straight + 1);
    }
  }

  /// For a step that the motion allows, or with no_direction a link.
  [[nodiscard]] Steps after(Steps steps, Place from, Direction direction, Place to) {
    if (is_exact_) {
      return {exact_.in_units(exact_.from(to)), 0};
    }
    if (straight_weight_ == 0) {
      return {next(any_, steps.any, to), 0};
    }
    if (direction >= 4 && direction != no_direction) {
      const Layout& layout = ground_->layout();
      const auto [x, y] = directions[direction];
      const Place in_row = layout.step(from, direction_between({}, {x, 0}));
      const Place beside =
          has(ground_->map_floor(), in_row) ? in_row : layout.step(from, direction_between({}, {0, y}));
      steps.straight = next(straight_, steps.straight, beside);
    }
    return {next(any_, steps.any, to), next(straight_, steps.straight, to)};
  }

 private:
  /// The distance of a neighbour of a cell that has `distance`.
  [[nodiscard]] static std::uint32_t next(const Flood& flood, std::uint32_t distance, Place neighbour) {
    const bool nearer = has(flood.band(distance + 2), neighbour);
    const bool as_near = has(flood.band(distance), neighbour);
    return distance + 1 - 2 * std::uint32_t{nearer} - std::uint32_t{as_near};
  }

  const Ground* ground_ = nullptr;
  /// What both floods are from. The goal is empty while they are not known to be whole.
  std::weak_ptr<const Ground> kept_ground_;
  TileSet kept_goal_;
  Gait kept_gait_;
  bool has_straight_ = false;
  std::optional<Meter> flood_meter_;
  Flood any_;
  Flood straight_;
  GoalEfforts exact_;
  bool is_exact_ = false;
  std::int64_t any_weight_ = 0;
  std::int64_t straight_weight_ = 0;
};

}  // namespace sidestep
