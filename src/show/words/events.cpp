#include "show/words/events.hpp"

#include <algorithm>
#include <limits>

#include "base/lists.hpp"
#include "check/walker.hpp"
#include "core/model/limits.hpp"
#include "core/model/robot.hpp"

namespace sidestep::report {
namespace {

bool overlaps(Rect area, const Cells& cells) {
  return std::ranges::any_of(cells.rects(), [&](Rect rect) { return common_part(rect, area).has_value(); });
}

class EventList {
 public:
  EventList(const Plan& plan, std::span<const Key> keys)
      : agent_(*plan.agent), keys_(keys), held_(keys.size()), collected_(plan.seeks_goal ? agent_.collect.size() : 0) {
    for (std::size_t i = 0; i < held_.size(); ++i) {
      held_[i] = has_rested_on(keys[i].cells);
    }
    for (std::size_t i = 0; i < collected_.size(); ++i) {
      collected_[i] = has_rested_on(agent_.collect[i]);
    }
  }

  std::vector<Event> follow(const Plan& plan, checking::Walker walker) && {
    for (const Step next : plan.steps.subspan(1)) {
      const Step here = walker.here();
      const Heading heading = walker.heading();
      if (walker.rests_from() < next.tick) {
        rest(here.cell, walker.rests_from());
      }
      if (next.tick < here.tick || walker.take(next)) {
        return std::move(events_);
      }
      const Tick ready = std::max(walker.turned_by(), here.tick);
      if (walker.heading() != heading) {
        events_.push_back({.kind = Event::Kind::turn, .cell = here.cell, .tick = ready, .heading = walker.heading()});
      }
      wait(here.cell, ready, next.tick - 1);
      if (is_jump(here.cell, next.cell)) {
        events_.push_back({.kind = Event::Kind::link, .cell = here.cell, .tick = next.tick, .to = next.cell});
      }
    }
    if (walker.rests_from() <= plan.through) {
      rest(walker.here().cell, walker.rests_from());
      wait(walker.here().cell, walker.rests_from(), plan.through == forever ? 0 : plan.through);
    }
    return std::move(events_);
  }

 private:
  /// Before it appeared.
  [[nodiscard]] bool has_rested_on(const Cells& cells) const {
    return std::ranges::any_of(agent_.state.rested_on.rects(), [&](Rect rested) { return overlaps(rested, cells); });
  }

  /// A slow agent's ticks between steps are not waits.
  void wait(Cell cell, Tick ready, Tick last) {
    if (last > ready && steps_within(agent_.speed, last) > steps_within(agent_.speed, ready)) {
      events_.push_back({.cell = cell, .tick = ready + 1, .last = last});
    }
  }

  void rest(Cell cell, Tick tick) {
    const auto take = [&](Event::Kind kind, std::size_t index, const Cells& cells, std::vector<bool>& taken) {
      if (!taken[index] && is_on(agent_, cell, cells)) {
        taken[index] = true;
        events_.push_back({.kind = kind, .cell = cell, .tick = tick, .index = index});
      }
    };
    for (std::size_t i = 0; i < keys_.size(); ++i) {
      take(Event::Kind::key, i, keys_[i].cells, held_);
    }
    for (std::size_t i = 0; i < collected_.size(); ++i) {
      take(Event::Kind::collect, i, agent_.collect[i], collected_);
    }
  }

  const Agent& agent_;
  std::span<const Key> keys_;
  std::vector<bool> held_;
  std::vector<bool> collected_;
  std::vector<Event> events_;
};

/// Nothing for stops and keys, which are worked out from the steps so that any planner's plans show them.
std::optional<Event::Kind> kind_of(sidestep::Event::What what) {
  using What = sidestep::Event::What;
  switch (what) {
    case What::take:
      return Event::Kind::take;
    case What::unlock:
      return Event::Kind::unlock;
    case What::throw_:
      return Event::Kind::lever;
    case What::refill:
      return Event::Kind::refill;
    default:
      return std::nullopt;
  }
}

/// Requires a plan with steps.
std::vector<Event> with_listed_events(std::vector<Event> events, const Plan& plan) {
  const std::size_t worked_out = events.size();
  auto step = plan.steps.begin();
  for (const auto& [tick, what, name] : plan.events) {
    while (step + 1 != plan.steps.end() && step[1].tick <= tick) {
      ++step;
    }
    if (const auto kind = kind_of(what)) {
      events.push_back({.kind = *kind, .cell = step->cell, .tick = tick, .name = name});
    }
  }
  if (events.size() > worked_out) {
    std::ranges::stable_sort(events, {}, &Event::tick);
  }
  return events;
}

}  // namespace

Cell Plan::cell_at(Tick tick) const {
  const auto later = std::ranges::find_if(steps, [tick](Step step) { return step.tick > tick; });
  return later == steps.begin() ? agent->start : std::prev(later)->cell;
}

bool is_on(const Agent& agent, Cell at, const Cells& cells) {
  // A result that was read from a file may name any cell.
  const Rect body{std::min(at.x, limits::side), std::min(at.y, limits::side), agent.size.width, agent.size.height};
  return at.x >= 0 && at.y >= 0 && overlaps(body, cells);
}

Plan plan_of(const Agent& agent, const Answer& answer, Question question) {
  Plan plan{.agent = &agent,
            .steps = answer.steps,
            .through = agent.start_tick,
            .seeks_goal = question != Question::meet && question != Question::survive && question != Question::dispatch,
            .events = answer.events};
  if (!answer.steps.empty()) {
    const AtGoal at_goal = question == Question::fleet ? as_fleet_member(agent).at_goal : agent.at_goal;
    const Tick claimed = answer.through.value_or(answer.arrival.value_or(answer.tick.value_or(0)));
    plan.through = plan.seeks_goal && question != Question::stuck && at_goal == AtGoal::stay
                       ? forever
                       : std::max(answer.steps.back().tick, claimed == forever ? 0 : claimed);
  } else if (answer.closest) {
    plan.closest = &*answer.closest;
    plan.steps = plan.closest->steps;
    plan.through = plan.closest->tick;
  }
  return plan;
}

std::vector<std::vector<Event>> events_of(const Scenario& scenario, std::span<const Key> keys,
                                          std::span<const Plan> plans) {
  const auto claims =
      mapped(plans, [](const Plan& plan) { return checking::Claim{.agent = plan.agent, .steps = plan.steps}; });
  // The work is in proportion to the plans, which have been made already.
  const Options unlimited{.max_seconds = std::numeric_limits<double>::infinity(), .max_memory = SIZE_MAX};
  Budget budget(unlimited);
  Meter meter(budget);
  const checking::Ground ground(scenario, claims, meter);
  return mapped(plans, [&](const Plan& plan) {
    const Agent agent = with_body(*plan.agent, scenario.robot_radius);
    const bool sets_out = !plan.steps.empty() && plan.steps.front() == Step{agent.start, agent.start_tick};
    return sets_out ? with_listed_events(EventList(plan, keys).follow(plan, {scenario.grid, ground, agent}), plan)
                    : std::vector<Event>{};
  });
}

}  // namespace sidestep::report
