#include "core/model/timing.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <memory>
#include <utility>

#include "core/model/start.hpp"
#include "core/model/validate.hpp"

namespace sidestep {
namespace {

int quarter_turns(Heading from, Heading to) {
  // The headings are listed clockwise.
  const int clockwise = std::abs(static_cast<int>(to) - static_cast<int>(from));
  return from == Heading::any || to == Heading::any ? 0 : std::min(clockwise, 4 - clockwise);
}

void share_ticks(std::span<const Step> steps, std::vector<StepTime>& times) {
  for (std::size_t first = 1, end = 1; first < steps.size(); first = end) {
    while (end < steps.size() && steps[end].tick == steps[first].tick) {
      ++end;
    }
    const auto share = [&](std::size_t step) {
      return end_of_tick(steps[first].tick - 1) + Instant{instants_per_tick} * (step - first) / (end - first);
    };
    for (std::size_t step = first; step < end; ++step) {
      times[step].begin = share(step);
      times[step].end = share(step + 1);
    }
  }
}

}  // namespace

Instant time_of_effort(Speed speed, WideTick effort, std::int64_t parts) {
  // In pieces, so that no product overflows.
  const WideTick wholes = quotient(effort, parts);
  const WideTick scaled = wholes * speed.ticks();
  const WideTick ticks = quotient(scaled, speed.steps());
  const Instant rest = (scaled - ticks * speed.steps()) * instants_per_tick +
                       quotient((effort - wholes * parts) * speed.ticks() * instants_per_tick, parts);
  return end_of_tick(narrowed(ticks)) + quotient(rest, speed.steps());
}

StepCosts step_costs(const Scenario& scenario, std::span<const std::span<const Step>> plans) {
  struct Table {
    /// By row and column.
    std::map<std::pair<int, int>, Cost> cells;
    std::map<std::array<int, 4>, Cost> links;
  };
  const auto table = std::make_shared<Table>();
  for (const std::span<const Step> steps : plans) {
    for (std::size_t i = 0; i < steps.size() && !scenario.terrain.empty(); ++i) {
      table->cells.try_emplace({steps[i].cell.y, steps[i].cell.x});
    }
  }
  for (const Terrain& entry : scenario.terrain) {
    for (const Rect rect : entry.cost ? entry.cells.rects() : std::span<const Rect>{}) {
      for (int y = rect.y; y < rect.y + rect.height; ++y) {
        std::for_each(table->cells.lower_bound({y, rect.x}), table->cells.lower_bound({y, rect.x + rect.width}),
                      [&](auto& cell) { cell.second = *entry.cost; });
      }
    }
  }
  for (const Link& link : scenario.links) {
    if (link.cost) {
      table->links[{link.from.x, link.from.y, link.to.x, link.to.y}] = *link.cost;
    }
    if (link.cost && link.both_ways) {
      table->links[{link.to.x, link.to.y, link.from.x, link.from.y}] = *link.cost;
    }
  }
  return {common_denominator(scenario.terrain, scenario.links), [table](Cell from, Cell to) {
            const auto link = table->links.find({from.x, from.y, to.x, to.y});
            const auto cell = table->cells.find({to.y, to.x});
            return link != table->links.end() ? link->second : cell != table->cells.end() ? cell->second : Cost{};
          }};
}

Heading heading_of_step(Cell from, Cell to) {
  const std::int64_t dx = std::int64_t{to.x} - from.x;
  const std::int64_t dy = std::int64_t{to.y} - from.y;
  if (std::abs(dx) + std::abs(dy) != 1) {
    return Heading::any;
  }
  return dx != 0 ? (dx > 0 ? Heading::right : Heading::left) : (dy > 0 ? Heading::down : Heading::up);
}

std::vector<StepTime> step_times(const Agent& agent, std::span<const Step> steps, const StepCosts& costs) {
  if (steps.empty()) {
    return {};
  }
  const Speed speed = agent.speed;
  std::int64_t parts = costs.denominator * (agent.moves == 8 ? agent.diagonal_cost : agent.turn_cost).denominator();
  parts = narrowed(WideTick{parts} * cuts_for_debt(agent, parts));
  const auto effort_of = [&](Cost cost, Cost factor = {}) {
    return WideTick{parts / cost.denominator() / factor.denominator()} * cost.numerator() * factor.numerator();
  };
  const auto effort_by = [&](Tick tick) { return steps_within(speed, std::max<Tick>(tick, 0)) * parts; };
  // A plan of `latest` begins after the agent's own `start_tick`.
  WideTick paid = effort_by(steps[0].tick) + in_parts(step_debt_of(agent, steps[0].tick), parts) +
                  in_parts(agent.state.turn_debt, parts);
  // A resumed robot may have set off on its next step already.
  const Instant appears =
      std::min(end_of_tick(steps[0].tick), agent.radius ? time_of_effort(speed, paid, parts) : end_of_tick(forever));
  const auto time_of = [&](WideTick effort) { return std::max(time_of_effort(speed, effort, parts), appears); };

  std::vector<StepTime> times{{appears, steps[0].tick, appears, time_of(paid)}};
  Heading heading = agent.heading;
  for (std::size_t i = 1; i < steps.size(); ++i) {
    const Cell from = steps[i - 1].cell;
    const Cell to = steps[i].cell;
    const Heading before = std::exchange(heading, heading_of_step(from, to));
    paid += effort_of(agent.turn_cost) * quarter_turns(before, heading);
    StepTime& time = times.emplace_back();
    time.turned = time_of(paid);
    time.turned_in = std::max(ticks_for(speed, quotient(paid + parts - 1, parts)), steps[0].tick);
    paid = std::max(paid, effort_by(steps[i].tick - 1));
    time.begin = time_of(paid);
    const bool diagonal =
        agent.moves == 8 && std::abs(std::int64_t{to.x} - from.x) == 1 && std::abs(std::int64_t{to.y} - from.y) == 1;
    paid += effort_of(costs.of(from, to), diagonal ? agent.diagonal_cost : Cost{});
    time.end = time_of(paid);
  }
  if (!agent.radius) {
    share_ticks(steps, times);
  }
  return times;
}

}  // namespace sidestep
