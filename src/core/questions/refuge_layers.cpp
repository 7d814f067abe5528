#include "core/questions/refuge_layers.hpp"

namespace sidestep {

TileSet cells_reached(const Flood& flood) {
  TileSet cells;
  for (const TileIndex tile : flood.touched()) {
    cells.push_back({tile, flood.reached(tile)});
  }
  merge_patches(cells);
  return cells;
}

RefugeLayers::RefugeLayers(const Search& search, const Motion& motion)
    : search_(&search), motion_(&motion), fixtures_(motion.fixtures()), memory_(search.meter.budget()) {
  for (const Dangers::Source& source : motion.dangers().sources()) {
    if (source.cut() == no_direction) {
      add_barrier(source);
    }
  }
}

void RefugeLayers::add_barrier(const Dangers::Source& source) {
  Barrier& barrier = barriers_.emplace_back(Barrier{&source});
  motion_->layout().for_each_tile([&](TileIndex tile, Cell) {
    if (!source.timeline.may_affect(tile)) {
      return;
    }
    const Tile& floor = motion_->ground().floor()[tile];
    Tile solid{};
    Tile threatened{};
    const auto note = [&](const Threat& threat) {
      solid |= threat.during.covers({motion_->agent().start_tick, forever}) ? threat.cells & floor : Tile{};
      threatened |= threat.recurs || threat.during.end == forever ? threat.cells & floor : Tile{};
    };
    find_threats(source.timeline, tile, floor, motion_->agent().start_tick, note, search_->meter);
    memory_.add(4 * sizeof(Patch));
    barrier.solid.push_back({tile, solid});
    barrier.threatened.push_back({tile, threatened});
  });
}

std::vector<Tile> RefugeLayers::floor_without(TileSet Barrier::*part, const Inventory& held) const {
  std::vector<Tile> cells(motion_->ground().floor(), motion_->ground().floor() + motion_->layout().size());
  for (const Barrier& barrier : barriers_) {
    for (const Patch& patch : barrier.source->exists_for(held.keys) ? std::span{barrier.*part} : std::span<Patch>{}) {
      cells[patch.tile] &= ~patch.cells;
    }
  }
  search_->meter.spend(cells.size() / 4 + barriers_.size());
  return cells;
}

IndexSet RefugeLayers::locks_of(const Inventory& held) const {
  IndexSet locks;
  held.unlocked.for_each([&](Key key) { locks.set(key, fixtures_->rules().at(key).spends); });
  return locks;
}

bool RefugeLayers::may_afford(Inventory held) const {
  const IndexSet locks = locks_of(held);
  for (const Layer& layer : layers_) {
    if (locks.includes(layer.locks) && !held.taken.includes(layer.items)) {
      layer.items.for_each([&](std::uint32_t item) { held.taken.add(item); });
    }
  }
  search_->meter.spend(layers_.size());
  return locks.empty() || std::ranges::min(fixtures_->counts(held)) >= 0;
}

bool RefugeLayers::is_ever_spent(const Fixtures::Rule& needing) const {
  return std::ranges::any_of(fixtures_->rules(), [&](const auto& other) {
    const auto is_spent = [&](const auto& need) { return need.first == other.second.needs.front().first; };
    return other.second.spends && std::ranges::any_of(needing.needs, is_spent);
  });
}

bool RefugeLayers::find() {
  constexpr std::size_t most_layers = 8'192;
  // Layers begin with empty hands: a gate that is open from the start would never be seen to spend or to shut.
  if (fixtures_ != nullptr) {
    const std::vector<std::int64_t> counts = fixtures_->counts(motion_->first_inventory());
    const auto spends_one_held = [&](const auto& rule) {
      return rule.second.spends && counts[rule.second.needs.front().first] > 0;
    };
    if (std::ranges::any_of(fixtures_->rules(), spends_one_held)) {
      return false;
    }
  }
  add_seed(motion_->first_inventory(), motion_->layout().place_of(motion_->agent().start));
  for (std::size_t layers_before = SIZE_MAX; std::exchange(layers_before, layers_.size()) != layers_.size();) {
    Seeds round = std::exchange(seeds_, {});
    for (auto& [held, cells] : round) {
      if (!may_afford(held)) {
        TileSet& later = seeds_[held];
        later.insert(later.end(), cells.begin(), cells.end());
      } else if (Layer* layer = add_layer(held, std::move(cells))) {
        meet_fixtures(*layer);
        if (!pass_barriers(*layer) || layers_.size() > most_layers) {
          return false;
        }
      }
    }
  }
  return true;
}

void RefugeLayers::add_seed(const Inventory& held, Place place) {
  const auto [seed, is_new] = seeds_.try_emplace(held);
  memory_.add(sizeof(Patch) + (is_new ? 64 + held.bytes() : 0));
  search_->meter.spend(32);
  seed->second.push_back(patch_of(place));
}

RefugeLayers::Layer* RefugeLayers::add_layer(const Inventory& held, TileSet seeds) {
  const IndexSet locks = locks_of(held);
  const std::vector<Tile> safe = safe_floor(held);
  std::vector<Tile> open = floor_without(&Barrier::solid, held);
  merge_patches(seeds);
  for (const Layer& lesser : layers_) {
    if (lesser.locks != locks || lesser.held.on != held.on || !held.keys.includes(lesser.held.keys)) {
      continue;
    }
    // A cell that has only now become a refuge counts as new.
    const auto known = [&](const Patch& patch) {
      return shared_cells(lesser.refuges, patch) | (shared_cells(lesser.cells, patch) & ~safe[patch.tile]);
    };
    for (const Patch& patch : lesser.cells) {
      open[patch.tile] &= ~known(patch);
    }
    for (Patch& patch : seeds) {
      patch.cells &= ~known(patch);
    }
    search_->meter.spend(4 * lesser.cells.size());
  }
  search_->meter.spend(layers_.size() / 2);
  if (std::erase_if(seeds, [](const Patch& patch) { return !patch.cells.any(); }); seeds.empty()) {
    return nullptr;
  }
  FloodArea area = motion_->flood_area(FloodArea::Kind::forward);
  area.open = open.data();
  Flood& flood = search_->workspace.flood();
  flood.start(area, seeds, search_->meter);
  flood.extend_to(UINT64_MAX);
  Layer& layer = layers_.emplace_back(Layer{held, locks, cells_reached(flood)});
  for (const auto& [tile, cells] : layer.cells) {
    if ((cells & safe[tile]).any()) {
      layer.refuges.push_back({tile, cells & safe[tile]});
    }
  }
  memory_.add(sizeof(Layer) + held.bytes() + 2 * layer.cells.size() * sizeof(Patch));
  return &layer;
}

void RefugeLayers::meet_fixtures(Layer& layer) {
  if (fixtures_ == nullptr) {
    return;
  }
  for (const auto& [place, things] : fixtures_->cells()) {
    if (!shared_cells(layer.cells, patch_of(place)).any()) {
      continue;
    }
    std::ranges::for_each(things.items, [&](std::uint32_t item) { layer.items.add(item); });
    for (std::size_t lever = 0; lever < things.levers.size(); ++lever) {
      Inventory after = layer.held;
      fixtures_->throw_levers(after, place, ~(Fixtures::Levers{1} << lever));
      add_seed(after, place);
    }
  }
  search_->meter.spend(4 * fixtures_->cells().size());
}

bool RefugeLayers::pass_barriers(const Layer& layer) {
  Flood& flood = search_->flood_from(layer.cells, *motion_, FloodArea::Kind::forward);
  flood.extend_to(1);
  std::map<Place, Inventory> lifted;
  for (const Barrier& barrier : barriers_) {
    const Dangers::Source& source = *barrier.source;
    const Fixtures::Rule* rule = source.condition == no_key ? nullptr : &fixtures_->rules().at(source.condition);
    const bool needs_items = rule != nullptr && !rule->needs.empty();
    if (!source.exists_for(layer.held.keys) || (source.unless == no_key && !needs_items)) {
      continue;
    }
    // A robot is safe beside a locked gate only while it holds an item, and a spent item shuts a gate that needs it.
    const bool can_shut_again =
        needs_items && (rule->spends ? motion_->dangers().view().body.has_value() : is_ever_spent(*rule));
    const Key lifting = needs_items ? source.condition : source.unless;
    for (std::size_t i = 0; i < barrier.solid.size(); ++i) {
      const auto& [tile, solid] = barrier.solid[i];
      const Tile cells = (flood.reached(tile) & solid) | shared_cells(layer.cells, barrier.threatened[i]);
      if (cells.any() && can_shut_again) {
        return false;
      }
      cells.for_each([&, first = tile * no_spot](Spot spot) {
        Inventory& held = lifted.try_emplace(first + spot, layer.held).first->second;
        held.keys.add(lifting);
        held.unlocked.set(lifting, needs_items);
      });
    }
  }
  for (const auto& [place, held] : lifted) {
    add_seed(held, place);
  }
  // Where barriers overlap, one could be lifted without the other.
  return std::ranges::all_of(lifted,
                             [&](const auto& cell) { return cell.second.keys.size() == layer.held.keys.size() + 1; });
}

}  // namespace sidestep
