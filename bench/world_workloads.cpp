#include "world_workloads.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "workloads.hpp"

namespace sidestep::bench {
namespace {

constexpr int level_side = 100;
constexpr int rooms_a_side = 9;
constexpr int room_pitch = 11;
constexpr int guards = 10;

/// Rooms that are joined one by one to those before them. The agent goes from the first to the last.
class Level {
 public:
  /// So many in a hundred of the other walls between rooms also get a doorway.
  explicit Level(int percent_loops) : scenario_{.grid = Grid(level_side, level_side)} {
    for (int line = 0; line < level_side; line += room_pitch) {
      paint_rect(scenario_.grid, {line, 0, 1, level_side}, true);
      paint_rect(scenario_.grid, {0, line, level_side, 1}, true);
    }
    while (std::ssize(rooms_) < rooms_a_side * rooms_a_side) {
      join_a_room();
    }
    for (const Cell room : rooms_) {
      for (const Cell next : {Cell{room.x + 1, room.y}, Cell{room.x, room.y + 1}}) {
        if (has_room(next) && random_.percent(percent_loops)) {
          open_doorway(room, next);
        }
      }
    }
    add_guards();
    scenario_.agents = {{.start = spot_in(rooms_.front()), .goal = spot_in(rooms_.back())}};
  }

  [[nodiscard]] Scenario& scenario() { return scenario_; }
  [[nodiscard]] int room_count() const { return static_cast<int>(rooms_.size()); }
  /// The way into a room other than the first, by the order in which they were joined.
  [[nodiscard]] Rect doorway(int room) const { return doorways_.at(room - 1); }

  /// A cell that no guard treads on, in one of the first `rooms`.
  Cell spot(int rooms) { return spot_in(rooms_[random_.between(0, rooms - 1)]); }
  Cell spot() { return spot(room_count()); }

 private:
  [[nodiscard]] bool has_room(Cell room) const { return std::ranges::count(rooms_, room) > 0; }

  Cell spot_in(Cell room) {
    for (;;) {
      const Cell cell{room.x * room_pitch + random_.between(1, room_pitch - 1),
                      room.y * room_pitch + random_.between(1, room_pitch - 1)};
      if (!patrolled_.contains(cell)) {
        return cell;
      }
    }
  }

  Rect open_doorway(Cell a, Cell b) {
    const Cell corner{std::max(a.x, b.x) * room_pitch, std::max(a.y, b.y) * room_pitch};
    const int along = random_.between(1, room_pitch - 2);
    const Rect gap = a.y == b.y ? Rect{corner.x, corner.y + along, 1, 2} : Rect{corner.x + along, corner.y, 2, 1};
    paint_rect(scenario_.grid, gap, false);
    return gap;
  }

  void join_a_room() {
    const Cell from = random_.one_of(rooms_);
    const Cell way = random_.one_of(std::array<Cell, 4>{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}});
    const Cell to{from.x + way.x, from.y + way.y};
    if (std::min(to.x, to.y) >= 0 && std::max(to.x, to.y) < rooms_a_side && !has_room(to)) {
      rooms_.push_back(to);
      doorways_.push_back(open_doorway(from, to));
    }
  }

  void add_guards() {
    const Board board(scenario_.grid);
    while (std::ssize(scenario_.hazards) < guards) {
      Mover guard = robot_on(board, {.start = spot(), .goal = spot()}, random_);
      if (std::ssize(guard.route) >= 20 && std::ssize(guard.route) <= 60) {
        guard.ending = Ending::bounce;
        for (const Waypoint& waypoint : guard.route) {
          patrolled_.add(waypoint.at);
        }
        scenario_.hazards.emplace_back(std::move(guard));
      }
    }
  }

  contest::Random random_{6};
  Scenario scenario_;
  std::vector<Cell> rooms_{{0, 0}};
  std::vector<Rect> doorways_;
  Cells patrolled_;
};

}  // namespace

Scenario turning_maze() {
  return {.grid = maze_map(141), .agents = {{.start = {0, 139}, .goal = Cell{139, 139}, .turn_cost = 1000}}};
}

Scenario mixed_floor(int patch) {
  constexpr int side = 1000;
  contest::Random random(7);
  Scenario scenario{.grid = scattered_map(side, 10),
                    .agents = {{.goal = Cell{side - 1, side - 1}}},
                    .terrain = {{.cost = 2}, {.cost = 3}, {.cost = 5}}};
  for (int y = 0; y < side; y += patch) {
    for (int x = 0; x < side; x += patch) {
      if (const int kind = random.between(0, 3); kind < 3) {
        scenario.terrain[kind].cells.add(Rect{x, y, patch, patch});
      }
    }
  }
  return scenario;
}

Scenario one_way_warehouse(int robots, int queries) {
  Scenario scenario = robots_and_queries(warehouse_map(), robots, queries);
  for (int y = 5; y < 160; y += 4) {
    const bool eastward = y % 8 == 5;
    scenario.terrain.push_back({.cells = Rect{51, y, 238, 2},
                                .enter = Directions{.right = eastward, .down = true, .left = !eastward, .up = true}});
  }
  for (Agent& agent : scenario.agents) {
    agent.turn_cost = 2;
  }
  return scenario;
}

Scenario field_with_chargers(int side, int drain) {
  constexpr int full = 1'000'000;
  contest::Random random(10);
  Scenario scenario{.grid = scattered_map(side, 10),
                    .agents = {{.goal = Cell{side - 1, side - 1}, .energy = full, .drain = drain}},
                    .terrain = {{.refill = full}}};
  for (int i = 0; i < 100; ++i) {
    scenario.terrain[0].cells.add(random.cell(side, side));
  }
  return scenario;
}

Scenario walls_to_break(int side, int lines) {
  contest::Random random(11);
  Scenario scenario{
      .grid = Grid(side, side), .agents = {{.goal = Cell{side - 1, side - 1}, .energy = 1}}, .terrain = {{.drain = 1}}};
  Cells& walls = scenario.terrain[0].cells;
  for (int line = 1; line <= lines; ++line) {
    const int gap = line < lines ? random.between(1, side - 4) : 1;
    const int y = line * side / (lines + 1);
    walls.add(Rect{0, y, gap, 1});
    walls.add(Rect{gap + (line < lines ? 3 : 0), y, side - gap - (line < lines ? 3 : 0), 1});
  }
  for (int count = lines * side; count < side * side / 10; ++count) {
    const Cell cell = random.cell(side - 4, side - 4);
    walls.add(Cell{cell.x + 2, cell.y + 2});
  }
  return scenario;
}

Scenario level_with_dwell(Tick dwell) {
  Level level(50);
  Agent& agent = level.scenario().agents.front();
  agent.via = {level.spot()};
  agent.dwell = {dwell};
  return level.scenario();
}

Scenario level_with_stops(int stops) {
  Level level(50);
  for (int i = 0; i < stops; ++i) {
    level.scenario().agents.front().collect.emplace_back(level.spot());
  }
  return level.scenario();
}

Scenario dungeon_with_keys(int keys) {
  Level level(0);
  for (int i = 1; i <= keys; ++i) {
    const int room = i * (level.room_count() - 1) / keys;
    level.scenario().gates.push_back({.cells = level.doorway(room), .key = level.spot(room)});
  }
  return level.scenario();
}

Scenario vault_with_keys(int keys) {
  Level level(50);
  Scenario& scenario = level.scenario();
  // The passage is cut from the bottom wall, and walled off from the rooms but for its mouth.
  constexpr int row = level_side - 1;
  const int mouth = level_side - keys - 2;
  paint_rect(scenario.grid, {mouth + 1, row - 1, keys + 1, 1}, true);
  paint_rect(scenario.grid, {mouth, row, keys + 2, 1}, false);
  for (int i = 1; i <= keys; ++i) {
    scenario.gates.push_back({.cells = Cell{mouth + i, row}, .key = level.spot()});
  }
  scenario.agents.front().goal = Cell{level_side - 1, row};
  return scenario;
}

Scenario dungeon_with_small_keys(int keys) {
  Scenario scenario = dungeon_with_keys(keys);
  scenario.items = {{.name = "key"}};
  for (Gate& gate : scenario.gates) {
    scenario.items[0].cells.add(std::exchange(gate.key, {}));
    gate.spends = "key";
  }
  return scenario;
}

Scenario level_with_coins(int coins) {
  Level level(50);
  Scenario& scenario = level.scenario();
  const Cells& goal = scenario.agents.front().goal;
  Cells cells;
  while (std::ssize(cells.rects()) < coins) {
    if (const Cell cell = level.spot(); !cells.contains(cell) && !goal.contains(cell)) {
      cells.add(cell);
    }
  }
  scenario.items = {{"coin", cells}};
  scenario.gates = {{.cells = goal, .needs = {{"coin", coins}}}};
  return scenario;
}

}  // namespace sidestep::bench
