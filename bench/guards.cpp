// Maps with fifty guards: crossing the largest, and the questions that could search the whole of one many times over.
#include <fmt/format.h>

#include <algorithm>

#include "measure.hpp"
#include "sections.hpp"
#include "sidestep/sidestep.hpp"
#include "workloads.hpp"

namespace sidestep::bench {

void run_large() {
  print_heading("The largest maps",
                "From corner to corner among 15% walls and 50 guards. One pass reads a bit for each cell and writes "
                "another, in order, which is the least that touching each tile once can cost.",
                {"Side", "Steps", "Search", "A tile", "Time over one pass", "Peak memory"});
  for (const int side : {1295, 4096, 12953, 16384}) {
    const Scenario scenario = guarded_map(side);
    const std::string memory = peak_memory([&] { (void)Planner().ask(scenario, Question::solve); });
    const World world = World::of(scenario);
    const std::size_t cells = static_cast<std::size_t>(side) * side;
    const std::vector<std::uint64_t> bits(cells / 64, 1);
    std::vector<std::uint64_t> copy(bits.size());
    Result result;
    const auto seconds = best_seconds({[&] { result = Planner().ask(world, scenario.agents, Question::solve); },
                                       [&] { std::ranges::copy(bits, copy.begin()); }});
    cross_check(result.verdict == Verdict::found && !check(scenario, result) && copy == bits, "a large map");
    print_row({std::to_string(side), std::to_string(result.tick.value_or(0)), time_text(seconds[0]),
               time_text(seconds[0] * 256 / static_cast<double>(cells)), ratio_text(seconds[0] / seconds[1]), memory});
  }
}

void run_jobs() {
  print_heading("Whole jobs", "Among 15% walls and 50 guards, or the fires in their place. Preparing is included.",
                {"Job", "Side", "Time", "Peak memory"});
  const auto row = [](const std::string& name, const Scenario& scenario, Question question) {
    Result result;
    const auto ask = [&] { result = Planner().ask(scenario, question); };
    const std::string memory = peak_memory(ask);
    const double seconds = best_seconds({ask})[0];
    cross_check(result.verdict != Verdict::undecided, name);
    print_row({name, std::to_string(scenario.grid.width()), time_text(seconds), memory});
  };

  Scenario crowd = guarded_map(256);
  crowd.agents = random_errands(crowd.grid, 100);
  for (Agent& agent : crowd.agents) {
    agent = {.start = agent.start, .goal = agent.goal};
  }
  row("`latest` for 100 agents", crowd, Question::latest);

  Scenario fast = guarded_map(256);
  fast.agents[0].speed = 10;
  fast.agents[0].moves = 8;
  row("deadline map at speed 10", fast, Question::deadline);
  row("deadline map", guarded_map(2048), Question::deadline);

  Scenario fires = guarded_map(512);
  fires.hazards.clear();
  contest::Random random(3);
  for (const Agent& errand : random_errands(fires.grid, 1000)) {
    fires.hazards.emplace_back(
        Spread{.sources = errand.start, .start = random.between(900, 1200), .speed = Speed{1, random.between(2, 5)}});
  }
  row("`survive` among 1,000 fires", fires, Question::survive);
}

}  // namespace sidestep::bench
