#include "fleet/history.hpp"

#include "base/cells.hpp"
#include "core/model/hash.hpp"

namespace sidestep {
namespace {

/// When a robot has had so much effort, from the end of `tick`.
Instant time_from(Tick tick, Effort effort, const Motion& motion) {
  return time_of_effort(motion.agent().speed, effort, narrowed(motion.unit_cost())) - end_of_tick(tick);
}

void hold_cell(RobotHistory& history, Cell cell, Instant until) {
  if (until <= history.known) {
    return;
  }
  std::vector<Hold>& holds = history.holds;
  if (holds.empty() || holds.back().kind != Hold::Kind::rest || holds.back().way.to != cell ||
      holds.back().end != history.known) {
    holds.push_back({{cell, cell}, history.known, until, Hold::Kind::rest});
  }
  history.known = holds.back().end = until;
}

RobotHistory a_tick_older(RobotHistory history) {
  for (auto& [cell, age] : history.left) {
    ++age;
  }
  for (Hold& hold : history.holds) {
    hold.begin -= instants_per_tick;
    hold.end -= instants_per_tick;
  }
  history.known -= instants_per_tick;
  return history;
}

}  // namespace

Histories::Histories(std::span<const Driver> drivers, const Spacing& spacing, Inventories& inventories, Meter& meter)
    : drivers_(drivers), spacing_(spacing), inventories_(&inventories), meter_(&meter), memory_(meter.budget()) {
  for (const Driver& driver : drivers) {
    horizon_ = std::min(horizon_, -end_of_tick(driver.agent().radius ? lead_of(driver.agent().speed) : 0));
  }
  horizon_ -= end_of_tick(spacing.margin);
  (void)id_of({});
}

std::size_t Histories::CauseHash::operator()(const Cause& cause) const {
  return static_cast<std::size_t>(scrambled(scrambled(scrambled(cause[0]) + cause[1]) + cause[2]));
}

DriveState Histories::state_at(std::size_t robot, std::uint32_t history, Tick tick) const {
  DriveState state = histories_[history].state;
  state.free += drivers_[robot].motion().end_of(tick);
  state.due = saturated_sum(state.due, tick);
  return state;
}

const Histories::Change& Histories::after(std::size_t robot, std::uint32_t history, CellId from, CellId to, Tick tick) {
  const Agent& agent = drivers_[robot].agent();
  const Tick phase = tick > agent.start_tick ? tick % agent.speed.ticks() : tick == agent.start_tick ? -1 : -2;
  const Cause cause{std::uint64_t{history} << 32U | robot, std::uint64_t{from} << 32U | to,
                    static_cast<std::uint64_t>(phase)};
  meter_->spend(2);
  if (const auto known = changes_.find(cause); known != changes_.end()) {
    return known->second;
  }
  Change change = work_out(robot, history, from, to, tick);
  memory_.add(96 + change.holds.size() * sizeof(Hold));
  meter_->spend(64);
  return changes_[cause] = std::move(change);
}

Histories::Change Histories::work_out(std::size_t robot, std::uint32_t history, CellId from, CellId to, Tick tick) {
  const Driver& driver = drivers_[robot];
  const Agent& agent = driver.agent();
  const Roadmap& roadmap = driver.roadmap();
  const bool is_there = to != nowhere && tick >= agent.start_tick;
  RobotHistory next = a_tick_older(histories_[history]);
  if (tick == agent.start_tick) {
    next.state = driver.start(*inventories_);
    const Instant appears = agent.radius ? std::min<Instant>(time_from(tick, next.state.free, driver.motion()), 0) : 0;
    next.known = agent.parked ? next.known : appears - instants_before_appearing;
  } else if (is_there) {
    next.state = state_at(robot, history, tick - 1);
  }
  if (from != to && from != nowhere) {
    next.left.emplace_back(from, 1);
  }
  if (from != to && from != nowhere && to != nowhere) {
    const Direction step = roadmap.direction_of(from, to);
    const Effort cost = driver.cost(from, to, step);
    next.state = driver.after_step(next.state, step, cost, tick);
    hold_step(next, driver, {roadmap.cell_of(from), roadmap.cell_of(to)}, cost, tick);
  }
  Instant until = 0;
  if (is_there) {
    driver.stand(next.state, to, tick, *inventories_);
    const bool leaves =
        agent.at_goal == AtGoal::touch && next.state.rests() && driver.is_done_on(to, (*inventories_)[next.state.held]);
    if (agent.radius && !leaves) {
      until = time_from(tick, std::max(next.state.free, driver.motion().end_of(tick)), driver.motion());
    }
  }
  if (spacing_.has_bodies && to != nowhere) {
    hold_cell(next, roadmap.cell_of(to), until);
  } else {
    next.known = 0;
  }
  Change change{.holds = next.holds};
  next.state = is_there ? next.state : DriveState{};
  forget_the_past(next, driver.motion(), is_there ? tick : 0);
  change.history = id_of(std::move(next));
  return change;
}

void Histories::hold_step(RobotHistory& history, const Driver& driver, Segment way, Effort cost, Tick tick) const {
  if (!spacing_.has_bodies) {
    return;
  }
  const bool is_body = driver.agent().radius.has_value();
  const Effort free = history.state.free;
  const Instant end = is_body ? time_from(tick, free, driver.motion()) : 0;
  hold_cell(history, way.from, is_body ? time_from(tick, free - cost, driver.motion()) : -instants_per_tick);
  if (is_jump(way.from, way.to)) {
    const Instant begin = history.known;
    hold_cell(history, way.from, end);
    history.known = begin;
    hold_cell(history, way.to, end);
  } else {
    history.holds.push_back({way, std::exchange(history.known, end), end, Hold::Kind::step});
  }
}

/// Drops what can no longer matter, and makes the state count from the end of the tick.
void Histories::forget_the_past(RobotHistory& history, const Motion& motion, Tick tick) const {
  std::erase_if(history.left, [this](const auto& left) { return left.second >= spacing_.margin; });
  std::erase_if(history.holds, [this](const Hold& hold) { return hold.end <= horizon_; });
  for (Hold& hold : history.holds) {
    hold.begin = hold.kind == Hold::Kind::rest ? std::max(hold.begin, horizon_) : hold.begin;
  }
  DriveState& state = history.state;
  state.free -= motion.end_of(tick);
  state.due -= state.due == forever ? 0 : tick;
  if (state.free + motion.turn_cost(state.heading, opposite(state.heading)) <= 0) {
    state.free = 0;
    state.heading = any_heading;
  }
}

std::uint32_t Histories::id_of(RobotHistory history) {
  const DriveState& state = history.state;
  std::vector<Int128> key{state.free,           state.due,     state.held,         state.heading,
                          state.dwells ? 1 : 0, history.known, history.left.size()};
  for (const auto& [cell, age] : history.left) {
    key.insert(key.end(), {cell, age});
  }
  for (const Hold& hold : history.holds) {
    key.insert(key.end(), {hold.way.from.x, hold.way.from.y, hold.way.to.x, hold.way.to.y, hold.begin, hold.end});
  }
  if (const auto known = ids_.find(key); known != ids_.end()) {
    return known->second;
  }
  memory_.add(sizeof(RobotHistory) + 128 + 2 * key.size() * sizeof(Int128));
  histories_.push_back(std::move(history));
  return ids_[std::move(key)] = static_cast<std::uint32_t>(histories_.size() - 1);
}

}  // namespace sidestep
