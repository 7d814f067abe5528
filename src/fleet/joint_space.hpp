// A fleet's joint positions, cell by cell: where each robot may go in a tick, and which moves collide.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "fleet/history.hpp"

namespace sidestep {

/// How a joint search treats time. Without the clock there are far fewer positions.
enum class Pacing {
  /// Tick by tick, under every rule.
  exact,
  /// In each round every robot may step or wait. Only hazards that never pass count, margins count as at most one
  /// round, bodies as points, and a robot that starts late may appear at any time. So the robots can do all that they
  /// truly can.
  in_rounds,
  /// The same, but they step one at a time, each with its body and its clearance.
  in_turn,
};

/// Where a robot is as a tick ends.
struct Pose {
  /// `nowhere` before it appears, unless it is parked, and once it has gone.
  CellId cell = nowhere;
  /// The number of its history if the space keeps those, and otherwise of its inventory.
  std::uint32_t state : 31 = 0;
  /// It has arrived for good: it touched its goal or, not being allowed to wait, stopped there.
  std::uint32_t finished : 1 = 0;

  friend bool operator==(Pose, Pose) = default;
};

class JointSpace {
 public:
  /// A robot goes from a pose to a cell.
  struct Move {
    std::size_t robot = 0;
    Pose from;
    CellId to = nowhere;
  };

  /// All must outlive it.
  JointSpace(std::span<const Driver> drivers, Pacing pacing, Meter& meter);

  [[nodiscard]] std::size_t robot_count() const { return drivers_.size(); }
  [[nodiscard]] const Driver& driver(std::size_t robot) const { return drivers_[robot]; }
  [[nodiscard]] const Roadmap& roadmap() const { return *roadmap_; }
  [[nodiscard]] Pacing pacing() const { return pacing_; }
  [[nodiscard]] const Spacing& spacing() const { return spacing_; }
  [[nodiscard]] bool may_swap() const {
    return roadmap_->ground().rules().swaps == Swaps::allowed && pacing_ != Pacing::in_turn && spacing_.is_none();
  }
  /// Whether every robot can step in every tick, into a cell that another is just leaving.
  [[nodiscard]] bool is_plain() const { return pacing_ != Pacing::in_turn && spacing_.is_none() && !histories_; }
  /// How far in either axis a robot can be from a cell into which it hinders a step; nothing if there is no bound.
  [[nodiscard]] std::optional<Tick> reach() const;

  /// The tick before the first robot appears, and the poses then. Without the clock, ticks only count the rounds.
  [[nodiscard]] Tick first_tick() const { return first_tick_; }
  [[nodiscard]] std::vector<Pose> first_poses();
  /// The same for two ticks only if what can follow them is the same.
  [[nodiscard]] Tick phase_of(Tick tick) const {
    return tick < settled_ || period_ == forever ? tick : settled_ + (tick - settled_) % period_;
  }

  /// Appends the cells on which the robot can end `tick`, other robots aside; `nowhere` if it is absent then.
  void append_moves(std::size_t robot, Pose pose, Tick tick, std::vector<CellId>& moves);
  [[nodiscard]] Pose after(Move move, Tick tick);
  [[nodiscard]] bool has_arrived(std::size_t robot, Pose pose, Tick tick) const;
  /// For robots that have all arrived: whether they can stay so.
  [[nodiscard]] bool can_stop(std::span<const Pose> poses) const;

  /// Whether two moves of one tick break a margin or a clearance, or bring bodies together.
  [[nodiscard]] bool come_too_near(Move a, Move b, Tick tick);
  /// Whether a robot that stands on `cell` is in the way of the move.
  [[nodiscard]] bool is_in_way(std::size_t robot, CellId cell, Move move) const;

  /// To where the robot should go next.
  [[nodiscard]] const TargetDistances& distances(std::size_t robot, Pose pose) const {
    return drivers_[robot].guide(inventories_[held_in(pose)]);
  }

 private:
  void start_clock();
  void find_deadlines(std::size_t robot);
  [[nodiscard]] InventoryId held_in(Pose pose) const {
    return histories_ ? (*histories_)[pose.state].state.held : pose.state;
  }
  void append_untimed_moves(std::size_t robot, Pose pose, std::vector<CellId>& moves);
  void append_timed_moves(std::size_t robot, Pose pose, Tick tick, std::vector<CellId>& moves);
  /// Whether the robot can still reach its goal if it enters the cell in `tick`.
  [[nodiscard]] bool is_in_time(std::size_t robot, CellId cell, Tick tick) const {
    return deadlines_[robot].empty() || tick <= deadlines_[robot][cell];
  }
  [[nodiscard]] bool is_on_goal(std::size_t robot, Pose pose, Tick tick) const;
  /// Whether one that may not wait can stand all the same: the tick gives it no effort, or it pays or dwells.
  [[nodiscard]] bool is_excused(std::size_t robot, Pose pose, Tick tick) const;
  [[nodiscard]] bool was_near(Move move, CellId cell, Tick margin, double clearance) const;

  std::span<const Driver> drivers_;
  Roadmap* roadmap_;
  Pacing pacing_;
  Meter* meter_;
  Reservation memory_;
  Spacing spacing_;
  Tick first_tick_ = forever;
  Tick settled_ = 0;
  Tick period_ = 1;
  Inventories inventories_;
  std::optional<Histories> histories_;
  Relaxation true_world_;
  std::map<const Dangers*, HazardView> hazards_;
  /// By robot and cell, the last tick in which to enter it. Empty where that would rule nothing out, or not pay.
  std::vector<std::vector<Tick>> deadlines_;
};

}  // namespace sidestep
