// A world that is being played: edits, and tables whose cells clear.
#include "io/contest/random.hpp"
#include "measure.hpp"
#include "sections.hpp"
#include "sidestep/sidestep.hpp"

namespace sidestep::bench {
namespace {

/// The time of one edit in a long chain of them, each followed by a short query.
double seconds_of_an_edit(int side, bool of_cost) {
  constexpr int edits = 2'000;
  World world(Grid(side, side));
  Planner planner;
  contest::Random random(1);
  const auto edit_all = [&] {
    for (int i = 0; i < edits; ++i) {
      const Cell cell{static_cast<int>(random.between(4, side - 1)), static_cast<int>(random.between(0, side - 1))};
      world = world.edit(world.since() + 1, of_cost      ? Edit{.terrain = {{cell, Cost{random.between(1, 5)}}}}
                                            : i % 2 == 0 ? Edit{.walls = cell}
                                                         : Edit{.floor = cell});
      cross_check(planner.solve(world, {.start_tick = world.since(), .goal = Cell{3, 0}}).tick == world.since() + 3,
                  "a query after an edit");
    }
  };
  return best_seconds({edit_all})[0] / edits;
}

/// A tide that crosses the map, and stays or goes out again.
Scenario tide(int side, bool clears) {
  Onset water;
  for (int cell = 0; cell < side * side; ++cell) {
    water.ticks.push_back(Tick{2} * (cell % side + cell / side) + cell % 7 + 1);
    if (clears) {
      water.clears.push_back(water.ticks.back() + 50 + cell % 11);
    }
  }
  return {.grid = Grid(side, side), .agents = {{.goal = Cell{side - 1, side - 1}}}, .hazards = {std::move(water)}};
}

}  // namespace

void run_game() {
  print_heading("Edits", "One edit of a long chain, with a query of three steps on the new world.",
                {"Side", "A wall", "A cost"});
  for (const int side : {64, 1024, 8192}) {
    print_row(
        {std::to_string(side), time_text(seconds_of_an_edit(side, false)), time_text(seconds_of_an_edit(side, true))});
  }

  print_heading("Danger that passes", "A tide with a tick for each of 1024×1024 cells. Preparing is included.",
                {"Question", "It stays", "It clears"});
  const Scenario stays = tide(1024, false);
  const Scenario clears = tide(1024, true);
  for (const auto& [name, question] :
       {std::pair{"solve", Question::solve}, std::pair{"arrival map", Question::arrival}}) {
    const auto ask = [asked = question](const Scenario& scenario) {
      cross_check(Planner().ask(scenario, asked).verdict == Verdict::found, "a tide");
    };
    const auto seconds = best_seconds({[&] { ask(stays); }, [&] { ask(clears); }});
    print_row({name, time_text(seconds[0]), time_text(seconds[1])});
  }
}

}  // namespace sidestep::bench
