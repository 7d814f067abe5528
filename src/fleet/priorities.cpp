#include "fleet/priorities.hpp"

#include <numeric>

#include "core/model/limits.hpp"
#include "fleet/conflict.hpp"

namespace sidestep {

/// A robot that has had to push others aside so often makes the whole fleet start again in a new order.
constexpr int pushes_before_restart = 4;
constexpr std::size_t most_rivals = 16;
constexpr int haste_of_priorities = 2;

Priorities::Priorities(const Traffic& empty, std::span<const Robot> robots, FleetOrder order, const Search& search)
    : robots_(robots),
      order_(order),
      search_(&search),
      memory_(search.meter.budget()),
      keep_distance_(empty.has_timetable() ||
                     std::ranges::any_of(
                         robots, [](const Robot& robot) { return Dangers::View::of(robot.agent) != Dangers::View{}; })),
      starts_(empty),
      traffic_(empty),
      plans_(robots.size()),
      pushes_(robots.size()),
      waiting_(robots.size()) {
  memory_.add(2 * empty.bytes());
  std::iota(waiting_.begin(), waiting_.end(), 0);
  for (const std::size_t robot : waiting_) {
    appearances_.push_back(robots[robot].appearance);
    if (const Agent& agent = robots[robot].agent; empty.has_timetable() && (agent.parked || agent.start_tick == 0)) {
      keep_start_longer(robot);
    }
    hold_start(starts_, robot);
  }
  traffic_ = starts_;
  if (order == FleetOrder::chosen) {
    // A short trip is soon out of the way. One that need not move at all must make way for the rest.
    std::ranges::stable_sort(waiting_, {}, [&](std::size_t robot) {
      return robots[robot].alone.steps.size() == 1 && robots[robot].agent.at_goal == AtGoal::stay
                 ? forever
                 : robots[robot].alone.arrival;
    });
  }
}

/// Whether the others keep off where it appears, even before it is planned.
bool Priorities::holds_its_start(std::size_t robot) const {
  const Agent& agent = robots_[robot].agent;
  return keep_distance_ || agent.state.unhurt ||
         (agent.start_tick > 0 && (agent.parked || order_ == FleetOrder::chosen));
}

void Priorities::hold_start(Traffic& traffic, std::size_t robot) const {
  if (holds_its_start(robot)) {
    traffic.add(robot, appearances_[robot], search_->meter);
  }
}

void Priorities::free_start(Traffic& traffic, std::size_t robot) const {
  if (holds_its_start(robot)) {
    traffic.remove(robot, appearances_[robot], search_->meter);
  }
}

std::optional<RobotPlan> Priorities::plan_among(Traffic& traffic, std::size_t robot) const {
  return traffic.plan(robot, *search_, search_->last_tick, haste_of_priorities);
}

bool Priorities::plan(int most_retries, bool may_restart) {
  while (!waiting_.empty()) {
    search_->meter.budget().set_agents_done(robots_.size() - waiting_.size());
    const std::size_t robot = waiting_.front();
    free_start(traffic_, robot);
    std::optional<RobotPlan> plan = plan_among(traffic_, robot);
    if (plan) {
      waiting_.pop_front();
      accept(robot, std::move(*plan));
      continue;
    }
    plan = plan_among_starts(robot);
    const bool restarts = pushes_[robot] + 1 == pushes_before_restart;
    if (!plan || retries_ >= most_retries || (restarts && !may_restart)) {
      hold_start(traffic_, robot);
      return false;
    }
    waiting_.pop_front();
    ++retries_;
    ++pushes_[robot];
    restarts ? restart_behind(robot) : push_aside(robot, *plan);
    accept(robot, std::move(*plan));
  }
  return true;
}

/// For a robot that has found no way. Its start must not be held in `traffic_`.
std::optional<RobotPlan> Priorities::plan_among_starts(std::size_t robot) {
  free_start(starts_, robot);
  keep_start_longer(robot);
  std::optional<RobotPlan> plan = plan_among(starts_, robot);
  hold_start(starts_, robot);
  const auto is_kept = [](const RobotPlan& appearance) { return appearance.kept_through != long_ago; };
  if (plan || std::ranges::none_of(appearances_, is_kept)) {
    return plan;
  }
  // It may have to cross a start that is being kept free.
  Traffic bare = starts_;
  for (std::size_t other = 0; other < robots_.size(); ++other) {
    if (other == robot || is_kept(appearances_[other])) {
      free_start(bare, other);
      if (other != robot) {
        bare.add(other, robots_[other].appearance, search_->meter);
      }
    }
  }
  return plan_among(bare, robot);
}

/// A body or a robot that turns needs a while to get out of the way, so a neighbour can trap it on its start.
/// Each time that a robot finds no way, the others leave it longer to get away. Its start must not be held anywhere.
void Priorities::keep_start_longer(std::size_t robot) {
  constexpr Tick most_widths = 8;
  if (const Agent& agent = robots_[robot].agent; agent.radius || starts_.has_timetable()) {
    const Tick steps = agent.radius ? static_cast<Tick>(2 * *agent.radius) + 2 : 0;
    const Tick half_turn = (2 * agent.turn_cost.numerator() - 1) / agent.turn_cost.denominator() + 1;
    const Tick width = std::min(ticks_for(agent.speed, std::max<Tick>({steps, half_turn, 1})), limits::tick);
    Tick& last = appearances_[robot].kept_through;
    const Tick before = last == long_ago ? 0 : last - agent.start_tick;
    last = agent.start_tick + (before >= most_widths * width ? 0 : std::max(2 * before, width));
  }
}

void Priorities::accept(std::size_t robot, RobotPlan plan) {
  constexpr std::size_t bytes_per_step = sizeof(Step) + TileEvents::bytes_per_event;
  if (plans_[robot].steps.capacity() == 0) {
    memory_.add(plan.steps.size() * bytes_per_step);
  }
  plans_[robot] = std::move(plan);
  traffic_.add(robot, plans_[robot], search_->meter);
}

void Priorities::push_aside(std::size_t robot, const RobotPlan& plan) {
  for (std::size_t other = 0; other < robots_.size(); ++other) {
    RobotPlan& others = plans_[other];
    search_->meter.spend(1 + others.steps.size());
    if (!others.steps.empty() && plans_conflict(robots_[robot], plan, robots_[other], others, traffic_.ground())) {
      traffic_.remove(other, others, search_->meter);
      hold_start(traffic_, other);
      others.steps.clear();
      waiting_.push_front(other);
      rivals_.push_front({robot, other});
      rivals_.resize(std::min(rivals_.size(), most_rivals));
    }
  }
}

/// Those that have pushed go first, and the rest in a new order.
void Priorities::restart_behind(std::size_t robot) {
  traffic_ = starts_;
  free_start(traffic_, robot);
  waiting_.clear();
  for (std::size_t other = 0; other < robots_.size(); ++other) {
    plans_[other].steps.clear();
    if (other != robot) {
      waiting_.push_back(other);
    }
  }
  chance_.shuffle(waiting_);
  std::ranges::stable_partition(waiting_, [&](std::size_t each) { return pushes_[each] > 0; });
  std::ranges::fill(pushes_, 0);
}

}  // namespace sidestep
