#include "workloads.hpp"

#include <algorithm>
#include <stdexcept>

namespace sidestep::bench {
namespace {

using contest::Random;

/// The largest of the connected parts in which a few random floor cells lie.
std::vector<Cell> main_part(const Board& board, Random& random) {
  std::vector<int> floor;
  for (int i = 0; i < board.size(); ++i) {
    if (board.is_floor(i)) {
      floor.push_back(i);
    }
  }
  std::vector<Cell> largest;
  for (int tries = 0; tries < 8 && 2 * largest.size() < floor.size(); ++tries) {
    const std::vector<int> steps = board.flood(random.one_of(floor));
    std::vector<Cell> part;
    for (const int i : floor) {
      if (steps[i] != never) {
        part.push_back(board.cell_of(i));
      }
    }
    largest = part.size() > largest.size() ? part : largest;
  }
  return largest;
}

}  // namespace

void paint_rect(Grid& grid, Rect rect, bool wall) {
  for (int y = std::max(rect.y, 0); y < std::min(rect.y + rect.height, grid.height()); ++y) {
    for (int x = std::max(rect.x, 0); x < std::min(rect.x + rect.width, grid.width()); ++x) {
      grid.set_wall({x, y}, wall);
    }
  }
}

Mover robot_on(const Board& board, const Agent& errand, Random& random) {
  const std::vector<int> steps = board.flood(board.index_of(only_cell(errand.goal)));
  Mover robot{.route = {errand.start}};
  for (int cell = board.index_of(errand.start); steps[cell] > 0;) {
    if (const int next = cell + random.one_of(board.offsets()); steps[next] < steps[cell]) {
      cell = next;
      robot.route.emplace_back(board.cell_of(cell));
    }
  }
  return robot;
}

Grid scattered_map(int side, int percent) {
  Random random(1);
  Grid grid(side, side);
  for (int i = 0; i < side * side; ++i) {
    grid.set_wall({i % side, i / side}, random.percent(percent));
  }
  for (const Cell corner : {Cell{0, 0}, Cell{side, 0}, Cell{0, side}, Cell{side, side}}) {
    paint_rect(grid, {corner.x - 4, corner.y - 4, 8, 8}, false);
  }
  return grid;
}

Grid warehouse_map() {
  Grid grid(340, 164);
  for (int y = 3; y < 160; y += 4) {
    for (int x = 51; x < 290; x += 12) {
      paint_rect(grid, {x, y, 10, 2}, true);
    }
  }
  return grid;
}

Grid city_map(int side) {
  Random random(2);
  Grid grid(side, side);
  for (int blocks = 0; blocks < 150; ++blocks) {
    const Cell corner = random.cell(side, side);
    paint_rect(grid, {corner.x, corner.y, random.between(2, side / 10), random.between(2, side / 10)}, true);
  }
  return grid;
}

Grid maze_map(int side) {
  // The sidewinder method: each run of rooms along a row opens once into the row above.
  constexpr int pitch = 3;
  Random random(3);
  Grid grid(side, side);
  paint_rect(grid, {0, 0, side, side}, true);
  for (int y = 0; y < side; y += pitch) {
    for (int first = 0; first * pitch < side;) {
      const int rooms = std::min(y == 0 ? side : random.between(1, 6), (side + pitch - 1) / pitch - first);
      paint_rect(grid, {first * pitch, y, rooms * pitch - 1, 2}, false);
      for (int doors = random.percent(10) ? 2 : 1; doors > 0; --doors) {
        paint_rect(grid, {(first + random.between(0, rooms - 1)) * pitch, y - 1, 2, 1}, false);
      }
      first += rooms;
    }
  }
  return grid;
}

Grid corridor_map(int side) {
  Grid grid(side, side);
  for (int y = 1; y < side; y += 2) {
    paint_rect(grid, {y % 4 == 1 ? 0 : 1, y, side - 1, 1}, true);
  }
  return grid;
}

std::vector<Agent> random_errands(const Grid& grid, int count) {
  Random random(4);
  std::vector<Cell> cells = main_part(Board(grid), random);
  const auto draw = [&] {
    std::swap(cells[random.between(0, static_cast<int>(cells.size()) - 1)], cells.back());
    const Cell cell = cells.back();
    cells.pop_back();
    return cell;
  };
  std::vector<Agent> agents;
  while (std::ssize(agents) < count && cells.size() >= 2) {
    agents.push_back({.start = draw(), .goal = draw(), .at_goal = AtGoal::stay});
  }
  return agents;
}

Scenario robots_and_queries(const Grid& grid, int robots, int queries) {
  Scenario scenario{.grid = grid, .agents = random_errands(grid, queries + robots)};
  if (std::ssize(scenario.agents) < queries + robots) {
    throw std::runtime_error("the map has too little connected floor for so many robots and queries");
  }
  const Board board(grid);
  Random random(5);
  for (; std::ssize(scenario.agents) > queries; scenario.agents.pop_back()) {
    scenario.hazards.emplace_back(robot_on(board, scenario.agents.back(), random));
  }
  return scenario;
}

Scenario guarded_map(int side) {
  Scenario scenario{.grid = scattered_map(side, 15), .agents = {{.start = {0, 0}, .goal = Cell{side - 1, side - 1}}}};
  Random random(2);
  for (int count = 0; count < 50; ++count) {
    const Cell from{random.between(12, side - 42), random.between(12, side - 42)};
    scenario.hazards.emplace_back(
        Mover{.route = {{from.x, from.y}, {from.x + random.between(3, 30), from.y + random.between(0, 30)}},
              .ending = Ending::bounce,
              .speed = Speed{1, random.between(1, 3)},
              .sight = Sight{.range = 5, .angle = 90}});
  }
  return scenario;
}

}  // namespace sidestep::bench
