// From which states, and when, an agent can still succeed, or still last.
#pragma once

#include <cstdint>
#include <vector>

#include "reference/tick_rules.hpp"

namespace sidestep::reference {

/// Ticks until success. A count stops just short of `no_success`.
using Countdown = std::uint16_t;
inline constexpr Countdown no_success = UINT16_MAX;

/// For each tick and each state after it: how soon an agent that is uncaught, and goes on, can succeed. For one that
/// `flees`, the count is 0 if it can last for ever, and otherwise falls from `no_success` with each tick that it lasts.
class Prospects {
 public:
  /// For the graph's states, and all that can follow them.
  Prospects(AgentDangers& dangers, StateGraph& graph, bool flees = false)
      : dangers_(dangers), graph_(graph), cycle_(dangers.cycle()), flees_(flees) {
    for (int id = 0; id < graph.size(); ++id) {
      (void)graph.moves(id);
      (void)graph.after_tick(id);
    }
    rows_.assign(cycle_.end(), Row(graph.size(), flees ? 0 : no_success));
    // The repeating ticks depend on one another, so go round them until nothing changes.
    for (bool changed = true; changed;) {
      changed = false;
      for (Tick tick = cycle_.end(); tick-- > cycle_.settled;) {
        changed = update(tick) || changed;
      }
    }
    for (Tick tick = cycle_.settled; tick-- > 0;) {
      update(tick);
    }
  }

  [[nodiscard]] Countdown after(Tick tick, int id) const { return rows_[cycle_.folded(tick)][id]; }

  /// The last tick through which an agent that flees can stay uncaught, or `forever`.
  [[nodiscard]] Tick lasts_through(Tick tick, int id) const {
    return after(tick, id) == 0 ? forever : tick + no_success - 1 - after(tick, id);
  }

  /// For an agent that appears in the state `id`.
  [[nodiscard]] Countdown on_appearing(Tick tick, int id) {
    TickRules rules(dangers_, graph_.agent(), tick, true);
    return on_ending(rules, rows_[cycle_.folded(tick)], id);
  }

 private:
  using Row = std::vector<Countdown>;

  [[nodiscard]] Countdown on_ending(TickRules& rules, const Row& onward, int id) {
    if (!flees_ && rules.succeeds(graph_, id)) {
      return 0;
    }
    return rules.may_end(graph_, id) ? onward[graph_.after_tick(id)] : no_success;
  }

  /// Turns `best_` from the prospects with some effort left in the tick into those with one whole more.
  void add_effort(TickRules& rules, bool first_of_tick) {
    with_less_.swap(best_);
    best_.assign(ends_.size(), no_success);
    for (int id = 0; id < graph_.size(); ++id) {
      const bool must_spend = first_of_tick && !may_idle(graph_.agent(), graph_[id].state);
      for (const Move& move : graph_.moves(id)) {
        const Countdown then = (move.stops ? ends_ : with_less_)[move.to];
        if (then < best_[id] && !(move.idle && must_spend) && !move.resists && rules.allows(graph_, move)) {
          best_[id] = then;
        }
      }
    }
  }

  bool update(Tick tick) {
    TickRules rules(dangers_, graph_.agent(), tick + 1);
    const Row& onward = rows_[cycle_.folded(tick + 1)];
    ends_.resize(graph_.size());
    for (int id = 0; id < graph_.size(); ++id) {
      ends_[id] = on_ending(rules, onward, id);
    }
    best_ = ends_;
    for (Tick left = rules.effort(); left > 0; --left) {
      add_effort(rules, left == 1);
    }
    Row& row = rows_[tick];
    bool changed = false;
    for (int id = 0; id < graph_.size(); ++id) {
      const int best = rules.may_leave(graph_[id].state.keys, graph_[id].cell_index) ? best_[id] : no_success;
      const int count = flees_ ? best - (best > 1 ? 1 : 0) : best + (best < no_success - 1 ? 1 : 0);
      if (flees_ ? count > row[id] : count < row[id]) {
        row[id] = static_cast<Countdown>(count);
        changed = true;
      }
    }
    return changed;
  }

  AgentDangers& dangers_;
  StateGraph& graph_;
  Cycle cycle_;
  bool flees_;
  std::vector<Row> rows_;
  Row ends_;
  Row best_;
  Row with_less_;
};

}  // namespace sidestep::reference
