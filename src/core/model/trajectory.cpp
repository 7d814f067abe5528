// A plan as motion: where the agent is at each time, and which way it faces.
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "core/model/timing.hpp"

namespace sidestep {
namespace {

constexpr double quarter_turn = std::numbers::pi / 2;

double facing_of(Heading heading) {
  constexpr std::array by_heading{0.0, 0.0, quarter_turn, 2 * quarter_turn, -quarter_turn};
  return by_heading.at(static_cast<std::size_t>(heading));
}

/// Nothing for a link.
std::optional<double> facing_of_step(Cell from, Cell to) {
  const double dx = static_cast<double>(to.x) - from.x;
  const double dy = static_cast<double>(to.y) - from.y;
  return std::max(std::abs(dx), std::abs(dy)) == 1 ? std::optional{std::atan2(dy, dx)} : std::nullopt;
}

Heading first_heading_of(const Agent& agent, std::span<const Step> steps) {
  const Heading heading =
      agent.heading == Heading::any && steps.size() > 1 ? heading_of_step(steps[0].cell, steps[1].cell) : agent.heading;
  return heading == Heading::any ? Heading::right : heading;
}

}  // namespace

std::vector<TrajectoryRow> trajectory_of(const Agent& agent, std::span<const Step> steps, Tick through,
                                         const StepCosts& costs) {
  const std::vector<StepTime> times = step_times(agent, steps, costs);
  if (times.empty()) {
    return {};
  }
  const bool turns_on_the_spot = agent.radius && agent.turn_cost != Cost::zero();
  Instant now = times[0].begin;
  std::vector<TrajectoryRow> rows{{steps[0].cell, in_ticks(now), facing_of(first_heading_of(agent, steps))}};
  const auto add = [&](Cell cell, Instant time, double facing) {
    if (time > now || cell != rows.back().cell) {
      now = std::max(now, time);
      rows.push_back({cell, in_ticks(now), facing});
    }
  };
  for (std::size_t i = 1; i < steps.size(); ++i) {
    const Cell from = steps[i - 1].cell;
    const double before = rows.back().facing;
    const double facing = facing_of_step(from, steps[i].cell).value_or(before);
    if (const Instant turn = times[i].turned - times[i - 1].end; turns_on_the_spot && turn > 0) {
      add(from, times[i - 1].end, before);
      // A half turn gets a row in its middle, which says which way round it goes.
      if (std::abs(std::remainder(facing - before, 4 * quarter_turn)) > 1.5 * quarter_turn) {
        add(from, times[i - 1].end + turn / 2, std::remainder(before + quarter_turn, 4 * quarter_turn));
      }
      add(from, times[i].turned, facing);
    }
    rows.back().facing = facing;
    add(from, times[i].begin, facing);
    add(steps[i].cell, times[i].end, facing);
  }
  if (through != forever) {
    add(steps.back().cell, end_of_tick(through), rows.back().facing);
  }
  return rows;
}

std::vector<HeadingChange> headings_of(const Agent& agent, std::span<const Step> steps, const StepCosts& costs) {
  if (steps.empty() || agent.turn_cost == Cost::zero()) {
    return {};
  }
  const std::vector<StepTime> times = step_times(agent, steps, costs);
  std::vector<HeadingChange> changes{{first_heading_of(agent, steps), steps[0].tick}};
  for (std::size_t i = 1; i < steps.size(); ++i) {
    const Heading heading = heading_of_step(steps[i - 1].cell, steps[i].cell);
    if (heading != Heading::any && heading != changes.back().heading) {
      changes.push_back({heading, times[i].turned_in});
    }
  }
  return changes;
}

}  // namespace sidestep
