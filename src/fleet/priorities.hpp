// Plans robots one after another, each among those before it.
#pragma once

#include <deque>

#include "fleet/traffic.hpp"

namespace sidestep {

/// One that finds no way goes to the front: it takes its way as if alone, and those in that way are planned again.
class Priorities {
 public:
  /// `empty` has no plans. All must outlive it.
  Priorities(const Traffic& empty, std::span<const Robot> robots, FleetOrder order, const Search& search);

  /// False if it would need more than `most_retries`, or with `may_restart` unset, a new order. It can go on later.
  [[nodiscard]] bool plan(int most_retries, bool may_restart);

  [[nodiscard]] int retries() const { return retries_; }
  [[nodiscard]] std::vector<RobotPlan>& plans() { return plans_; }
  /// After it has failed, the robot that has found no way.
  [[nodiscard]] std::size_t stuck_robot() const { return waiting_.front(); }
  /// The robots that have pushed each other aside, the last first.
  [[nodiscard]] const std::deque<std::array<std::size_t, 2>>& rivals() const { return rivals_; }

 private:
  [[nodiscard]] bool holds_its_start(std::size_t robot) const;
  /// The robot's own start must not be held in `traffic`.
  [[nodiscard]] std::optional<RobotPlan> plan_among(Traffic& traffic, std::size_t robot) const;
  void free_start(Traffic& traffic, std::size_t robot) const;
  void hold_start(Traffic& traffic, std::size_t robot) const;
  [[nodiscard]] std::optional<RobotPlan> plan_among_starts(std::size_t robot);
  void keep_start_longer(std::size_t robot);
  void accept(std::size_t robot, RobotPlan plan);
  void push_aside(std::size_t robot, const RobotPlan& plan);
  void restart_behind(std::size_t robot);

  std::span<const Robot> robots_;
  FleetOrder order_;
  const Search* search_;
  Reservation memory_;
  bool keep_distance_;
  /// What stands for each robot while it has no plan.
  std::vector<RobotPlan> appearances_;
  /// With only the robots' starts, and with all that is planned.
  Traffic starts_;
  Traffic traffic_;
  /// Empty for a robot that waits to be planned.
  std::vector<RobotPlan> plans_;
  std::vector<int> pushes_;
  std::deque<std::size_t> waiting_;
  std::deque<std::array<std::size_t, 2>> rivals_;
  int retries_ = 0;
  Chance chance_{0};
};

}  // namespace sidestep
