#include "fleet/conflict.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "core/world/widening.hpp"
#include "fleet/holds.hpp"

namespace sidestep {
namespace {

/// A disc of this radius passes another on a diagonal step.
constexpr double narrow_at_corners = 0.35;

Margin margin_between(const Agent& a, const Agent& b) {
  const Tick margin = std::max(a.margin, b.margin);
  return {margin, margin};
}

bool overlap(Window a, Window b) { return a.first < b.end && b.first < a.end; }

}  // namespace

bool swap_steps(Cell a_from, Cell a_to, Cell b_from, Cell b_to) {
  const auto is_diagonal = [](Cell from, Cell to) {
    return std::abs(from.x - to.x) == 1 && std::abs(from.y - to.y) == 1;
  };
  return (a_from == b_to && a_to == b_from) ||
         (is_diagonal(a_from, a_to) && is_diagonal(b_from, b_to) && a_from.x + a_to.x == b_from.x + b_to.x &&
          a_from.y + a_to.y == b_from.y + b_to.y);
}

void Spacing::include(const Agent& agent) {
  margin = std::max(margin, agent.margin);
  clearance = std::max(clearance, agent.clearance);
  radius = std::max(radius, agent.radius.value_or(0));
  has_bodies = has_bodies || agent.radius;
  has_diagonals = has_diagonals || agent.moves == 8;
}

double Spacing::reach_of_steps() const {
  return std::max(
      clearance,
      has_bodies ? contact_distance(2 * radius) + (has_diagonals && radius > narrow_at_corners ? 1.5 : 0) : 0);
}

bool Spacing::is_narrow() const { return clearance < 1 && radius <= (has_diagonals ? narrow_at_corners : 0.5); }

bool stand_too_near(const Agent& a, Cell a_cell, const Agent& b, Cell b_cell, Floors floors) {
  return floors.within_reach(a_cell, b_cell, std::max(a.clearance, b.clearance)) ||
         bodies_overlap({a_cell, a_cell}, {b_cell, b_cell}, sum_of_radii(a, b), floors);
}

bool plans_conflict(const Robot& a, const RobotPlan& a_plan, const Robot& b, const RobotPlan& b_plan,
                    const Ground& ground) {
  const Floors floors = ground.floors();
  const Swaps swaps = ground.rules().swaps;
  const double clearance = std::max(a.agent.clearance, b.agent.clearance);
  const auto& ours = a_plan.steps;
  const auto& theirs = b_plan.steps;
  for (std::size_t i = 0, first = 0; i < ours.size(); ++i) {
    const Window during = margin_between(a.agent, b.agent).widened(a.stay_after(a_plan, i));
    while (first < theirs.size() && b.stay_after(b_plan, first).end <= during.first) {
      ++first;
    }
    for (std::size_t j = first; j < theirs.size() && b.stay_after(b_plan, j).first < during.end; ++j) {
      if (floors.within_reach(ours[i].cell, theirs[j].cell, clearance) ||
          (swaps == Swaps::deadly && i > 0 && j > 0 && ours[i].tick == theirs[j].tick &&
           swap_steps(ours[i - 1].cell, ours[i].cell, theirs[j - 1].cell, theirs[j].cell))) {
        return true;
      }
    }
  }
  return have_bodies(a.agent, b.agent) &&
         holds_conflict(a.agent, holds_of(a, a_plan, ground), b.agent, holds_of(b, b_plan, ground), floors);
}

std::optional<Collision> certain_collision(std::span<const Robot> robots, Floors floors, Meter& meter) {
  struct Claim {
    Cell cell;
    Window during;
    const Robot* robot;
  };
  std::vector<Claim> claims;
  double reach = 0;
  for (const Robot& robot : robots) {
    const Agent& agent = robot.agent;
    claims.push_back({agent.start, robot.stay_after(robot.appearance, 0), &robot});
    const auto goal = agent.goal.rects();
    if (agent.at_goal == AtGoal::stay && goal.size() == 1 && goal[0].width == 1 && goal[0].height == 1) {
      claims.push_back({{goal[0].x, goal[0].y}, {forever / 2, forever}, &robot});
    }
    reach = std::max({reach, agent.clearance, 2 * agent.radius.value_or(0)});
  }
  std::ranges::sort(claims, {}, [](const Claim& claim) {
    return std::tuple{claim.cell.x, claim.cell.y, claim.during.first};
  });
  for (auto a = claims.begin(); a != claims.end(); ++a) {
    for (auto b = a + 1; b != claims.end() && (reach < 1 ? b == a + 1 : b->cell.x - a->cell.x <= reach); ++b) {
      const Agent& one = a->robot->agent;
      const Agent& other = b->robot->agent;
      if (a->robot != b->robot && overlap(margin_between(one, other).widened(a->during), b->during) &&
          stand_too_near(one, a->cell, other, b->cell, floors)) {
        const auto index_of = [&](const Claim& claim) { return static_cast<std::size_t>(claim.robot - robots.data()); };
        return Collision{std::min(index_of(*a), index_of(*b)), std::max(index_of(*a), index_of(*b)),
                         a->during.end == forever && b->during.end == forever};
      }
      meter.spend(1);
    }
  }
  return std::nullopt;
}

}  // namespace sidestep
