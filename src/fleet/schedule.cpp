// After "Multi-Agent Path Finding with Kinematic Constraints" (Hönig and others, 2016), but by swept discs.
#include "fleet/schedule.hpp"

#include <array>
#include <tuple>
#include <unordered_map>

#include "fleet/conflict.hpp"
#include "fleet/holds.hpp"

namespace sidestep {
namespace {

/// A step of an agent, or one end of a link.
struct Use {
  Instant begin = 0;
  Segment way;
  std::uint32_t agent = 0;
  std::uint32_t step = 0;
};

/// Steps that overlap in space do so at different times, unless one follows another: then the front one goes first.
std::vector<Use> uses_in_order(std::span<const Robot> robots, std::span<const RobotPlan> plans, const Ground& ground,
                               Reservation& memory, Meter& meter) {
  std::vector<Use> uses;
  for (std::uint32_t agent = 0; agent < robots.size(); ++agent) {
    for (const Hold& hold : holds_of(robots[agent], plans[agent], ground)) {
      if (hold.kind != Hold::Kind::rest) {
        memory.make_room(uses);
        uses.push_back({hold.begin, hold.way, agent, static_cast<std::uint32_t>(hold.step)});
      }
    }
    meter.spend(16 * plans[agent].steps.size());
  }
  std::ranges::sort(uses, [](const Use& a, const Use& b) {
    const auto rest_of = [](const Use& use) {
      return std::tuple{-advance_of(use.way), use.agent, use.step, use.way.to.x, use.way.to.y};
    };
    return a.begin != b.begin ? a.begin < b.begin : rest_of(a) < rest_of(b);
  });
  return uses;
}

bool need_an_order(const Agent& a, Segment ours, const Agent& b, Segment theirs, Floors floors) {
  const double clearance = std::max(a.clearance, b.clearance);
  const auto is_near = [&](Cell cell) {
    return floors.within_reach(cell, theirs.from, clearance) || floors.within_reach(cell, theirs.to, clearance);
  };
  return (std::max(a.margin, b.margin) > 0 && (is_near(ours.to) || is_near(ours.from))) ||
         bodies_overlap(ours, theirs, sum_of_radii(a, b), floors);
}

/// The last use of each shape, in squares of the map. Any earlier one with that shape comes before it in any case.
/// A straight step is nearest to any other at one of its ends, so it counts as those two.
class LastUses {
 public:
  LastUses(std::span<const Robot> robots, Reservation& memory) : robots_(robots), memory_(&memory) {
    Spacing spacing;
    for (const Robot& robot : robots) {
      spacing.include(robot.agent);
    }
    reach_ = static_cast<int>(std::max(contact_distance(2 * spacing.radius), spacing.clearance)) +
             (spacing.has_diagonals ? 2 : 0);
  }

  /// It may visit one more than once.
  template <class Visitor>
  void for_each_near(Segment way, Visitor visit) const {
    const int side = reach_ + 1;
    const auto [left, right] = std::minmax(way.from.x, way.to.x);
    const auto [top, bottom] = std::minmax(way.from.y, way.to.y);
    for (int y = std::max(top - reach_, 0) / side; y <= (bottom + reach_) / side; ++y) {
      for (int x = std::max(left - reach_, 0) / side; x <= (right + reach_) / side; ++x) {
        if (const auto square = squares_.find(key_of(x, y)); square != squares_.end()) {
          std::ranges::for_each(square->second, visit);
        }
      }
    }
  }

  void add(const Use& use) {
    const auto [from, to] = use.way;
    if (from.x != to.x && from.y != to.y) {
      add_part(use);
    } else {
      add_part({use.begin, {from, from}, use.agent, use.step});
      add_part({use.begin, {to, to}, use.agent, use.step});
    }
  }

 private:
  [[nodiscard]] static std::uint64_t key_of(int x, int y) {
    return static_cast<std::uint64_t>(y) << 32U | static_cast<std::uint64_t>(x);
  }

  void add_part(const Use& part) {
    const Agent& agent = robots_[part.agent].agent;
    const auto is_alike = [&](const Use& use) {
      const Agent& other = robots_[use.agent].agent;
      return use.way.from == part.way.from && use.way.to == part.way.to && other.radius == agent.radius &&
             other.clearance == agent.clearance && (other.margin > 0) == (agent.margin > 0);
    };
    std::vector<Use>& square = squares_[key_of(part.way.to.x / (reach_ + 1), part.way.to.y / (reach_ + 1))];
    const auto alike = std::ranges::find_if(square, is_alike);
    memory_->add(alike == square.end() ? 3 * sizeof(Use) : 0);
    (alike == square.end() ? square.emplace_back() : *alike) = part;
  }

  std::span<const Robot> robots_;
  Reservation* memory_;
  int reach_ = 0;
  std::unordered_map<std::uint64_t, std::vector<Use>> squares_;
};

/// By agent and in the order of its steps: each step, and a step of another that goes before it.
using Predecessors = std::vector<std::vector<std::array<std::uint32_t, 3>>>;

Predecessors predecessors_of(std::span<const Robot> robots, std::span<const RobotPlan> plans, const Ground& ground,
                             Reservation& memory, Meter& meter) {
  Predecessors predecessors(robots.size());
  Reservation scratch(meter.budget());
  LastUses last_uses(robots, scratch);
  for (const Use& use : uses_in_order(robots, plans, ground, scratch, meter)) {
    last_uses.for_each_near(use.way, [&](const Use& other) {
      if (other.agent != use.agent &&
          need_an_order(robots[use.agent].agent, use.way, robots[other.agent].agent, other.way, ground.floors())) {
        memory.make_room(predecessors[use.agent]);
        predecessors[use.agent].push_back({use.step, other.agent, other.step});
      }
      meter.spend(4);
    });
    last_uses.add(use);
  }
  return predecessors;
}

}  // namespace

bool has_schedule(std::span<const Robot> robots) {
  return std::ranges::all_of(robots, [](const Robot& robot) { return robot.agent.radius || robot.agent.margin > 0; });
}

std::vector<Wait> waits_of(std::span<const Robot> robots, std::span<const RobotPlan> plans, const Ground& ground,
                           Meter& meter) {
  Reservation memory(meter.budget());
  Predecessors predecessors = predecessors_of(robots, plans, ground, memory, meter);
  std::vector<Wait> waits;
  // For each other agent, how many of its steps this one has waited for.
  std::vector<std::uint32_t> awaited(robots.size());
  for (std::size_t agent = 0; agent < robots.size(); ++agent) {
    auto& rows = predecessors[agent];
    std::ranges::sort(rows, {}, [](const auto& row) { return std::tuple{row[0], row[1], ~row[2]}; });
    for (const auto& [step, other, other_step] : rows) {
      if (awaited[other] <= other_step) {
        awaited[other] = other_step + 1;
        memory.make_room(waits);
        waits.push_back({agent, step, other, other_step});
      }
    }
    std::ranges::for_each(rows, [&](const auto& row) { awaited[row[1]] = 0; });
    meter.spend(4 * rows.size());
  }
  return waits;
}

}  // namespace sidestep
