// A fleet's result against each agent's own earliest arrival and, where that is in reach, the joint brute force.
#include <algorithm>

#include "core/judge.hpp"

namespace sidestep::trials {
namespace {

constexpr std::size_t most_tiny_floor = 12;
constexpr std::int64_t most_joint_moves = 200'000;

}  // namespace

std::uint64_t Judge::fleet_work(const Options& options) const {
  const bool is_unlimited = dangers_.ground().floor().size() <= most_tiny_floor || (options.improve > 0 && unimproved_);
  return is_unlimited ? UINT64_MAX : work_for_a_random_fleet;
}

void Judge::judge_fleet(const Result& result, const Options& options) {
  const bool found = result.verdict == Verdict::found;
  const std::optional<Tick> sum = result.costs ? std::optional{result.costs->sum_of_costs} : std::nullopt;
  require(found == sum.has_value(), "a fleet's costs do not match its verdict");
  if (options.improve > 0) {
    require(found == unimproved_.has_value(), "improving changes the verdict");
    require(sum <= unimproved_, "improving raises the sum of costs");
  } else if (options.plans) {
    unimproved_ = sum;
  }
  if ((result.limit == Limit::ticks && limited()) ||
      (result.limit == Limit::seconds && fleet_work(options) != UINT64_MAX)) {
    return;
  }
  require(found == result.culprits.empty(), "a fleet's culprits do not match its verdict");
  if (std::ranges::find(ticks_, std::optional<Tick>{}) != ticks_.end()) {
    require(result.verdict == Verdict::impossible, "the fleet is not impossible, though an agent alone cannot arrive");
    return;
  }
  const bool tiny = dangers_.ground().floor().size() <= most_tiny_floor;
  if (!joint_ && (tiny || result.verdict == Verdict::impossible)) {
    joint_ = reference::solve_jointly(dangers_, most_joint_moves);
  }
  const reference::JointAnswer joint = joint_.value_or(reference::JointAnswer{});
  if (found) {
    judge_fleet_costs(result);
    require(!joint.decided || joint.least_sum_of_costs, "the fleet is found, but the brute force has no plans");
    require(sum >= joint.least_sum_of_costs, "the fleet costs less than the brute force's least");
  } else if (result.verdict == Verdict::impossible) {
    require(!joint.least_sum_of_costs, "the fleet is impossible, but the brute force has plans");
  } else {
    require(result.limit == Limit::retries && options.order == FleetOrder::given, "the fleet is undecided");
  }
}

void Judge::judge_fleet_costs(const Result& result) const {
  FleetCosts costs;
  for (std::size_t i = 0; i < ticks_.size(); ++i) {
    const std::optional<Tick> tick = result.agents[i].tick;
    require(tick >= ticks_[i], "an agent is faster in the fleet than alone");
    costs.sum_of_costs += *tick - scenario_.agents[i].start_tick;
    costs.sum_of_costs_bound += *ticks_[i] - scenario_.agents[i].start_tick;
    costs.makespan = std::max(costs.makespan, *tick);
    costs.makespan_bound = std::max(costs.makespan_bound, *ticks_[i]);
  }
  require_tick("the result", result.tick, costs.makespan);
  require_tick("the sum of costs", result.costs->sum_of_costs, costs.sum_of_costs);
  require_tick("the bound on the sum of costs", result.costs->sum_of_costs_bound, costs.sum_of_costs_bound);
  require_tick("the makespan", result.costs->makespan, costs.makespan);
  require_tick("the bound on the makespan", result.costs->makespan_bound, costs.makespan_bound);
}

}  // namespace sidestep::trials
