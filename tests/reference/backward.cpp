// The questions that ask from where and when an agent can still succeed.
#include <algorithm>

#include "reference/prospects.hpp"
#include "reference/reach.hpp"
#include "reference/reference.hpp"

namespace sidestep::reference {
namespace {

/// By cell where it fits, `entry(prospects, id, cycle)` for the state in which the agent appears there, facing any way.
template <typename Entry>
TickMap map_of_appearances(Dangers& dangers, Agent agent, const Entry& entry) {
  agent = without_stops(std::move(agent));
  agent.state.unhurt = false;
  const Ground& ground = dangers.ground();
  AgentDangers own(dangers, agent);
  StateGraph graph(ground, agent);
  std::vector<int> appearances;
  for (const Cell cell : ground.floor()) {
    if (ground.fits(agent, cell)) {
      appearances.push_back(graph.id_of(appearing_on(ground, agent, cell)));
    }
  }
  Prospects prospects(own, graph);
  TickMap map = blank_map(ground);
  for (const int id : appearances) {
    const int index = graph[id].cell_index;
    map.ticks[index] = entry(prospects, id, own.cycle());
  }
  return map;
}

}  // namespace

std::optional<Tick> latest(Dangers& dangers, const Agent& agent) {
  Reach standing(dangers, agent);
  (void)standing.graph().id_of(first_state(dangers.ground(), agent));
  const Prospects prospects(standing.dangers(), standing.graph());
  Repeats repeats(standing.dangers().cycle());
  std::optional<Tick> last;
  for (Tick tick = agent.start_tick;; ++tick) {
    standing.advance(tick, true);
    const std::vector<int>& states = standing.safe().ids();
    if (standing.succeeded()) {
      return forever;
    }
    if (states.empty()) {
      return last;
    }
    if (std::any_of(states.begin(), states.end(), [&](int id) { return prospects.after(tick, id) != no_success; })) {
      last = tick;
    }
    if (const auto earlier = repeats.earlier(tick, {&standing, 1})) {
      return last >= earlier ? forever : last;
    }
  }
}

TickMap deadline(Dangers& dangers, const Agent& agent) {
  return map_of_appearances(dangers, agent, [&](Prospects& prospects, int id, Cycle cycle) {
    for (Tick tick = cycle.end(); tick-- > dangers.scenario().since;) {
      if (prospects.on_appearing(tick, id) != no_success) {
        return tick >= cycle.settled ? forever : tick;
      }
    }
    return TickMap::none;
  });
}

TickMap travel(const Scenario& scenario, const Agent& agent) {
  Agent traveller = tireless(with_margin(agent, 0));
  traveller.start_tick = 0;
  traveller.state = {};
  const Scenario bare = keeping_only({}, scenario, traveller);
  Dangers none(bare);
  return map_of_appearances(none, traveller, [](Prospects& prospects, int id, Cycle) {
    const Countdown ticks = prospects.on_appearing(0, id);
    return ticks == no_success ? TickMap::none : Tick{ticks};
  });
}

TickMap slack(Dangers& dangers, const Agent& agent) {
  const TickMap first = arrival(dangers, agent);
  TickMap map = deadline(dangers, agent);
  for (std::size_t i = 0; i < map.ticks.size(); ++i) {
    if (first.ticks[i] == TickMap::none) {
      map.ticks[i] = TickMap::none;
    } else if (map.ticks[i] != TickMap::none && map.ticks[i] != forever) {
      map.ticks[i] -= first.ticks[i];
    }
  }
  return map;
}

}  // namespace sidestep::reference
