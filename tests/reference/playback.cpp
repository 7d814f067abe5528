// Plans played one tick at a time, as a second opinion on `check`.
#include <algorithm>

#include "reference/reference.hpp"
#include "reference/tick_rules.hpp"

namespace sidestep::reference {
namespace {

/// What one plan must do.
struct Task {
  std::span<const Step> steps;
  Tick end = 0;
  bool to_goal = false;
  std::optional<Cell> to_cell{};
  bool meeting = false;
  Tick stands_through = -1;
};

std::optional<Task> task_of(const Result& result, const Answer& answer) {
  if (answer.closest) {
    return Task{.steps = answer.closest->steps, .end = answer.closest->tick, .to_cell = answer.closest->cell};
  }
  if (answer.verdict != Verdict::found || answer.tick == forever) {
    return std::nullopt;
  }
  switch (result.question) {
    case Question::meet:
      return Task{.steps = answer.steps, .end = *result.tick, .to_cell = result.cell, .meeting = true};
    case Question::latest:
      return Task{.steps = answer.steps, .end = *answer.arrival, .to_goal = true, .stands_through = *answer.tick};
    default:
      return Task{.steps = answer.steps, .end = *answer.tick, .to_goal = result.question != Question::survive};
  }
}

/// One agent on its plan. Each call to `play` is one tick, from the agent's first.
class Player {
 public:
  Player(Dangers& dangers, const Agent& agent, const Task& task)
      : dangers_(&dangers), agent_(&agent), task_(task), before_(agent.start), here_(agent.start) {}

  /// False at a fault.
  bool play(Tick tick) {
    before_ = here_;
    present_ = tick >= agent_->start_tick && (!finished_ || parked_);
    if (tick < agent_->start_tick) {
      return true;
    }
    if (finished_) {
      return !step_due(tick) && !(parked_ && dangers_->deadly(here_, tick));
    }
    return (tick == agent_->start_tick ? appear(tick) : move(tick)) && end_tick(tick);
  }

  [[nodiscard]] bool collides_with(const Player& other) const {
    const Cell one{before_.x, here_.y};
    const Cell two{here_.x, before_.y};
    const auto other_steps = [&](Cell from, Cell to) { return other.before_ == from && other.here_ == to; };
    const bool crosses = one != before_ && two != before_ && (other_steps(one, two) || other_steps(two, one));
    const bool swaps = dangers_->rules().swaps == Swaps::deadly && (other_steps(here_, before_) || crosses);
    return present_ && other.present_ && (here_ == other.here_ || swaps);
  }

 private:
  [[nodiscard]] bool step_due(Tick tick) const { return next_ < task_.steps.size() && task_.steps[next_].tick <= tick; }

  bool appear(Tick tick) {
    next_ = 1;
    return !task_.steps.empty() && task_.steps[0] == Step{here_, tick} && !step_due(tick) &&
           !dangers_->deadly(here_, tick) && task_.end >= tick &&
           (task_.stands_through < 0 || task_.stands_through >= tick);
  }

  bool move(Tick tick) {
    const TickRules rules(*dangers_, *agent_, tick);
    Tick taken = 0;
    for (; step_due(tick); ++next_, ++taken) {
      const Step step = task_.steps[next_];
      if (step.tick < tick || tick <= task_.stands_through || !rules.may_step(here_, step.cell)) {
        return false;
      }
      here_ = step.cell;
    }
    return rules.may_leave(before_) && taken <= rules.steps() &&
           (taken > 0 || rules.may_stand() || tick <= task_.stands_through);
  }

  bool end_tick(Tick tick) {
    served_ = served_after(*agent_, served_, here_);
    const bool on_goal = task_.to_goal && served_ == agent_->via.size() && agent_->goal.contains(here_);
    const bool touches = on_goal && agent_->at_goal == AtGoal::touch;
    const bool meets = task_.meeting && tick == task_.end && here_ == task_.to_cell;
    if (tick > agent_->start_tick && !TickRules(*dangers_, *agent_, tick).may_end(here_, touches || meets)) {
      return false;
    }
    parked_ = on_goal && !touches && !step_due(task_.end);
    finished_ = parked_ || tick == task_.end;
    if (tick < task_.end) {
      return !touches;
    }
    return task_.to_goal ? on_goal : here_ == task_.to_cell.value_or(here_);
  }

  Dangers* dangers_;
  const Agent* agent_;
  Task task_;
  Cell before_;
  Cell here_;
  std::size_t next_ = 0;
  std::size_t served_ = 0;
  bool present_ = false;
  bool finished_ = false;
  bool parked_ = false;
};

bool any_collide(const std::vector<Player>& players) {
  for (std::size_t i = 0; i < players.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (players[i].collides_with(players[j])) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace

std::optional<Tick> first_fault(const Scenario& scenario, const Result& result) {
  Dangers dangers(scenario);
  std::vector<Player> players;
  Tick last = dangers.settled();
  for (std::size_t i = 0; i < result.agents.size(); ++i) {
    if (const auto task = task_of(result, result.agents[i])) {
      players.emplace_back(dangers, scenario.agents[i], *task);
      last = std::max(last, task->end);
      for (const Step step : task->steps) {
        last = std::max(last, step.tick);
      }
    }
  }
  for (Tick tick = 0; tick <= last + dangers.period(); ++tick) {
    if (!std::all_of(players.begin(), players.end(), [tick](Player& player) { return player.play(tick); }) ||
        (result.question == Question::fleet && any_collide(players))) {
      return tick;
    }
  }
  return std::nullopt;
}

}  // namespace sidestep::reference
