// The map cut down to its stations: the cells on which an inventory can change, and those that are deadly for good to
// some inventories. Passing dangers and slides are left out, and a rest is optional, so no true way is shorter.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "core/model/shortcuts.hpp"
#include "core/search/states/energy_levels.hpp"
#include "core/search/states/transitions.hpp"

namespace sidestep {

class StationGraph {
 public:
  /// Counts what is deadly from the tick `from` on. With too many stations, it knows only
  /// the walls. All but `flood` must outlive it.
  StationGraph(Transitions& transitions, Tick from, Flood& flood, Shortcuts& shortcuts, Meter& meter);

  /// From now on its goal is to hold such an inventory, on any cell.
  void aim_at(std::function<bool(const Inventory&)> is_goal) { is_goal_ = std::move(is_goal); }

  /// False only if no order of unlocking the gates leads to the goal.
  [[nodiscard]] bool may_finish(InventoryId held, Place place);

  /// Sharpens `steps_to_go` for the inventories on and near the shortest way from there, within so much work.
  void measure(InventoryId held, Place place, std::uint64_t work);
  /// At most the steps that are left, or `no_steps`.
  [[nodiscard]] std::uint32_t steps_to_go(InventoryId held, Place place, std::int64_t energy) {
    return std::max(steps_by_stations(held, place), levels_ ? levels_->steps_to_go(place, energy) : 0);
  }

 private:
  using StationId = std::uint32_t;

  /// To a station, with no barrier on the way.
  struct Way {
    StationId to = 0;
    std::uint32_t steps = 0;
  };
  struct Station {
    Place place = 0;
    /// If there are any, it is a barrier: the sources that make it deadly for good.
    std::vector<std::uint32_t> sources{};
    std::vector<Way> ways{};
  };
  /// The steps to a station from the cells of one tile.
  struct Page {
    StationId to = 0;
    const StepPage* steps = nullptr;
  };

  /// The agent is on a station with an inventory.
  struct Node {
    InventoryId held = 0;
    StationId station = 0;
    std::uint32_t steps_so_far = no_steps;
    std::uint32_t steps_to_go = no_steps;
    std::uint32_t first_edge_in = UINT32_MAX;
    bool is_expanded = false;
  };
  struct Edge {
    std::uint32_t from = 0;
    std::uint32_t steps = 0;
    std::uint32_t next = 0;
  };
  /// For one inventory, by station: its node, and the steps that are left on coming there.
  struct Layer {
    std::vector<std::uint32_t> nodes;
    std::vector<std::uint32_t> onward;
    bool is_goal = false;
  };

  /// All that an agent could have done if it could be on every station that it has reached at once.
  struct Reach {
    Inventory held;
    /// It can throw these at will.
    IndexSet levers{};
    IndexSet stations{};

    friend auto operator<=>(const Reach&, const Reach&) = default;
  };

  [[nodiscard]] bool find_stations(Tick from);
  [[nodiscard]] bool measure_ways(Flood& flood);
  [[nodiscard]] StepTable steps_to(const TileSet& target, const Tile* open, Flood& flood);
  [[nodiscard]] std::vector<Way> ways_from(Place place) const;
  [[nodiscard]] std::uint32_t steps_among_walls(Place place) const { return direct_ ? direct_->at(place) : 0; }
  [[nodiscard]] std::uint32_t least_steps(Place place) const { return is_goal_ ? 0 : steps_among_walls(place); }
  [[nodiscard]] bool is_barrier(Place place) const { return !open_.empty() && !has(open_.data(), place); }
  [[nodiscard]] bool is_open(const Station& station, const Inventory& held, const IndexSet& levers = {}) const;

  /// Calls `visit(inventory)` for each that a rest on the station can change this one to, and that coming there can.
  template <class Visitor>
  void for_each_rest(InventoryId held, StationId station, Visitor visit);
  template <class Visitor>
  void for_each_arrival(InventoryId held, StationId station, Visitor visit);
  [[nodiscard]] Layer& layer_of(InventoryId held);
  [[nodiscard]] std::uint32_t steps_by_stations(InventoryId held, Place place);
  [[nodiscard]] std::uint32_t steps_on(InventoryId held, StationId station);
  /// It is made if need be.
  [[nodiscard]] std::uint32_t node_of(InventoryId held, StationId station);
  [[nodiscard]] std::uint32_t finish_from(std::uint32_t node, std::uint32_t steps);
  void measure_back(const std::vector<Edge>& edges);

  void reach(Reach& reach, StationId station, std::vector<StationId>& ahead);
  [[nodiscard]] bool can_finish(Reach reach, std::vector<StationId> ahead, int& tries);

  Transitions* transitions_;
  const Motion* motion_;
  Meter* meter_;
  Reservation memory_;
  Arena<StepPage> steps_arena_;
  /// The steps to the goal with every barrier open, unless only the levels are needed.
  std::optional<StepTable> direct_;
  std::optional<EnergyLevels> levels_;
  /// The floor but for the barriers, and for what is deadly to all for good.
  std::vector<Tile> open_;
  std::vector<Station> stations_;
  /// It stands for the goal in ways and pages.
  StationId goal_ = 0;
  std::unordered_map<Place, StationId> station_at_;
  /// By tile.
  std::vector<std::vector<Page>> pages_;

  std::function<bool(const Inventory&)> is_goal_;
  /// False also if `measure` was stopped.
  bool is_measured_ = false;
  std::vector<Node> nodes_;
  std::vector<Layer> layers_;
  /// Each also by the stations that lie ahead.
  std::map<std::pair<Reach, std::vector<StationId>>, bool> finishes_;
  std::map<std::pair<InventoryId, std::vector<StationId>>, bool> finishes_from_;
};

}  // namespace sidestep
