// The question `fleet`: its plans and their costs, or who is to blame and what can be planned without them.
#include <limits>

#include "base/lists.hpp"
#include "core/model/robot.hpp"
#include "core/questions/fit.hpp"
#include "core/questions/questions.hpp"
#include "core/world/world_access.hpp"
#include "fleet/fleet_search.hpp"
#include "fleet/improve.hpp"
#include "fleet/schedule.hpp"

namespace sidestep {
namespace {

/// Whether it does nothing but make way and come back.
bool stands_by(const Agent& agent) {
  return agent.goal == agent.start && agent.at_goal == AtGoal::stay && agent.via.empty() && agent.collect.empty();
}

Robot standing_by(Agent agent) {
  agent.goal = {};
  agent.via = agent.collect = {};
  agent.dwell = {};
  agent.state.dwelt = 0;
  return {as_fleet_member(std::move(agent))};
}

class Fleet {
 public:
  Fleet(const World& world, std::span<const Agent> agents, Workspaces& workspaces, Meter& meter, Result& result)
      : world_(&world),
        workspaces_(&workspaces),
        search_(workspaces[0], meter),
        options_(&meter.budget().options()),
        result_(&result),
        robots_(mapped(agents, [](const Agent& agent) { return Robot{as_fleet_member(agent)}; })),
        is_set_aside_(agents.size()) {}

  void answer() {
    std::optional<std::vector<RobotPlan>> plans = plan();
    if (!plans) {
      return;
    }
    // Only now, when the searches have given their memory back.
    if (options_->plans && has_schedule(robots_)) {
      // The clock or Ctrl-C may have ended the improving, and must not cost the plans.
      const Options untimed{.max_seconds = std::numeric_limits<double>::infinity(), .max_memory = options_->max_memory};
      Budget budget(untimed);
      Meter meter(budget);
      result_->waits_for = waits_of(robots_, *plans, WorldAccess::dangers(*world_).ground(), meter);
    }
    report(std::move(*plans));
  }

 private:
  [[nodiscard]] std::optional<std::vector<RobotPlan>> plan() {
    const Tick first_tick =
        std::ranges::min(mapped(robots_, [](const Robot& robot) { return robot.agent.start_tick; }));
    Roadmap roadmap(*world_, first_tick, search_.meter);
    std::size_t count = 1;
    for (bool is_whole = true;; is_whole = false) {
      FleetSearch search(robots_, roadmap, search_);
      std::optional<std::vector<RobotPlan>> plans = search.plan(seconds_for_a_try());
      if (plans) {
        retries_ = search.retries();
        search.improve(*workspaces_, *plans);
        return plans;
      }
      search.narrow_down();
      const FleetFailure failure = search.failure();
      if (is_whole) {
        blame(failure);
        result_->why = search.explain();
      }
      const Group chosen = options_->partial ? choose_to_set_aside(failure, count, roadmap) : Group{};
      if (chosen.empty()) {
        explain_why_not_partial(failure);
        return std::nullopt;
      }
      // Where a limit is all that is known, ever more go at once.
      count *= failure.limit && failure.limit != Limit::retries ? 2 : 1;
      for (const std::size_t robot : chosen) {
        robots_[robot] = standing_by(robots_[robot].agent);
        is_set_aside_[robot] = true;
      }
    }
  }

  /// With `partial`, a fleet that is hard to decide must leave time for smaller ones. The next round of a search takes
  /// several times as long as all before it.
  [[nodiscard]] double seconds_for_a_try() const {
    const double spent = search_.meter.budget().elapsed_seconds();
    return options_->partial ? spent + (options_->max_seconds - spent) / 8 : std::numeric_limits<double>::infinity();
  }

  /// None if setting robots aside cannot help.
  [[nodiscard]] Group choose_to_set_aside(const FleetFailure& failure, std::size_t count, Roadmap& roadmap) const {
    const auto has_errands = [this](std::size_t robot) { return !stands_by(robots_[robot].agent); };
    search_.meter.budget().poll();
    if (failure.cause == FleetFailure::Cause::starts || !failure.hopeless.empty()) {
      Group hopeless = failure.hopeless;
      std::erase_if(hopeless, std::not_fn(has_errands));
      return hopeless;
    }
    Group candidates(failure.culprits.rbegin(), failure.culprits.rend());
    if (failure.limit) {
      candidates.insert(candidates.end(), failure.suspects.begin(), failure.suspects.end());
    }
    std::erase_if(candidates, std::not_fn(has_errands));
    if (failure.cause == FleetFailure::Cause::unknown && failure.limit != Limit::retries) {
      candidates.resize(std::min(candidates.size(), count));
      return candidates;
    }
    const auto frees_the_rest = [&](std::size_t robot) { return is_found_without(robot, failure.culprits, roadmap); };
    const auto best = std::ranges::find_if(candidates, frees_the_rest);
    return candidates.empty() ? Group{} : Group{best == candidates.end() ? candidates[0] : *best};
  }

  void explain_why_not_partial(const FleetFailure& failure) const {
    if (options_->partial && !failure.limit) {
      result_->reason += " The rest cannot be planned either: it does not help to set " + in_words(failure.culprits) +
                         " aside, since an agent that is set aside must still be able to stay on its start.";
    }
  }

  /// Whether a few robots soon have plans if one of them stands by.
  [[nodiscard]] bool is_found_without(std::size_t robot, Group group, Roadmap& roadmap) const {
    constexpr std::size_t most_robots = 8;
    constexpr std::uint64_t work = 1'000'000;
    std::erase(group, robot);
    if (group.size() >= most_robots) {
      return false;
    }
    std::vector<Robot> robots = members_of(group, robots_);
    robots.push_back(standing_by(robots_[robot].agent));
    bool is_found = false;
    search_.meter.within(work, [&] { is_found = FleetSearch(robots, roadmap, search_).plan(0).has_value(); });
    return is_found;
  }

  void blame(const FleetFailure& failure) {
    result_->verdict = failure.limit ? Verdict::undecided : Verdict::impossible;
    result_->limit = failure.limit;
    result_->culprits = names_of(failure.culprits);
    for (Answer& answer : result_->agents) {
      answer.verdict = result_->verdict;
      answer.limit = failure.limit;
    }
    const std::string reason = reason_for(failure);
    std::string misfits;
    for (const std::size_t robot : failure.limit ? Group{} : failure.culprits) {
      const bool is_alone = failure.cause == FleetFailure::Cause::alone;
      const std::string misfit = is_alone ? why_body_fails(*world_, robots_[robot].agent, true, search_) : "";
      result_->agents[robot].reason = misfit.empty() ? reason : misfit;
      misfits.append(misfits.empty() || misfit.empty() ? "" : " ").append(misfit);
    }
    result_->reason = misfits.empty() ? reason : misfits;
  }

  [[nodiscard]] std::vector<std::string> names_of(const Group& group) const {
    return mapped(group, [this](std::size_t robot) { return robots_[robot].agent.name; });
  }

  /// "a, b and c", or the first few and a count.
  [[nodiscard]] std::string in_words(const Group& group) const {
    constexpr std::size_t most_named = 5;
    std::vector<std::string> names = names_of(group);
    if (names.size() > most_named) {
      names.resize(most_named - 1);
      names.push_back(std::to_string(group.size() - names.size()) + " others");
    }
    std::string text = names[0];
    for (std::size_t i = 1; i < names.size(); ++i) {
      text.append(i + 1 == names.size() ? " and " : ", ").append(names[i]);
    }
    return text;
  }

  [[nodiscard]] std::string reason_for(const FleetFailure& failure) const {
    using enum FleetFailure::Cause;
    if (failure.cause == unknown) {
      return failure.culprits.empty() && failure.suspects.size() > 1
                 ? "The search came nearest with " + in_words({failure.suspects.begin(), failure.suspects.end() - 1}) +
                       " still under way."
                 : "";
    }
    const std::string names = in_words(failure.culprits);
    switch (failure.cause) {
      case alone:
        return names + " cannot arrive even by " + (failure.culprits.size() == 1 ? "itself." : "themselves.");
      case starts:
      case goals:
        return names + " are too near each other at their " + (failure.cause == goals ? "goals." : "starts.");
      case bays:
        return names + " must all stay on their goals, and can reach only " +
               counted(std::ssize(failure.culprits) - 1, "cell") + " to stay on.";
      case crowded_bays:
        return names + " cannot all stay on their goals and keep their distance.";
      default:
        return names + " can each arrive alone, but cannot get out of one another's way.";
    }
  }

  void report(std::vector<RobotPlan> plans) const {
    FleetCosts costs{.sum_of_costs = sum_of_costs(robots_, plans), .retries = retries_};
    for (std::size_t i = 0; i < robots_.size(); ++i) {
      const Robot& robot = robots_[i];
      costs.sum_of_costs_bound = saturated_sum(costs.sum_of_costs_bound, robot.alone.arrival - robot.agent.start_tick);
      costs.makespan = std::max(costs.makespan, plans[i].arrival);
      costs.makespan_bound = std::max(costs.makespan_bound, robot.alone.arrival);
      Answer& answer = result_->agents[i];
      answer = {.name = std::move(answer.name), .verdict = Verdict::found, .tick = plans[i].arrival};
      if (options_->plans) {
        answer.steps = std::move(plans[i].steps);
      }
      add_events(*world_, robot.agent, Question::fleet, answer);
      if (is_set_aside_[i]) {
        result_->set_aside.push_back(answer.name);
      }
    }
    result_->costs = costs;
    if (result_->set_aside.empty()) {
      result_->verdict = Verdict::found;
      result_->tick = costs.makespan;
    }
  }

  const World* world_;
  Workspaces* workspaces_;
  Search search_;
  const Options* options_;
  Result* result_;
  std::vector<Robot> robots_;
  std::vector<bool> is_set_aside_;
  int retries_ = 0;
};

}  // namespace

void plan_fleet(const World& world, std::span<const Agent> agents, Workspaces& workspaces, Meter& meter,
                Result& result) {
  const auto limit = limit_reached_by([&] {
    meter.budget().poll();
    Fleet(world, agents, workspaces, meter, result).answer();
  });
  if (result.verdict == Verdict::undecided && !result.limit) {
    result.limit = limit;
    std::ranges::for_each(result.agents, [&](Answer& answer) { answer.limit = limit; });
  }
}

}  // namespace sidestep
