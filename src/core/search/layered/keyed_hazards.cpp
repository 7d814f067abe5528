#include "core/search/layered/keyed_hazards.hpp"

namespace sidestep {

KeyedHazards::KeyedHazards(const WaveSetting& setting)
    : sources_(setting.motion.dangers().sources()),
      ground_(&setting.motion.ground()),
      relaxation_(&setting.relaxation),
      meter_(&setting.meter),
      caches_(sources_.size()) {}

void KeyedHazards::find_sources(MapTile& map_tile) {
  for (std::uint32_t index = 0; index < sources_.size(); ++index) {
    const Timeline& timeline = sources_[index].timeline;
    if (!timeline.may_affect(map_tile.tile)) {
      continue;
    }
    map_tile.sources.push_back(index);
    std::unique_ptr<HazardCache>& cache = caches_[index];
    if (!cache) {
      cache = std::make_unique<HazardCache>();
      cache->start(timeline, *relaxation_, no_horizon_, *meter_);
    }
    cache->view(map_tile.tile);
  }
}

SafeCells KeyedHazards::read(const Node& node, Tick tick) {
  if (tick >= node.closing) {
    return {.during = {node.closing, forever}};
  }
  const TileIndex tile = node.map_tile->tile;
  const Tile& floor = ground_->floor()[tile];
  SafeCells safety{floor, {long_ago, node.closing}};
  for_each_source(node, [&](HazardCache& cache, Direction cut) {
    const Tile safe = cache.safe(tile, tick);
    const Window calm = cache.calm(cache.view(tile));
    safety.safe &= cut == no_direction ? safe : floor;
    safety.during &= calm.contains(tick) ? calm : Window::only(tick);
    safety.has_cuts = safety.has_cuts || !calm.contains(tick) || (cut != no_direction && safe != floor);
    meter_->spend(2);
  });
  return safety;
}

void KeyedHazards::drop_swaps(const Node& node, Tick tick, std::span<Tile> entered) {
  const TileIndex tile = node.map_tile->tile;
  for_each_source(node, [&](HazardCache& cache, Direction cut) {
    if (cut < entered.size()) {
      entered[cut] &= cache.safe(tile, tick);
    }
    for (EventReader& reader : cache.readers(cache.view(tile))) {
      if (const EventFrame* frame = reader.has_only_frames() ? cache.frame(tile, reader, tick) : nullptr) {
        std::ranges::transform(entered, frame->cut, entered.begin(),
                               [](const Tile& cells, const Tile& swaps) { return cells & ~swaps; });
        continue;
      }
      cache.for_each_event(tile, reader, tick, [&](const CellEvent& event) {
        if (event.cut_direction < entered.size()) {
          entered[event.cut_direction] &= ~spot_tiles[event.cut_to];
        }
      });
    }
  });
}

bool KeyedHazards::is_cut(const Node& node, const LinkStep& link, Tick tick) {
  bool cut = false;
  for_each_source(node, [&](HazardCache& cache, Direction) { cut = cut || cache.is_cut(link, tick); });
  return cut;
}

Periodicity KeyedHazards::periodicity(const Node& node, Tick tick, Tick longest_rest) {
  if (tick >= node.closing) {
    return {1, {node.closing, forever}};
  }
  Periodicity periodicity{1, {long_ago, node.closing}};
  for_each_source(node, [&](HazardCache& cache, Direction) {
    periodicity.include(cache.periodicity(node.map_tile->tile, tick, longest_rest));
  });
  return periodicity;
}

}  // namespace sidestep
