#include "reference/fleet_sweeps.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "reference/dangers.hpp"
#include "reference/states.hpp"

namespace sidestep::reference {
namespace {

/// Steps between cells' centres are nearest at their ends or their middles.
double distance_between(const Sweeps::Sweep& a, const Sweeps::Sweep& b) {
  const auto doubled = [](const Sweeps::Sweep& sweep, int halves) {
    return Cell{sweep.from.x * (2 - halves) + sweep.to.x * halves, sweep.from.y * (2 - halves) + sweep.to.y * halves};
  };
  int least = INT32_MAX;
  for (int ours = 0; ours <= 2; ours += a.from == a.to ? 3 : 1) {
    for (int theirs = 0; theirs <= 2; theirs += b.from == b.to ? 3 : 1) {
      const Cell p = doubled(a, ours);
      const Cell q = doubled(b, theirs);
      least = std::min(least, (p.x - q.x) * (p.x - q.x) + (p.y - q.y) * (p.y - q.y));
    }
  }
  return std::sqrt(least) / 2;
}

bool is_followed_by(const Sweeps::Sweep& front, const Sweeps::Sweep& rear) {
  const Cell way{front.to.x - front.from.x, front.to.y - front.from.y};
  return way == Cell{rear.to.x - rear.from.x, rear.to.y - rear.from.y} &&
         way.x * (front.to.x - rear.to.x) + way.y * (front.to.y - rear.to.y) > 0 && front.begin <= rear.begin &&
         front.end <= rear.end;
}

/// It is on the cell from the end of its last sweep until then.
void stand_until(Sweeps& sweeps, Cell cell, std::int64_t end) {
  Sweeps::Sweep& last = sweeps.all.back();
  if (last.from == cell && last.to == cell) {
    last.end = std::max(last.end, end);
  } else if (last.end < end) {
    sweeps.all.push_back({cell, cell, last.end, end});
  }
}

}  // namespace

void Sweeps::append_to(std::vector<std::int64_t>& key) const {
  key.insert(key.end(), {static_cast<int>(heading), idle});
  for (const auto& [from, to, begin, end] : all) {
    key.insert(key.end(), {from.x, from.y, to.x, to.y, begin, end});
  }
}

SweepClock::SweepClock(const Ground& ground) : ground_(&ground) {
  Tick margin = 0;
  Tick early = 0;
  for (const Agent& agent : ground.scenario().agents) {
    units_ = std::lcm(units_, 2 * agent.speed.steps() * ground.parts(agent));
    margin = std::max(margin, agent.margin);
    early = std::max(early, agent.radius ? agent.speed.ticks() - 1 : 0);
  }
  memory_ = (margin + early) * units_;
}

std::int64_t SweepClock::time_of(const Agent& agent, Tick tick, Effort more) const {
  const Effort parts = ground_->parts(agent);
  return (steps_by(agent.speed, tick) * parts + more) * agent.speed.ticks() * (units_ / agent.speed.steps() / parts) -
         tick * units_;
}

Sweeps SweepClock::after_tick(Sweeps sweeps, const Agent& agent, Tick tick, std::optional<Cell> from,
                              std::optional<Cell> to, bool leaves) const {
  for (Sweeps::Sweep& sweep : sweeps.all) {
    sweep.begin -= units_;
    sweep.end -= units_;
  }
  if (!to) {
    return {sweeps.all};
  }
  const Effort parts = ground_->parts(agent);
  if (tick == agent.start_tick) {
    const State first = first_state(*ground_, agent);
    sweeps.heading = first.heading;
    sweeps.idle = -first.debt;
  } else if (tick > agent.start_tick) {
    sweeps.idle += (steps_by(agent.speed, tick) - steps_by(agent.speed, tick - 1)) * parts;
  }
  if (sweeps.all.empty()) {
    const std::int64_t appears = agent.radius ? std::min<std::int64_t>(time_of(agent, tick, -sweeps.idle), 0) : 0;
    sweeps.all.push_back({*to, *to, (agent.parked ? -tick * units_ : appears) - 1, appears});
  }
  if (from && from != to) {
    take_step(sweeps, agent, tick, *from, *to);
  }
  sweeps.idle = std::min(sweeps.idle, 2 * effort_of(agent.turn_cost, parts));
  // A robot's next step may begin before the tick is over.
  const bool is_driving = agent.radius && tick >= agent.start_tick && !leaves;
  stand_until(sweeps, *to, is_driving ? time_of(agent, tick, 0) : 0);
  return sweeps;
}

void SweepClock::take_step(Sweeps& sweeps, const Agent& agent, Tick tick, Cell from, Cell to) const {
  const Effort parts = ground_->parts(agent);
  const Heading heading = turns(agent) ? heading_of(from, to) : Heading::any;
  const int apart = std::abs(static_cast<int>(heading) - static_cast<int>(sweeps.heading));
  const int quarters = heading == Heading::any || sweeps.heading == Heading::any ? 0 : std::min(apart, 4 - apart);
  const Effort begin = std::max(quarters * effort_of(agent.turn_cost, parts) - sweeps.idle, -parts);
  Effort end = begin;
  ground_->for_each_step(agent, from, [&](Cell next, Effort cost) { end += next == to ? cost : 0; });
  sweeps.heading = heading;
  sweeps.idle = -end;
  const Sweeps::Sweep step{from, to, agent.radius ? time_of(agent, tick, begin) : -units_,
                           agent.radius ? time_of(agent, tick, end) : 0};
  stand_until(sweeps, from, touch(from, to) ? step.begin : step.end);
  sweeps.all.push_back({touch(from, to) ? from : to, to, step.begin, step.end});
}

Sweeps SweepClock::recent(Sweeps sweeps) const {
  std::erase_if(sweeps.all, [this](const Sweeps::Sweep& sweep) { return sweep.end < -memory_; });
  for (Sweeps::Sweep& sweep : sweeps.all) {
    sweep.begin = sweep.from == sweep.to ? std::max(sweep.begin, -memory_ - 1) : sweep.begin;
  }
  return sweeps;
}

bool SweepClock::collide(const Agent& a, const Sweeps& ours, const Agent& b, const Sweeps& theirs) const {
  const std::int64_t margin = std::max(a.margin, b.margin) * units_;
  const double radii = std::max(a.radius.value_or(0) + b.radius.value_or(0), 1e-6) - 1e-9;
  const auto conflict = [&](const Sweeps::Sweep& one, const Sweeps::Sweep& other) {
    return one.begin < other.end + margin && other.begin < one.end + margin && distance_between(one, other) < radii &&
           ground_->may_reach(one.to, other.to) &&
           (margin > 0 || !(is_followed_by(one, other) || is_followed_by(other, one)));
  };
  return (a.radius || b.radius) && std::ranges::any_of(ours.all, [&](const Sweeps::Sweep& one) {
           return std::ranges::any_of(theirs.all, [&](const Sweeps::Sweep& other) { return conflict(one, other); });
         });
}

}  // namespace sidestep::reference
