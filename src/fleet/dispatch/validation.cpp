#include "fleet/dispatch/validation.hpp"

#include "core/model/field_checks.hpp"
#include "core/world/world_access.hpp"

namespace sidestep::dispatch {
namespace {

void require_fleet_rules(std::span<const Agent> agents, Rules rules, DungeonKeys keys) {
  if (rules.order != Order::together) {
    throw InputError("dispatch needs the order 'together'");
  }
  for (const Agent& agent : agents) {
    require_supported(agent, keys, Question::dispatch);
  }
}

void require_valid_world(const World& world, const Depot& depot) {
  if (world.width() != depot.world().width() || world.height() != depot.world().height()) {
    throw InputError("the new world must have the size of the old");
  }
  if (world.since() > depot.now() + 1) {
    throw InputError("the new world begins at tick " + std::to_string(world.since()) + ", but the next tick is " +
                     std::to_string(depot.now() + 1));
  }
  require_fleet_rules(depot.agents().first(1), world.rules(), WorldAccess::dungeon_keys(world));
}

void require_valid_cells(std::span<const Cell> cells, const World& world, const Depot& depot) {
  std::map<std::pair<int, int>, WorkerId> slipped;
  for (WorkerId id = 0; id < cells.size(); ++id) {
    if (depot.slip_of(id, cells[id]) == Depot::Slip::on_time) {
      continue;
    }
    if (!world.is_floor(cells[id])) {
      throw InputError("agent '" + depot.agents()[id].name + "' is said to be on " + cell_text(cells[id]) +
                       ", which is not floor");
    }
    slipped.try_emplace({cells[id].x, cells[id].y}, id);
  }
  for (WorkerId id = 0; id < cells.size() && !slipped.empty(); ++id) {
    const auto other = slipped.find({cells[id].x, cells[id].y});
    if (other != slipped.end() && other->second != id && depot.agents()[id].start_tick <= depot.now()) {
      throw InputError("agents '" + depot.agents()[other->second].name + "' and '" + depot.agents()[id].name +
                       "' are both said to be on " + cell_text(cells[id]));
    }
  }
}

}  // namespace

void name_and_validate(Scenario& scenario, const Options& options) {
  if (options.threads < 1 || options.rounds_per_tick.value_or(1) < 1 || !(options.seconds_per_tick.value_or(1) > 0)) {
    throw InputError("threads and rounds_per_tick must be at least 1, and seconds_per_tick above 0");
  }
  if (options.rounds_per_tick && options.seconds_per_tick) {
    throw InputError("give rounds_per_tick or seconds_per_tick, not both");
  }
  if (scenario.agents.empty()) {
    throw InputError("there are no agents to plan for");
  }
  if (scenario.since > latest_tick) {
    throw InputError("dispatch cannot begin after tick " + std::to_string(latest_tick));
  }
  assign_names(scenario.agents);
  for (Agent& agent : scenario.agents) {
    agent = with_body(std::move(agent), scenario.robot_radius);
    agent.goal = {};
    validate(agent, scenario.grid, agent.radius);
    require_true_diagonals(agent);
    if (agent.speed.steps() > agent.speed.ticks()) {
      FieldChecks("agent", agent.name).fail("speed", "is " + agent.speed.to_string() + "; dispatch needs at most 1");
    }
  }
  require_fleet_rules(scenario.agents, scenario.rules, DungeonKeys::of(scenario));
  name_and_validate_jobs(scenario);
}

void require_valid(const News& news, const Depot& depot) {
  for (const std::size_t count : {news.cells.size(), news.headings.size()}) {
    if (count != 0 && count != depot.agents().size()) {
      throw InputError("the news must have a cell and a heading for each agent or for none, but has " +
                       std::to_string(count) + " for " + counted(std::ssize(depot.agents()), "agent"));
    }
  }
  if (news.world) {
    require_valid_world(*news.world, depot);
  }
  require_valid_cells(news.cells, news.world ? *news.world : depot.world(), depot);
}

}  // namespace sidestep::dispatch
