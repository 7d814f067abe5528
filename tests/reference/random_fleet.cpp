// Fleets so small that the brute force can follow all their agents at once, and so cramped that they must take turns.
#include <algorithm>
#include <string>
#include <tuple>

#include "reference/draft.hpp"
#include "reference/ground.hpp"

namespace sidestep::reference {
namespace {

/// Grown from one cell, mostly at the end last added, which makes lanes, bays and rings.
RandomMap cramped_map(Choices& choices, bool may_be_open) {
  if (may_be_open && choices.chance(25)) {
    const Rect hall{0, 0, choices.between(3, 5), choices.between(2, 3)};
    return {choices, Grid(hall.width, hall.height), hall};
  }
  const int corner = choices.pick({0, 0, 0, tile_side - 2});
  const Rect room{corner, 0, choices.between(3, 6), choices.between(1, 3)};
  Grid grid(room.x + room.width, room.height);
  for (int i = 0; i < grid.width() * grid.height(); ++i) {
    grid.set_wall({i % grid.width(), i / grid.width()});
  }
  std::vector<Cell> floor{{room.x + 1, room.height / 2}};
  grid.set_wall(floor.front(), false);
  const int wanted = std::min(choices.between(3, 9), room.width * room.height);
  for (int tries = 0; tries < 100 && std::ssize(floor) < wanted; ++tries) {
    const Cell from = choices.chance(60) ? floor.back() : choices.pick_from(floor);
    const Cell way = choices.pick<Cell>({{1, 0}, {1, 0}, {-1, 0}, {-1, 0}, {0, 1}, {0, -1}});
    if (const Cell cell{from.x + way.x, from.y + way.y};
        cell.x >= room.x && grid.contains(cell) && !grid.is_floor(cell)) {
      grid.set_wall(floor.emplace_back(cell), false);
    }
  }
  return {choices, std::move(grid), room};
}

class TinyFleet {
 public:
  TinyFleet(Choices& choices, Mix mix)
      : choices_(choices), map_(cramped_map(choices, mix == Mix::robots)), scenario_{.grid = map_.grid()} {
    const bool has_all = mix == Mix::robots;
    const bool world = mix == Mix::worlds || ((mix == Mix::margins || has_all) && choices.chance(30));
    const bool slow = has_all ? choices.chance(60) : world && choices.chance(30);
    scenario_.rules.swaps = choices.chance(12) ? Swaps::allowed : Swaps::deadly;
    add_agents(has_all);
    for (int count = choices.pick({0, 0, 0, 1, 1, 2}); count > 0; --count) {
      add_hazard(world);
    }
    if (world) {
      add_world(slow);
    }
    for (Agent& agent : scenario_.agents) {
      if (slow) {
        slow_down(agent);
      }
      if (mix == Mix::margins) {
        agent.margin = choices.pick({0, 0, 1, 1, 2});
        agent.clearance = choices.pick({0.0, 0.0, 0.0, 0.0, 0.5, 1.0, 1.5});
      }
    }
    if (has_all) {
      add_spacing();
      std::ranges::for_each(scenario_.agents, [this](Agent& agent) { interrupt(agent); });
    }
  }

  Scenario scenario() && { return std::move(scenario_); }

 private:
  /// Mostly one that is still free.
  Cell take(std::vector<Cell>& free) {
    if (free.empty() || choices_.chance(4)) {
      return map_.floor_cell();
    }
    std::swap(choices_.pick_from(free), free.back());
    const Cell cell = free.back();
    free.pop_back();
    return cell;
  }

  /// With `few`, mostly two, since each has more states.
  void add_agents(bool few) {
    std::vector<Cell> starts = map_.floor();
    std::vector<Cell> goals = map_.floor();
    const int most = map_.floor().size() <= (few ? 4 : 6) ? 4 : few && map_.floor().size() > 7 ? 2 : 3;
    for (int count = few ? choices_.pick({2, 2, most}) : choices_.pick({2, 2, 2, 3, 3, most}); count > 0; --count) {
      Agent agent{.name = "agent" + std::to_string(scenario_.agents.size()),
                  .start = take(starts),
                  .start_tick = choices_.chance(20) ? choices_.between(1, 6) : 0,
                  .goal = take(goals),
                  .at_goal = choices_.chance(70) ? AtGoal::stay : AtGoal::touch,
                  .wait = !choices_.chance(12),
                  .moves = choices_.chance(15) ? 8 : 4,
                  .corners = choices_.pick({Corners::never, Corners::one, Corners::always}),
                  .parked = choices_.chance(40)};
      if (choices_.chance(12)) {
        agent.goal = {};
      } else if (choices_.chance(12)) {
        agent.goal.add(map_.any_cell());
      }
      if (choices_.chance(12)) {
        agent.via.emplace_back(map_.floor_cell());
      }
      scenario_.agents.push_back(std::move(agent));
    }
  }

  Interval some_ticks(int most) {
    const int first = choices_.between(1, most);
    return {first, choices_.between(first, most)};
  }

  void add_hazard(bool switches) {
    const std::string name = "hazard" + std::to_string(scenario_.hazards.size());
    const Cells until = switches && choices_.chance(20) ? Cells(map_.floor_cell()) : Cells{};
    const int draw = choices_.between(0, 9);
    if (draw < 6) {
      const std::optional<Tick> every = draw < 3 ? std::optional<Tick>{choices_.pick({2, 3, 4, 6})} : std::nullopt;
      Interval ticks = some_ticks(static_cast<int>(every.value_or(10)) - 1);
      ticks.last = draw == 5 ? forever : ticks.last;
      scenario_.hazards.emplace_back(Timed{name, map_.floor_cell(), {ticks}, every, until});
    } else if (draw < 9) {
      const Cell from = map_.any_cell();
      scenario_.hazards.emplace_back(Mover{.name = name,
                                           .route = {from, map_.cell_near(from, 2)},
                                           .ending = choices_.pick({Ending::vanish, Ending::vanish, Ending::bounce}),
                                           .start = choices_.between(1, 4),
                                           .until = until});
    } else {
      scenario_.hazards.emplace_back(
          Spread{.name = name, .sources = map_.floor_cell(), .start = choices_.between(2, 9), .until = until});
    }
  }

  void add_world(bool slow) {
    const auto some_cost = [&] { return choices_.pick<Cost>({2, 3, {3, 2}}); };
    if (choices_.chance(30)) {
      const Directions ways{choices_.chance(70), choices_.chance(70), choices_.chance(70), choices_.chance(70)};
      Terrain& terrain = scenario_.terrain.emplace_back(Terrain{.cells = map_.floor_cell()});
      (choices_.chance(50) ? terrain.enter : terrain.leave) = ways;
    }
    if (slow && choices_.chance(50)) {
      scenario_.terrain.push_back({.cells = map_.some_cells(), .cost = some_cost()});
    }
    if (const Link link{map_.floor_cell(), map_.floor_cell()}; link.from != link.to && !touch(link.from, link.to)) {
      scenario_.links.push_back(link);
      scenario_.links.back().both_ways = choices_.chance(60);
      scenario_.links.back().cost = slow && choices_.chance(40) ? std::optional{some_cost()} : std::nullopt;
    }
    if (choices_.chance(30)) {
      Gate& gate = scenario_.gates.emplace_back(Gate{.name = "gate0", .cells = map_.floor_cell()});
      gate.key = choices_.chance(70) ? Cells(map_.floor_cell()) : Cells{};
      if (gate.key.empty() || choices_.chance(40)) {
        gate.shut = {some_ticks(3)};
        gate.every = 4;
      }
    }
    for (int count = choices_.pick({0, 0, 0, 1, 2}); count > 0; --count) {
      choices_.pick_from(scenario_.agents).collect.emplace_back(map_.floor_cell());
    }
  }

  void slow_down(Agent& agent) {
    agent.speed = choices_.pick<Speed>({1, 1, 1, {1, 2}, {2, 3}});
    if (agent.moves == 8) {
      agent.diagonal_cost = choices_.pick<Cost>({1, {3, 2}});
    } else if (agent.wait && choices_.chance(30)) {
      agent.turn_cost = choices_.pick<Cost>({1, {1, 2}});
      agent.heading = choices_.pick({Heading::any, Heading::right, Heading::up});
    }
    agent.dwell.assign(agent.via.size(), choices_.between(0, 2));
  }

  /// Margins, clearances and bodies, which most agents of a fleet share.
  void add_spacing() {
    const Grid& grid = scenario_.grid;
    const bool is_open = std::ssize(map_.floor()) == grid.width() * grid.height();
    const auto draw = [&](Agent& agent, bool has_body) {
      agent.margin = choices_.pick({0, 0, 0, 1, 1, 2});
      agent.clearance = choices_.chance(is_open ? 20 : 4) ? choices_.pick({0.5, 1.0, 1.5}) : 0;
      if (has_body) {
        agent.radius = is_open ? choices_.pick({0.3, 0.5, 0.6, 0.75}) : choices_.pick({0.2, 0.4, 0.5});
      }
    };
    Agent usual;
    draw(usual, choices_.chance(55));
    for (Agent& agent : scenario_.agents) {
      if (choices_.chance(25)) {
        draw(agent, choices_.chance(40));
      } else {
        std::tie(agent.margin, agent.clearance, agent.radius) = std::tie(usual.margin, usual.clearance, usual.radius);
      }
    }
  }

  /// Now and then it is resumed, in the middle of a step, a turn or a dwell.
  void interrupt(Agent& agent) {
    if (!choices_.chance(15)) {
      return;
    }
    if (agent.turn_cost != Cost::zero() && agent.heading != Heading::any && choices_.chance(50)) {
      agent.state.turn_debt = agent.turn_cost;
    } else if (choices_.chance(25)) {
      agent.via.assign(1, agent.start);
      agent.dwell.assign(1, 3);
      agent.state.dwelt = choices_.between(1, 2);
    } else {
      agent.state.debt = choices_.pick<Cost>({Cost::zero(), 1, 2, {3, 2}});
    }
    agent.state.unhurt = choices_.chance(40);
    if (choices_.chance(30)) {
      agent.state.rested_on = map_.floor_cell();
    }
  }

  Choices& choices_;
  RandomMap map_;
  Scenario scenario_;
};

}  // namespace

Scenario tiny_fleet(Choices& choices, Mix mix) { return TinyFleet(choices, mix).scenario(); }

}  // namespace sidestep::reference
