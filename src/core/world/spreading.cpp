#include "core/world/spreading.hpp"

#include <map>

#include "core/model/pace.hpp"
#include "core/tile/shift.hpp"

namespace sidestep {
namespace {

/// Gives each cell the earliest of its ticks.
bool visit_reached(const Spread& spread, const Layout& layout, Meter& meter,
                   const std::function<bool(const Ring&)>& visit) {
  std::vector<const Reached*> entries(spread.reached.size());
  std::ranges::transform(spread.reached, entries.begin(), [](const Reached& entry) { return &entry; });
  std::ranges::stable_sort(entries, {}, &Reached::tick);
  std::map<TileIndex, Tile> seen;
  TileSet cells;
  for (const Reached* entry : entries) {
    to_tile_set(entry->cells, layout, meter, cells);
    for (const Patch& patch : cells) {
      Tile& known = seen[patch.tile];
      const Tile fresh = patch.cells & ~known;
      known |= fresh;
      if (fresh.any() && !visit({{patch.tile, fresh}, entry->tick})) {
        return false;
      }
    }
  }
  return true;
}

/// The cells of a patch from which a spread can take a step.
Tile with_a_way_on(const Patch& patch, const FloodArea& area) {
  const Layout& layout = area.ground->layout();
  Tile cells{};
  const Direction count = area.gait.diagonal ? 8 : 4;
  for (Direction direction = 0; direction < count; ++direction) {
    cells |= stepped(area.open, layout, patch.tile, direction);
  }
  for (const LinkStep& link : area.ground->links_from(patch.tile)) {
    if (!link.sealed && has(area.open, layout.place_of(link.to))) {
      cells.set(Layout::spot_of(link.from));
    }
  }
  return cells & patch.cells;
}

}  // namespace

SpreadArea::SpreadArea(const Spread& spread, const Ground& ground, Meter& meter)
    : ground_(&ground), gait_{.diagonal = spread.moves == 8} {
  if (!spread.through_walls && spread.blocked_by.empty() && spread.reached.empty()) {
    return;
  }
  const Layout& layout = ground.layout();
  own_.assign(ground.clear_floor(), ground.clear_floor() + layout.size());
  if (spread.through_walls) {
    layout.for_each_tile([&](TileIndex tile, Cell origin) { own_[tile] = ground.on_floors(origin); });
  }
  TileSet closed;
  const auto close = [&](const Cells& cells) {
    to_tile_set(cells, layout, meter, closed);
    for (const Patch& patch : closed) {
      own_[patch.tile] &= ~patch.cells;
    }
  };
  close(spread.blocked_by);
  for (const Reached& entry : spread.reached) {
    close(entry.cells);
  }
}

void for_each_ring(const Spread& spread, const Ground& ground, Meter& meter,
                   const std::function<bool(const Ring&)>& visit) {
  if (!visit_reached(spread, ground.layout(), meter, visit)) {
    return;
  }
  Reservation memory(meter.budget());
  memory.add(ground.layout().size() * sizeof(Tile));
  const SpreadArea open(spread, ground, meter);
  TileSet sources;
  to_tile_set(spread.sources, ground.layout(), meter, sources);
  Flood flood(best_instruction_set());
  flood.start(open.area(), sources, meter);
  if (spread.since) {
    flood.step();
  }
  bool goes_on = true;
  for (WideTick step = first_step_of(spread) + flood.steps(); goes_on && (!spread.range || step <= *spread.range);
       ++step, flood.step()) {
    const Tick tick = saturated_sum(spread.start, ticks_for(spread.speed, step));
    bool is_wanted = true;
    goes_on = false;
    flood.for_each_fresh([&](TileIndex tile, const Tile& fresh) {
      goes_on = is_wanted = is_wanted && visit({{tile, fresh}, tick, step});
      meter.spend(4);
    });
  }
}

SpreadPast::SpreadPast(Spread spread, const Ground& ground, Tick tick, Meter& meter) : spread_(std::move(spread)) {
  const WideTick steps = steps_within(spread_.speed, tick - spread_.start);
  if (spread_.since && steps == first_step_of(spread_)) {
    to_tile_set(spread_.sources, ground.layout(), meter, front_);
  }
  std::map<Tick, TileSet> reached;
  for_each_ring(spread_, ground, meter, [&](const Ring& ring) {
    if (ring.tick > tick) {
      return false;
    }
    const bool is_deadly = !spread_.lasts || ring.tick + *spread_.lasts > tick;
    // Only a cell that is still to clear needs its own tick.
    reached[is_deadly && spread_.lasts ? ring.tick : spread_.start].push_back(ring.patch);
    if (is_deadly || ring.step == steps) {
      (ring.step == steps ? front_ : deadly_).push_back(ring.patch);
    }
    return true;
  });
  merge_patches(deadly_);
  spread_.since = tick;
  spread_.reached.clear();
  for (auto& [first, patches] : reached) {
    Cells& cells = spread_.reached.emplace_back(Reached{first}).cells;
    merge_patches(patches);
    std::ranges::for_each(patches, [&](const Patch& patch) { add_cells(patch, ground.layout(), cells); });
  }
}

Spread SpreadPast::going_on(const Ground& ground, Meter& meter) && {
  const SpreadArea open(spread_, ground, meter);
  for (const Patch& patch : deadly_) {
    front_.push_back({patch.tile, with_a_way_on(patch, open.area())});
  }
  meter.spend(16 * deadly_.size());
  merge_patches(front_);
  spread_.sources = {};
  std::ranges::for_each(front_, [&](const Patch& patch) { add_cells(patch, ground.layout(), spread_.sources); });
  return std::move(spread_);
}

}  // namespace sidestep
