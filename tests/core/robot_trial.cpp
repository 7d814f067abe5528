#include "core/robot_trial.hpp"

#include <algorithm>

#include "core/judge.hpp"
#include "core/model/timing.hpp"
#include "core/play_trial.hpp"
#include "planner/planner_access.hpp"
#include "reference/fleet.hpp"
#include "reference/follower.hpp"
#include "reference/reference.hpp"
#include "sidestep/formats.hpp"

namespace sidestep::trials {
namespace {

/// Floor cells times the ticks until all repeats. Above this, a trial does without what goes through every tick.
constexpr Tick most_cell_ticks = 8'000;

class RobotJudge {
 public:
  RobotJudge(const Trial& trial, const World& world, RobotTally& tally)
      : trial_(trial),
        world_(world),
        fleet_(trial.question == Question::fleet),
        driven_(trial.scenario),
        tally_(tally) {
    for (Agent& agent : driven_.agents) {
      agent = reference::as_driven(fleet_ ? reference::in_fleet(agent) : agent, trial.scenario);
    }
    dangers_.emplace(driven_);
  }

  /// A fleet is planned in one way, and its seed says which.
  void judge_fleet(Planner& planner) {
    const auto chosen = [&](unsigned bit) { return (trial_.damage_seed >> bit & 1U) != 0; };
    Options options{
        .retries = 3, .order = chosen(0) ? FleetOrder::given : FleetOrder::chosen, .improve = chosen(1) ? 3 : 0};
    PlannerAccess::shortcuts(planner).forced = chosen(2);
    PlannerAccess::limit_fleets(planner, work_for_a_random_fleet);
    const Result result = planner.ask(world_, trial_.scenario.agents, Question::fleet, options);
    if (result.verdict == Verdict::found) {
      judge_plans(result, chosen(3) && chosen(4));
      judge_waits(result);
    } else if (result.verdict == Verdict::impossible) {
      options.order = chosen(0) ? FleetOrder::chosen : FleetOrder::given;
      require(planner.ask(world_, trial_.scenario.agents, Question::fleet, options).verdict != Verdict::found,
              "the fleet is impossible in one order, and found in the other");
    }
    PlannerAccess::limit_fleets(planner, UINT64_MAX);
  }

  void judge_alone(Planner& planner) {
    std::optional<Result> first;
    for (const bool forced : {false, true}) {
      PlannerAccess::shortcuts(planner).forced = forced;
      const Options options{.closest = trial_.question == Question::solve, .ticks = ticks_to_flee(trial_)};
      const Result result = planner.ask(world_, trial_.scenario.agents, trial_.question, options);
      require(result.verdict != Verdict::undecided, "the answer is undecided");
      if (has_plan(result) && !is_stuck_at_once(result)) {
        judge_plans(result, !forced && trial_.question != Question::stuck);
      }
      require(!first || (first->tick == result.tick && first->cells == result.cells), "shortcuts change the answer");
      first = result;
    }
    if (is_small()) {
      compare_with_brute_force(*first);
      judge_flights(trial_, world_, *dangers_, *first);
    }
    judge_resuming(trial_, world_, is_small() ? &*dangers_ : nullptr, planner);
  }

 private:
  /// Such a robot need not even fit on its start.
  [[nodiscard]] bool is_stuck_at_once(const Result& result) const {
    return result.question == Question::stuck && result.tick == driven_.agents[0].start_tick;
  }

  [[nodiscard]] bool is_small() const {
    return dangers_->cycle().end() * std::ssize(dangers_->ground().floor()) <= most_cell_ticks;
  }

  [[nodiscard]] std::vector<reference::Drive> drives_of(const Result& result) const {
    std::vector<reference::Drive> drives;
    for (std::size_t i = 0; i < result.agents.size(); ++i) {
      const Answer& answer = result.agents[i];
      if (!answer.closest && (answer.verdict != Verdict::found || (answer.tick == forever && !answer.through))) {
        continue;
      }
      const Agent& agent = driven_.agents[i];
      const std::span<const Step> steps = answer.closest ? answer.closest->steps : answer.steps;
      const Tick end = answer.closest ? answer.closest->tick
                       : result.question == Question::meet
                           ? *result.tick
                           : answer.through.value_or(answer.arrival.value_or(*answer.tick));
      const bool stays = agent.at_goal == AtGoal::stay && !answer.closest && result.question != Question::meet &&
                         result.question != Question::survive && result.question != Question::stuck;
      drives.push_back(
          {agent, {steps.begin(), steps.end()}, {}, stays ? reference::never_leaves : static_cast<double>(end)});
      for (const TrajectoryRow& row : trajectory_of(agent, steps, end, step_costs(driven_, {&steps, 1}))) {
        drives.back().rows.push_back({row.cell, row.time});
      }
    }
    return drives;
  }

  void judge_plans(const Result& result, bool with_damage) {
    const auto plans = [&] { return " in " + to_json(result, trial_.scenario); };
    const std::vector<reference::Drive> drives = drives_of(result);
    if (const auto touch = reference::first_touch(driven_, drives, fleet_)) {
      throw Mismatch(touch->text + plans());
    }
    for (const reference::Drive& drive : drives) {
      if (const auto flaw = drive.agent.radius ? reference::speeding(dangers_->ground(), drive) : std::nullopt) {
        throw Mismatch(*flaw + plans());
      }
    }
    if (const auto fault = check(trial_.scenario, result)) {
      throw Mismatch("check rejects the plan: " + fault->message + plans());
    }
    ++tally_.followed;
    if (with_damage) {
      judge_with_a_larger_disc(result, drives);
    }
    if (with_damage && is_small()) {
      judge_damaged(damaged(result));
    }
  }

  /// This leaves the rules on cells as they were, and brings about far more overlaps than a changed plan does.
  void judge_with_a_larger_disc(Result result, std::vector<reference::Drive> drives) {
    reference::Choices choices(trial_.damage_seed);
    Agent& grown = choices.pick_from(drives).agent;
    if (!grown.radius) {
      return;
    }
    *grown.radius += choices.pick({0.05, 0.25, 0.6, 1.3});
    Scenario scenario = driven_;
    *std::ranges::find(scenario.agents, grown.name, &Agent::name) = grown;
    result.waits_for.reset();
    const std::optional<Fault> fault = check(scenario, result);
    const auto touch = reference::first_touch(scenario, drives, fleet_);
    tally_.contacts_when_larger += touch ? 1 : 0;
    if ((fault ? fault->tick : -1) != (touch ? touch->tick : -1)) {
      throw Mismatch("with a radius of " + std::to_string(*grown.radius) + " for " + grown.name + ", " +
                     verdicts_text(touch, fault, result));
    }
  }

  [[nodiscard]] std::string verdicts_text(const std::optional<reference::Touch>& touch,
                                          const std::optional<Fault>& fault, const Result& result) const {
    return (touch ? touch->text : "no discs overlap") + ", but check says '" + (fault ? fault->message : "valid") +
           "' of " + to_json(result, trial_.scenario);
  }

  /// Most changes break a rule on cells, so it tries a few for one that `check` passes or blames on a disc.
  [[nodiscard]] Result damaged(const Result& result) const {
    reference::Choices choices(trial_.damage_seed);
    for (int tries = 1;; ++tries) {
      Result changed = result;
      damage(changed, choices);
      changed.waits_for.reset();
      const std::optional<Fault> fault = check(trial_.scenario, changed);
      if (tries == 12 || (fault ? fault->message.find("comes within") != std::string::npos : choices.chance(15))) {
        return changed;
      }
    }
  }

  /// Past a step that breaks the rules on cells there is no trajectory to follow.
  void judge_damaged(const Result& result) {
    const std::optional<Fault> fault = check(trial_.scenario, result);
    const std::optional<Tick> on_cells = reference::first_fault(driven_, result);
    const auto touch = on_cells ? std::nullopt : reference::first_touch(driven_, drives_of(result), fleet_);
    tally_.contacts_after_damage += touch ? 1 : 0;
    if (on_cells ? !fault || fault->tick > *on_cells : (fault ? fault->tick : -1) != (touch ? touch->tick : -1)) {
      throw Mismatch("the first fault on cells is at " + tick_text(on_cells) + " and " +
                     verdicts_text(touch, fault, result));
    }
  }

  void judge_waits(const Result& result) {
    const auto keeps_apart = [](const Agent& agent) { return agent.radius || agent.margin > 0; };
    require(result.waits_for.has_value() == std::ranges::all_of(driven_.agents, keeps_apart),
            "waits_for is missing, or is not due");
    if (result.waits_for) {
      reference::Choices choices(trial_.damage_seed);
      if (const auto mishap = reference::mishap_when_late(driven_, drives_of(result), *result.waits_for, choices)) {
        throw Mismatch("driven late, " + *mishap + " with " + to_json(result, trial_.scenario));
      }
      ++tally_.driven_late;
    }
  }

  void compare_with_brute_force(const Result& result) {
    reference::Dangers& dangers = *dangers_;
    const Agent& robot = driven_.agents[0];
    switch (result.question) {
      case Question::solve:
      case Question::why:
        require_tick("the arrival", result.tick, reference::solve(dangers, robot));
        break;
      case Question::latest:
        require_tick("the latest start", result.tick, reference::latest(dangers, robot));
        break;
      case Question::survive:
        require_tick("the last tick alive", result.tick, reference::survive(dangers, robot));
        break;
      case Question::stuck:
        require_tick("the first tick stuck", result.tick, reference::DeadEnds(dangers, robot).earliest());
        break;
      case Question::meet:
        require_tick("the meeting", result.tick, reference::meet(dangers, driven_.agents));
        break;
      case Question::arrival:
        require(result.cells == reference::arrival(dangers, robot), "the arrival map differs");
        break;
      case Question::margin:
        compare_margin(result.tick, robot);
        break;
      default:
        return;
    }
    if (!is_stuck_at_once(result)) {
      judge_events(dangers, result);
    }
    ++tally_.compared;
    tally_.impossible += result.verdict == Verdict::impossible ? 1 : 0;
  }

  /// `forever` is tried with one long margin.
  void compare_margin(std::optional<Tick> margin, const Agent& robot) {
    const auto arrives = [&](Tick ticks) {
      return reference::solve(*dangers_, reference::with_margin(robot, ticks)).has_value();
    };
    require(!margin || arrives(margin == forever ? 20 : *margin), "the margin is too large");
    require(margin == forever || !arrives(margin.value_or(-1) + 1), "the margin is too small");
  }

  const Trial& trial_;
  const World& world_;
  bool fleet_;
  /// The trial's scenario with every default of its agents filled in.
  Scenario driven_;
  std::optional<reference::Dangers> dangers_;
  RobotTally& tally_;
};

}  // namespace

bool has_robots(const Scenario& scenario) {
  return scenario.robot_radius ||
         std::ranges::any_of(scenario.agents, [](const Agent& agent) { return agent.radius > 0.0; });
}

std::optional<std::string> robot_disagreement(const Trial& trial, const World& world, Planner& planner,
                                              RobotTally& tally) {
  std::optional<std::string> difference;
  try {
    RobotJudge judge(trial, world, tally);
    trial.question == Question::fleet ? judge.judge_fleet(planner) : judge.judge_alone(planner);
  } catch (const std::exception& error) {
    difference = question_name(trial.question) + std::string(": ") + error.what();
  }
  PlannerAccess::shortcuts(planner).forced = false;
  return difference;
}

}  // namespace sidestep::trials
