#include "fleet/lanes.hpp"

#include <set>
#include <unordered_map>

namespace sidestep {
namespace {

class Lanes {
 public:
  Lanes(std::span<const Driver> drivers, Meter& meter)
      : drivers_(drivers), roadmap_(&drivers[0].roadmap()), meter_(&meter) {
    const bool may_swap = roadmap_->ground().rules().swaps == Swaps::allowed;
    for (std::size_t robot = 0; robot < drivers.size(); ++robot) {
      const Agent& agent = drivers[robot].agent();
      ways_.insert(&roadmap_->ways(drivers[robot].motion()));
      if (agent.at_goal == AtGoal::stay && drivers[robot].only_goal() != nowhere &&
          (agent.parked || agent.start_tick == roadmap_->first_tick()) &&
          (!may_swap || agent.margin > 0 || agent.radius)) {
        robots_.emplace(roadmap_->id_of(agent.start), robot);
      }
    }
  }

  std::vector<std::size_t> run() {
    while (!robots_.empty()) {
      std::vector<CellId> lane{robots_.begin()->first};
      const End first = walk_on(lane);
      std::ranges::reverse(lane);
      const End second = first == End::closed ? walk_on(lane) : first;
      if (std::vector<std::size_t> robots = take_robots(lane, second); !robots.empty()) {
        return robots;
      }
    }
    return {};
  }

 private:
  enum class End { closed, ring, branch };

  /// By any robot's step or link, to the cell or from it.
  [[nodiscard]] std::set<CellId> neighbours(CellId cell) const {
    std::set<CellId> cells;
    for (const Roadmap::Ways* ways : ways_) {
      for (Direction step = 0; step < no_direction; ++step) {
        if (((ways->leaving[cell] >> step | ways->entering[cell] >> opposite(step)) & 1) != 0) {
          cells.insert(roadmap_->beside(cell, step));
        }
      }
    }
    const Place place = roadmap_->place_of(cell);
    for (const LinkStep& link : roadmap_->ground().links_from(place / no_spot, place % no_spot)) {
      cells.insert(roadmap_->id_of(link.to));
    }
    for (const LinkStep& link : roadmap_->ground().links_into(place / no_spot, place % no_spot)) {
      cells.insert(roadmap_->id_of(link.from));
    }
    meter_->spend(16);
    return cells;
  }

  /// Extends the lane at its back.
  End walk_on(std::vector<CellId>& lane) const {
    for (;;) {
      std::set<CellId> next = neighbours(lane.back());
      if (next.size() > 2) {
        return End::branch;
      }
      next.erase(lane.size() > 1 ? lane[lane.size() - 2] : nowhere);
      if (next.empty() || *next.begin() == lane.front()) {
        return next.empty() ? End::closed : End::ring;
      }
      lane.push_back(*next.begin());
    }
  }

  /// Takes those in the lane off the list, and gives some whose goals are in another order.
  std::vector<std::size_t> take_robots(const std::vector<CellId>& lane, End end) {
    std::unordered_map<CellId, std::size_t> places;
    std::vector<std::size_t> robots;
    for (const CellId cell : lane) {
      places.emplace(cell, places.size());
      if (const auto robot = robots_.extract(cell)) {
        robots.push_back(robot.mapped());
      }
    }
    if (end == End::branch) {
      return {};
    }
    // Round a ring, the order counts from the first robot's goal.
    const auto place_of = [&](std::size_t robot) { return places.at(drivers_[robot].only_goal()); };
    const std::size_t back = end == End::ring ? lane.size() - place_of(robots[0]) : 0;
    const auto after = std::ranges::is_sorted_until(
        robots, {}, [&](std::size_t robot) { return (place_of(robot) + back) % lane.size(); });
    if (after == robots.end()) {
      return {};
    }
    return end == End::ring ? std::vector{robots[0], after[-1], *after} : std::vector{after[-1], *after};
  }

  std::span<const Driver> drivers_;
  Roadmap* roadmap_;
  Meter* meter_;
  std::set<const Roadmap::Ways*> ways_;
  /// By their starts.
  std::map<CellId, std::size_t> robots_;
};

}  // namespace

std::vector<std::size_t> out_of_order_in_a_lane(std::span<const Driver> drivers, Meter& meter) {
  return Lanes(drivers, meter).run();
}

}  // namespace sidestep
