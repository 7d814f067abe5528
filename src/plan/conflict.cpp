#include "plan/conflict.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

namespace sidestep {
namespace {

/// Follows one plan through rising ticks.
class PlanCursor {
 public:
  explicit PlanCursor(RobotPlan plan) : plan_(plan) {}

  [[nodiscard]] Tick next_tick() const { return next_ < plan_.steps.size() ? plan_.steps[next_].tick : forever; }

  /// Requires a tick that is not past `next_tick`.
  void move_to(Tick tick) {
    const bool steps = next_tick() == tick;
    next_ += steps ? 1 : 0;
    present_ = next_ > 0 && (plan_.at_goal == AtGoal::stay || tick <= plan_.steps.back().tick);
    if (present_) {
      to_ = plan_.steps[next_ - 1].cell;
      from_ = steps && next_ > 1 ? plan_.steps[next_ - 2].cell : to_;
    }
  }

  [[nodiscard]] bool meets(const PlanCursor& other, Swaps swaps) const {
    if (!present_ || !other.present_) {
      return false;
    }
    // Steps that swap, and the two diagonals of a square, share their midpoint.
    const bool cross = from_.x + to_.x == other.from_.x + other.to_.x && from_.y + to_.y == other.from_.y + other.to_.y;
    return to_ == other.to_ || (swaps == Swaps::deadly && cross);
  }

 private:
  RobotPlan plan_;
  std::size_t next_ = 0;
  bool present_ = false;
  Cell from_;
  Cell to_;
};

}  // namespace

bool plans_conflict(RobotPlan a, RobotPlan b, Swaps swaps) {
  PlanCursor first(a);
  PlanCursor second(b);
  for (Tick tick = 0; (tick = std::min(first.next_tick(), second.next_tick())) != forever;) {
    first.move_to(tick);
    second.move_to(tick);
    if (first.meets(second, swaps)) {
      return true;
    }
  }
  return false;
}

bool bound_to_collide(std::span<const Agent> agents) {
  std::vector<std::tuple<int, int, Tick>> claims;
  for (const Agent& agent : agents) {
    claims.emplace_back(agent.start.x, agent.start.y, agent.start_tick);
    const auto goal = agent.goal.rects();
    if (agent.at_goal == AtGoal::stay && goal.size() == 1 && goal[0].width == 1 && goal[0].height == 1) {
      claims.emplace_back(goal[0].x, goal[0].y, forever);
    }
  }
  std::sort(claims.begin(), claims.end());
  return std::adjacent_find(claims.begin(), claims.end()) != claims.end();
}

}  // namespace sidestep
