// What one agent may do in one tick.
#pragma once

#include <array>
#include <cstddef>
#include <cstdlib>
#include <span>

#include "reference/dangers.hpp"

namespace sidestep::reference {

/// The offsets that an agent may try.
[[nodiscard]] inline std::span<const Cell> directions_of(const Agent& agent) {
  static constexpr std::array<Cell, 8> all{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};
  return {all.data(), static_cast<std::size_t>(agent.moves)};
}

/// Whether walls and the agent's moves allow a step.
[[nodiscard]] inline bool is_step(const Grid& grid, const Agent& agent, Cell from, Cell to) {
  if (!grid.is_floor(to) || from == to || std::abs(to.x - from.x) > 1 || std::abs(to.y - from.y) > 1) {
    return false;
  }
  if (from.x == to.x || from.y == to.y) {
    return true;
  }
  const bool one = grid.is_floor({from.x, to.y});
  const bool other = grid.is_floor({to.x, from.y});
  return agent.moves == 8 &&
         (agent.corners == Corners::always || (agent.corners == Corners::one ? one || other : one && other));
}

/// The number of stops served once the agent, having served `served`, ends a tick on `cell`.
[[nodiscard]] inline std::size_t served_after(const Agent& agent, std::size_t served, Cell cell) {
  while (served < agent.via.size() && agent.via[served].contains(cell)) {
    ++served;
  }
  return served;
}

/// Whether ending `tick` on `cell`, uncaught and with `served` stops behind it, is the agent's success.
[[nodiscard]] inline bool succeeds(Dangers& dangers, const Agent& agent, std::size_t served, Cell cell, Tick tick) {
  return agent.goal.contains(cell) && served_after(agent, served, cell) == agent.via.size() &&
         (agent.at_goal == AtGoal::touch || dangers.safe_for_ever(cell, tick));
}

/// For a tick of at least 1.
class TickRules {
 public:
  TickRules(Dangers& dangers, const Agent& agent, Tick tick)
      : dangers_(&dangers),
        agent_(&agent),
        order_(dangers.rules().order),
        now_(&dangers.table(tick)),
        entered_(&dangers.table(order_ == Order::agents_first ? tick - 1 : tick)),
        steps_(steps_by(agent.speed, tick) - steps_by(agent.speed, tick - 1)) {}

  [[nodiscard]] Tick steps() const { return steps_; }
  [[nodiscard]] bool may_stand() const { return agent_->wait || steps_ == 0; }
  [[nodiscard]] bool may_leave(Cell cell) const { return order_ != Order::hazards_first || !has(*now_, cell, 1); }

  [[nodiscard]] bool may_step(Cell from, Cell to) const {
    return is_step(dangers_->grid(), *agent_, from, to) && !has(*entered_, to, 1) &&
           (dangers_->rules().swaps == Swaps::allowed || !swaps(from, to));
  }

  [[nodiscard]] bool may_end(Cell cell, bool run_ends = false) const {
    return !has(*now_, cell, 1) || (run_ends && order_ == Order::agents_first);
  }

 private:
  [[nodiscard]] bool has(const Dangers::Table& table, Cell cell, unsigned bits) const {
    return (table[dangers_->index_of(cell)] & bits) != 0;
  }

  [[nodiscard]] bool mover_steps(Cell from, Cell to) const { return has(*now_, from, Dangers::step_bit(from, to)); }

  [[nodiscard]] bool swaps(Cell from, Cell to) const {
    const Cell one{from.x, to.y};
    const Cell other{to.x, from.y};
    return mover_steps(to, from) ||
           (from.x != to.x && from.y != to.y && (mover_steps(one, other) || mover_steps(other, one)));
  }

  const Dangers* dangers_;
  const Agent* agent_;
  Order order_;
  const Dangers::Table* now_;
  const Dangers::Table* entered_;
  Tick steps_;
};

}  // namespace sidestep::reference
