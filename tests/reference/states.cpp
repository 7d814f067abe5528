#include "reference/states.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "reference/dangers.hpp"

namespace sidestep::reference {

namespace {

std::int64_t drain_of_step(const Ground& ground, const Agent& agent, Cell to) {
  return agent.energy ? agent.drain + ground.surface(to).drain : 0;
}

void serve_stops(const Agent& agent, State& state) {
  for (std::size_t i = 0; i < agent.collect.size(); ++i) {
    state.collected |= is_on(agent, state.cell, agent.collect[i]) ? bit_at(i) : 0;
  }
  while (state.served < agent.via.size() && is_on(agent, state.cell, agent.via[state.served]) &&
         ++state.rested > (state.served < agent.dwell.size() ? agent.dwell[state.served] : 0)) {
    ++state.served;
    state.rested = 0;
  }
}

void rest(const Ground& ground, const Agent& agent, State& state) {
  const Marks marks = ground.marks_under(agent.size, state.cell);
  state.keys |= marks.keys;
  state.taken |= marks.items;
  for (Bits thrown = marks.levers & ~state.underfoot; thrown != 0; thrown &= thrown - 1) {
    const int lever = std::countr_zero(thrown);
    state.on = ground.scenario().levers[lever].once ? state.on | bit_at(lever) : state.on ^ bit_at(lever);
  }
  state.underfoot = marks.levers;
  if (agent.energy) {
    state.energy =
        std::max(state.energy, std::min(ground.surface(state.cell).refill, agent.max_energy.value_or(*agent.energy)));
  }
  serve_stops(agent, state);
}

}  // namespace

State appearing_on(const Ground& ground, const Agent& agent, Cell cell) {
  const Marks rested_on = ground.marks_on(agent.state.rested_on);
  State state{.cell = cell,
              .taken = rested_on.items,
              .unlocked = ground.locks_named(agent.state.unlocked),
              .on = ground.levers_named(agent.state.on),
              .underfoot = ground.marks_under(agent.size, cell).levers,
              .energy = agent.energy.value_or(0),
              .forced = ground.forced_way(agent, cell, Heading::any)};
  state.keys = ground.with_facts(agent, rested_on.keys, state.taken, state.unlocked, state.on);
  for_each_cell(agent.state.rested_on, [&](Cell rested) {
    for (std::size_t i = 0; i < agent.collect.size(); ++i) {
      state.collected |= agent.collect[i].contains(rested) ? bit_at(i) : 0;
    }
  });
  return state;
}

Cost first_debt(const Agent& agent) {
  const bool between_wholes = agent.start_tick * agent.speed.steps() % agent.speed.ticks() != 0;
  const bool was_at_rest = agent.state.turn_debt != Cost::zero() || agent.state.dwelt > 0;
  return agent.state.debt.value_or(agent.radius && between_wholes && !was_at_rest ? Cost{} : Cost::zero());
}

State first_state(const Ground& ground, const Agent& agent) {
  State state = appearing_on(ground, agent, agent.start);
  state.heading = turns(agent) ? agent.heading : Heading::any;
  state.turning = agent.state.turn_debt != Cost::zero();
  state.debt = effort_of(state.turning ? agent.state.turn_debt : first_debt(agent), ground.parts(agent));
  state.rested = agent.via.empty() ? 0 : agent.state.dwelt;
  state.underfoot &= ~ground.levers_named(agent.state.armed);
  state.forced = ground.forced_way(agent, agent.start, agent.state.sliding);
  return state;
}

Effort pay(State& state, Effort effort) {
  const Effort paid = std::min(state.debt, effort);
  state.debt -= paid;
  state.turning = state.turning && state.debt > 0;
  return effort - paid;
}

bool may_step(const Ground& ground, const Agent& agent, const State& state, Cell to) {
  if (state.unlocking != 0 || (state.forced != Heading::any && to != ahead_of(state.cell, state.forced)) ||
      state.energy < drain_of_step(ground, agent, to)) {
    return false;
  }
  const Bits locks = ground.marks_under(agent.size, to).locks;
  return (locks & ~state.unlocked) == 0 || std::ranges::all_of(ground.scenario().items, [&](const Item& item) {
           return ground.held(agent, item.name, state.taken, state.unlocked | locks) >= 0;
         });
}

State after_step(const Ground& ground, const Agent& agent, State state, Cell to, Effort cost) {
  const Marks marks = ground.marks_under(agent.size, to);
  state.unlocking = marks.locks & ~state.unlocked;
  state.underfoot &= marks.levers;
  state.energy -= drain_of_step(ground, agent, to);
  state.forced = ground.forced_way(agent, to, heading_of(state.cell, to));
  state.heading = turns(agent) ? heading_of(state.cell, to) : Heading::any;
  state.cell = to;
  state.debt = cost;
  state.rested = 0;
  return state;
}

State after_turn(const Ground& ground, const Agent& agent, State state, int quarters) {
  state.heading = turned(state.heading, quarters);
  state.debt = effort_of(agent.turn_cost, ground.parts(agent));
  state.turning = true;
  return state;
}

State after_tick(const Ground& ground, const Agent& agent, State state) {
  state.unlocked |= std::exchange(state.unlocking, 0);
  if (state.rests()) {
    rest(ground, agent, state);
  }
  state.keys = ground.with_facts(agent, state.keys, state.taken, state.unlocked, state.on);
  return state;
}

bool has_arrived(const Agent& agent, const State& state) {
  return state.rests() && state.served == agent.via.size() &&
         std::popcount(state.collected) == std::ssize(agent.collect) && is_on(agent, state.cell, agent.goal) &&
         (agent.at_goal == AtGoal::touch || state.forced == Heading::any);
}

std::size_t StateGraph::Hash::operator()(const State& state) const {
  std::uint64_t hash = (state.keys * 1021 + state.taken) * 1021 + state.unlocked;
  for (const auto part : std::initializer_list<std::int64_t>{
           static_cast<std::int64_t>(state.collected), static_cast<std::int64_t>(state.served), state.rested,
           state.debt, state.energy, static_cast<int>(state.heading) + static_cast<int>(state.forced), state.cell.y,
           state.cell.x}) {
    hash = hash * 1021 + part;
  }
  return hash;
}

int StateGraph::id_of(const State& state) {
  const auto [entry, added] = ids_.try_emplace(state, size());
  if (added) {
    nodes_.push_back({state, ground_->index_of(state.cell), has_arrived(agent_, state)});
  }
  return entry->second;
}

void StateGraph::find_moves(int id) {
  const std::size_t first = moves_.size();
  add_moves(nodes_[id].state, ground_->parts(agent_), {.idle = nodes_[id].state.debt == 0}, most_turns_);
  nodes_[id].first_move = first;
  nodes_[id].move_count = moves_.size() - first;
}

void StateGraph::add_moves(State state, Effort effort, Move move, int turns_left) {
  effort = pay(state, effort);
  move.to = id_of(state);
  move.stops = effort > 0;
  move.resists = move.stops && state.slides();
  moves_.push_back(move);
  if (effort == 0) {
    return;
  }
  ground_->for_each_step(agent_, state.cell, [&](Cell to, Effort cost) {
    if (faces(state, to) && may_step(*ground_, agent_, state, to)) {
      add_moves(after_step(*ground_, agent_, state, to, cost), effort,
                {.steps = true, .swap_bit = swap_bit(state.cell, to), .from_cell = ground_->index_of(state.cell)}, 0);
    }
  });
  if (state.heading != Heading::any && turns_left > 0) {
    for (const int quarters : {1, -1}) {
      add_moves(after_turn(*ground_, agent_, state, quarters), effort, {}, turns_left - 1);
    }
  }
}

}  // namespace sidestep::reference
