// Plans played one tick at a time, as a second opinion on `check`.
#include <algorithm>
#include <bit>
#include <string>

#include "reference/fleet.hpp"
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
  /// In place of the agent's own.
  std::optional<Tick> margin{};
  /// It must not succeed, and takes only forced steps after its end.
  bool stuck = false;
};

std::optional<Task> task_of(const Result& result, const Answer& answer) {
  if (answer.closest) {
    return Task{.steps = answer.closest->steps, .end = answer.closest->tick, .to_cell = answer.closest->cell};
  }
  if (answer.through) {
    return Task{.steps = answer.steps, .end = *answer.through};
  }
  if (answer.verdict != Verdict::found || answer.tick == forever) {
    return std::nullopt;
  }
  switch (result.question) {
    case Question::meet:
      return Task{.steps = answer.steps, .end = *result.tick, .to_cell = result.cell, .meeting = true};
    case Question::latest:
      return Task{.steps = answer.steps, .end = *answer.arrival, .to_goal = true, .stands_through = *answer.tick};
    case Question::margin:
      return Task{.steps = answer.steps, .end = *answer.arrival, .to_goal = true, .margin = answer.tick};
    case Question::stuck:
      return Task{.steps = answer.steps, .end = *answer.tick, .to_goal = true, .stuck = true};
    default:
      return Task{.steps = answer.steps, .end = *answer.tick, .to_goal = result.question != Question::survive};
  }
}

/// The rules on cells are the same for a robot.
Agent as_point(Agent agent) {
  agent.radius.reset();
  return agent;
}

/// One agent on its plan. Each call to `play` is one tick, from the agent's first.
class Player {
 public:
  Player(Dangers& dangers, const Agent& agent, const Task& task)
      : agent_(task.to_goal ? with_margin(agent, task.margin.value_or(agent.margin)) : without_stops(agent)),
        dangers_(dangers, as_point(agent_)),
        task_(task),
        before_(agent.start),
        state_(first_state(dangers.ground(), agent_)) {}

  [[nodiscard]] Cycle cycle() const { return dangers_.cycle(); }

  /// False at a fault.
  bool play(Tick tick) {
    const bool present = tick < agent_.start_tick ? agent_.parked : !finished_ || stopped_;
    const bool obeys = act(tick);
    trail_.push_back(present ? std::optional{state_.cell} : std::nullopt);
    return obeys;
  }

  [[nodiscard]] Presence presence() const { return {&agent_, trail_}; }
  /// After the last tick that was played, and before that tick had ended.
  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] const State& unrested() const { return unrested_; }

 private:
  [[nodiscard]] const Ground& ground() const { return dangers_.ground(); }
  [[nodiscard]] bool step_due(Tick tick) const { return next_ < task_.steps.size() && task_.steps[next_].tick <= tick; }

  bool act(Tick tick) {
    before_ = state_.cell;
    if (tick < agent_.start_tick) {
      return true;
    }
    if (finished_) {
      unrested_ = state_;
      return !step_due(tick) && !(stopped_ && dangers_.deadly(state_.keys, state_.cell, tick));
    }
    TickRules rules(dangers_, agent_, tick, tick == agent_.start_tick);
    if (!(tick == agent_.start_tick ? appear(tick) : move(rules, tick))) {
      return false;
    }
    unrested_ = state_;
    return task_.stuck ? end_stuck_tick(rules, tick) : end_tick(rules, tick);
  }

  bool appear(Tick tick) {
    next_ = 1;
    return !task_.steps.empty() && task_.steps[0] == Step{state_.cell, tick} && !step_due(tick) && task_.end >= tick &&
           (task_.stands_through < 0 || task_.stands_through >= tick);
  }

  bool move(TickRules& rules, Tick tick) {
    const bool must_spend = !may_idle(agent_, state_) && tick <= task_.end && tick > task_.stands_through;
    const Effort given = rules.effort() * ground().parts(agent_);
    Effort left = pay(state_, given);
    for (; tick > task_.end && left > 0 && state_.slides(); left = pay(state_, left)) {
      if (!take_step(rules, ahead_of(state_.cell, state_.forced))) {
        return false;
      }
    }
    for (; tick <= task_.end && left > 0 && next_ < task_.steps.size(); left = pay(state_, left)) {
      if (const Cell to = task_.steps[next_].cell; !faces(state_, to)) {
        state_ =
            after_turn(ground(), agent_, state_, turned(state_.heading, 1) == heading_of(state_.cell, to) ? 1 : -1);
      } else if (!step_due(tick)) {
        break;
      } else if (task_.steps[next_++].tick < tick || tick <= task_.stands_through || !take_step(rules, to)) {
        return false;
      }
    }
    return !step_due(tick) && rules.may_leave(state_.keys, ground().index_of(before_)) &&
           (left < given || given == 0 || !must_spend) &&
           (left == 0 || !state_.slides() || tick <= task_.stands_through);
  }

  bool take_step(TickRules& rules, Cell to) {
    const std::optional<Effort> cost = ground().cost_of_step(agent_, state_.cell, to);
    if (!cost || !may_step(ground(), agent_, state_, to) ||
        !rules.may_enter(state_.keys, ground().index_of(to), swap_bit(state_.cell, to))) {
      return false;
    }
    state_ = after_step(ground(), agent_, state_, to, *cost);
    return true;
  }

  /// An agent that could never succeed is stuck as it appears, whatever befalls it.
  bool end_stuck_tick(TickRules& rules, Tick tick) {
    const bool uncaught = rules.may_end(state_.keys, ground().index_of(state_.cell));
    state_ = after_tick(ground(), agent_, state_);
    finished_ = task_.end == agent_.start_tick;
    const bool succeeds = has_arrived(agent_, state_) && (agent_.at_goal == AtGoal::touch ||
                                                          dangers_.safe_for_ever(state_.keys, state_.cell, tick + 1));
    return finished_ || (uncaught && !succeeds);
  }

  bool end_tick(TickRules& rules, Tick tick) {
    const Keys held = state_.keys;
    state_ = after_tick(ground(), agent_, state_);
    const bool on_goal = task_.to_goal && has_arrived(agent_, state_);
    const bool touches = on_goal && agent_.at_goal == AtGoal::touch;
    const bool on_cell = state_.rests() && state_.cell == task_.to_cell;
    if (!rules.may_end(held, ground().index_of(state_.cell),
                       touches || (task_.meeting && tick == task_.end && on_cell))) {
      return false;
    }
    stopped_ = on_goal && !touches && !step_due(task_.end);
    finished_ = stopped_ || tick == task_.end;
    if (tick < task_.end) {
      return !touches;
    }
    return task_.to_goal ? on_goal : on_cell || !task_.to_cell;
  }

  Agent agent_;
  AgentDangers dangers_;
  Task task_;
  Cell before_;
  State state_;
  State unrested_;
  std::size_t next_ = 0;
  std::vector<std::optional<Cell>> trail_;
  bool finished_ = false;
  bool stopped_ = false;
};

/// The rows for what has changed in one tick.
void add_events(const Ground& ground, const State& before, const State& after, Tick tick, std::vector<Event>& events) {
  using enum Event::What;
  const Scenario& scenario = ground.scenario();
  const auto for_each_bit = [](Bits bits, const auto& visit) {
    for (; bits != 0; bits &= bits - 1) {
      visit(std::countr_zero(bits));
    }
  };
  const auto add_if_lifted = [&](const Cells& cells, const std::string& name) {
    if ((ground.bit_of(cells) & after.keys & ~before.keys) != 0) {
      events.push_back({tick, key, name});
    }
  };
  for (std::size_t i = before.served; i < after.served; ++i) {
    events.push_back({tick, stop, "via" + std::to_string(i)});
  }
  for_each_bit(after.collected ^ before.collected, [&](int i) {
    events.push_back({tick, stop, "collect" + std::to_string(i)});
  });
  for (const Hazard& hazard : scenario.hazards) {
    std::visit([&](const auto& kind) { add_if_lifted(kind.until, kind.name); }, hazard);
  }
  for (const Gate& gate : scenario.gates) {
    add_if_lifted(gate.key, gate.name);
  }
  for (const Item& item : scenario.items) {
    for_each_bit((after.taken ^ before.taken) & ground.items_named(item.name), [&](int) {
      events.push_back({tick, take, item.name});
    });
  }
  for_each_bit(after.unlocked ^ before.unlocked, [&](int i) {
    events.push_back({tick, unlock, scenario.gates[i].name});
  });
  for_each_bit(after.on ^ before.on, [&](int i) { events.push_back({tick, throw_, scenario.levers[i].name}); });
  if (after.energy > before.energy) {
    events.push_back({tick, refill, "energy"});
  }
}

bool any_collide(const std::vector<Player>& players, const Dangers& dangers) {
  for (std::size_t i = 0; i < players.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (collide(players[i].presence(), players[j].presence(), dangers)) {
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
  Tick last = 0;
  for (std::size_t i = 0; i < result.agents.size(); ++i) {
    if (const auto task = task_of(result, result.agents[i])) {
      const Agent agent = result.question == Question::fleet ? in_fleet(scenario.agents[i]) : scenario.agents[i];
      last = std::max({last, task->end + (task->stuck ? ticks_adrift : 0),
                       players.emplace_back(dangers, agent, *task).cycle().settled});
      for (const Step step : task->steps) {
        last = std::max(last, step.tick);
      }
    }
  }
  for (Tick tick = 0; tick <= last + dangers.cycle().period; ++tick) {
    if (!std::all_of(players.begin(), players.end(), [tick](Player& player) { return player.play(tick); }) ||
        (result.question == Question::fleet && any_collide(players, dangers))) {
      return tick;
    }
  }
  return std::nullopt;
}

std::vector<Event> events_of(Dangers& dangers, const Result& result, std::size_t agent) {
  const Task task = task_of(result, result.agents[agent]).value();
  const Agent& mover = dangers.scenario().agents[agent];
  Player player(dangers, result.question == Question::fleet ? in_fleet(mover) : mover, task);
  std::vector<Event> events;
  for (Tick tick = mover.start_tick; tick <= task.end && player.play(tick); ++tick) {
    if (player.unrested() != player.state()) {
      add_events(dangers.ground(), player.unrested(), player.state(), tick, events);
    }
  }
  return events;
}

}  // namespace sidestep::reference
