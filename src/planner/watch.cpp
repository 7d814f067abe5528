#include "planner/watch.hpp"

#include "base/cells.hpp"
#include "core/model/validate.hpp"
#include "core/world/world_access.hpp"
#include "planner/request.hpp"

namespace sidestep {

void watch_wave(const World& world, const Agent& agent, Tick through, const WaveWatcher& watcher,
                const Options& options, std::uint64_t work) {
  const World open = WorldAccess::opened(world);
  const Agent walker = with_body(agent, world.robot_radius());
  validate(walker, open.grid(), walker.radius);
  Budget budget(options, work);
  Meter meter(budget);
  Workspace workspace(best_instruction_set());
  Search search(workspace, meter);
  search.plans = false;
  const auto dangers = WorldAccess::dangers_for(open, walker, budget);
  const Motion motion(*dangers, walker, Aim::roam, meter);
  const Forward forward = search.start_forward(motion, search.mode_of(walker));
  Wave& wave = *forward.wave;

  budget.charge(motion.layout().size() * sizeof(Tile));
  std::vector<Tile> shown(motion.layout().size());
  std::vector<Cell> flipped;
  const auto finished = [&](Tick tick) {
    wave.settle();
    flipped.clear();
    for (const TileIndex tile : wave.mode().alternates ? wave.touched() : wave.recent()) {
      const Cell origin = motion.layout().origin(tile);
      (shown[tile] ^ wave.cells(tile)).for_each([&](Spot spot) { flipped.push_back(Layout::cell_at(origin, spot)); });
      shown[tile] = wave.cells(tile);
    }
    meter.spend(flipped.size());
    return (!flipped.empty() && !watcher.on_change(tick, flipped)) || wave.empty();
  };
  if (walker.start_tick > through || finished(walker.start_tick)) {
    return;
  }
  const auto on_jump = [&](const Jump& jump) {
    if (watcher.on_repeat) {
      watcher.on_repeat(jump.from, jump.to, jump.lap);
    }
  };
  search.sweep(wave, {.last_tick = std::min(through, far_future), .every_step = true, .on_jump = on_jump}, finished);
}

Result ask_within(const World& world, const Agent& agent, Question question, std::uint64_t work,
                  const Options& options) {
  Budget budget(options, work);
  Workspaces workspaces(best_instruction_set());
  const World open = WorldAccess::opened(world);
  return Request({agent}, WorldFacts(open), question, options).answer(open, workspaces, budget);
}

std::vector<Tick> onset_ticks(const World& world, const Spread& spread, const Options& options, std::uint64_t work) {
  const Grid& grid = world.grid();
  Budget budget(options, work);
  Meter meter(budget);
  Reservation memory(budget);
  const std::size_t cells = static_cast<std::size_t>(grid.width()) * grid.height();
  memory.add(cells * sizeof(Tick));
  const auto field = make_fields({&spread, 1}, WorldAccess::dangers(world).ground(), memory, meter).onsets;
  std::vector<Tick> ticks;
  ticks.reserve(cells);
  for (const Cell cell : CellsIn{area_of(grid), &meter}) {
    ticks.push_back(field->onset(cell));
  }
  return ticks;
}

}  // namespace sidestep
