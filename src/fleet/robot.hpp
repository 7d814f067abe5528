// A fleet's robots and their plans.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "core/world/window.hpp"
#include "sidestep/result.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep {

/// At most one step a tick.
struct RobotPlan {
  std::vector<Step> steps;
  Tick arrival = 0;
  /// For a plan that is only an appearance: the last tick for which its start is kept free.
  Tick kept_through = long_ago;

  friend bool operator==(const RobotPlan&, const RobotPlan&) = default;
};

struct Robot {
  /// It has a goal.
  Agent agent;
  /// Its earliest plan if there were no others.
  RobotPlan alone{};
  /// What every plan of its begins with.
  RobotPlan appearance{{{agent.start, agent.start_tick}}, long_ago};
  /// If it stays on one of several cells, one that leaves room for the other robots.
  std::optional<Cell> bay{};

  /// The ticks for which it stands, for the others, on the cell that a step enters.
  [[nodiscard]] Window stay_after(const RobotPlan& plan, std::size_t step) const {
    const Tick first = plan.steps[step].tick;
    const bool stays = agent.at_goal == AtGoal::stay && plan.arrival != long_ago;
    return {step == 0 && agent.parked ? 0 : first, step + 1 < plan.steps.size() ? plan.steps[step + 1].tick
                                                   : stays                      ? forever
                                                           : std::max({plan.arrival, plan.kept_through, first}) + 1};
  }
};

[[nodiscard]] inline bool any_has_body(std::span<const Robot> robots) {
  return std::ranges::any_of(robots, [](const Robot& robot) { return robot.agent.radius.has_value(); });
}

/// A source of choices that is the same everywhere, as the standard library's distributions are not.
class Chance {
 public:
  explicit Chance(std::uint64_t seed) : state_(seed * 0xD134'2543'DE82'EF95U) {}

  /// SplitMix64.
  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9E37'79B9'7F4A'7C15U;
    bits = (bits ^ bits >> 30U) * 0xBF58'476D'1CE4'E5B9U;
    bits = (bits ^ bits >> 27U) * 0x94D0'49BB'1331'11EBU;
    return bits ^ bits >> 31U;
  }

  /// Requires a count from 1 to 2³².
  std::size_t below(std::size_t count) { return static_cast<std::size_t>((next() >> 32U) * count >> 32U); }

  template <class Items>
  void shuffle(Items&& items) {
    for (std::size_t i = items.size(); i > 1; --i) {
      std::swap(items[i - 1], items[below(i)]);
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace sidestep
