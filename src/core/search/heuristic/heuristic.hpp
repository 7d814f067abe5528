// Lower bounds on the effort that is left, from the map without its dangers.
#pragma once

#include <functional>
#include <numeric>
#include <vector>

#include "core/search/heuristic/goal_floods.hpp"

namespace sidestep {

class Heuristic {
 public:
  /// A distance of at least this means that there is no way.
  static constexpr WideTick no_way = WideTick{1} << 100U;

  /// At most each tile's distance to some cells.
  struct Table {
    /// By tile, one more than it; 0 for `beyond`.
    std::vector<std::uint32_t> entered;
    WideTick beyond = 0;

    [[nodiscard]] WideTick at(TileIndex tile) const { return entered[tile] == 0 ? beyond : entered[tile] - 1; }
  };

  using Origins = std::vector<const TileSet*>;
  /// Fills in a table, which is all 0, for some cells, and returns the distance to them from each origin.
  using Measure = std::function<std::vector<WideTick>(const Cells&, const Origins&, Table&)>;

  /// All must outlive it. It keeps the flood from the goal: `flood` if there are layers, else one of `goal_floods`.
  /// A flood counts each step as 1, which is too rough for a round of stops where steps cost more; for that it takes
  /// `with_costs`.
  Heuristic(const Motion& motion, Flood& flood, GoalFloods& goal_floods, const Measure& with_costs,
            Shortcuts& shortcuts, Meter& meter);

  /// From the agent's start.
  [[nodiscard]] WideTick distance() const { return distance_; }
  /// The same, less the effort that it loses while it dwells.
  [[nodiscard]] Tick steps() const { return steps_; }
  /// Whether it orders stops or keys.
  [[nodiscard]] bool has_tour() const { return !tour_stops_.empty(); }

  /// Keys that the agent cannot do without.
  [[nodiscard]] KeySet needed_keys() const {
    return std::accumulate(tour_stops_.begin(), tour_stops_.end(), KeySet{0},
                           [](KeySet keys, const TourStop& stop) { return keys | stop.gives.keys; });
  }

  /// From the tile's nearest cell.
  [[nodiscard]] WideTick distance(const Layer& layer, TileIndex tile) const {
    return via_legs_.empty() && tour_stops_.empty() ? to_goal(tile) : by_stops(layer, tile);
  }

  /// A tile that is farther from the goal than `known_steps` counts as just beyond, so this sharpens the bounds.
  void extend_to(std::uint64_t steps);
  /// The flood may have gone farther for an earlier search, but no result may depend on that.
  [[nodiscard]] const Flood& goal_flood() const { return *flood_; }
  [[nodiscard]] std::uint64_t known_steps() const { return known_steps_; }
  [[nodiscard]] std::size_t known_tiles() const { return known_tiles_; }

 private:
  struct ViaLeg {
    Table table;
    /// From arriving on the stop to the goal.
    WideTick onward = 0;
  };

  /// One that must be made, at any point: a stop of `collect`, or a key that the agent cannot do without.
  struct TourStop {
    const Cells* place = nullptr;
    const TileSet* cells = nullptr;
    Layer gives;
    Table table{};
  };

  [[nodiscard]] bool choose_tour_stops();
  void measure_stops(const TileSet& start, const Measure& with_costs);
  void plan_tours(const std::vector<std::vector<WideTick>>& to_stop, std::span<const WideTick> to_goal);
  [[nodiscard]] std::vector<WideTick> flood_from(const TileSet& target, const Origins& origins);
  [[nodiscard]] Table blank_table();
  void copy_flood(Table& table);

  void know(std::uint64_t steps);
  [[nodiscard]] WideTick to_goal(TileIndex tile) const {
    const auto distance = flood_->distance(tile);
    return distance ? std::min<WideTick>(*distance, known_steps_ + 1) : WideTick{known_steps_} + 1;
  }
  [[nodiscard]] WideTick by_stops(const Layer& layer, TileIndex tile) const;
  /// For the stops whose bits are in `left`, where `to_stop(i)` is the distance to stop i.
  template <class ToStop>
  [[nodiscard]] WideTick shortest_tour(std::size_t left, ToStop to_stop) const;

  const Motion* motion_;
  Flood* flood_;
  Meter* meter_;
  /// What a kept flood saves must not show in the search's allowances, so that is charged by the tile instead.
  Meter flood_meter_;
  Shortcuts* shortcuts_;
  std::uint64_t known_steps_ = 0;
  std::size_t known_tiles_ = 0;
  Reservation memory_;
  /// Only if it was measured with costs.
  std::optional<Table> goal_table_;
  std::vector<ViaLeg> via_legs_;
  std::vector<TourStop> tour_stops_;
  /// By a set of tour stops and one of them: the shortest way from that one through the others to the goal.
  std::vector<Tick> tours_;
  WideTick distance_ = no_way;
  Tick steps_ = 0;
};

}  // namespace sidestep
