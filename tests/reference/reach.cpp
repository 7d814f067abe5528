#include "reference/reach.hpp"

#include <algorithm>
#include <utility>

namespace sidestep::reference {

void Reach::advance(Tick tick, bool stands) {
  const Agent& agent = graph_.agent();
  TickRules rules(dangers_, agent, tick, tick == agent.start_tick);
  ended_.clear();
  if (tick == agent.start_tick) {
    ended_.add(graph_.id_of(first_state(dangers_.ground(), agent)));
  } else if (tick > agent.start_tick) {
    spend_effort(rules, stands);
  }
  safe_.clear();
  for (const int id : ended_.ids()) {
    const bool succeeds = rules.succeeds(graph_, id);
    succeeded_ = succeeded_ || succeeds;
    if (!(succeeds && strays_) && rules.may_end(graph_, id)) {
      safe_.add(graph_.after_tick(id));
    }
  }
}

void Reach::spend_effort(TickRules& rules, bool stands) {
  moving_.clear();
  for (const int id : safe_.ids()) {
    if (rules.may_leave(graph_[id].state.keys, graph_[id].cell_index)) {
      moving_.add(id);
    }
  }
  for (Tick spent = 0; spent < rules.effort(); ++spent) {
    moved_.clear();
    for (const int id : moving_.ids()) {
      const bool must_spend = spent == 0 && !stands && !may_idle(graph_.agent(), graph_[id].state);
      for (const Move& move : graph_.moves(id)) {
        if (!(move.idle && must_spend) && !(stands ? move.steps : move.resists) && rules.allows(graph_, move)) {
          (move.stops ? ended_ : moved_).add(move.to);
        }
      }
    }
    std::swap(moving_, moved_);
  }
  for (const int id : moving_.ids()) {
    ended_.add(id);
  }
}

void Reach::drop_repeated(Tick tick) {
  const Tick place = dangers_.cycle().folded(tick) - dangers_.cycle().settled;
  if (place < 0) {
    return;
  }
  had_.resize(std::max<std::size_t>(had_.size(), place + 1));
  std::vector<bool>& had = had_[place];
  had.resize(graph_.size());
  moving_.clear();
  for (const int id : safe_.ids()) {
    if (!had[id]) {
      had[id] = true;
      moving_.add(id);
    }
  }
  std::swap(safe_, moving_);
}

std::vector<int> Reach::resting_cells(Tick tick, bool run_ends) {
  TickRules rules(dangers_, graph_.agent(), tick, tick == graph_.agent().start_tick);
  std::vector<int> cells;
  for (const int id : ended_.ids()) {
    if (graph_[id].state.rests() && rules.may_end(graph_, id, run_ends)) {
      cells.push_back(graph_[id].cell_index);
    }
  }
  return cells;
}

std::optional<Tick> Repeats::earlier(Tick tick, std::span<const Reach> agents) {
  if (cycle_.folded(tick) != cycle_.settled) {
    return std::nullopt;
  }
  std::string states;
  for (const Reach& agent : agents) {
    states += agent.safe().members() + ' ';
  }
  const auto [entry, added] = ticks_.try_emplace(std::move(states), tick);
  return added ? std::nullopt : std::optional{entry->second};
}

}  // namespace sidestep::reference
