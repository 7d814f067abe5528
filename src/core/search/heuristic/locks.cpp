#include "core/search/heuristic/locks.hpp"

#include <set>

#include "core/world/lookup.hpp"

namespace sidestep {

Locks::Locks(const Motion& motion, Tick from, Meter& meter)
    : motion_(&motion), meter_(&meter), memory_(meter.budget()), locked_(motion.dangers().keys().size()) {
  const Layout& layout = motion.layout();
  for (const Dangers::Source& source : motion.dangers().sources()) {
    if (source.timeline.size() == 0 || source.cut() != no_direction || source.condition != no_key) {
      continue;
    }
    if (open_.empty()) {
      memory_.add(layout.size() * sizeof(Tile));
      open_.assign(motion.ground().floor(), motion.ground().floor() + layout.size());
    }
    layout.for_each_tile([&](TileIndex tile, Cell) {
      if (const Tile cells = deadly_for_good(source.timeline, tile, from, meter) & open_[tile]; cells.any()) {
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

void Locks::flood_holding(const IndexSet& keys, TileSet sources, Flood& flood) {
  for (Key key = 0; key < motion_->keys().size(); ++key) {
    if (keys.has(key)) {
      sources.insert(sources.end(), motion_->keys()[key].begin(), motion_->keys()[key].end());
    }
  }
  FloodArea area = motion_->flood_area(FloodArea::Kind::forward);
  area.open = open_for(keys);
  flood.start(area, sources, *meter_);
  flood.extend_to(UINT64_MAX);
  meter_->spend(motion_->keys().size());
}

std::vector<IndexSet> Locks::key_sets(Flood& flood) {
  const std::vector<TileSet>& keys = motion_->keys();
  std::vector<IndexSet> sets{motion_->given_inventory().keys};
  std::set<IndexSet> known;
  for (std::size_t i = 0; i < sets.size(); ++i) {
    const IndexSet held = sets[i];
    // Any key can be the first.
    flood_holding(i == 0 ? motion_->best_keys() : held, {}, flood);
    for (std::size_t key = 0; key < keys.size(); ++key) {
      if (!held.has(key) && flood.has_reached(keys[key]) && known.insert(held.with(key)).second) {
        memory_.add(4 * sizeof(IndexSet) + 2 * held.bytes());
        sets.push_back(held.with(key));
      }
    }
  }
  return sets;
}

std::optional<std::vector<std::vector<Key>>> Locks::rounds_to_goal(Cell from, const IndexSet& spared, Flood& flood) {
  std::vector<std::vector<Key>> rounds;
  for (IndexSet held = motion_->given_inventory().keys; rounds.empty() || !rounds.back().empty();) {
    flood_holding(held, {patch_of(from, motion_->layout())}, flood);
    if (flood.has_reached(motion_->goal().cells())) {
      return rounds;
    }
    rounds.emplace_back();
    for (Key key = 0; key < motion_->keys().size(); ++key) {
      if (!held.has(key) && !spared.has(key) && flood.has_reached(motion_->keys()[key])) {
        held.add(key);
        rounds.back().push_back(key);
      }
    }
  }
  return std::nullopt;
}

std::optional<std::vector<Key>> Locks::keys_to_goal(Cell from, Flood& flood) {
  IndexSet spared;
  auto rounds = rounds_to_goal(from, spared, flood);
  std::vector<Key> keys;
  for (std::size_t round = 0; rounds && round < rounds->size(); ++round) {
    for (const Key key : std::vector((*rounds)[round])) {
      // The only key of a round is needed.
      if (auto fewer = (*rounds)[round].size() > 1 ? rounds_to_goal(from, spared.with(key), flood) : std::nullopt) {
        spared.add(key);
        rounds = std::move(fewer);
      } else {
        keys.push_back(key);
      }
    }
  }
  return rounds ? std::optional{keys} : std::nullopt;
}

}  // namespace sidestep
