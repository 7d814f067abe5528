#include "reference/dead_ends.hpp"

#include <algorithm>
#include <set>

namespace sidestep::reference {

DeadEnds::DeadEnds(Dangers& dangers, const Agent& agent)
    : reach_(dangers, agent, true),
      graph_(reach_.graph()),
      first_(graph_.id_of(first_state(dangers.ground(), agent))),
      prospects_(reach_.dangers(), graph_),
      hopeless_(prospects_.on_appearing(agent.start_tick, first_) == no_success),
      earliest_(hopeless_ ? agent.start_tick : find_earliest()) {}

std::optional<Tick> DeadEnds::find_earliest() {
  for (Tick tick = graph_.agent().start_tick;; ++tick) {
    reach_.advance(tick);
    reach_.drop_repeated(tick);
    if (reach_.safe().ids().empty()) {
      return std::nullopt;
    }
    if (std::ranges::any_of(reach_.safe().ids(), [&](int id) { return is_stuck(tick, id); })) {
      return tick;
    }
  }
}

// Each state on the way is marked as lasting, so that a way which comes round to itself does last.
bool DeadEnds::lasts(Tick tick, int id) {
  std::vector<bool*> way;
  bool uncaught = false;
  for (std::optional<int> now = id; now; now = drift(++tick, *now)) {
    const auto [entry, added] = lasts_.try_emplace({reach_.dangers().cycle().folded(tick), *now}, true);
    if (!added) {
      uncaught = entry->second;
      break;
    }
    way.push_back(&entry->second);
  }
  for (bool* known : way) {
    *known = uncaught;
  }
  return uncaught;
}

std::optional<int> DeadEnds::drift(Tick tick, int id) {
  TickRules rules(reach_.dangers(), graph_.agent(), tick);
  if (!rules.may_leave(graph_[id].state.keys, graph_[id].cell_index)) {
    return std::nullopt;
  }
  for (Tick left = rules.effort(); left > 0; --left) {
    const std::span<const Move> moves = graph_.moves(id);
    const Move move = moves.front().resists ? moves.back() : moves.front();
    if (move.resists || !rules.allows(graph_, move)) {
      return std::nullopt;
    }
    id = move.to;
  }
  return rules.may_end(graph_, id) ? std::optional{graph_.after_tick(id)} : std::nullopt;
}

std::vector<int> DeadEnds::follow(Tick tick, int id, std::span<const Step> steps) {
  TickRules rules(reach_.dangers(), graph_.agent(), tick);
  // Each has a state, and how many of the steps led to it.
  using Ways = std::set<std::pair<int, std::size_t>>;
  Ways going;
  Ways ended;
  if (rules.may_leave(graph_[id].state.keys, graph_[id].cell_index)) {
    going.emplace(id, 0);
  }
  const auto is_planned = [&](const Move& move, std::size_t taken) {
    return !move.resists && (!move.steps || (taken < steps.size() && steps[taken].cell == graph_[move.to].state.cell));
  };
  for (Tick left = rules.effort(); left > 0; --left) {
    for (const auto& [from, taken] : std::exchange(going, {})) {
      for (const Move& move : graph_.moves(from)) {
        if (is_planned(move, taken) && rules.allows(graph_, move)) {
          (move.stops ? ended : going).emplace(move.to, taken + std::size_t{move.steps});
        }
      }
    }
  }
  ended.merge(going);
  std::vector<int> states;
  for (const auto& [end, taken] : ended) {
    if (taken == steps.size() && !rules.succeeds(graph_, end) && rules.may_end(graph_, end)) {
      states.push_back(graph_.after_tick(end));
    }
  }
  return states;
}

std::vector<DeadEnds::Outcome> DeadEnds::outcomes_of(std::span<const Step> steps, Tick end) {
  const Tick start = graph_.agent().start_tick;
  if (hopeless_) {
    return {{graph_[graph_.after_tick(first_)].state, start}};
  }
  // Each has a state, and its tick of no return or `forever`.
  std::set<std::pair<int, Tick>> ways{{graph_.after_tick(first_), forever}};
  for (Tick tick = start + 1; tick <= end; ++tick) {
    const std::span<const Step> due = std::ranges::equal_range(steps, tick, {}, &Step::tick);
    for (const auto& [from, no_return] : std::exchange(ways, {})) {
      for (const int id : follow(tick, from, due)) {
        ways.emplace(id, prospects_.after(tick, id) == no_success ? std::min(tick, no_return) : forever);
      }
    }
  }
  std::vector<Outcome> outcomes;
  for (const auto& [id, no_return] : ways) {
    if (is_stuck(end, id)) {
      outcomes.push_back({graph_[id].state, no_return});
    }
  }
  return outcomes;
}

}  // namespace sidestep::reference
