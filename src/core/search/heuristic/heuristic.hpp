// Lower bounds on the effort that is left, from the map without its passing dangers.
#pragma once

#include <vector>

#include "core/search/heuristic/goal_floods.hpp"
#include "core/search/heuristic/tour.hpp"

namespace sidestep {

class Heuristic {
 public:
  /// All must outlive it. It may keep a flood from the goal: `flood` if there are layers, else one of `goal_floods`.
  Heuristic(const Motion& motion, Flood& flood, GoalFloods& goal_floods, const MeasureEffort& measure_effort,
            Shortcuts& shortcuts, Meter& meter);

  /// Whether the walls and locks leave the agent a way. The rest requires that.
  [[nodiscard]] bool has_way() const { return steps_ < no_distance; }
  /// From the agent's start.
  [[nodiscard]] WideTick distance() const { return distance_; }
  /// The same, less the effort that it loses while it dwells.
  [[nodiscard]] Tick steps() const { return steps_; }
  /// Null unless it orders keys or stops of `collect`.
  [[nodiscard]] Tour* tour() const { return tour_.get(); }

  /// From the tile's nearest cell. It need not work any further once that is above `limit`.
  [[nodiscard]] WideTick distance(const Inventory& held, TileIndex tile, WideTick limit) const {
    return via_legs_.empty() && !tour_ ? to_goal(tile) : by_stops(held, tile, limit);
  }

  /// A tile that is farther from the goal than `known_steps` counts as just beyond, so this sharpens the bounds.
  void extend_to(std::uint64_t steps);
  /// The flood may have gone farther for an earlier search, but no result may depend on that.
  [[nodiscard]] const Flood& goal_flood() const { return *flood_; }
  [[nodiscard]] std::uint64_t known_steps() const { return known_steps_; }
  [[nodiscard]] std::size_t known_tiles() const { return known_tiles_; }

 private:
  struct ViaLeg {
    DistanceTable table;
    /// From arriving on the stop to the goal.
    WideTick onward = 0;
  };

  [[nodiscard]] bool reaches_every_stop();
  void measure_via();
  /// Floods back from `target` until it has the distance from `origin`.
  [[nodiscard]] std::int64_t steps_between(const TileSet& origin, const TileSet& target);

  void know(std::uint64_t steps);
  [[nodiscard]] bool has_goal_flood() const { return !tour_ || !via_legs_.empty(); }
  [[nodiscard]] WideTick to_goal(TileIndex tile) const {
    const auto distance = flood_->distance(tile);
    return distance ? std::min<WideTick>(*distance, known_steps_ + 1) : WideTick{known_steps_} + 1;
  }
  [[nodiscard]] WideTick by_stops(const Inventory& held, TileIndex tile, WideTick limit) const;

  const Motion* motion_;
  Flood* flood_;
  Meter* meter_;
  /// What a kept flood saves must not show in the search's allowances, so that is charged by the tile instead.
  Meter flood_meter_;
  std::uint64_t known_steps_ = 0;
  std::size_t known_tiles_ = 0;
  Reservation memory_;
  std::vector<ViaLeg> via_legs_;
  std::unique_ptr<Tour> tour_;
  WideTick distance_ = 0;
  Tick steps_ = 0;
};

}  // namespace sidestep
