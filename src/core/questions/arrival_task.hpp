// The searches for one arrival, and what they share.
#pragma once

#include "core/questions/search.hpp"

namespace sidestep {

struct ArrivalTask {
  Search& search;
  const Motion& motion;
  /// The agent must also be uncaught after the hazards' move in its last tick.
  bool settles_first = false;
  /// As in Search.
  Tick last_tick = search.last_tick;
  bool is_deadline = search.is_deadline;
  /// No plan arrives before this. Each search that fails may raise it.
  Tick least = 0;
  /// How far the heuristic had flooded when it first knew the way.
  std::uint64_t measured_steps = 0;

  /// The first tick by which the agent can have taken so many steps.
  [[nodiscard]] Tick tick_after(WideTick steps) const {
    const Agent& agent = motion.agent();
    return std::max(ticks_for(agent.speed, steps_within(agent.speed, agent.start_tick) + steps), agent.start_tick);
  }

  /// A search like its own, which leaves its workspace alone.
  [[nodiscard]] Search inner_search() const {
    Search inner(search.workspace.inner(), search.meter);
    inner.last_tick = last_tick;
    inner.is_deadline = is_deadline;
    inner.any_will_do = search.any_will_do;
    inner.must_outlive = settles_first;
    inner.plans = search.plans;
    return inner;
  }

  /// The answer if no plan arrives by the last tick.
  [[nodiscard]] Answer out_of_ticks() const {
    if (!is_deadline) {
      search.run_out_of_ticks();
    }
    return no_way();
  }
};

/// For a plain motion: whether a wave back from the goal ends without reaching the start, as it soon does if the goal
/// gets walled in. It gives up after `work`, or if it is still growing after `most_ticks` in the far future.
[[nodiscard]] bool goal_is_walled_in(const ArrivalTask& task, std::uint64_t work, Tick most_ticks);

/// The waves, which decide any arrival. The heuristic may be null; `measuring_work` is what it took to make.
[[nodiscard]] Answer solve_by_waves(const ArrivalTask& task, Heuristic* heuristic, std::uint64_t measuring_work);

// Settles an arrival in a relaxation or a restriction of the motion that has far fewer states. Each function gives the
// answer if it can, and a relaxation may otherwise raise the task's `least`.

/// Nobody is earlier than an agent that has every key and no stops. If that agent's plan has no use for them, it is
/// the answer.
[[nodiscard]] std::optional<Answer> solve_with_every_key(ArrivalTask& task);

/// If an agent that takes only the keys of the shortest tour, in its order, is as early as need be, that is the answer.
[[nodiscard]] std::optional<Answer> solve_along_tour(const ArrivalTask& task, Tour& tour);

/// The agent must fetch the tour's keys, and is given the rest. Each given key that its plan then uses must be fetched
/// in the next search, until a plan uses none, or there is no plan.
[[nodiscard]] std::optional<Answer> solve_with_keys_given(ArrivalTask& task, Tour& tour);

/// If even an agent with free steps cannot arrive, this one cannot.
[[nodiscard]] std::optional<Answer> solve_with_free_steps(const ArrivalTask& task);

}  // namespace sidestep
