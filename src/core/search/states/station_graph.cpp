// The stations and the ways between them. station_search.cpp searches them.
#include "core/search/states/station_graph.hpp"

#include "core/world/lookup.hpp"

namespace sidestep {
namespace {

constexpr std::size_t most_stations = 1'024;
/// Of a source that is to count as a barrier. A larger one is left out, like a passing danger.
constexpr int most_barrier_cells = 256;
constexpr std::size_t most_pages = 65'536;

}  // namespace

StationGraph::StationGraph(Transitions& transitions, Tick from, Flood& flood, Shortcuts& shortcuts, Meter& meter)
    : transitions_(&transitions),
      motion_(&transitions.motion()),
      meter_(&meter),
      memory_(meter.budget()),
      steps_arena_(meter.budget()) {
  memory_.add(motion_->layout().size() * (2 * sizeof(void*) + 2 * sizeof(Tile) + sizeof(std::vector<Page>)));
  open_.assign(motion_->ground().floor(), motion_->ground().floor() + motion_->layout().size());
  const bool has_stations = find_stations(from) && !stations_.empty() && shortcuts.is_on(Shortcut::station_graph);
  const bool has_levels = shortcuts.is_on(Shortcut::energy_levels) && EnergyLevels::suits(*motion_);
  if (has_stations || !has_levels || motion_->ground().effects().has_refills()) {
    std::vector<Tile> passable = open_;
    for (const Station& station : stations_) {
      set(passable.data(), station.place);
    }
    direct_ = steps_to(motion_->goal().cells(), passable.data(), flood);
  }
  if (has_levels) {
    shortcuts.count(Shortcut::energy_levels);
    levels_.emplace(*motion_, direct_ ? &*direct_ : nullptr, flood, meter);
  }
  if (has_stations && measure_ways(flood)) {
    shortcuts.count(Shortcut::station_graph);
  } else {
    stations_.clear();
    open_.clear();
  }
}

bool StationGraph::find_stations(Tick from) {
  const Layout& layout = motion_->layout();
  const auto station_on = [this](Place place) -> Station& {
    const auto [known, is_new] = station_at_.try_emplace(place, static_cast<StationId>(stations_.size()));
    return is_new ? stations_.emplace_back(Station{place}) : stations_[known->second];
  };
  // An agent that is `unhurt` sets out from its start, even if that is deadly for good.
  const Patch spared = motion_->agent().state.unhurt ? patch_of(motion_->agent().start, layout) : Patch{};
  const auto sources = motion_->dangers().sources();
  for (std::uint32_t index = 0; index < sources.size(); ++index) {
    const Dangers::Source& source = sources[index];
    TileSet deadly;
    int count = 0;
    layout.for_each_tile([&](TileIndex tile, Cell) {
      const Tile floor = motion_->ground().floor()[tile] & ~(tile == spared.tile ? spared.cells : Tile{});
      const Tile cells =
          source.cut() == no_direction ? deadly_for_good(source.timeline, tile, from, *meter_) & floor : Tile{};
      if (cells.any()) {
        deadly.push_back({tile, cells});
        count += cells.count();
      }
    });
    meter_->spend(layout.size() / 4);
    if (index > 0 && (count > most_barrier_cells || stations_.size() > most_stations)) {
      continue;
    }
    for (const auto& [tile, cells] : deadly) {
      open_[tile] &= ~cells;
      (index > 0 ? cells : Tile{}).for_each([&, at = tile](Spot spot) {
        station_on(at * no_spot + spot).sources.push_back(index);
      });
    }
  }
  layout.for_each_tile([&](TileIndex tile, Cell) {
    (stations_.size() > most_stations ? Tile{} : transitions_->stations_in(tile) & open_[tile])
        .for_each([&](Spot spot) { station_on(tile * no_spot + spot); });
  });
  goal_ = static_cast<StationId>(stations_.size());
  return stations_.size() <= most_stations;
}

StepTable StationGraph::steps_to(const TileSet& target, const Tile* open, Flood& flood) {
  FloodArea area = motion_->flood_area(FloodArea::Kind::backward);
  area.open = open;
  StepTable table(motion_->layout(), steps_arena_);
  meter_->spend(motion_->layout().size() / 16);
  flood.start(area, target, *meter_);
  table.fill(flood);
  return table;
}

bool StationGraph::measure_ways(Flood& flood) {
  pages_.resize(motion_->layout().size());
  std::size_t page_count = 0;
  for (StationId to = 0; to <= goal_; ++to) {
    TileSet target = to == goal_ ? motion_->goal().cells() : TileSet{patch_of(stations_[to].place)};
    // The way to a goal on a barrier leads by that barrier's station.
    for (Patch& patch : target) {
      patch.cells &= to == goal_ ? open_[patch.tile] : Tile::full();
    }
    const StepTable table = steps_to(target, open_.data(), flood);
    for (const TileIndex tile : flood.touched()) {
      if (table.page(tile) != nullptr) {
        pages_[tile].push_back({to, table.page(tile)});
        ++page_count;
      }
    }
    if (page_count > most_pages) {
      return false;
    }
  }
  for (Station& station : stations_) {
    station.ways = ways_from(station.place);
    memory_.add(sizeof(Station) + station.ways.size() * sizeof(Way));
  }
  return true;
}

std::vector<StationGraph::Way> StationGraph::ways_from(Place place) const {
  std::vector<Way> ways;
  const auto add_ways = [&](Place from, std::uint32_t steps_there) {
    for (const Page& page : pages_[from / no_spot]) {
      if (const std::uint32_t steps = page.steps->at(from % no_spot); steps != no_steps) {
        ways.push_back({page.to, steps_there + steps});
      }
    }
  };
  add_ways(place, 0);
  if (is_barrier(place)) {
    if (steps_among_walls(place) == 0) {
      ways.push_back({goal_, 0});
    }
    motion_->for_each_successor(place, [&](const Successor& step) { add_ways(step.to, 1); });
    std::ranges::sort(ways, {}, [](Way way) { return std::pair{way.to, way.steps}; });
    ways.erase(std::ranges::unique(ways, {}, &Way::to).begin(), ways.end());
  }
  meter_->spend(ways.size());
  return ways;
}

bool StationGraph::is_open(const Station& station, const Inventory& held, const IndexSet& levers) const {
  return std::ranges::all_of(station.sources, [&](std::uint32_t index) {
    const Dangers::Source& source = motion_->dangers().sources()[index];
    if (!source.exists_for(held.keys) || source.condition == no_key || levers.empty()) {
      return !source.exists_for(held.keys);
    }
    const Fixtures::Rule& rule = motion_->fixtures()->rules().at(source.condition);
    return levers.has(rule.on) || levers.has(rule.off);
  });
}

}  // namespace sidestep
