#include "core/search/heuristic/locks.hpp"

#include <set>

#include "core/world/lookup.hpp"

namespace sidestep {

Locks::Locks(const Motion& motion, Tick from, Meter& meter)
    : motion_(&motion), meter_(&meter), memory_(meter.budget()), locked_(motion.dangers().keys().size()) {
  const Layout& layout = motion.layout();
  for (const Dangers::Source& source : motion.dangers().sources()) {
    if (source.timeline.size() == 0 || source.cut() != no_direction) {
      continue;
    }
    if (open_.empty()) {
      memory_.add(layout.size() * sizeof(Tile));
      open_.assign(motion.ground().floor(), motion.ground().floor() + layout.size());
    }
    layout.for_each_tile([&](TileIndex tile, Cell) {
      const Span span =
          source.timeline.may_affect(tile) ? deadly_span_at(source.timeline, {}, tile, from, meter) : Span{};
      if (const Tile cells = span.cells & open_[tile]; span.during.end == forever && cells.any()) {
        if (source.unless == no_key) {
          open_[tile] &= ~cells;
        } else {
          memory_.add(2 * sizeof(Patch));
          locked_[source.unless].push_back({tile, cells});
        }
      }
    });
    meter.spend(layout.size() / 4);
  }
}

const Tile* Locks::open_for(const IndexSet& keys) {
  for (const TileSet& locked : locked_) {
    for (const Patch& patch : locked) {
      open_[patch.tile] |= patch.cells;
    }
    meter_->spend(locked.size() / 2);
  }
  for (std::size_t key = 0; key < locked_.size(); ++key) {
    for (const Patch& patch : locked_[key]) {
      open_[patch.tile] &= keys.has(key) ? Tile::full() : ~patch.cells;
    }
  }
  return open_.empty() ? motion_->ground().floor() : open_.data();
}

std::vector<IndexSet> Locks::key_sets(Flood& flood) {
  const std::vector<TileSet>& keys = motion_->keys();
  std::vector<IndexSet> sets(1);
  std::set<IndexSet> known;
  TileSet sources;
  for (std::size_t i = 0; i < sets.size(); ++i) {
    const IndexSet held = sets[i];
    sources.clear();
    for (std::size_t key = 0; key < keys.size(); ++key) {
      if (held.empty() || held.has(key)) {
        sources.insert(sources.end(), keys[key].begin(), keys[key].end());
      }
    }
    FloodArea area = motion_->flood_area(FloodArea::Kind::forward);
    area.open = open_for(held);
    flood.start(area, sources, *meter_);
    flood.extend_to(UINT64_MAX);
    meter_->spend(keys.size());
    for (std::size_t key = 0; key < keys.size(); ++key) {
      if (!held.has(key) && flood.has_reached(keys[key]) && known.insert(held.with(key)).second) {
        memory_.add(4 * sizeof(IndexSet) + 2 * held.bytes());
        sets.push_back(held.with(key));
      }
    }
  }
  return sets;
}

}  // namespace sidestep
