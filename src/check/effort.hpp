// What an agent owes for its steps and turns.
#pragma once

#include <algorithm>
#include <cstdint>

#include "check/motion.hpp"
#include "core/model/pace.hpp"
#include "sidestep/error.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep::checking {

/// Whether its effort goes on from before it appears.
[[nodiscard]] inline bool is_under_way(const Agent& agent) {
  return agent.state.debt || agent.state.turn_debt != Cost::zero() || agent.state.dwelt > 0;
}

/// Effort is a line along which tick t ends at floor(t · speed). This keeps the point at which all debts are paid, so a
/// cost or a wait of any length takes one sum.
class EffortAccount {
 public:
  /// `denominator` is common to the costs of the map.
  EffortAccount(const Agent& agent, std::int64_t denominator)
      : speed_(agent.speed),
        parts_(joint_period(denominator * (agent.moves == 8 ? agent.diagonal_cost : agent.turn_cost).denominator(),
                            agent.state.debt.value_or(Cost{}).denominator() * agent.state.turn_debt.denominator())),
        wholes_(steps_within(speed_, agent.start_tick)) {
    if (parts_ == forever) {
      throw InputError("the debt in an agent's state is too fine a fraction to go with the map's costs");
    }
    const bool between_units = agent.radius && !is_under_way(agent) && agent.start_tick % speed_.ticks() != 0;
    owe(agent.state.debt.value_or(between_units ? Cost{} : Cost::zero()));
  }

  /// Owes `cost` times `factor` more, to be paid straight after the rest.
  void owe(Cost cost, Cost factor = {}) {
    const std::int64_t part = parts_ / cost.denominator() / factor.denominator();
    const WideTick parts = fraction_ + WideTick{part} * cost.numerator() * factor.numerator();
    const WideTick wholes = quotient(parts, parts_);
    wholes_ += wholes;
    fraction_ = parts - wholes * parts_;
  }

  /// Whether `tick` has effort left once the debts are paid.
  [[nodiscard]] bool has_effort_in(Tick tick) const {
    return wholes_ < steps_within(speed_, tick) && steps_in_tick(speed_, tick) > 0;
  }

  /// The first such tick from `from` ≥ 1 on.
  [[nodiscard]] Tick next_effort(Tick from) const {
    return ticks_for(speed_, std::max(wholes_, steps_within(speed_, from - 1)) + 1);
  }

  /// Gives up what is left of the effort of the ticks before `tick`.
  void idle_until(Tick tick) {
    if (const WideTick before = steps_within(speed_, tick - 1); wholes_ < before) {
      wholes_ = before;
      fraction_ = 0;
    }
  }

  /// The first tick by whose end nothing is owed.
  [[nodiscard]] Tick paid_by() const { return ticks_for(speed_, wholes_ + (fraction_ > 0 ? 1 : 0)); }

  /// The same between ticks, for a robot, which gains effort steadily.
  [[nodiscard]] Time paid_at() const { return time_at_effort(speed_, 0, wholes_, fraction_, parts_); }

 private:
  Speed speed_;
  /// Of a whole. No agent both turns and moves diagonally.
  std::int64_t parts_;
  WideTick wholes_;
  /// In parts.
  WideTick fraction_ = 0;
};

}  // namespace sidestep::checking
