// The engine's inner loops under Google Benchmark, on each instruction set that the machine has.
#include <benchmark/benchmark.h>

#include <random>

#include "core/questions/search.hpp"
#include "core/world/world_access.hpp"

namespace sidestep::bench {
namespace {

constexpr int side = 512;
const Options unlimited{.max_seconds = 1e9};

Grid scattered_walls() {
  Grid grid(side, side);
  std::minstd_rand random;
  for (int wall = 0; wall < side * side / 5; ++wall) {
    grid.set_wall({static_cast<int>(random() % (side - 4)) + 4, static_cast<int>(random() % side)});
  }
  return grid;
}

std::vector<Hazard> robots_in_lanes() {
  std::vector<Hazard> robots;
  for (int y = 1; y < side; y += 2) {
    robots.emplace_back(Mover{.route = {{side - 1, y}, {4, y}}, .ending = Ending::vanish, .start = y});
  }
  return robots;
}

void count_cells(benchmark::State& state) { state.SetItemsProcessed(state.iterations() * side * side); }

void flood(benchmark::State& state, InstructionSet set, int moves) {
  const World world(scattered_walls());
  Budget budget(unlimited);
  Meter meter(budget);
  Workspace workspace(set);
  const Search search(workspace, meter);
  const Agent agent{.moves = moves};
  const Motion motion(WorldAccess::dangers(world), agent, Aim::roam, meter);
  const TileSet corner{patch_of({0, 0}, motion.layout())};
  while (state.KeepRunning()) {
    search.flood_from(corner, motion, FloodArea::Kind::forward).extend_to(UINT64_MAX);
  }
  count_cells(state);
}

void wave(benchmark::State& state, InstructionSet set, bool robots) {
  const World world(scattered_walls(), robots ? robots_in_lanes() : std::vector<Hazard>{});
  Budget budget(unlimited);
  Meter meter(budget);
  Workspace workspace(set);
  const Search search(workspace, meter);
  const Agent agent;
  const Motion motion(WorldAccess::dangers(world), agent, Aim::roam, meter);
  while (state.KeepRunning()) {
    search.sweep(*search.start_forward(motion, search.mode_of(agent)).wave, {}, [](Tick) { return false; });
  }
  count_cells(state);
}

}  // namespace
}  // namespace sidestep::bench

int main(int argc, char** argv) {
  using namespace sidestep;
  for (const std::string& name : instruction_sets()) {
    const auto add = [&](std::string label, auto kernel, auto variant) {
      benchmark::RegisterBenchmark(label.append("/").append(name).c_str(), kernel, instruction_set_named(name), variant)
          ->Unit(benchmark::kMicrosecond);
    };
    add("flood_4_moves", bench::flood, 4);
    add("flood_8_moves", bench::flood, 8);
    add("wave_with_history", bench::wave, false);
    add("wave_among_robots", bench::wave, true);
  }
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
