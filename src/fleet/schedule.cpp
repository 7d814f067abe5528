// After "Multi-Agent Path Finding with Kinematic Constraints" (Hönig and others, 2016), but by swept discs.
#include "fleet/schedule.hpp"

#include <map>
#include <tuple>
#include <unordered_map>

#include "fleet/holds.hpp"

namespace sidestep {
namespace {

/// A step of an agent, or one end of a link.
struct Use {
  Segment way;
  Instant begin = 0;
  std::size_t agent = 0;
  std::size_t step = 0;
};

/// Steps that overlap in space do so at different times, unless one follows another: then the front one goes first.
std::vector<Use> uses_in_order(std::span<const Robot> robots, std::span<const RobotPlan> plans, const Ground& ground,
                               Reservation& memory) {
  std::vector<Use> uses;
  for (std::size_t agent = 0; agent < robots.size(); ++agent) {
    for (const Hold& hold : holds_of(robots[agent], plans[agent], ground)) {
      if (hold.kind != Hold::Kind::rest) {
        memory.make_room(uses);
        uses.push_back({hold.way, hold.begin, agent, hold.step});
      }
    }
  }
  std::ranges::stable_sort(uses, {}, [](const Use& use) {
    return std::pair{use.begin, use.way.from == use.way.to ? 0 : -advance_of(use.way)};
  });
  return uses;
}

bool need_an_order(const Agent& a, Segment ours, const Agent& b, Segment theirs, Floors floors) {
  const double clearance = std::max(a.clearance, b.clearance);
  const auto is_near = [&](Cell cell) {
    return floors.within_reach(cell, theirs.from, clearance) || floors.within_reach(cell, theirs.to, clearance);
  };
  return bodies_overlap(ours, theirs, sum_of_radii(a, b), floors) ||
         (std::max(a.margin, b.margin) > 0 && (is_near(ours.from) || is_near(ours.to)));
}

/// The last use of each shape, in squares of the map. Any earlier one with that shape comes before it in any case.
class LastUses {
 public:
  explicit LastUses(std::span<const Robot> robots) : robots_(robots) {
    for (const Robot& robot : robots) {
      side_ =
          std::max(side_, static_cast<int>(std::max(2 * robot.agent.radius.value_or(0), robot.agent.clearance)) + 3);
    }
  }

  template <class Visitor>
  void for_each_near(Cell cell, Visitor visit) const {
    for (int y = cell.y - side_; y <= cell.y + side_; y += side_) {
      for (int x = cell.x - side_; x <= cell.x + side_; x += side_) {
        if (const auto square = squares_.find(square_of({x, y})); square != squares_.end()) {
          std::ranges::for_each(square->second, [&](const Use* use) { visit(*use); });
        }
      }
    }
  }

  void add(const Use& use) {
    const auto shape_of = [this](const Use& each) {
      const Agent& agent = robots_[each.agent].agent;
      return std::tuple{each.way.from, each.way.to, agent.radius, agent.clearance, agent.margin > 0};
    };
    std::vector<const Use*>& square = squares_[square_of(use.way.to)];
    const auto alike =
        std::ranges::find_if(square, [&](const Use* other) { return shape_of(*other) == shape_of(use); });
    (alike == square.end() ? square.emplace_back() : *alike) = &use;
  }

 private:
  [[nodiscard]] std::uint64_t square_of(Cell cell) const {
    return static_cast<std::uint64_t>((cell.y + side_) / side_) << 32U |
           static_cast<std::uint64_t>((cell.x + side_) / side_);
  }

  std::span<const Robot> robots_;
  int side_ = 0;
  std::unordered_map<std::uint64_t, std::vector<const Use*>> squares_;
};

}  // namespace

bool has_schedule(std::span<const Robot> robots) {
  return std::ranges::all_of(robots, [](const Robot& robot) { return robot.agent.radius || robot.agent.margin > 0; });
}

std::vector<Wait> waits_of(std::span<const Robot> robots, std::span<const RobotPlan> plans, const Ground& ground,
                           Meter& meter) {
  constexpr std::size_t bytes_of_an_entry = 64;
  Reservation memory(meter.budget());
  const std::vector<Use> uses = uses_in_order(robots, plans, ground, memory);
  LastUses last_uses(robots);
  // For each agent and each other, how many of the other's steps it has waited for.
  std::vector<std::map<std::size_t, std::size_t>> awaited(robots.size());
  std::vector<Wait> waits;
  std::map<std::size_t, std::size_t> latest;
  for (const Use& use : uses) {
    latest.clear();
    last_uses.for_each_near(use.way.to, [&](const Use& other) {
      if (other.agent != use.agent &&
          need_an_order(robots[use.agent].agent, use.way, robots[other.agent].agent, other.way, ground.floors())) {
        latest[other.agent] = std::max(latest[other.agent], other.step);
      }
      meter.spend(1);
    });
    for (const auto& [other, step] : latest) {
      if (std::size_t& count = awaited[use.agent][other]; count <= step) {
        count = step + 1;
        memory.add(bytes_of_an_entry);
        waits.push_back({use.agent, use.step, other, step});
      }
    }
    memory.add(bytes_of_an_entry / 2);
    last_uses.add(use);
  }
  std::ranges::sort(waits, {},
                    [](const Wait& wait) { return std::tie(wait.agent, wait.step, wait.other, wait.other_step); });
  return waits;
}

}  // namespace sidestep
