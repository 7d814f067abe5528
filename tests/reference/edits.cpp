#include "reference/edits.hpp"

#include <algorithm>
#include <map>

#include "reference/dangers.hpp"

namespace sidestep::reference {
namespace {

/// The spread with its past written out. It goes on from its front, and from all that it makes deadly at the tick.
Spread as_it_stands(Spread spread, const Ground& ground, Tick tick) {
  const std::vector<Coming> comings = comings_of(spread, ground);
  const Tick steps = steps_by(spread.speed, tick - spread.start);
  std::map<Tick, Cells> by_tick;
  spread.sources = {};
  for_each_cell(Rect{0, 0, ground.grid().width(), ground.grid().height()}, [&](Cell cell) {
    if (const Coming coming = comings[ground.index_of(cell)]; coming.tick <= tick) {
      by_tick[coming.tick].add(cell);
      if (coming.steps == steps || tick - coming.tick < spread.lasts.value_or(forever)) {
        spread.sources.add(cell);
      }
    }
  });
  spread.since = tick;
  spread.reached.clear();
  for (const auto& [first, cells] : by_tick) {
    spread.reached.push_back({first, cells});
  }
  return spread;
}

void add_to(Scenario& scenario, const Hazard& hazard) { scenario.hazards.push_back(hazard); }
void add_to(Scenario& scenario, const Gate& gate) { scenario.gates.push_back(gate); }
void add_to(Scenario& scenario, const Link& link) { scenario.links.push_back(link); }

bool all_end_before(Tick tick, const std::vector<Interval>& spells) {
  return std::ranges::all_of(spells, [&](Interval spell) { return spell.first == forever || spell.last < tick; });
}

}  // namespace

Scenario edited(Scenario scenario, const TimedEdit& edit) {
  const Edit& change = edit.change;
  const Scenario before = scenario;
  const Ground ground(before);
  for (Hazard& hazard : scenario.hazards) {
    if (auto* spread = std::get_if<Spread>(&hazard); spread != nullptr && spread->start <= edit.tick) {
      *spread = as_it_stands(*spread, ground, edit.tick);
    }
  }
  const auto is_removed = [&](const std::string& name) { return std::ranges::count(change.remove, name) > 0; };
  std::erase_if(scenario.hazards, [&](const Hazard& hazard) { return is_removed(name_of(hazard)); });
  std::erase_if(scenario.gates, [&](const Gate& gate) { return is_removed(gate.name); });
  for (Agent& agent : scenario.agents) {
    std::erase_if(agent.state.unlocked, is_removed);
  }
  for_each_cell(change.walls, [&](Cell cell) { scenario.grid.set_wall(cell); });
  for_each_cell(change.floor, [&](Cell cell) { scenario.grid.set_wall(cell, false); });
  std::erase_if(scenario.links, [&](const Link& link) {
    return !scenario.grid.is_floor(link.from) || !scenario.grid.is_floor(link.to);
  });
  scenario.terrain.insert(scenario.terrain.end(), change.terrain.begin(), change.terrain.end());
  for (const auto& added : change.add) {
    std::visit([&](const auto& part) { add_to(scenario, part); }, added);
  }
  scenario.since = edit.tick;
  return scenario;
}

bool is_over(const Hazard& hazard, const Scenario& scenario) {
  const Tick now = scenario.since;
  if (const auto* spread = std::get_if<Spread>(&hazard)) {
    return all_end_before(now, spells_of(*spread, Ground(scenario)));
  }
  if (const auto* onset = std::get_if<Onset>(&hazard)) {
    return all_end_before(now, spells_of(*onset, Ground(scenario)));
  }
  if (const auto* timed = std::get_if<Timed>(&hazard)) {
    return timed->cells.empty() || timed->during.empty() || (!timed->every && all_end_before(now, timed->during));
  }
  const auto& mover = std::get<Mover>(hazard);
  const auto steps_at = [&](Tick tick) {
    return mover.phase + steps_by(mover.speed, std::max<Tick>(tick - mover.start, 0));
  };
  return !place_at(mover, lap_of(mover), std::min(steps_at(now - 1) + 1, steps_at(now)));
}

}  // namespace sidestep::reference
