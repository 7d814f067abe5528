#include "core/world/field.hpp"

#include <numeric>
#include <tuple>
#include <utility>

#include "base/cells.hpp"
#include "core/model/pace.hpp"
#include "core/world/open_field.hpp"
#include "core/world/spreading.hpp"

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

  /// Gives each cell of the tile the earlier of its onsets here and in `other`, whose tile it empties.
  void take_earlier(TileIndex tile, RankedField& other) {
    Growth& theirs = other.tiles_[tile];
    if (theirs.ticks.empty()) {
      return;
    }
    const Growth own = tiles_[tile];
    tiles_[tile].clear();
    for (Tick tick = long_ago; (own.ever | theirs.ever) != tiles_[tile].ever;) {
      const Span a = own.at(tick);
      const Span b = theirs.at(tick);
      if (const Tile fresh = (a.cells | b.cells) & ~tiles_[tile].ever; fresh.any()) {
        grow(tile, fresh, tick);
      }
      tick = std::min(a.during.end, b.during.end);
    }
    theirs.clear();
  }

  [[nodiscard]] Span deadly_at(TileIndex tile, Tick tick) const override { return tiles_[tile].at(tick); }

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

    [[nodiscard]] Span at(Tick tick) const {
      const auto later = std::upper_bound(ticks.begin(), ticks.end(), tick);
      const Tick end = later == ticks.end() ? forever : *later;
      if (later == ticks.begin()) {
        return {{long_ago, end}};
      }
      return {{later[-1], end}, ever & ranks.at_most(later - ticks.begin() - 1)};
    }

    /// Keeps the room for ticks, which has been charged for.
    void clear() {
      ticks.clear();
      ever = {};
      ranks = {};
    }
  };

  Layout layout_;
  Reservation* memory_;
  std::vector<Growth> tiles_;
};

/// A field that grows so many ticks after another.
class DelayedField final : public Field {
 public:
  DelayedField(std::shared_ptr<const Field> field, Tick delay) : field_(std::move(field)), delay_(delay) {}

  [[nodiscard]] Span deadly_at(TileIndex tile, Tick tick) const override {
    const Span span = field_->deadly_at(tile, tick - delay_);
    return {span.during.later_by(delay_), span.cells};
  }

  [[nodiscard]] Tick onset(Cell cell) const override { return saturated_sum(field_->onset(cell), delay_); }

  void append_changes(std::vector<Window>& changes) const override {
    std::vector<Window> own;
    field_->append_changes(own);
    std::ranges::transform(own, std::back_inserter(changes), [this](Window ticks) { return ticks.later_by(delay_); });
  }

 private:
  std::shared_ptr<const Field> field_;
  Tick delay_;
};

class PassingField final : public Field {
 public:
  explicit PassingField(Fields fields) : fields_(std::move(fields)) {}

  [[nodiscard]] Span deadly_at(TileIndex tile, Tick tick) const override {
    const Span begun = fields_.onsets->deadly_at(tile, tick);
    const Span over = fields_.clearings->deadly_at(tile, tick);
    return {begun.during & over.during, begun.cells & ~over.cells};
  }

  [[nodiscard]] Tick onset(Cell cell) const override { return fields_.onsets->onset(cell); }

  [[nodiscard]] std::array<Window, 2> times(Cell cell, Tick from) const override {
    const Window deadly = fields_.deadly_during(cell);
    return deadly.end > from ? std::array{deadly, deadly} : std::array<Window, 2>{};
  }

  void append_changes(std::vector<Window>& changes) const override {
    fields_.onsets->append_changes(changes);
    fields_.clearings->append_changes(changes);
  }

  [[nodiscard]] std::size_t work() const override { return 4; }

 private:
  Fields fields_;
};

/// Whether it is a flood from its sources, and no more.
bool is_endless(const Spread& spread) { return !spread.range && !spread.lasts && !spread.since; }

bool is_unhindered(const Spread& spread, const Ground& ground) {
  return spread.through_walls && spread.blocked_by.empty() && ground.links().empty() && !ground.floors().divide_map();
}

/// Whether they take their steps in the same ticks, so that one flood serves both.
bool keep_step(const Spread& a, const Spread& b) {
  constexpr int most_lag = 1 << 24;
  const Tick gap = std::abs(a.start - b.start);
  return a.speed == b.speed && gap % a.speed.ticks() == 0 && steps_within(a.speed, gap) <= most_lag;
}

/// Spreads that keep step with the first of them to start.
struct Cohort {
  const Spread* first;
  std::map<int, Cells> sources_by_lag{};
  std::size_t rects = 0;
};

/// The fastest come first.
std::vector<Cohort> cohorts_of(std::span<const Spread> spreads) {
  std::vector<const Spread*> sorted(spreads.size());
  std::ranges::transform(spreads, sorted.begin(), [](const Spread& spread) { return &spread; });
  std::ranges::stable_sort(sorted, [](const Spread* a, const Spread* b) {
    return std::tuple(WideTick{b->speed.steps()} * a->speed.ticks(), a->start % a->speed.ticks(), a->start) <
           std::tuple(WideTick{a->speed.steps()} * b->speed.ticks(), b->start % b->speed.ticks(), b->start);
  });
  std::vector<Cohort> cohorts;
  for (const Spread* spread : sorted) {
    if (cohorts.empty() || !keep_step(*cohorts.back().first, *spread)) {
      cohorts.push_back({spread});
    }
    Cohort& cohort = cohorts.back();
    const auto lag = static_cast<int>(steps_within(spread->speed, spread->start - cohort.first->start));
    cohort.sources_by_lag[lag].add(spread->sources);
    cohort.rects += spread->sources.rects().size();
  }
  return cohorts;
}

/// Calls `reach(tile, cells, tick)` as the cohort spreads. Once every source has started, it stops after a step in
/// which no call returned true.
template <class Reach>
void follow(const Cohort& cohort, Flood& flood, const Layout& layout, Meter& meter, Reach reach) {
  TileSet source_tiles;
  auto next = cohort.sources_by_lag.begin();
  bool goes_on = false;
  for (Tick steps = 0; goes_on || next != cohort.sources_by_lag.end(); ++steps, flood.step()) {
    if (next != cohort.sources_by_lag.end() && (flood.finished() || steps == next->first)) {
      steps = next->first;
      to_tile_set(next++->second, layout, meter, source_tiles);
      for (const Patch& patch : source_tiles) {
        flood.reach(patch.tile, patch.cells);
      }
    }
    const Tick tick = saturated_sum(cohort.first->start, ticks_for(cohort.first->speed, steps));
    goes_on = false;
    flood.for_each_fresh([&](TileIndex tile, const Tile& fresh) {
      goes_on = reach(tile, fresh, tick) || goes_on;
      meter.spend(4);
    });
  }
}

std::shared_ptr<const Field> flooded_field(std::span<const Spread> spreads, const Ground& ground, Reservation& memory,
                                           Meter& meter) {
  const std::vector<Cohort> cohorts = cohorts_of(spreads);
  const Cohort& fastest = cohorts.front();
  if (is_unhindered(spreads[0], ground) && cohorts.size() == 1 && fastest.rects > 0 &&
      fastest.rects <= OpenField::most_sources) {
    return std::make_shared<OpenField>(*fastest.first, fastest.sources_by_lag, ground.grid());
  }

  const Layout& layout = ground.layout();
  auto field = std::make_shared<RankedField>(layout, memory);
  Reservation scratch(meter.budget());
  scratch.add(layout.size() * sizeof(Tile));
  const SpreadArea open(spreads[0], ground, meter);
  const FloodArea area = open.area();
  Flood flood(best_instruction_set());
  flood.start(area, {}, meter);
  follow(fastest, flood, layout, meter, [&](TileIndex tile, const Tile& cells, Tick tick) {
    field->grow(tile, cells, tick);
    return true;
  });
  if (cohorts.size() == 1) {
    return field;
  }
  // A spread can never overtake one that is as fast and has come an earlier tick, so it ends once it is surrounded.
  RankedField gains(layout, scratch);
  for (const Cohort& cohort : std::span(cohorts).subspan(1)) {
    flood.start(area, {}, meter);
    follow(cohort, flood, layout, meter, [&](TileIndex tile, const Tile& cells, Tick tick) {
      const Tile gained = cells & ~field->deadly_at(tile, tick - 1).cells;
      if (gained.any()) {
        gains.grow(tile, gained, tick);
      }
      return gained.any();
    });
    for (const TileIndex tile : flood.touched()) {
      field->take_earlier(tile, gains);
      meter.spend(64);
    }
  }
  return field;
}

struct TickOfSpot {
  Tick tick = 0;
  Spot spot = 0;
};

/// A radix sort, since the ticks of one tile mostly differ in a single byte. `spare` is scratch.
void sort_by_tick(std::vector<TickOfSpot>& cells, std::vector<TickOfSpot>& spare) {
  const auto [least, most] = std::ranges::minmax(cells, {}, &TickOfSpot::tick);
  spare.resize(cells.size());
  for (unsigned shift = 0; (most.tick - least.tick) >> shift != 0; shift += 8) {
    const auto digit = [shift, first = least.tick](TickOfSpot cell) {
      return static_cast<std::uint8_t>((cell.tick - first) >> shift);
    };
    std::array<std::uint16_t, 256> places{};
    std::ranges::for_each(cells, [&](TickOfSpot cell) { ++places[digit(cell)]; });
    std::exclusive_scan(places.begin(), places.end(), places.begin(), std::uint16_t{0});
    std::ranges::for_each(cells, [&](TickOfSpot cell) { spare[places[digit(cell)]++] = cell; });
    cells.swap(spare);
  }
}

/// `tick_of(i)` is the tick of the i-th cell in reading order. Null if all are `forever`, unless it is `needed`.
template <class TickOf>
std::shared_ptr<const Field> field_of_table(TickOf tick_of, bool needed, const Grid& grid, Reservation& memory,
                                            Meter& meter) {
  const Layout layout(grid);
  auto field = std::make_shared<RankedField>(layout, memory);
  std::vector<TickOfSpot> cells;
  std::vector<TickOfSpot> spare;
  layout.for_each_tile([&](TileIndex tile, Cell origin) {
    meter.spend(256);
    cells.resize(no_spot);
    std::size_t count = 0;
    rect_in_tile(area_of(grid), origin).for_each_run([&](int row, int first, int last) {
      const std::size_t row_start = static_cast<std::size_t>(origin.y + row) * grid.width() + origin.x;
      for (int column = first; column <= last; ++column) {
        cells[count] = {tick_of(row_start + column), Layout::spot_of({column, row})};
        count += cells[count].tick == forever ? 0 : 1;
      }
    });
    if (cells.resize(count); count == 0) {
      return;
    }
    needed = true;
    sort_by_tick(cells, spare);
    Tile together{};
    for (std::size_t i = 0; i < count; ++i) {
      together |= spot_tiles[cells[i].spot];
      if (i + 1 == count || cells[i + 1].tick != cells[i].tick) {
        field->grow(tile, std::exchange(together, {}), cells[i].tick);
      }
    }
  });
  return needed ? field : nullptr;
}

}  // namespace

bool share_field(const Spread& a, const Spread& b, const Ground& ground) {
  return is_endless(a) && is_endless(b) && a.moves == b.moves && a.through_walls == b.through_walls &&
         a.blocked_by == b.blocked_by && (!is_unhindered(a, ground) || keep_step(a, b));
}

std::shared_ptr<const Field> Fields::joined() const {
  return clearings ? std::make_shared<PassingField>(*this) : onsets;
}

Fields make_fields(std::span<const Spread> spreads, const Ground& ground, Reservation& memory, Meter& meter) {
  if (is_endless(spreads[0])) {
    return {flooded_field(spreads, ground, memory, meter)};
  }
  const auto field = std::make_shared<RankedField>(ground.layout(), memory);
  for_each_ring(spreads[0], ground, meter, [&](const Ring& ring) {
    field->grow(ring.patch.tile, ring.patch.cells, ring.tick);
    return true;
  });
  return {field, spreads[0].lasts ? std::make_shared<DelayedField>(field, *spreads[0].lasts) : nullptr};
}

Fields make_fields(const Onset& onset, const Grid& grid, Reservation& memory, Meter& meter) {
  if (onset.clears.empty()) {
    return {field_of_table([&](std::size_t cell) { return onset.ticks[cell]; }, true, grid, memory, meter)};
  }
  const auto table_of = [&](Tick Window::*end, bool needed) {
    return field_of_table([&](std::size_t cell) { return deadly_during(onset, cell).*end; }, needed, grid, memory,
                          meter);
  };
  return {table_of(&Window::first, true), table_of(&Window::end, false)};
}

}  // namespace sidestep
