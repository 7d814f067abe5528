#include "core/world/field.hpp"

#include <utility>

#include "core/model/pace.hpp"
#include "core/world/open_field.hpp"

namespace sidestep {
namespace {

/// Any field: each tile lists the ticks at which it grows, and each cell has the rank of its tick in that list.
class RankedField final : public Field {
 public:
  RankedField(const Layout& layout, Reservation& memory) : layout_(layout), memory_(&memory) {
    memory.add(layout.size() * sizeof(Growth));
    tiles_.resize(layout.size());
  }

  /// Requires cells that are new, and for each tile ticks that do not fall. Only while its Reservation lives.
  void grow(TileIndex tile, const Tile& cells, Tick tick) {
    Growth& growth = tiles_[tile];
    if (growth.ticks.empty() || growth.ticks.back() != tick) {
      memory_->make_room(growth.ticks);
      growth.ticks.push_back(tick);
    }
    growth.ranks.assign(cells, growth.ticks.size() - 1);
    growth.ever |= cells;
  }

  [[nodiscard]] Span deadly_at(TileIndex tile, Tick tick) const override {
    const Growth& growth = tiles_[tile];
    const auto later = std::upper_bound(growth.ticks.begin(), growth.ticks.end(), tick);
    const Tick end = later == growth.ticks.end() ? forever : *later;
    if (later == growth.ticks.begin()) {
      return {{long_ago, end}};
    }
    return {{later[-1], end}, growth.ever & growth.ranks.at_most(later - growth.ticks.begin() - 1)};
  }

  [[nodiscard]] Tick onset(Cell cell) const override {
    const Growth& growth = tiles_[layout_.tile_of(cell)];
    const Spot spot = Layout::spot_of(cell);
    return growth.ever.has(spot) ? growth.ticks[growth.ranks.at(spot)] : forever;
  }

  void append_changes(std::vector<Window>& changes) const override {
    for (const Growth& growth : tiles_) {
      for (const Tick tick : growth.ticks) {
        append_change(changes, tick);
      }
    }
  }

 private:
  struct Growth {
    std::vector<Tick> ticks;
    Tile ever{};
    TileOfBytes ranks;
  };

  Layout layout_;
  Reservation* memory_;
  std::vector<Growth> tiles_;
};

std::vector<Tile> cells_open_to(const Spread& spread, const Ground& ground, Meter& meter) {
  const Grid& grid = ground.grid();
  const Layout& layout = ground.layout();
  std::vector<Tile> open(ground.clear_floor(), ground.clear_floor() + layout.size());
  if (spread.through_walls) {
    const Floors floors = ground.floors();
    layout.for_each_tile([&](TileIndex tile, Cell origin) {
      open[tile] = floors.divide_map() ? Tile{} : rect_in_tile({0, 0, grid.width(), grid.height()}, origin);
      for (const Floor& floor : floors.in_columns(origin.x, tile_side)) {
        open[tile] |= rect_in_tile(floor.area, origin);
      }
    });
  }
  TileSet blocked;
  to_tile_set(spread.blocked_by, layout, meter, blocked);
  for (const Patch& patch : blocked) {
    open[patch.tile] &= ~patch.cells;
  }
  return open;
}

}  // namespace

bool spread_alike(const Spread& a, const Spread& b) {
  constexpr int most_lag = 1 << 24;
  const Tick gap = std::abs(a.start - b.start);
  return a.speed == b.speed && gap % a.speed.ticks() == 0 && steps_within(a.speed, gap) <= most_lag &&
         a.moves == b.moves && a.through_walls == b.through_walls && a.blocked_by == b.blocked_by;
}

std::shared_ptr<const Field> make_field(std::span<const Spread> spreads, const Ground& ground, Reservation& memory,
                                        Meter& meter) {
  const Spread& spread = *std::ranges::min_element(spreads, {}, &Spread::start);
  std::map<int, Cells> sources_by_lag;
  std::size_t rects = 0;
  for (const Spread& member : spreads) {
    sources_by_lag[static_cast<int>(steps_within(spread.speed, member.start - spread.start))].add(member.sources);
    rects += member.sources.rects().size();
  }
  if (spread.through_walls && spread.blocked_by.empty() && ground.links().empty() && !ground.floors().divide_map() &&
      rects > 0 && rects <= OpenField::most_sources) {
    return std::make_shared<OpenField>(spread, sources_by_lag, ground.grid());
  }

  const Layout& layout = ground.layout();
  auto field = std::make_shared<RankedField>(layout, memory);
  Reservation scratch(meter.budget());
  scratch.add(layout.size() * sizeof(Tile));
  const std::vector<Tile> open = cells_open_to(spread, ground, meter);
  Flood flood(best_instruction_set());
  flood.start({&ground, open.data(), {.diagonal = spread.moves == 8}, FloodArea::Kind::spread}, {}, meter);
  TileSet source_tiles;
  auto next = sources_by_lag.begin();
  for (Tick steps = 0; !flood.finished() || next != sources_by_lag.end(); ++steps, flood.step()) {
    if (next != sources_by_lag.end() && (flood.finished() || steps == next->first)) {
      steps = next->first;
      to_tile_set(next++->second, layout, meter, source_tiles);
      for (const Patch& patch : source_tiles) {
        flood.reach(patch.tile, patch.cells);
      }
    }
    const Tick tick = saturated_sum(spread.start, ticks_for(spread.speed, steps));
    flood.for_each_fresh([&](TileIndex tile, const Tile& fresh) {
      field->grow(tile, fresh, tick);
      meter.spend(4);
    });
  }
  return field;
}

std::shared_ptr<const Field> make_field(const Onset& onset, const Grid& grid, Reservation& memory, Meter& meter) {
  const Layout layout(grid);
  auto field = std::make_shared<RankedField>(layout, memory);
  std::vector<std::pair<Tick, Spot>> cells;
  layout.for_each_tile([&](TileIndex tile, Cell origin) {
    cells.clear();
    rect_in_tile({0, 0, grid.width(), grid.height()}, origin).for_each([&](Spot spot) {
      const Cell cell = Layout::cell_at(origin, spot);
      if (const Tick tick = onset.ticks[static_cast<std::size_t>(cell.y) * grid.width() + cell.x]; tick != forever) {
        cells.emplace_back(tick, spot);
      }
    });
    std::sort(cells.begin(), cells.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    Tile together{};
    for (std::size_t i = 0; i < cells.size(); ++i) {
      together |= spot_tiles[cells[i].second];
      if (i + 1 == cells.size() || cells[i + 1].first != cells[i].first) {
        field->grow(tile, std::exchange(together, {}), cells[i].first);
      }
    }
    meter.spend(512);
  });
  return field;
}

}  // namespace sidestep
