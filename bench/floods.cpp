// Whole-map questions against a plain flood: a large fire, and a corridor that fills the map.
#include <algorithm>
#include <queue>
#include <utility>

#include "board.hpp"
#include "measure.hpp"
#include "sections.hpp"
#include "sidestep/sidestep.hpp"
#include "workloads.hpp"

namespace sidestep::bench {
namespace {

constexpr int flood_side = 1000;

/// By cell, the last tick from which the goal can be reached ahead of the fire, or -1. A widest-path search.
std::vector<int> plain_deadlines(const Board& board, const std::vector<int>& burns_at, int goal) {
  std::vector<int> deadlines(board.size(), -1);
  std::priority_queue<std::pair<int, int>> open;
  for (open.emplace(burns_at[goal] - 1, goal); !open.empty();) {
    const auto [tick, cell] = open.top();
    open.pop();
    if (tick > deadlines[cell]) {
      deadlines[cell] = tick;
      for (const int offset : board.offsets()) {
        if (board.is_floor(cell + offset)) {
          open.emplace(std::min(tick, burns_at[cell + offset]) - 1, cell + offset);
        }
      }
    }
  }
  return deadlines;
}

bool same_map(const Result& ours, const Board& board, const std::vector<int>& theirs) {
  for (int i = 0; ours.cells && i < board.size(); ++i) {
    const Tick expected = theirs[i] < 0 || theirs[i] == never ? TickMap::none : theirs[i];
    if (board.is_floor(i) && ours.cells->at(board.cell_of(i)) != expected) {
      return false;
    }
  }
  return ours.cells.has_value();
}

}  // namespace

void run_fire() {
  constexpr Cell source{0, 0};
  constexpr Cell start{flood_side - 1, 0};
  constexpr Cell exit{flood_side - 1, flood_side - 1};
  constexpr int ticks_a_step = 3;
  const Scenario scenario{.grid = scattered_map(flood_side, 10),
                          .agents = {{.start = start, .goal = exit}},
                          .hazards = {Spread{.sources = source, .speed = Speed{1, ticks_a_step}}}};
  const Board board(scenario.grid);
  std::vector<int> burns_at = board.flood(board.index_of(source));
  for (int& tick : burns_at) {
    tick = tick == never ? never : tick * ticks_a_step;
  }

  const World world(scenario.grid, scenario.hazards);
  std::array<Result, 3> results;
  const std::array questions{Question::arrival, Question::deadline, Question::latest};
  const auto ask = [&](int i) { return [&, i] { results[i] = Planner().ask(world, scenario.agents, questions[i]); }; };
  std::vector<int> flooded;
  const auto seconds = best_seconds({ask(0), ask(1), ask(2), [&] { flooded = board.flood(board.index_of(start)); },
                                     [&] { (void)World(scenario.grid, scenario.hazards); }});

  const std::vector<int> deadlines = plain_deadlines(board, burns_at, board.index_of(exit));
  const auto unburnt = [&](int cell, int tick) { return tick < burns_at[cell]; };
  cross_check(same_map(results[0], board, board.flood(board.index_of(start), unburnt)), "the arrival map");
  cross_check(same_map(results[1], board, deadlines), "the deadline map");
  cross_check(results[2].tick == deadlines[board.index_of(start)], "latest");

  print_heading("A fire",
                "1000×1000 with a tenth walls; the fire, the agent and the exit are in three corners. A plain "
                "breadth-first flood of this map takes " +
                    time_text(seconds[3]) + ", and preparing the world " + time_text(seconds[4]) + ".",
                {"Question", "Search", "Time over the plain flood", "Time over the arrival map", "Peak memory"});
  const std::array names{"arrival map", "deadline map", "latest"};
  for (std::size_t i = 0; i < questions.size(); ++i) {
    print_row({names[i], time_text(seconds[i]), ratio_text(seconds[i] / seconds[3]),
               ratio_text(seconds[i] / seconds[0]), peak_memory([&] { (void)Planner().ask(scenario, questions[i]); })});
  }
}

void run_corridor() {
  print_heading("A corridor maze",
                "One passage fills the map, so a tile holds one cell of the front: the worst case for bit-parallel "
                "search. Sidestep's time includes preparing and the plan; the flood's includes no plan.",
                {"Side", "Steps", "Sidestep", "A step", "Time over the plain flood", "Peak memory"});
  for (const int side : {flood_side / 2, flood_side}) {
    const Cell goal{0, side - 2};
    const Scenario scenario{.grid = corridor_map(side), .agents = {{.start = {0, 0}, .goal = goal}}};
    const Board board(scenario.grid);
    Result ours;
    int steps = 0;
    const auto solve = [&] { ours = Planner().ask(scenario, Question::solve); };
    const std::string memory = peak_memory(solve);
    const auto seconds = best_seconds({solve, [&] {
                                         steps = board.flood(board.index_of({0, 0}))[board.index_of(goal)];
                                       }});
    cross_check(ours.tick == steps && !check(scenario, ours), "the corridor");
    print_row({std::to_string(side), std::to_string(steps), time_text(seconds[0]), time_text(seconds[0] / steps),
               ratio_text(seconds[0] / seconds[1]), memory});
  }
}

}  // namespace sidestep::bench
