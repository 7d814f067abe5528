#include <numeric>
#include <unordered_set>

#include "core/model/hash.hpp"
#include "fleet/joint_space.hpp"
#include "fleet/joint_step.hpp"

namespace sidestep {
namespace {

struct Position {
  std::vector<Pose> poses;
  Tick tick = 0;
  Tick phase = 0;
  const Position* before = nullptr;
  /// For each robot, the ticks since it was last on its goal; and the robots by that, the longest first.
  std::vector<std::uint32_t> waited{};
  std::vector<std::uint32_t> order{};
  /// The next moves to fix for the first robots of `order`, counted like an odometer.
  std::vector<std::uint32_t> fixed{};
  bool exhausted = false;
};

struct SamePosition {
  std::size_t operator()(const Position* position) const {
    auto hash = static_cast<std::uint64_t>(position->phase);
    for (const Pose pose : position->poses) {
      hash = scrambled(hash) + pose.cell + (std::uint64_t{pose.inventory} << 32U);
    }
    return static_cast<std::size_t>(hash);
  }
  bool operator()(const Position* a, const Position* b) const { return a->phase == b->phase && a->poses == b->poses; }
};

class JointSearch {
 public:
  JointSearch(const Dangers& dangers, std::span<const Robot> robots, const Search& search, std::uint64_t seed)
      : robots_(robots),
        search_(&search),
        memory_(search.meter.budget()),
        chance_(seed),
        space_(dangers, robots, search),
        step_(space_, chance_, search.meter),
        by_trip_(robots.size()) {
    std::iota(by_trip_.begin(), by_trip_.end(), 0);
    chance_.shuffle(by_trip_);
    std::ranges::stable_sort(by_trip_, std::greater{},
                             [&](std::uint32_t robot) { return robots[robot].alone.steps.size(); });
  }

  std::optional<std::vector<RobotPlan>> run() {
    visit({.poses = space_.first_poses(), .tick = space_.first_tick(), .phase = space_.first_tick()});
    bool cut_short = false;
    while (!open_.empty()) {
      Position& position = *open_.back();
      if (std::ranges::all_of(position.waited, [](std::uint32_t ticks) { return ticks == 0; })) {
        return plans_to(position);
      }
      cut_short = cut_short || position.tick == search_->last_tick;
      if (position.exhausted || position.tick == search_->last_tick) {
        open_.pop_back();
      } else if (choose_next_moves(position)) {
        visit(after_moves(position));
      }
    }
    return cut_short ? throw LimitReached(Limit::ticks) : std::nullopt;
  }

 private:
  void visit(Position position) {
    // Going back to the start now and then leads out of regions that are large and barren.
    constexpr std::size_t one_restart_in = 1'024;
    memory_.make_room(open_);
    if (const auto known = known_.find(&position); known != known_.end()) {
      open_.push_back(chance_.below(one_restart_in) == 0 ? &positions_.front() : *known);
      return;
    }
    memory_.add(sizeof(Position) + 128 + robots_.size() * (sizeof(Pose) + 2 * sizeof(std::uint32_t)));
    position.waited.resize(robots_.size());
    for (std::size_t robot = 0; robot < robots_.size(); ++robot) {
      const std::uint32_t before = position.before == nullptr ? 0 : position.before->waited[robot];
      position.waited[robot] = space_.has_arrived(robot, position.poses[robot], position.tick) ? 0 : before + 1;
    }
    position.order = by_trip_;
    std::ranges::stable_sort(position.order, std::greater{},
                             [&](std::uint32_t robot) { return position.waited[robot]; });
    open_.push_back(&positions_.emplace_back(std::move(position)));
    known_.insert(open_.back());
  }

  /// Tries the position's next combination of fixed moves, and counts on.
  bool choose_next_moves(Position& position) {
    step_.begin(position.poses, position.tick + 1);
    std::vector<std::uint32_t>& fixed = position.fixed;
    const auto moves_at = [&](std::size_t place) { return step_.moves_of(position.order[place]); };
    if (std::ranges::any_of(position.order, [this](std::uint32_t robot) { return step_.moves_of(robot).empty(); })) {
      position.exhausted = true;
      return false;
    }
    std::size_t fitting = 0;
    // Each position tries a robot's moves from another one on.
    const auto move_at = [&](std::size_t place) {
      return moves_at(
          place)[(fixed[place] + static_cast<std::size_t>(position.tick + 1) + place) % moves_at(place).size()];
    };
    while (fitting < fixed.size() && step_.fix(position.order[fitting], move_at(fitting))) {
      ++fitting;
    }
    const bool chosen = fitting == fixed.size() && step_.complete(position.order);

    // After a collision, all combinations that begin in the same way are passed over.
    std::size_t place = std::min(fitting + 1, fixed.size());
    std::fill(fixed.begin() + static_cast<std::ptrdiff_t>(place), fixed.end(), 0);
    while (place > 0 && ++fixed[place - 1] == moves_at(place - 1).size()) {
      fixed[--place] = 0;
    }
    if (place == 0) {
      position.exhausted = fixed.size() == robots_.size();
      fixed.push_back(0);
    }
    return chosen;
  }

  Position after_moves(const Position& before) {
    Position position{
        .poses = before.poses, .tick = before.tick + 1, .phase = space_.phase_of(before.tick + 1), .before = &before};
    for (std::size_t robot = 0; robot < robots_.size(); ++robot) {
      position.poses[robot] = space_.after_move(robot, before.poses[robot], step_.move_of(robot), position.tick);
    }
    return position;
  }

  [[nodiscard]] std::vector<RobotPlan> plans_to(const Position& last) const {
    std::vector<RobotPlan> plans(robots_.size());
    for (const Position* position = &last; position->before != nullptr; position = position->before) {
      for (std::size_t robot = 0; robot < robots_.size(); ++robot) {
        const CellId cell = position->poses[robot].cell;
        if (cell != nowhere &&
            (cell != position->before->poses[robot].cell || position->tick == robots_[robot].agent.start_tick)) {
          plans[robot].steps.push_back({space_.cell_of(cell), position->tick});
        }
      }
    }
    for (RobotPlan& plan : plans) {
      std::ranges::reverse(plan.steps);
      plan.arrival = plan.steps.back().tick;
    }
    return plans;
  }

  std::span<const Robot> robots_;
  const Search* search_;
  Reservation memory_;
  Chance chance_;
  JointSpace space_;
  JointStep step_;
  /// The robots, those with the longest way first.
  std::vector<std::uint32_t> by_trip_;
  std::deque<Position> positions_;
  std::unordered_set<Position*, SamePosition, SamePosition> known_;
  std::vector<Position*> open_;
};

}  // namespace

std::optional<std::vector<RobotPlan>> search_jointly(const Dangers& dangers, std::span<const Robot> robots,
                                                     const Search& search, std::uint64_t seed) {
  search.count(Shortcut::joint_search);
  return JointSearch(dangers, robots, search, seed).run();
}

}  // namespace sidestep
