// A fleet's joint positions, cell by cell: where each robot may go in a tick, and how far it has left.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "core/questions/search.hpp"
#include "fleet/robot.hpp"

namespace sidestep {

/// A cell by its place in reading order.
using CellId = std::uint32_t;
inline constexpr CellId nowhere = UINT32_MAX;

/// Where a robot is as a tick ends.
struct Pose {
  /// `nowhere` before it appears, unless it is parked, and once it has gone.
  CellId cell = nowhere;
  InventoryId inventory : 31 = 0;
  /// It has arrived for good: it touched its goal or, not being allowed to wait, stopped there.
  std::uint32_t finished : 1 = 0;

  friend bool operator==(Pose, Pose) = default;
};

/// Whether every robot takes at most one step a tick, at no further cost, and keeps no distance.
[[nodiscard]] bool has_joint_space(const Dangers& dangers, std::span<const Robot> robots);

class JointSpace {
 public:
  /// Requires `has_joint_space`. All must outlive it.
  JointSpace(const Dangers& dangers, std::span<const Robot> robots, const Search& search);

  [[nodiscard]] std::size_t robot_count() const { return robots_.size(); }
  [[nodiscard]] std::size_t cell_count() const {
    return static_cast<std::size_t>(width_) * dangers_->ground().grid().height();
  }
  [[nodiscard]] Swaps swaps() const { return dangers_->ground().rules().swaps; }
  [[nodiscard]] Cell cell_of(CellId id) const { return {static_cast<int>(id % width_), static_cast<int>(id / width_)}; }
  [[nodiscard]] CellId id_of(Cell cell) const { return static_cast<CellId>(cell.y) * width_ + cell.x; }

  /// The tick before the first robot appears, and the poses then.
  [[nodiscard]] Tick first_tick() const { return first_tick_; }
  [[nodiscard]] std::vector<Pose> first_poses() const;
  /// The same for two ticks only if what can follow them is the same.
  [[nodiscard]] Tick phase_of(Tick tick) const {
    return tick < settled_ || period_ == forever ? tick : settled_ + (tick - settled_) % period_;
  }

  /// Calls `visit(cell)` for each cell that is a step or a link away, hazards aside.
  template <class Visitor>
  void for_each_step(std::size_t robot, CellId from, Visitor visit) const {
    for (unsigned ways = (*ways_of_[robot])[from]; ways != 0; ways &= ways - 1) {
      const Cell way = directions[std::countr_zero(ways)];
      visit(from + way.y * width_ + way.x);
    }
    if (const Layout& layout = dangers_->layout(); !dangers_->ground().links().empty()) {
      motions_[robot].for_each_link(layout.place_of(cell_of(from)),
                                    [&](const Successor& next) { visit(id_of(next.link->to)); });
    }
  }

  /// Appends the cells on which the robot can end `tick`, other robots aside; `nowhere` if it is absent then.
  void append_moves(std::size_t robot, Pose pose, Tick tick, std::vector<CellId>& moves);
  [[nodiscard]] Pose after_move(std::size_t robot, Pose pose, CellId to, Tick tick);
  [[nodiscard]] bool has_arrived(std::size_t robot, Pose pose, Tick tick) const;

  /// By cell, the steps to where the robot should go next: the places at which its plan alone changes its inventory,
  /// then its goal.
  [[nodiscard]] const std::uint32_t* distances(std::size_t robot, Pose pose);

 private:
  struct Leg {
    /// The leg is done with any inventory that dominates this.
    Inventory gives;
    TileSet target;
    std::vector<std::uint32_t> distances{};
  };

  void find_period();
  void add_ways(const Motion& motion);
  void add_legs(const Motion& motion, const RobotPlan& alone);
  [[nodiscard]] bool is_safe(Pose pose, CellId to, Tick tick);
  [[nodiscard]] bool is_on_goal(std::size_t robot, Pose pose, Tick tick) const;

  const Dangers* dangers_;
  std::span<const Robot> robots_;
  const Search* search_;
  Reservation memory_;
  CellId width_;
  Tick first_tick_ = forever;
  Tick settled_ = 0;
  Tick period_ = 1;
  std::deque<Motion> motions_;
  /// For each gait and cell, a bit for each direction in which it can be left.
  std::map<std::pair<int, Corners>, std::vector<std::uint8_t>> ways_;
  std::vector<const std::vector<std::uint8_t>*> ways_of_;
  std::vector<std::vector<Leg>> legs_;
  Inventories inventories_;
  Relaxation true_world_;
  /// If there are any dangers.
  std::optional<HazardView> hazards_;
};

// A complete search over a fleet's joint positions, after "LaCAM: Search-Based Algorithm for Quick Multi-Agent
// Pathfinding" (Okumura, 2023). It goes depth first, and asks a position for one successor at a time: each time with
// other moves fixed for its first few robots, until every combination has had its turn.

/// Nothing if it is impossible. Each seed gives other plans. Requires `has_joint_space`.
[[nodiscard]] std::optional<std::vector<RobotPlan>> search_jointly(const Dangers& dangers,
                                                                   std::span<const Robot> robots, const Search& search,
                                                                   std::uint64_t seed = 0);

}  // namespace sidestep
