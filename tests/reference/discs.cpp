#include "reference/discs.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "reference/dangers.hpp"

namespace sidestep::reference {
namespace {

/// Far more than the rounding of a trajectory's times, and far less than any gap of the random scenarios.
constexpr double disc_slack = 1e-7;

double distance_to_line(Spot spot, Spot from, Spot to) {
  const Spot way{to.x - from.x, to.y - from.y};
  const Spot off{spot.x - from.x, spot.y - from.y};
  const double squared = way.x * way.x + way.y * way.y;
  const double share = squared == 0 ? 0 : std::clamp((off.x * way.x + off.y * way.y) / squared, 0.0, 1.0);
  return std::hypot(off.x - share * way.x, off.y - share * way.y);
}

/// A line and a block meet unless an axis or the line itself parts them. Otherwise a corner or an end is nearest.
double distance_to_block(Spot from, Spot to, const Block& block, Spot gap) {
  const std::array corners{block.low, block.high, Spot{block.low.x, block.high.y}, Spot{block.high.x, block.low.y}};
  const auto side = [&](Spot spot) {
    return (to.x - from.x) * (spot.y - from.y) - (to.y - from.y) * (spot.x - from.x);
  };
  if (gap.x <= 0 && gap.y <= 0 && std::ranges::any_of(corners, [&](Spot corner) { return side(corner) >= 0; }) &&
      std::ranges::any_of(corners, [&](Spot corner) { return side(corner) <= 0; })) {
    return 0;
  }
  double least = HUGE_VAL;
  for (const Spot end : {from, to}) {
    least = std::min(least, std::hypot(std::max({block.low.x - end.x, end.x - block.high.x, 0.0}),
                                       std::max({block.low.y - end.y, end.y - block.high.y, 0.0})));
  }
  for (const Spot corner : corners) {
    least = std::min(least, distance_to_line(corner, from, to));
  }
  return least;
}

Room room_over(Rect area, const Grid& walls, Rect part, double per_cell) {
  const auto corner = [&](int x, int y) {
    return Spot{area.x - 0.5 + x / per_cell, area.height - 0.5 - (part.height - y) / per_cell};
  };
  Room room{area, {corner(0, 0), corner(part.width, part.height)}, {}};
  for_each_cell(part, [&](Cell pixel) {
    if (!walls.is_floor(pixel)) {
      room.walls.push_back({corner(pixel.x - part.x, pixel.y), corner(pixel.x - part.x + 1, pixel.y + 1)});
    }
  });
  return room;
}

}  // namespace

bool sweeps(Spot from, Spot to, double radius, const Block& block) {
  const double needed = std::max(radius, 1e-6) - disc_slack;
  const Spot gap{std::max(block.low.x - std::max(from.x, to.x), std::min(from.x, to.x) - block.high.x),
                 std::max(block.low.y - std::max(from.y, to.y), std::min(from.y, to.y) - block.high.y)};
  return gap.x < needed && gap.y < needed && distance_to_block(from, to, block, gap) < needed;
}

Agent as_driven(Agent agent, const Scenario& scenario) {
  if (!agent.radius || (agent.radius == 0.0 && !scenario.robot_radius)) {
    agent.radius = scenario.robot_radius;
  }
  agent.state.unhurt = agent.state.unhurt && !agent.radius;
  if (agent.radius && agent.moves == 8 && agent.diagonal_cost == Cost{}) {
    agent.diagonal_cost = {3, 2};
  }
  return agent;
}

bool Room::lets_pass(Spot from, Spot to, double radius) const {
  return sweeps(from, from, 0, extent) && sweeps(to, to, 0, extent) &&
         std::ranges::none_of(walls, [&](const Block& wall) { return sweeps(from, to, radius, wall); });
}

std::vector<Room> rooms_of(const Scenario& scenario) {
  const std::vector<Floor> whole{{.area = {0, 0, scenario.grid.width(), scenario.grid.height()}}};
  std::vector<Room> rooms;
  for (const Floor& floor : scenario.floors.empty() ? whole : scenario.floors) {
    const auto own = std::ranges::find(scenario.pixels, floor.area, &Pixels::area);
    rooms.push_back(
        own == scenario.pixels.end()
            ? room_over(floor.area, scenario.grid, floor.area, 1)
            : room_over(floor.area, own->walls, {0, 0, own->walls.width(), own->walls.height()}, own->per_cell));
  }
  return rooms;
}

const Room& room_of(const std::vector<Room>& rooms, Cell cell) {
  return *std::ranges::find_if(rooms, [&](const Room& room) { return cell.x < room.area.x + room.area.width; });
}

bool DeadlySquares::in_timetable(Tick tick) const {
  return std::ranges::any_of(during, [&](Interval interval) {
    const Tick since = tick - interval.first;
    return since >= 0 && (every ? since % *every : since) <= interval.last - interval.first;
  });
}

Tick DeadlySquares::settled() const {
  Tick tick = 0;
  for (const Square& square : cells) {
    tick = std::max(tick, end_of(square.ticks));
  }
  for (const Interval interval : during) {
    tick = std::max(tick, end_of(interval));
  }
  return tick;
}

std::vector<DeadlySquares> deadly_squares_of(const Scenario& scenario, const Ground& ground) {
  std::vector<DeadlySquares> all;
  const auto add_growth = [&](Keys lifters, const std::vector<Interval>& spells) {
    all.push_back({.lifters = lifters});
    for_each_cell(Rect{0, 0, ground.grid().width(), ground.grid().height()}, [&](Cell cell) {
      if (const Interval spell = spells[ground.index_of(cell)]; spell.first != forever) {
        all.back().cells.push_back({cell, spell});
      }
    });
  };
  const auto add_timetable = [&](Keys lifters, const Timed& timed, bool is_gate) {
    all.push_back({lifters, is_gate, {}, timed.during, timed.every});
    for_each_cell(timed.cells, [&](Cell cell) {
      if (!is_gate || ground.grid().is_floor(cell)) {
        all.back().cells.push_back({cell, {}});
      }
    });
  };
  for (const Hazard& hazard : scenario.hazards) {
    if (const auto* spread = std::get_if<Spread>(&hazard)) {
      add_growth(ground.lifters_of(*spread), spells_of(*spread, ground));
    } else if (const auto* onset = std::get_if<Onset>(&hazard)) {
      add_growth(ground.lifters_of(*onset), spells_of(*onset, ground));
    } else if (const auto* timed = std::get_if<Timed>(&hazard)) {
      add_timetable(ground.lifters_of(*timed), *timed, false);
    }
  }
  for (std::size_t i = 0; i < scenario.gates.size(); ++i) {
    const Gate& gate = scenario.gates[i];
    add_timetable(ground.lifters_of_gate(i), {gate.name, gate.cells, gate.shut, gate.every}, true);
  }
  return all;
}

}  // namespace sidestep::reference
