#include "shortcut_cases.hpp"

#include <algorithm>
#include <array>

#include "planner/planner_access.hpp"
#include "workloads.hpp"
#include "world_workloads.hpp"

namespace sidestep::bench {
namespace {

constexpr int few_queries = 20;

Scenario busy_warehouse() { return robots_and_queries(warehouse_map(), 100, few_queries); }

Scenario at_speed(Scenario scenario, Speed speed) {
  for (Agent& agent : scenario.agents) {
    agent.speed = speed;
  }
  return scenario;
}

Scenario maze_with_stations() {
  Scenario scenario = robots_and_queries(maze_map(128), 10, 100);
  for (std::size_t i = 0; i < scenario.agents.size(); ++i) {
    scenario.agents[i].goal = scenario.agents[i % 4].goal;
  }
  return scenario;
}

Scenario with_mud(Scenario scenario, int patches, int side) {
  contest::Random random(8);
  for (; patches > 0; --patches) {
    const Cell corner = random.cell(scenario.grid.width() - side, scenario.grid.height() - side);
    scenario.terrain.push_back({.cells = Rect{corner.x, corner.y, side, side}, .cost = 3});
  }
  return scenario;
}

Scenario true_diagonals() {
  Scenario scenario{.grid = scattered_map(128, 20)};
  for (const Agent& errand : random_errands(scenario.grid, few_queries)) {
    scenario.agents.push_back({.start = errand.start, .goal = errand.goal, .moves = 8, .diagonal_cost = Cost{99, 70}});
  }
  return scenario;
}

Scenario maze_with_mud() {
  Scenario scenario = with_mud(robots_and_queries(maze_map(128), 150, few_queries), 6, 4);
  scenario.links = {{.from = {21, 21}, .to = {99, 99}}};
  return scenario;
}

Scenario warehouse_with_door() {
  Scenario scenario = busy_warehouse();
  scenario.gates = {{.cells = Rect{150, 81, 1, 2}, .key = Cell{10, 10}}};
  return scenario;
}

Scenario goal_behind_closing_doors() {
  constexpr int side = 256;
  Scenario scenario = guarded_map(side);
  for (const Rect door : {Rect{side - 4, side - 4, 4, 1}, Rect{side - 4, side - 4, 1, 4}}) {
    scenario.hazards.emplace_back(Timed{.cells = door, .during = {{side, forever}}});
  }
  return scenario;
}

Scenario crowd_among_guards() {
  Scenario scenario = guarded_map(256);
  scenario.agents.clear();
  for (const Agent& errand : random_errands(scenario.grid, 100)) {
    scenario.agents.push_back({.start = errand.start, .goal = errand.goal});
  }
  return scenario;
}

Scenario burning_map() {
  constexpr int side = 256;
  return {.grid = scattered_map(side, 10),
          .agents = {{}},
          .hazards = {Spread{.sources = Cell{0, side - 1}, .speed = Speed{1, 2}}}};
}

constexpr int hall_side = 44;
constexpr int passage_length = 7;
constexpr std::array passage_columns{5, 20, 40};

/// Cameras with these periods turn in an open hall. Three passages lead down from it to a gallery, which has the goal.
Scenario camera_hall(std::initializer_list<int> periods) {
  Scenario scenario{.grid = Grid(hall_side, hall_side), .agents = {{.goal = Cell{0, hall_side - 1}}}};
  paint_rect(scenario.grid, {0, hall_side - 1 - passage_length, hall_side, passage_length}, true);
  for (const int x : passage_columns) {
    paint_rect(scenario.grid, {x, 0, 1, hall_side}, false);
  }
  contest::Random random(9);
  for (const int period : periods) {
    Sight sight{.range = 3, .angle = 50};
    for (int turn = 0; turn < period; ++turn) {
      sight.facing.push_back(360.0 * turn / period);
    }
    scenario.hazards.emplace_back(Mover{.route = {{random.between(6, 38), random.between(6, 30)}}, .sight = sight});
  }
  return scenario;
}

Scenario unrelated_cameras() { return camera_hall({11, 13, 17, 19}); }

/// A sentry paces each passage. No cell is always deadly, but nobody gets by. A cell is cleaned now and then.
Scenario sentries_among_cameras() {
  Scenario scenario = unrelated_cameras();
  for (const int x : passage_columns) {
    scenario.hazards.emplace_back(
        Mover{.route = {{x, hall_side - 1 - passage_length}, {x, hall_side - 3}}, .ending = Ending::bounce});
  }
  for (Tick shift = 1; shift <= 20; ++shift) {
    scenario.hazards.emplace_back(Timed{.cells = Cell{30, 2}, .during = {{shift * 5'000, shift * 5'000 + 9}}});
  }
  return scenario;
}

Scenario with_late_door(Scenario scenario) {
  scenario.hazards.emplace_back(Timed{.cells = Cell{1, hall_side - 1}, .during = {{0, 20'000}}});
  return scenario;
}

Scenario dwell_among_cameras() {
  Scenario scenario = unrelated_cameras();
  scenario.agents[0].via = {Cell{20, 16}};
  scenario.agents[0].dwell = {10'000};
  return scenario;
}

/// The agent may not wait, and its steps end at odd moments. The way to the goal shuts before it gets there.
Scenario restless_in_mud() {
  Scenario scenario = with_mud(camera_hall({8, 12}), 40, 3);
  scenario.terrain.push_back({.cells = Rect{0, 10, hall_side, 3}, .cost = Cost{499, 331}});
  scenario.hazards.emplace_back(Timed{.cells = Cell{1, hall_side - 1}, .during = {{30, forever}}});
  scenario.agents[0].wait = false;
  scenario.agents[0].speed = Speed{3, 2};
  return scenario;
}

Scenario belt_among_cameras() {
  Scenario scenario = camera_hall({11, 13, 17});
  scenario.terrain = {{.cells = Rect{2, 2, 6, 1}, .slide = Slide::right}};
  return scenario;
}

Scenario with_batteries(Scenario scenario) {
  for (Agent& agent : scenario.agents) {
    agent.energy = 1'000;
    agent.drain = 1;
  }
  return scenario;
}

/// The agent passes the goal, but cannot stay on it.
Scenario goal_in_ice() {
  Scenario scenario{.grid = scattered_map(16, 10), .agents = {{.goal = Cell{8, 8}, .at_goal = AtGoal::stay}}};
  paint_rect(scenario.grid, {6, 6, 5, 5}, false);
  scenario.terrain = {{.cells = Rect{0, 0, 16, 16}, .slide = Slide::ahead}};
  return scenario;
}

Scenario coins_on_open_floor() {
  const Cell goal{63, 63};
  return {.grid = Grid(64, 64),
          .agents = {{.goal = goal}},
          .gates = {{.cells = goal, .needs = {{"coin", 6}}}},
          .items = {{"coin", {{5, 50}, {20, 9}, {33, 41}, {47, 2}, {58, 30}, {12, 27}}}}};
}

Scenario fleet_on(Grid grid, int robots) {
  std::vector<Agent> errands = random_errands(grid, robots);
  return {.grid = std::move(grid), .agents = std::move(errands)};
}

constexpr auto cases = std::to_array<ShortcutCase>({
    {"heuristic", "warehouse, 100 robots, speed 2", [] { return at_speed(busy_warehouse(), 2); }},
    {"kept_flood", "maze, 100 queries to 4 stations", maze_with_stations},
    {"stop_graph", "level, 6 stops in any order", [] { return level_with_stops(6); }},
    {"costed_heuristic", "level, 7 stops in mud", [] { return with_mud(level_with_stops(7), 100, 8); }},
    {"monotone_plan", "warehouse, 100 robots", busy_warehouse},
    {"probe", "city, 10 robots", [] { return robots_and_queries(city_map(256), 10, few_queries); }},
    {"sparse_search", "128×128, true diagonals", true_diagonals},
    {"side_steps", "maze, 150 robots, mud and a link", maze_with_mud},
    {"fewer_choices", "warehouse, 100 robots, a locked door", warehouse_with_door},
    {"free_steps", "no waiting, mud, a door that shuts too soon", restless_in_mud},
    {"early_wait", "warehouse, 300 robots, speed 2",
     [] { return at_speed(robots_and_queries(warehouse_map(), 300, few_queries), 2); }},
    {"later_bound", "level, 6 stops and a little mud", [] { return with_mud(level_with_stops(6), 10, 8); }},
    {"walled_goal", "50 guards, doors that shut too soon", goal_behind_closing_doors},
    {"last_moment", "`latest`, 100 agents, 50 guards", crowd_among_guards, Question::latest},
    {"lazy_wave", "arrival map beside a fire", burning_map, Question::arrival},
    {"dominance", "arrival map, 6 keys in any order", [] { return vault_with_keys(6); }, Question::arrival},
    {"unwatched_debt", "a dwell of 10,000, unrelated cameras", dwell_among_cameras},
    {"jump", "cameras, a door that opens at tick 20,000",
     [] {
       return with_late_door(camera_hall({8, 8, 16, 16}));
     }},
    {"relaxed_cycles", "unrelated cameras, a sentry in each way", sentries_among_cameras},
    {"solid_cycles", "the same door, unrelated cameras", [] { return with_late_door(unrelated_cameras()); }},
    {"relaxed_map", "arrival map, unrelated cameras", unrelated_cameras, Question::arrival},
    {"frame_table", "`fleet`, 100 robots, 32×32, improved", [] { return fleet_on(scattered_map(32, 10), 100); },
     Question::fleet, 100},
    {"joint_search", "`fleet`, 200 robots, 24×24", [] { return fleet_on(scattered_map(24, 20), 200); },
     Question::fleet},
    {"without_state_rules", "warehouse, 100 robots, ample batteries", [] { return with_batteries(busy_warehouse()); }},
    {"best_first", "level, 6 small keys", [] { return dungeon_with_small_keys(6); }},
    {"greedy", "`--any`, level, 12 coins", [] { return level_with_coins(12); }, Question::solve, 0, true},
    {"station_graph", "level, 6 coins", [] { return level_with_coins(6); }},
    {"one_lap", "16×16 of ice, a goal that cannot be kept", goal_in_ice},
    {"refuges", "`stuck`, 64×64, 6 coins", coins_on_open_floor, Question::stuck},
    {"resting_states", "`stuck`, cameras and a belt", belt_among_cameras, Question::stuck},
    {"energy_levels", "200×200, a wall to break in 10 lines", [] { return walls_to_break(200, 10); }},
    {"refill_chain", "200×200, chargers", [] { return field_with_chargers(200, 25'000); }},
});

}  // namespace

std::span<const ShortcutCase> shortcut_cases() { return cases; }

ShortcutRun run_case(const ShortcutCase& example, const World& world, std::span<const Agent> agents, bool is_on) {
  const auto index =
      static_cast<std::size_t>(std::ranges::find(shortcut_names, example.shortcut) - shortcut_names.begin());
  Planner planner;
  Shortcuts& shortcuts = PlannerAccess::shortcuts(planner);
  shortcuts.off.set(index, !is_on);
  Result result = planner.ask(world, agents, example.question, {.improve = example.improve, .any = example.any});
  return {std::move(result), shortcuts.work};
}

bool same_answers(const Result& a, const Result& b) {
  const auto same_answer = [](const Answer& one, const Answer& other) {
    return one.verdict == other.verdict && (one.tick == other.tick || !one.earliest || !other.earliest) &&
           one.arrival == other.arrival;
  };
  return a.verdict == b.verdict && a.cells == b.cells &&
         (a.question == Question::fleet || std::ranges::equal(a.agents, b.agents, same_answer));
}

}  // namespace sidestep::bench
