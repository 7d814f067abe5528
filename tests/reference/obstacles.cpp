// What can be said of an agent that cannot arrive.
#include <algorithm>
#include <iterator>
#include <tuple>

#include "reference/prospects.hpp"
#include "reference/reach.hpp"
#include "reference/reference.hpp"

namespace sidestep::reference {
namespace {

/// By cell, the fewest steps to the goal, whatever they cost and with every gate open; `forever` if there is no way.
std::vector<Tick> steps_to_goal(const Ground& ground, const Agent& agent) {
  std::vector<Tick> steps(ground.cell_count(), forever);
  std::vector<std::vector<int>> sources(ground.cell_count());
  std::vector<int> queue;
  for (const Cell cell : ground.floor()) {
    if (!ground.fits(agent, cell)) {
      continue;
    }
    ground.for_each_step(agent, cell,
                         [&](Cell to, Effort) { sources[ground.index_of(to)].push_back(ground.index_of(cell)); });
    if (is_on(agent, cell, agent.goal)) {
      steps[ground.index_of(cell)] = 0;
      queue.push_back(ground.index_of(cell));
    }
  }
  for (std::size_t done = 0; done < queue.size(); ++done) {
    for (const int source : sources[queue[done]]) {
      if (steps[source] == forever) {
        steps[source] = steps[queue[done]] + 1;
        queue.push_back(source);
      }
    }
  }
  return steps;
}

/// The own cells on which the agent is on its goal; if it fits on none, the goal's floor cells, or else its walls.
std::vector<Cell> places_on_goal(const Ground& ground, const Agent& agent) {
  std::vector<Cell> places;
  std::ranges::copy_if(ground.floor(), std::back_inserter(places),
                       [&](Cell cell) { return ground.fits(agent, cell) && is_on(agent, cell, agent.goal); });
  if (places.empty() && agent.size != Size{}) {
    return places_on_goal(ground, {.goal = agent.goal});
  }
  for_each_cell(places.empty() ? agent.goal : Cells{}, [&](Cell wall) { places.push_back(wall); });
  return places;
}

/// By cell, the earliest tick at which the agent can rest there and then last as long as it could from its start.
TickMap safe_arrival(Dangers& dangers, const Agent& agent) {
  TickMap map = blank_map(dangers.ground());
  Reach reach(dangers, without_stops(agent));
  reach.advance(agent.start_tick);
  if (reach.safe().ids().empty()) {
    return map;
  }
  const Prospects flight(reach.dangers(), reach.graph(), true);
  const Tick longest = flight.lasts_through(agent.start_tick, reach.safe().ids().front());
  for (Tick tick = agent.start_tick; !reach.safe().ids().empty(); reach.advance(++tick)) {
    for (const int id : reach.safe().ids()) {
      Tick& first = map.ticks[reach.graph()[id].cell_index];
      if (first == TickMap::none && reach.graph()[id].state.rests() && flight.lasts_through(tick, id) == longest) {
        first = tick;
      }
    }
    if (longest == forever) {
      reach.drop_repeated(tick);
    }
  }
  return map;
}

Tick squared_distance(Cell cell, std::span<const Cell> goals) {
  Tick least = forever;
  for (const Cell goal : goals) {
    least = std::min<Tick>(least, (goal.x - cell.x) * (goal.x - cell.x) + (goal.y - cell.y) * (goal.y - cell.y));
  }
  return least;
}

}  // namespace

std::optional<Step> closest(Dangers& dangers, const Agent& agent) {
  const Ground& ground = dangers.ground();
  const TickMap ticks = safe_arrival(dangers, agent);
  const std::vector<Tick> steps = steps_to_goal(ground, agent);
  const bool parted = steps[ground.index_of(agent.start)] == forever;
  const std::vector<Cell> goals = places_on_goal(ground, agent);
  std::optional<Step> best;
  Tick least = forever;
  for (const Cell cell : ground.floor()) {
    if (const Tick tick = ticks.at(cell); tick != TickMap::none) {
      const Tick distance = parted ? squared_distance(cell, goals) : steps[ground.index_of(cell)];
      if (!best || std::tie(distance, tick) < std::tie(least, best->tick)) {
        best = Step{cell, tick};
        least = distance;
      }
    }
  }
  return best;
}

Scenario keeping_only(std::span<const std::string> names, Scenario scenario, const Agent& agent) {
  const auto dropped = [&](const std::string& name) { return std::count(names.begin(), names.end(), name) == 0; };
  scenario.agents = {agent};
  std::erase_if(scenario.hazards, [&](const Hazard& hazard) { return dropped(name_of(hazard)); });
  for (Gate& gate : scenario.gates) {
    // What the agent has spent stays spent.
    if (dropped(gate.name) && std::ranges::count(agent.state.unlocked, gate.name) == 0) {
      gate = {.name = gate.name, .cells = gate.cells, .shut = {}, .opaque = gate.opaque};
    }
  }
  return scenario;
}

std::optional<CutOff> cut_off(const Scenario& scenario, const Agent& agent) {
  Scenario bare = keeping_only({}, scenario, agent);
  for (Terrain& terrain : bare.terrain) {
    terrain.slide = std::nullopt;
  }
  Dangers none(bare);
  if (solve(none, agent)) {
    return std::nullopt;
  }
  Scenario two_way = bare;
  for (Terrain& terrain : two_way.terrain) {
    terrain.enter = terrain.leave = std::nullopt;
  }
  const auto some_cell_if_one_way_blocks = [&](const Agent& walker) {
    Dangers without_one_way(two_way);
    return solve(without_one_way, walker) ? std::optional{Cell{}} : std::nullopt;
  };
  Agent so_far = without_stops(agent);
  so_far.goal = Rect{0, 0, bare.grid.width(), bare.grid.height()};
  so_far.dwell = agent.dwell;
  for (const CutOff::Kind kind : {CutOff::Kind::via, CutOff::Kind::collect}) {
    const auto stops = kind == CutOff::Kind::via ? &Agent::via : &Agent::collect;
    for (std::size_t i = 0; i < (agent.*stops).size(); ++i) {
      (so_far.*stops).push_back((agent.*stops)[i]);
      if (!solve(none, so_far)) {
        return CutOff{kind, i, some_cell_if_one_way_blocks(so_far)};
      }
    }
  }
  return CutOff{.one_way = some_cell_if_one_way_blocks(agent)};
}

}  // namespace sidestep::reference
