// A robot as dangers see it: a disc that holds both cells of a step for as long as the step may take.
#pragma once

#include <optional>

#include "core/model/limits.hpp"
#include "core/model/pace.hpp"
#include "core/model/start.hpp"
#include "core/tile/ground.hpp"

namespace sidestep {

struct Body {
  double radius = 0;
  Speed speed{};
  /// Set if it steps diagonally.
  std::optional<Cost> diagonal_cost{};
  /// The denominator of the cost of its turns or its diagonal steps.
  std::int64_t own_parts = 1;
  /// It leaves the map at the end of a tick, which can be later than the end of that tick's effort.
  bool lingers = false;
  /// That of the debt with which it appears.
  std::int64_t debt_denominator = 1;

  /// For an agent from `with_body`. Nothing unless it is a robot.
  [[nodiscard]] static std::optional<Body> of(const Agent& agent) {
    if (!agent.radius) {
      return std::nullopt;
    }
    return Body{*agent.radius,
                agent.speed,
                agent.moves == 8 ? std::optional{agent.diagonal_cost} : std::nullopt,
                (agent.moves == 8 ? agent.diagonal_cost : agent.turn_cost).denominator(),
                agent.at_goal == AtGoal::touch && agent.speed.ticks() > 1,
                debt_denominator_of(agent)};
  }

  [[nodiscard]] Direction direction_count() const { return diagonal_cost ? 8 : 4; }
  /// Every step and turn costs a whole number of these parts of a unit of effort.
  [[nodiscard]] std::int64_t parts(const Costs& costs) const { return costs.denominator() * own_parts; }

  /// In parts. For a link, pass a straight direction.
  [[nodiscard]] WideTick effort_of(const Costs& costs, CostId cost, Direction direction) const {
    return WideTick{costs.numerator(cost)} * (direction < 4 ? own_parts : diagonal_cost.value_or(Cost{}).numerator());
  }

  /// How many ticks after its own a step may still be under way.
  [[nodiscard]] Tick lag(const Costs& costs, CostId cost, Direction direction) const {
    // A step begins at least a part before a unit of effort ends, unless a debt has left it less.
    const int spare = parts(costs) % debt_denominator == 0 ? 1 : 0;
    const WideTick effort = quotient(effort_of(costs, cost, direction) + parts(costs) - 1 - spare, parts(costs));
    return std::min(ticks_for(speed, effort), limits::lap);
  }

  friend bool operator==(const Body&, const Body&) = default;
};

/// How many ticks before its own a step at a steady speed may begin.
[[nodiscard]] constexpr Tick lead_of(Speed speed) { return (speed.ticks() + speed.steps() - 2) / speed.steps(); }

}  // namespace sidestep
