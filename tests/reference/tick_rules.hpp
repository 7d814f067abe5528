// The tests that one tick puts an agent to.
#pragma once

#include <vector>

#include "reference/agent_dangers.hpp"
#include "reference/states.hpp"

namespace sidestep::reference {

/// Each test takes the keys held as the tick begins, and a cell's index.
class TickRules {
 public:
  /// The tick in which an agent appears has only the test of its end, and none if it is `unhurt`.
  TickRules(AgentDangers& dangers, const Agent& agent, Tick tick, bool appears = false)
      : dangers_(&dangers),
        agent_(&agent),
        tick_(tick),
        order_(appears ? Order::together : dangers.order()),
        spared_(appears && agent.state.unhurt) {}

  /// In wholes.
  [[nodiscard]] Tick effort() const { return steps_by(agent_->speed, tick_) - steps_by(agent_->speed, tick_ - 1); }

  [[nodiscard]] bool may_leave(Keys keys, int cell) { return order_ != Order::hazards_first || may_end(keys, cell); }

  [[nodiscard]] bool may_enter(Keys keys, int cell, std::uint16_t swap_bit) {
    const Tables& tables = tables_for(keys);
    return (tables.entered[cell] & deadly_bit) == 0 && (tables.now[cell] & swap_bit) == 0;
  }

  [[nodiscard]] bool may_end(Keys keys, int cell, bool run_ends = false) {
    return spared_ || (tables_for(keys).now[cell] & deadly_bit) == 0 || (run_ends && order_ == Order::agents_first);
  }

  /// The same with the keys that the tick leads to. A robot that is not caught anyway must be safe with both.
  [[nodiscard]] bool may_end(Keys keys, Keys after, int cell, bool run_ends = false) {
    return may_end(keys, cell) ? !agent_->radius || may_end(after, cell) : may_end(keys, cell, run_ends);
  }
  [[nodiscard]] bool may_end(StateGraph& graph, int id, bool run_ends = false) {
    const Keys after = agent_->radius ? graph[graph.after_tick(id)].state.keys : 0;
    return may_end(graph[id].state.keys, after, graph[id].cell_index, run_ends);
  }

  /// A robot's step onto a locked gate must also be safe with what it holds once that is unlocked.
  [[nodiscard]] bool may_unlock(const Ground& ground, const State& entered, int from, std::uint16_t swap_bit) {
    if (!agent_->radius || entered.unlocking == 0) {
      return true;
    }
    const Keys after =
        ground.with_facts(*agent_, entered.keys, entered.taken, entered.unlocked | entered.unlocking, entered.on);
    return may_enter(after, ground.index_of(entered.cell), swap_bit) && may_end(after, from);
  }

  [[nodiscard]] bool allows(const StateGraph& graph, const Move& move) {
    const StateGraph::Node& to = graph[move.to];
    return !move.steps || (may_enter(to.state.keys, to.cell_index, move.swap_bit) &&
                           may_unlock(graph.ground(), to.state, move.from_cell, move.swap_bit));
  }

  /// Whether ending the tick in the state `id` is the agent's success.
  [[nodiscard]] bool succeeds(StateGraph& graph, int id) {
    const StateGraph::Node& after = graph[graph.after_tick(id)];
    const bool touches = agent_->at_goal == AtGoal::touch;
    return after.arrived && may_end(graph[id].state.keys, after.state.keys, after.cell_index, touches) &&
           (touches || dangers_->safe_for_ever(after.state.keys, after.state.cell, tick_ + 1));
  }

 private:
  struct Tables {
    Keys keys = 0;
    const std::uint16_t* now = nullptr;
    const std::uint16_t* entered = nullptr;
  };

  const Tables& tables_for(Keys keys) {
    if (last_.now == nullptr || last_.keys != keys) {
      last_ = {keys, dangers_->table(keys, tick_).data(),
               dangers_->table(keys, order_ == Order::agents_first ? tick_ - 1 : tick_).data()};
    }
    return last_;
  }

  AgentDangers* dangers_;
  const Agent* agent_;
  Tick tick_;
  Order order_;
  bool spared_;
  Tables last_;
};

}  // namespace sidestep::reference
