#include "fleet/holds.hpp"

namespace sidestep {
namespace {

bool is_link(Cell from, Cell to) { return std::max(std::abs(from.x - to.x), std::abs(from.y - to.y)) > 1; }

StepCosts costs_on(const Ground& ground) {
  return {ground.costs().denominator(), [&ground](Cell from, Cell to) {
            const TileIndex tile = ground.layout().tile_of(to);
            const Spot spot = Layout::spot_of(to);
            CostId cost = ground.costs().at(tile, spot);
            for (const LinkStep& link : ground.links_into(tile, spot)) {
              cost = link.from == from && is_link(from, to) ? link.cost : cost;
            }
            return Cost{ground.costs().numerator(cost), ground.costs().denominator()};
          }};
}

bool follow_one_another(const Hold& a, const Hold& b, double radii) {
  const auto way_of = [](const Hold& hold) {
    return Cell{hold.way.to.x - hold.way.from.x, hold.way.to.y - hold.way.from.y};
  };
  const auto [front, rear] = advance_of(a.way) > advance_of(b.way) ? std::pair{&a, &b} : std::pair{&b, &a};
  return a.kind == Hold::Kind::step && way_of(a) == way_of(b) && front->begin <= rear->begin &&
         front->end <= rear->end && !overlap({a.way.to, a.way.to}, Segment{b.way.to, b.way.to}, radii);
}

}  // namespace

std::vector<Hold> holds_of(const Robot& robot, const RobotPlan& plan, const Ground& ground) {
  const Agent& agent = robot.agent;
  const std::vector<StepTime> times = step_times(agent, plan.steps, costs_on(ground));
  const Instant gone = agent.at_goal == AtGoal::stay && plan.arrival != long_ago
                           ? never_ends
                           : end_of_tick(std::max({plan.arrival, plan.kept_through, agent.start_tick}));
  std::vector<Hold> holds;
  for (std::size_t i = 0; i < times.size(); ++i) {
    const Cell cell = plan.steps[i].cell;
    const Instant leaves = i + 1 < times.size() ? times[i + 1].begin : gone;
    if (i == 0) {
      holds.push_back(
          {{cell, cell}, (agent.parked ? 0 : times[0].begin) - instants_before_appearing, leaves, Hold::Kind::sudden});
    } else if (const Cell from = plan.steps[i - 1].cell; is_link(from, cell)) {
      holds.push_back({{from, from}, times[i].begin, times[i].end, Hold::Kind::sudden, i});
      holds.push_back({{cell, cell}, times[i].begin, leaves, Hold::Kind::sudden, i});
    } else {
      holds.push_back({{from, cell}, times[i].begin, times[i].end, Hold::Kind::step, i});
      if (times[i].end < leaves) {
        holds.push_back({{cell, cell}, times[i].end, leaves, Hold::Kind::rest, i});
      }
    }
  }
  return holds;
}

bool holds_conflict(const Agent& a, std::span<const Hold> a_holds, const Agent& b, std::span<const Hold> b_holds,
                    Floors floors) {
  const Instant margin = end_of_tick(std::max(a.margin, b.margin));
  const double radii = sum_of_radii(a, b);
  auto first = b_holds.begin();
  for (const Hold& ours : a_holds) {
    while (first != b_holds.end() && first->end + margin <= ours.begin) {
      ++first;
    }
    for (auto other = first; other != b_holds.end() && other->begin < ours.end + margin; ++other) {
      if (bodies_overlap(ours.way, other->way, radii, floors) &&
          (margin > 0 || !follow_one_another(ours, *other, radii))) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace sidestep
