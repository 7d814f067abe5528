#include "model/fleet_member.hpp"
#include "plan/fleet/conflict.hpp"
#include "plan/fleet/improve.hpp"
#include "plan/fleet/joint_search.hpp"
#include "plan/fleet/priorities.hpp"
#include "plan/questions.hpp"
#include "timeline/world_access.hpp"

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
        robots_(robots_of(agents)),
        empty_(world, robots_, search_) {}

  /// Nothing if it is impossible.
  std::optional<Plans> plan() {
    if (bound_to_collide(robots_, empty_.ground().floors(), search_.meter) || !plan_each_alone()) {
      return std::nullopt;
    }
    std::optional<Plans> plans = find_first_plans();
    if (plans && (options_->improve > 0 || options_->improve_seconds > 0)) {
      improve(empty_, robots_, *workspaces_, search_.meter.budget(), *plans);
    }
    return plans;
  }

  void report(Plans plans, Result& result) const {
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
  static std::vector<Robot> robots_of(std::span<const Agent> agents) {
    std::vector<Robot> robots;
    robots.reserve(agents.size());
    for (const Agent& agent : agents) {
      robots.push_back({as_fleet_member(agent)});
    }
    return robots;
  }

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
    const bool can_join = options_->order == FleetOrder::chosen && has_joint_space(dangers, robots_);
    Priorities priorities(empty_, robots_, options_->order, search_);
    const bool planned = !(can_join && search_.forced()) &&
                         priorities.plan(can_join ? retries_before_joining() : options_->retries, !can_join);
    retries_ = priorities.retries();
    if (planned) {
      return std::move(priorities.plans());
    }
    if (!can_join) {
      throw LimitReached(Limit::retries);
    }

    std::optional<Plans> plans;
    std::uint64_t seed = 0;
    for (std::uint64_t work = search_.forced() ? 1'024 : 20'000'000;; work = std::min(4 * work, Meter::unlimited / 8)) {
      if (search_.meter.within(work, [&] { plans = search_jointly(dangers, robots_, search_, seed++); })) {
        break;
      }
      if (some_pair_is_impossible(priorities, work)) {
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
  bool some_pair_is_impossible(const Priorities& priorities, std::uint64_t work) {
    return std::ranges::any_of(priorities.rivals(), [&](const auto& rivals) {
      const std::array pair{robots_[rivals[0]], robots_[rivals[1]]};
      bool impossible = false;
      search_.meter.within(work / priorities.rivals().size(),
                           [&] { impossible = !search_jointly(WorldAccess::dangers(*world_), pair, search_); });
      return impossible;
    });
  }

  const World* world_;
  Workspaces* workspaces_;
  Search search_;
  Reservation memory_;
  const Options* options_;
  std::vector<Robot> robots_;
  Traffic empty_;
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
    if (plans) {
      fleet.report(std::move(*plans), result);
    }
  });
  for (Answer& answer : result.agents) {
    answer.verdict = impossible ? Verdict::impossible : answer.verdict;
    answer.limit = limit;
  }
}

}  // namespace sidestep
