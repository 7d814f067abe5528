// What the searches for one arrival share.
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

  /// The first tick by which the agent can have taken so many steps.
  [[nodiscard]] Tick tick_after(WideTick steps) const {
    const Agent& agent = motion.agent();
    return std::max(ticks_for(agent.speed, steps_within(agent.speed, agent.start_tick) + steps), agent.start_tick);
  }

  /// The answer if no plan arrives by the last tick.
  [[nodiscard]] Answer out_of_ticks() const {
    if (!is_deadline) {
      search.run_out_of_ticks();
    }
    return no_way();
  }
};

}  // namespace sidestep
