// Queries among robots: against the baselines, on two threads, and as a whole fleet.
// Each round has a new planner, since a used one would have kept the floods of the same goals.
#include <fmt/format.h>

#include <optional>

#include "core/tile/instruction_set.hpp"
#include "measure.hpp"
#include "robot_baselines.hpp"
#include "sections.hpp"
#include "sidestep/sidestep.hpp"
#include "workloads.hpp"

namespace sidestep::bench {
namespace {

constexpr int warehouse_robots = 900;

/// One query on a larger map can take the breadth-first search minutes.
constexpr int most_cells_for_bfs = 300'000;

/// The breadth-first search's time over Sidestep's, on as many of the queries as it begins within half a second.
std::string gain_over_bfs(const Scenario& scenario, const World& world, const Result& answers) {
  if (scenario.grid.width() * scenario.grid.height() > most_cells_for_bfs) {
    return "–";
  }
  const TimedBfs bfs(scenario);
  double seconds = 0;
  std::size_t done = 0;
  for (; done < scenario.agents.size() && seconds < 0.5; ++done) {
    seconds += seconds_of([&] { cross_check(bfs.solve(scenario.agents[done]) == answers.agents[done].tick, "BFS"); });
  }
  const auto ours = [&] { (void)Planner().ask(world, std::span(scenario.agents).first(done), Question::solve); };
  return ratio_text(seconds / best_seconds({ours})[0]);
}

Gain run_robot_map(const RobotMap& map) {
  const Scenario scenario = robots_and_queries(map.grid, map.robots, map.queries);
  const std::string memory = peak_memory([&] { (void)Planner().ask(scenario, Question::solve); });
  std::optional<World> world;
  const double prepare = best_seconds({[&] { world.emplace(scenario.grid, scenario.hazards); }})[0];

  SafeIntervalAStar a_star(scenario);
  Result ours;
  Result ours_scalar;
  const auto run_a_star = [&] {
    for (std::size_t i = 0; i < scenario.agents.size(); ++i) {
      const Answer& answer = ours.agents[i];
      cross_check(a_star.solve(scenario.agents[i]) == answer.tick && answer.verdict != Verdict::undecided,
                  fmt::format("{}, query {}", map.name, i));
    }
  };
  const auto seconds = best_seconds(
      {[&] { ours = Planner().ask(*world, scenario.agents, Question::solve); },
       [&] { ours_scalar = Planner(instruction_sets().back()).ask(*world, scenario.agents, Question::solve); },
       run_a_star});
  cross_check(ours.agents == ours_scalar.agents, map.name + ", scalar against vector");
  print_row({map.name, fmt::format("{}×{}", map.grid.width(), map.grid.height()), std::to_string(map.robots),
             time_text(seconds[0] / map.queries), ratio_text(seconds[2] / seconds[0]),
             gain_over_bfs(scenario, *world, ours), ratio_text(seconds[1] / seconds[0]), time_text(prepare), memory});
  return {map.name, seconds[2] / seconds[0]};
}

Effort effort_of(const std::vector<Step>& steps) {
  const auto way = [&](std::size_t i) {
    return Cell{steps[i].cell.x - steps[i - 1].cell.x, steps[i].cell.y - steps[i - 1].cell.y};
  };
  Effort effort{.steps = static_cast<int>(steps.size()) - 1};
  for (std::size_t i = 2; i < steps.size(); ++i) {
    effort.turns += way(i) == way(i - 1) ? 0 : 1;
  }
  return effort;
}

}  // namespace

std::vector<RobotMap> generated_robot_maps() {
  return {{"scattered-32", scattered_map(32, 20), 50, 100},
          {"scattered-64", scattered_map(64, 10), 300, 100},
          {"maze-128", maze_map(128), 100, 100},
          {"warehouse", warehouse_map(), warehouse_robots, 100},
          {"city-256-sparse", city_map(256), 10, 100},
          {"city-256", city_map(256), 900, 100},
          {"city-1024", city_map(1024), 300, 40}};
}

std::vector<Gain> run_robots(const std::vector<RobotMap>& maps) {
  print_heading("One agent among robots",
                "Each robot takes a shortest way between two random cells and parks; each query is an agent that must "
                "stay at its goal. One thread, plans included. Memory covers the world and all queries.",
                {"Map", "Size", "Robots", "A query", "Gain over safe-interval A*", "Gain over BFS", "Gain over scalar",
                 "Prepare", "Peak memory"});
  std::vector<Gain> gains;
  std::vector<double> ratios;
  for (const RobotMap& map : maps) {
    gains.push_back(run_robot_map(map));
    ratios.push_back(gains.back().ratio);
  }
  fmt::print("\nGeometric mean of the gain over safe-interval A*: {}.\n", ratio_text(geometric_mean(ratios)));
  return gains;
}

void run_plans() {
  print_heading("How straight plans are",
                "The mean of a plan's steps and changes of direction, beside the least of each for the same arrival.",
                {"Map", "Steps", "Over the least", "Turns", "Over the least"});
  for (const RobotMap& map : generated_robot_maps()) {
    if (map.grid.width() * map.grid.height() > most_cells_for_bfs) {
      continue;
    }
    const Scenario scenario = robots_and_queries(map.grid, map.robots, map.queries);
    const Result result = Planner().ask(scenario, Question::solve);
    const TimedBfs bfs(scenario);
    Effort ours;
    Effort least;
    double plans = 0;
    for (std::size_t i = 0; i < scenario.agents.size(); ++i) {
      if (const Answer& answer = result.agents[i]; answer.tick) {
        const Effort one = effort_of(answer.steps);
        const Effort best = bfs.least_effort(scenario.agents[i], static_cast<int>(*answer.tick));
        cross_check(one.steps >= best.steps && one.turns >= best.turns, map.name + ", the least effort");
        ours = {ours.steps + one.steps, ours.turns + one.turns};
        least = {least.steps + best.steps, least.turns + best.turns};
        ++plans;
      }
    }
    const auto over = [](int count, int fewest) { return fmt::format("{:.1f}%", 100.0 * (count - fewest) / fewest); };
    print_row({map.name, fmt::format("{:.1f}", ours.steps / plans), over(ours.steps, least.steps),
               fmt::format("{:.1f}", ours.turns / plans), over(ours.turns, least.turns)});
  }
}

void run_stations() {
  constexpr int stations = 8;
  constexpr int queries = 200;
  print_heading("Queries that share a goal",
                "200 queries to 8 stations. Asking two copies of the world in turn makes each query flood anew.",
                {"Map", "Robots", "A query", "Flooding anew", "Gain"});
  for (const RobotMap& map : {RobotMap{"warehouse", warehouse_map(), 100}, RobotMap{"maze-128", maze_map(128), 10},
                              RobotMap{"city-1024", city_map(1024), 30}}) {
    Scenario scenario = robots_and_queries(map.grid, map.robots, queries);
    for (int i = stations; i < queries; ++i) {
      scenario.agents[i].goal = scenario.agents[i % stations].goal;
    }
    const std::array worlds{World::of(scenario), World::of(scenario)};
    const auto answers_in = [&](std::size_t copies) {
      Planner planner;
      std::vector<Answer> answers;
      answers.reserve(queries);
      for (const Agent& agent : scenario.agents) {
        answers.push_back(planner.solve(worlds.at(answers.size() % copies), agent));
      }
      return answers;
    };
    std::vector<Answer> kept;
    std::vector<Answer> anew;
    const auto seconds = best_seconds({[&] { kept = answers_in(1); }, [&] { anew = answers_in(2); }});
    cross_check(kept == anew, map.name + ", kept floods against new ones");
    print_row({map.name, std::to_string(map.robots), time_text(seconds[0] / queries), time_text(seconds[1] / queries),
               ratio_text(seconds[1] / seconds[0])});
  }
}

void run_fleet() {
  constexpr int queries = 100;
  const Scenario among = robots_and_queries(warehouse_map(), warehouse_robots, queries);
  const Scenario fleet{.grid = among.grid, .agents = random_errands(among.grid, warehouse_robots)};
  const World crowded(among.grid, among.hazards);
  const World empty(fleet.grid);
  const std::string memory = peak_memory([&] { (void)Planner().ask(fleet, Question::fleet); });
  Result plans;
  const auto seconds = best_seconds({[&] { plans = Planner().ask(empty, fleet.agents, Question::fleet); },
                                     [&] { (void)Planner().ask(crowded, among.agents, Question::solve); }});
  cross_check(plans.verdict == Verdict::found && !check(fleet, plans), "the fleet's plans against check");
  const double a_robot = seconds[0] / warehouse_robots;
  print_heading("A fleet", "The warehouse map, against one query among as many robots.",
                {"Robots", "Whole fleet", "A robot", "A robot over a query", "Retries", "Peak memory"});
  print_row({std::to_string(warehouse_robots), time_text(seconds[0]), time_text(a_robot),
             ratio_text(a_robot / (seconds[1] / queries)), std::to_string(plans.costs->retries), memory});
}

void run_threads() {
  const Scenario scenario = robots_and_queries(warehouse_map(), warehouse_robots, 1000);
  const World world(scenario.grid, scenario.hazards);
  Result one;
  Result two;
  const auto seconds =
      best_seconds({[&] { one = Planner().ask(world, scenario.agents, Question::solve); },
                    [&] { two = Planner().ask(world, scenario.agents, Question::solve, {.threads = 2}); }});
  cross_check(one.agents == two.agents, "one thread against two");
  print_heading("Threads", "One `solve` of many agents among the warehouse's robots.",
                {"Agents", "One thread", "Two threads", "Gain"});
  print_row({std::to_string(scenario.agents.size()), time_text(seconds[0]), time_text(seconds[1]),
             ratio_text(seconds[0] / seconds[1])});
}

}  // namespace sidestep::bench
