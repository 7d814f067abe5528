// The plans of narrow robots as a list of stays for each cell.
#pragma once

#include <span>
#include <vector>

#include "fleet/driver.hpp"

namespace sidestep {

/// If any robot has a body, a stay runs from when the step into the cell begins until the step out of it ends, in whole
/// ticks. That is the rule for bodies at speed 1, and a little stricter otherwise.
class Timetable {
 public:
  /// Plans must end before this tick.
  static constexpr Tick horizon = Tick{1} << 30U;

  /// A time in which a robot may be on a cell.
  struct Gap {
    Window during;
    /// The steps by which the robot before leaves and the next one comes, where no margin keeps those apart from it.
    Direction step_before = no_step;
    Direction step_after = no_step;
  };
  static constexpr Direction no_step = no_direction + 2;

  /// Whether all may wait and step straight, and keep the others off no cells but their own.
  [[nodiscard]] static bool suits(std::span<const Robot> robots);

  /// Requires `suits`. The drivers must outlive it.
  explicit Timetable(std::span<const Driver> drivers);

  [[nodiscard]] const Driver& driver(std::size_t robot) const { return drivers_[robot]; }
  [[nodiscard]] bool has_bodies() const { return has_bodies_; }
  [[nodiscard]] std::size_t bytes() const { return stays_.size() * sizeof(std::vector<Stay>); }

  void add(std::size_t robot, const RobotPlan& plan);
  void remove(std::size_t robot, const RobotPlan& plan);

  /// For a robot with this margin, the first gap that ends after `tick`. It begins `forever` if there is none.
  [[nodiscard]] Gap gap_after(CellId cell, Tick tick, Tick margin) const {
    const std::vector<Stay>& stays = stays_[floor_index_[cell]];
    // A bisection with no branch to mispredict.
    std::size_t next = 0;
    for (std::size_t size = stays.size(); size > 0; size /= 2) {
      next += stays[next + size / 2].first <= tick ? size - size / 2 : 0;
    }
    for (;; ++next) {
      const Gap gap = gap_before(stays, next, margin);
      const Tick following = has_bodies_ && gap.step_before != no_step ? 1 : 0;
      if (next == stays.size() || std::max(gap.during.first - following, tick) < gap.during.end) {
        return gap;
      }
    }
  }

 private:
  struct Stay {
    std::int32_t first = 0;
    std::int32_t end = 0;
    std::uint32_t robot = 0;
    std::uint16_t margin = 0;
    Direction step_in = no_step;
    Direction step_out = no_step;
  };
  static constexpr std::int32_t for_good = INT32_MAX;

  [[nodiscard]] static Gap gap_before(const std::vector<Stay>& stays, std::size_t next, Tick margin) {
    Gap gap{{0, forever}};
    if (next > 0) {
      const Stay& stay = stays[next - 1];
      const Tick apart = std::max<Tick>(margin, stay.margin);
      gap.during.first = stay.end == for_good ? forever : stay.end + apart;
      gap.step_before = apart == 0 ? stay.step_out : no_step;
    }
    if (next < stays.size()) {
      const Tick apart = std::max<Tick>(margin, stays[next].margin);
      gap.during.end = stays[next].first - apart;
      gap.step_after = apart == 0 ? stays[next].step_in : no_step;
    }
    return gap;
  }

  template <class Visitor>
  void for_each_stay(std::size_t robot, const RobotPlan& plan, Visitor visit);

  std::span<const Driver> drivers_;
  const std::uint32_t* floor_index_;
  bool has_bodies_;
  /// By floor cell, in order of time.
  std::vector<std::vector<Stay>> stays_;
};

}  // namespace sidestep
