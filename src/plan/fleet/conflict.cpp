#include "plan/fleet/conflict.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "timeline/widening.hpp"

namespace sidestep {
namespace {

Widening kept_between(const Agent& a, const Agent& b) {
  return {std::max(a.margin, b.margin), std::max(a.clearance, b.clearance)};
}

bool overlap(Window a, Window b) { return a.first < b.end && b.first < a.end; }

/// They trade cells, or are the two diagonals of a square.
bool swap_steps(Cell a_from, Cell a_to, Cell b_from, Cell b_to) {
  const auto is_diagonal = [](Cell from, Cell to) {
    return std::abs(from.x - to.x) == 1 && std::abs(from.y - to.y) == 1;
  };
  return (a_from == b_to && a_to == b_from) ||
         (is_diagonal(a_from, a_to) && is_diagonal(b_from, b_to) && a_from.x + a_to.x == b_from.x + b_to.x &&
          a_from.y + a_to.y == b_from.y + b_to.y);
}

}  // namespace

bool plans_conflict(const Robot& a, const RobotPlan& a_plan, const Robot& b, const RobotPlan& b_plan,
                    const Ground& ground) {
  const Floors floors = ground.floors();
  const Swaps swaps = ground.rules().swaps;
  const Widening kept = kept_between(a.agent, b.agent);
  const auto& ours = a_plan.steps;
  const auto& theirs = b_plan.steps;
  for (std::size_t i = 0, first = 0; i < ours.size(); ++i) {
    const Window during = kept.widened(a.stay_after(a_plan, i));
    while (first < theirs.size() && b.stay_after(b_plan, first).end <= during.first) {
      ++first;
    }
    for (std::size_t j = first; j < theirs.size() && b.stay_after(b_plan, j).first < during.end; ++j) {
      if (floors.within_reach(ours[i].cell, theirs[j].cell, kept.clearance) ||
          (swaps == Swaps::deadly && i > 0 && j > 0 && ours[i].tick == theirs[j].tick &&
           swap_steps(ours[i - 1].cell, ours[i].cell, theirs[j - 1].cell, theirs[j].cell))) {
        return true;
      }
    }
  }
  return false;
}

bool bound_to_collide(std::span<const Robot> robots, Floors floors, Meter& meter) {
  struct Claim {
    Cell cell;
    Window during;
    const Agent* agent;
  };
  std::vector<Claim> claims;
  double reach = 0;
  for (const Robot& robot : robots) {
    const Agent& agent = robot.agent;
    claims.push_back({agent.start, robot.stay_after(robot.appearance, 0), &agent});
    const auto goal = agent.goal.rects();
    if (agent.at_goal == AtGoal::stay && goal.size() == 1 && goal[0].width == 1 && goal[0].height == 1) {
      claims.push_back({{goal[0].x, goal[0].y}, {forever / 2, forever}, &agent});
    }
    reach = std::max(reach, agent.clearance);
  }
  std::ranges::sort(claims, {}, [](const Claim& claim) {
    return std::tuple{claim.cell.x, claim.cell.y, claim.during.first};
  });
  for (auto a = claims.begin(); a != claims.end(); ++a) {
    for (auto b = a + 1; b != claims.end() && (reach < 1 ? b == a + 1 : b->cell.x - a->cell.x <= reach); ++b) {
      const Widening kept = kept_between(*a->agent, *b->agent);
      if (a->agent != b->agent && floors.within_reach(a->cell, b->cell, kept.clearance) &&
          overlap(kept.widened(a->during), b->during)) {
        return true;
      }
      meter.spend(1);
    }
  }
  return false;
}

}  // namespace sidestep
