#include "fleet/joint_search.hpp"

#include <numeric>
#include <unordered_set>

#include "core/model/hash.hpp"
#include "fleet/joint_step.hpp"
#include "fleet/retime.hpp"

namespace sidestep {
namespace {

struct Position {
  std::vector<Pose> poses;
  Tick tick = 0;
  Tick phase = 0;
  std::size_t hash = 0;
  const Position* before = nullptr;
  /// The robots that have just stepped or appeared, in that order.
  std::vector<std::uint32_t> movers{};
  /// The robots by how long they have been off their goals, the longest first, and how many are off them.
  std::vector<std::uint32_t> order{};
  std::size_t under_way = 0;
  /// The next moves to fix for the first robots of `order`, counted like an odometer.
  std::vector<std::uint32_t> fixed{};
  /// In turn, each move of one robot alone comes last. These are the next robot, by its place in `order`, and move.
  std::optional<std::pair<std::uint32_t, std::uint32_t>> single{};
  bool exhausted = false;
};

struct SamePosition {
  std::size_t operator()(const Position* position) const { return position->hash; }
  bool operator()(const Position* a, const Position* b) const { return a->phase == b->phase && a->poses == b->poses; }
};

class PositionSearch {
 public:
  PositionSearch(std::span<const Driver> drivers, Pacing pacing, const Search& search, std::uint64_t seed)
      : search_(&search),
        memory_(search.meter.budget()),
        chance_(seed),
        space_(drivers, pacing, search.meter),
        step_(space_, chance_, search.meter),
        by_trip_(drivers.size()),
        arrived_(drivers.size()) {
    std::iota(by_trip_.begin(), by_trip_.end(), 0);
    chance_.shuffle(by_trip_);
    std::ranges::stable_sort(by_trip_, std::greater{},
                             [&](std::uint32_t robot) { return drivers[robot].robot().alone.steps.size(); });
  }

  /// False if there is no position in which all have arrived.
  bool run(std::vector<std::uint32_t>& laggards) {
    visit({.poses = space_.first_poses(), .tick = space_.first_tick(), .phase = space_.first_tick()});
    const Tick last_tick = space_.pacing() == Pacing::exact ? search_->last_tick : forever;
    bool cut_short = false;
    while (!open_.empty()) {
      Position& position = *open_.back();
      if (position.under_way == 0 && space_.can_stop(position.poses)) {
        return true;
      }
      if (position.under_way > 0 && (laggards.empty() || position.under_way < laggards.size())) {
        laggards.assign(position.order.begin(),
                        position.order.begin() + static_cast<std::ptrdiff_t>(position.under_way));
      }
      cut_short = cut_short || position.tick == last_tick;
      if (position.exhausted || position.tick == last_tick) {
        open_.pop_back();
      } else if (choose_next_moves(position)) {
        visit(after_moves(position));
      }
    }
    return cut_short ? throw LimitReached(Limit::ticks) : false;
  }

  // These two follow a run that has succeeded.

  [[nodiscard]] StepOrder step_order() const {
    StepOrder rounds;
    for (const Position* position = open_.back(); position != nullptr; position = position->before) {
      std::vector<OrderedStep>& round = rounds.emplace_back();
      for (const std::uint32_t robot : position->before != nullptr ? position->movers : by_trip_) {
        if (position->poses[robot].cell != nowhere) {
          round.push_back({robot, position->poses[robot].cell});
        }
      }
    }
    std::ranges::reverse(rounds);
    return rounds;
  }

  [[nodiscard]] std::vector<RobotPlan> exact_plans() const {
    std::vector<RobotPlan> plans(by_trip_.size());
    for (const Position* position = open_.back(); position->before != nullptr; position = position->before) {
      for (std::size_t robot = 0; robot < plans.size(); ++robot) {
        const Pose pose = position->poses[robot];
        RobotPlan& plan = plans[robot];
        if (plan.steps.empty() && space_.has_arrived(robot, pose, position->tick)) {
          plan.arrival = position->tick;
        }
        if (pose.cell != nowhere && (pose.cell != position->before->poses[robot].cell ||
                                     position->tick == space_.driver(robot).agent().start_tick)) {
          plan.steps.push_back({space_.roadmap().cell_of(pose.cell), position->tick});
        }
      }
    }
    for (RobotPlan& plan : plans) {
      std::ranges::reverse(plan.steps);
    }
    return plans;
  }

 private:
  void visit(Position position) {
    // Going back to the start now and then leads out of regions that are large and barren. A large fleet has more to
    // lose by it.
    const std::size_t one_restart_in =
        1'024 + 16 * std::min<std::size_t>(by_trip_.size(), 100'000) * (by_trip_.size() / 512);
    auto hash = static_cast<std::uint64_t>(position.phase);
    for (const Pose pose : position.poses) {
      hash = scrambled(hash) + pose.cell + (std::uint64_t{pose.state} << 32U);
    }
    position.hash = static_cast<std::size_t>(scrambled(hash));
    memory_.make_room(open_);
    if (const auto known = known_.find(&position); known != known_.end()) {
      open_.push_back(chance_.below(one_restart_in) == 0 ? &positions_.front() : *known);
      return;
    }
    if (position.before != nullptr && space_.pacing() != Pacing::exact) {
      position.movers.assign(step_.movers().begin(), step_.movers().end());
    }
    memory_.add(sizeof(Position) + 160 + by_trip_.size() * (sizeof(Pose) + sizeof(std::uint32_t)) +
                position.movers.size() * sizeof(std::uint32_t));
    put_in_order(position);
    search_->meter.spend(32 + 2 * by_trip_.size());
    open_.push_back(&positions_.emplace_back(std::move(position)));
    known_.insert(open_.back());
  }

  void put_in_order(Position& position) {
    for (std::size_t robot = 0; robot < arrived_.size(); ++robot) {
      arrived_[robot] = space_.has_arrived(robot, position.poses[robot], position.tick) ? 1 : 0;
    }
    const auto has_arrived = [this](std::uint32_t robot) { return arrived_[robot] != 0; };
    position.order.reserve(by_trip_.size());
    std::ranges::remove_copy_if(position.before != nullptr ? position.before->order : by_trip_,
                                std::back_inserter(position.order), has_arrived);
    position.under_way = position.order.size();
    std::ranges::copy_if(by_trip_, std::back_inserter(position.order), has_arrived);
  }

  /// Tries the position's next combination of fixed moves, and counts on.
  bool choose_next_moves(Position& position) {
    step_.begin(position.poses, position.tick + 1);
    if (std::ranges::any_of(position.order, [this](std::uint32_t robot) { return step_.moves_of(robot).empty(); })) {
      position.exhausted = true;
      return false;
    }
    if (position.single) {
      return choose_single_move(position);
    }
    std::vector<std::uint32_t>& fixed = position.fixed;
    const auto moves_at = [&](std::size_t place) { return step_.moves_of(position.order[place]); };
    std::size_t fitting = 0;
    // Each position tries a robot's moves from another one on.
    const auto move_at = [&](std::size_t place) {
      return moves_at(
          place)[(fixed[place] + static_cast<std::size_t>(position.tick + 1) + place) % moves_at(place).size()];
    };
    while (fitting < fixed.size() && step_.impose(position.order[fitting], move_at(fitting))) {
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
      constexpr std::size_t most_fixed_in_turn = 6;
      if (space_.pacing() == Pacing::in_turn &&
          fixed.size() >= std::min((by_trip_.size() - 1) / 2, most_fixed_in_turn)) {
        position.single.emplace();
      }
      position.exhausted = fixed.size() == by_trip_.size();
      fixed.push_back(0);
    }
    return chosen;
  }

  bool choose_single_move(Position& position) {
    auto& [place, move] = *position.single;
    while (place < position.order.size()) {
      const std::uint32_t robot = position.order[place];
      const std::span<const CellId> moves = step_.moves_of(robot);
      const CellId to = moves[move];
      if (++move == moves.size()) {
        move = 0;
        ++place;
      }
      if (to != position.poses[robot].cell && step_.fix(robot, to)) {
        step_.leave_the_rest();
        return true;
      }
    }
    position.exhausted = true;
    return false;
  }

  Position after_moves(const Position& before) {
    Position position{
        .poses = before.poses, .tick = before.tick + 1, .phase = space_.phase_of(before.tick + 1), .before = &before};
    for (std::size_t robot = 0; robot < position.poses.size(); ++robot) {
      position.poses[robot] = space_.after({robot, before.poses[robot], step_.move_of(robot)}, position.tick);
    }
    return position;
  }

  const Search* search_;
  Reservation memory_;
  Chance chance_;
  JointSpace space_;
  JointStep step_;
  /// The robots, those with the longest way first.
  std::vector<std::uint32_t> by_trip_;
  std::vector<std::uint8_t> arrived_;
  std::deque<Position> positions_;
  std::unordered_set<Position*, SamePosition, SamePosition> known_;
  std::vector<Position*> open_;
};

/// Whether any plans of the robots can also be taken one step at a time, in the order in which the steps begin.
bool can_take_turns(std::span<const Driver> drivers, const Spacing& spacing) {
  const auto may_move_in_step = [](const Driver& driver) {
    return driver.agent().margin == 0 && !driver.agent().radius;
  };
  return std::ranges::count_if(drivers, may_move_in_step) <= 1 && (!spacing.has_bodies || spacing.clearance < 1);
}

}  // namespace

JointSearch::JointSearch(std::span<const Driver> drivers, const Search& search) : drivers_(drivers), search_(&search) {
  Spacing spacing;
  bool all_wait = true;
  bool needs_clock = false;
  for (const Driver& driver : drivers) {
    spacing.include(driver.agent());
    all_wait = all_wait && driver.agent().wait;
    needs_clock = needs_clock || !driver.agent().wait || driver.agent().start_tick != drivers[0].agent().start_tick ||
                  has_any_danger(driver.motion().dangers());
  }
  if (spacing.is_none() && std::ranges::all_of(drivers, &Driver::steps_every_tick)) {
    passes_ = std::vector{Pass{Pacing::exact}, Pass{Pacing::in_rounds, all_wait, true, !needs_clock}};
    return;
  }
  const bool turns_prove = !spacing.is_none() && can_take_turns(drivers, spacing);
  passes_ = std::vector{Pass{Pacing::in_turn, all_wait, turns_prove, spacing.is_none() || (!all_wait && !turns_prove)},
                        Pass{Pacing::in_rounds, all_wait && spacing.is_none(), true, turns_prove}, Pass{Pacing::exact}};
}

Verdict JointSearch::run(std::uint64_t work) {
  search_->count(Shortcut::joint_search);
  ++seed_;
  // When forced, the exact search also gets half of the fleets that the others would decide.
  const bool is_exact_only = search_->forced() && seed_ == 1 && drivers_[0].robot().alone.arrival % 2 == 0;
  for (Pass& pass : passes_) {
    if (pass.is_spent || (is_exact_only && pass.pacing != Pacing::exact)) {
      continue;
    }
    Verdict verdict = Verdict::undecided;
    if (const std::optional<Limit> limit = limit_reached_by([&] { verdict = search(pass, work); })) {
      limit_ = ends_the_call(limit) ? throw LimitReached(*limit) : limit;
      pass.is_spent = true;
    }
    if (verdict != Verdict::undecided) {
      return verdict;
    }
  }
  return std::ranges::all_of(passes_, &Pass::is_spent) ? throw LimitReached(limit_.value()) : Verdict::undecided;
}

Verdict JointSearch::search(Pass& pass, std::uint64_t work) {
  // Where its steps have fitted no ticks so often, they never will.
  constexpr std::uint64_t most_orders = 6;
  Meter& meter = search_->meter;
  std::optional<bool> arrives;
  StepOrder order;
  meter.within(work, [&] {
    PositionSearch positions(drivers_, pass.pacing, *search_, seed_ - 1);
    arrives = positions.run(laggards_);
    if (*arrives && pass.pacing == Pacing::exact) {
      plans_ = positions.exact_plans();
    } else if (*arrives && pass.gives_plans) {
      order = positions.step_order();
    }
  });
  if (!order.empty()) {
    meter.within(work,
                 [&] { plans_ = retime(drivers_, order, search_->last_tick, meter).value_or(std::move(plans_)); });
  }
  pass.is_spent = arrives && (!*arrives || !pass.gives_plans || seed_ >= most_orders);
  return !plans_.empty() ? Verdict::found : arrives == false && pass.proves ? Verdict::impossible : Verdict::undecided;
}

}  // namespace sidestep
