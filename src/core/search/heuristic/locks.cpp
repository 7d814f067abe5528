#include "core/search/heuristic/locks.hpp"

#include <set>

#include "core/world/lookup.hpp"

namespace sidestep {

Locks::Locks(const Motion& motion, Tick from, Flood& flood, Meter& meter)
    : motion_(&motion), flood_(&flood), meter_(&meter), memory_(meter.budget()), locked_(motion.keys().size()) {
  const Layout& layout = motion.layout();
  memory_.add(layout.size() * sizeof(Tile));
  open_.assign(motion.ground().floor(), motion.ground().floor() + layout.size());
  for (const Dangers::Source& source : motion.dangers().sources()) {
    if (source.lifted_by == 0 || source.cut() != no_direction) {
      continue;
    }
    layout.for_each_tile([&](TileIndex tile, Cell) {
      if (const Span span = deadly_span_at(source.timeline, {}, tile, from, meter);
          span.during.end == forever && span.cells.any()) {
        memory_.add(2 * sizeof(Patch));
        locked_[std::countr_zero(source.lifted_by)].push_back({tile, span.cells});
      }
    });
  }
}

KeySet Locks::keys() const {
  KeySet keys = 0;
  for (std::size_t key = 0; key < locked_.size(); ++key) {
    keys |= KeySet{!locked_[key].empty()} << key;
  }
  return keys;
}

void Locks::open_for(KeySet held) {
  for (const TileSet& locked : locked_) {
    for (const Patch& patch : locked) {
      open_[patch.tile] = motion_->ground().floor()[patch.tile];
    }
    meter_->spend(locked.size());
  }
  for (std::size_t key = 0; key < locked_.size(); ++key) {
    for (const Patch& patch : locked_[key]) {
      open_[patch.tile] &= ((held >> key) & 1U) != 0 ? Tile::full() : ~patch.cells;
    }
  }
}

void Locks::flood_from(const TileSet& sources) {
  FloodArea area = motion_->flood_area(FloodArea::Kind::forward);
  area.open = open_.data();
  flood_->start(area, sources, *meter_);
  flood_->extend_to(UINT64_MAX);
}

KeySet Locks::keys_reached() const {
  KeySet keys = 0;
  for (std::size_t key = 0; key < locked_.size(); ++key) {
    keys |= KeySet{flood_->has_reached(motion_->keys()[key])} << key;
  }
  return keys;
}

bool Locks::can_finish_without(KeySet withheld) {
  open_for(0);
  flood_from({patch_of(motion_->agent().start, motion_->layout())});
  for (KeySet held = 0, reached = 0; (reached = keys_reached() & ~withheld) != held; held = reached) {
    open_for(reached);
    for (KeySet fresh = reached & ~held; fresh != 0; fresh &= fresh - 1) {
      for (const Patch& patch : locked_[std::countr_zero(fresh)]) {
        flood_->reopen(patch.tile);
      }
    }
    flood_->extend_to(UINT64_MAX);
  }
  const auto reached = [this](const TileSet& cells) { return flood_->has_reached(cells); };
  return reached(motion_->goal().cells()) && std::all_of(motion_->via().begin(), motion_->via().end(), reached) &&
         std::all_of(motion_->collect().begin(), motion_->collect().end(), reached);
}

std::vector<KeySet> Locks::key_sets() {
  std::vector<KeySet> sets{0};
  std::set<KeySet> known;
  TileSet sources;
  for (std::size_t i = 0; i < sets.size(); ++i) {
    const KeySet held = sets[i];
    sources.clear();
    for (std::size_t key = 0; key < locked_.size(); ++key) {
      if (held == 0 || ((held >> key) & 1U) != 0) {
        sources.insert(sources.end(), motion_->keys()[key].begin(), motion_->keys()[key].end());
      }
    }
    open_for(held);
    flood_from(sources);
    for (KeySet fresh = keys_reached() & ~held; fresh != 0; fresh &= fresh - 1) {
      if (const KeySet more = held | KeySet{1} << std::countr_zero(fresh); known.insert(more).second) {
        memory_.add(64);
        sets.push_back(more);
      }
    }
  }
  return sets;
}

}  // namespace sidestep
