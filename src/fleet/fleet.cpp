#include "base/lists.hpp"
#include "core/model/robot.hpp"
#include "core/questions/fit.hpp"
#include "core/questions/questions.hpp"
#include "core/world/world_access.hpp"
#include "fleet/conflict.hpp"
#include "fleet/holds.hpp"
#include "fleet/improve.hpp"
#include "fleet/joint_space.hpp"
#include "fleet/priorities.hpp"
#include "fleet/schedule.hpp"

namespace sidestep {
namespace {

using Plans = std::vector<RobotPlan>;

class Fleet {
 public:
  Fleet(const World& world, std::span<const Agent> agents, Workspaces& workspaces, Meter& meter)
      : world_(&world),
        workspaces_(&workspaces),
        search_(workspaces[0], meter),
        memory_(meter.budget()),
        options_(&meter.budget().options()),
        robots_(mapped(agents, [](const Agent& agent) { return Robot{as_fleet_member(agent)}; })),
        empty_(world, robots_, search_) {}

  /// Nothing if it is impossible.
  std::optional<Plans> plan() {
    collision_ = certain_collision(robots_, empty_.ground().floors(), search_.meter);
    if (collision_ || !plan_each_alone()) {
      return std::nullopt;
    }
    std::optional<Plans> plans = find_first_plans();
    if (plans && (options_->improve > 0 || options_->improve_seconds > 0)) {
      improve(empty_, robots_, *workspaces_, search_.meter.budget(), *plans);
    }
    return plans;
  }

  /// For a fleet that is impossible: gives a reason to each robot whose body is to blame.
  void explain(Result& result) const {
    for (std::size_t i = 0; i < robots_.size(); ++i) {
      if (robots_[i].alone.steps.empty()) {
        result.agents[i].reason = why_body_fails(*world_, robots_[i].agent, true, search_);
      }
    }
    if (collision_ && have_bodies(robots_[collision_->first].agent, robots_[collision_->second].agent)) {
      Answer& first = result.agents[collision_->first];
      Answer& second = result.agents[collision_->second];
      first.reason = second.reason = first.name + " and " + second.name + " are too near each other at their " +
                                     (collision_->at_goals ? "goals." : "starts.");
    }
  }

  void report(Plans plans, Result& result) const {
    if (options_->plans && has_schedule(robots_)) {
      result.waits_for = waits_of(robots_, plans, empty_.ground(), search_.meter);
    }
    FleetCosts costs{.sum_of_costs = sum_of_costs(robots_, plans), .retries = retries_};
    for (std::size_t i = 0; i < robots_.size(); ++i) {
      const Robot& robot = robots_[i];
      costs.sum_of_costs_bound = saturated_sum(costs.sum_of_costs_bound, robot.alone.arrival - robot.agent.start_tick);
      costs.makespan = std::max(costs.makespan, plans[i].arrival);
      costs.makespan_bound = std::max(costs.makespan_bound, robot.alone.arrival);
      result.agents[i].verdict = Verdict::found;
      result.agents[i].tick = plans[i].arrival;
      if (options_->plans) {
        result.agents[i].steps = std::move(plans[i].steps);
      }
    }
    result.costs = costs;
  }

 private:
  /// False if one cannot arrive even so.
  bool plan_each_alone() {
    std::optional<Limit> limit;
    for (std::size_t robot = 0; robot < robots_.size(); ++robot) {
      std::optional<RobotPlan> plan;
      if (const auto reached = limit_reached_by([&] { plan = empty_.plan(robot, search_); })) {
        // Another robot may yet prove it impossible.
        limit = reached == Limit::ticks ? reached : throw LimitReached(*reached);
      } else if (!plan) {
        return false;
      } else {
        memory_.add(sizeof(Robot) + plan->steps.size() * sizeof(Step));
        robots_[robot].alone = std::move(*plan);
      }
    }
    return limit ? throw LimitReached(*limit) : true;
  }

  /// Priorities give the cheaper plans, so the joint search is for when they fail.
  std::optional<Plans> find_first_plans() {
    const Dangers& dangers = WorldAccess::dangers(*world_);
    const bool can_join = options_->order == FleetOrder::chosen && search_.is_on(Shortcut::joint_search) &&
                          has_joint_space(dangers, robots_);
    Priorities priorities(empty_, robots_, options_->order, search_);
    const bool planned = !(can_join && search_.forced()) &&
                         priorities.plan(can_join ? retries_before_joining() : options_->retries, !can_join);
    retries_ = priorities.retries();
    if (planned) {
      return std::move(priorities.plans());
    }
    if (!can_join) {
      return any_has_body(robots_) && points_are_impossible(priorities) ? std::nullopt
                                                                        : throw LimitReached(Limit::retries);
    }

    std::optional<Plans> plans;
    std::uint64_t seed = 0;
    for (std::uint64_t work = search_.forced() ? 1'024 : 20'000'000;; work = std::min(4 * work, Meter::unlimited / 8)) {
      if (search_.meter.within(work, [&] { plans = search_jointly(dangers, robots_, search_, seed++); })) {
        break;
      }
      if (some_pair_is_impossible(dangers, robots_, priorities, work)) {
        return std::nullopt;
      }
      // On a large map the joint search is dear, and new orders may do.
      if (seed == 1 && priorities.plan(options_->retries, true)) {
        retries_ = priorities.retries();
        return std::move(priorities.plans());
      }
    }
    if (plans) {
      replan_each(empty_, robots_, search_, *plans);
    }
    return plans;
  }

  /// On a map of middling size retries are dear and the joint search is not, so a few are enough.
  [[nodiscard]] int retries_before_joining() const {
    const std::size_t tiles = WorldAccess::dangers(*world_).layout().real_tiles();
    const bool middling = tiles > 16 && tiles * robots_.size() <= 65'536;
    return middling ? std::min(options_->retries, 4) : options_->retries;
  }

  /// Other robots never help, so two that cannot get by each other are a proof.
  bool some_pair_is_impossible(const Dangers& dangers, std::span<const Robot> robots, const Priorities& priorities,
                               std::uint64_t work) {
    return std::ranges::any_of(priorities.rivals(), [&](const auto& rivals) {
      const std::array pair{robots[rivals[0]], robots[rivals[1]]};
      bool impossible = false;
      search_.meter.within(work / priorities.rivals().size(),
                           [&] { impossible = !search_jointly(dangers, pair, search_); });
      return impossible;
    });
  }

  /// A point that may wait and steps every tick can go wherever a robot can, at the same ticks. So if such points
  /// cannot get by one another where the smallest robot fits, neither can the robots.
  bool points_are_impossible(const Priorities& priorities) {
    constexpr std::uint64_t work = 20'000'000;
    Agent smallest = std::ranges::min(robots_, {}, [](const Robot& robot) { return robot.agent.radius; }).agent;
    smallest.moves = 4;
    Dangers dangers =
        WorldAccess::no_dangers(*world_, Dangers::View::of(smallest), memory_, search_.meter.budget()).emptied({});
    dangers.add(WorldAccess::all_dangers(*world_), memory_, search_.meter);
    std::vector<Robot> points = robots_;
    for (Robot& point : points) {
      const Agent agent = std::move(point.agent);
      point.agent = {.start = agent.start,
                     .start_tick = agent.start_tick,
                     .goal = agent.goal,
                     .via = agent.via,
                     .at_goal = agent.at_goal,
                     .moves = agent.moves,
                     .corners = agent.corners,
                     .collect = agent.collect,
                     .parked = agent.parked};
    }
    bool impossible = some_pair_is_impossible(dangers, points, priorities, work);
    search_.meter.within(work, [&] { impossible = impossible || !search_jointly(dangers, points, search_); });
    return impossible;
  }

  const World* world_;
  Workspaces* workspaces_;
  Search search_;
  Reservation memory_;
  const Options* options_;
  std::vector<Robot> robots_;
  Traffic empty_;
  std::optional<Collision> collision_;
  int retries_ = 0;
};

}  // namespace

void plan_fleet(const World& world, std::span<const Agent> agents, Workspaces& workspaces, Meter& meter,
                Result& result) {
  bool impossible = false;
  const auto limit = limit_reached_by([&] {
    meter.budget().poll();
    Fleet fleet(world, agents, workspaces, meter);
    std::optional<Plans> plans = fleet.plan();
    impossible = !plans;
    plans ? fleet.report(std::move(*plans), result) : fleet.explain(result);
  });
  for (Answer& answer : result.agents) {
    answer.verdict = impossible ? Verdict::impossible : answer.verdict;
    answer.limit = limit;
  }
}

}  // namespace sidestep
