// A proof that an agent is never stuck, without its many inventories. A stuck agent ends on a refuge: a cell that is
// safe for good. More keys, items and stops never hurt, so it is enough to try each refuge with the least that one can
// hold there: the keys of the gates on the way, no stops, and a debt of the items that it has spent.
#include <deque>

#include "core/questions/solve.hpp"
#include "core/questions/stuck.hpp"

namespace sidestep {
namespace {

class Refuges {
 public:
  Refuges(const Search& search, StateWorld& world, Prospects& prospects)
      : search_(&search),
        world_(&world),
        prospects_(&prospects),
        motion_(&world.space.motion()),
        fixtures_(motion_->fixtures()),
        late_(std::max(Repeating::of(*motion_, search.meter).from, motion_->agent().start_tick + 1)),
        memory_(search.meter.budget()) {
    for (const Dangers::Source& source : motion_->dangers().sources()) {
      if (source.cut() == no_direction) {
        add_barrier(source);
      }
    }
  }

  bool all_win() {
    queue_.push_back({motion_->first_inventory(), {patch_of(motion_->agent().start, motion_->layout())}});
    for (std::size_t layers_before = SIZE_MAX; std::exchange(layers_before, layers_.size()) != layers_.size();) {
      for (std::deque<Seed> later; !queue_.empty() || (queue_.swap(later), false); queue_.pop_front()) {
        if (!may_afford(queue_.front().held)) {
          later.push_back(std::move(queue_.front()));
        } else if (!spread(queue_.front())) {
          return false;
        }
      }
    }
    // Those that have unlocked the most go first, so that the others need only find a way to one of them.
    std::vector<const Layer*> order;
    for (const Layer& layer : layers_) {
      order.push_back(&layer);
    }
    std::ranges::stable_sort(order, std::greater{}, [](const Layer* layer) { return layer->locks.size(); });
    return std::ranges::all_of(order, [this](const Layer* layer) { return wins_everywhere(*layer); });
  }

 private:
  /// What one source makes deadly for good from the start, and ever again in the far future.
  struct Barrier {
    const Dangers::Source* source = nullptr;
    TileSet solid{};
    TileSet threatened{};
  };
  struct Seed {
    Inventory held;
    TileSet cells;
  };
  /// The cells that are reached with an inventory, and with no lesser one.
  struct Layer {
    Inventory held;
    IndexSet locks;
    TileSet cells{};
    TileSet refuges{};
    IndexSet items{};
  };

  void add_barrier(const Dangers::Source& source) {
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

  [[nodiscard]] const Fixtures::Rule* rule_of(Key condition) const {
    return condition == no_key ? nullptr : &fixtures_->rules().at(condition);
  }
  [[nodiscard]] IndexSet locks_of(const Inventory& held) const {
    IndexSet locks;
    held.unlocked.for_each([&](Key key) { locks.set(key, rule_of(key)->spends); });
    return locks;
  }

  /// Whether it may have met as many items as it has spent.
  [[nodiscard]] bool may_afford(Inventory held) const {
    const IndexSet locks = locks_of(held);
    for (const Layer& layer : layers_) {
      if (locks.includes(layer.locks) && !held.taken.includes(layer.items)) {
        layer.items.for_each([&](std::uint32_t item) { held.taken.add(item); });
      }
    }
    search_->meter.spend(layers_.size());
    return locks.empty() || std::ranges::min(fixtures_->counts(held)) >= 0;
  }

  /// The floor but for the `part` of each barrier that exists for the inventory.
  [[nodiscard]] std::vector<Tile> floor_without(TileSet Barrier::*part, const Inventory& held) const {
    std::vector<Tile> cells(motion_->ground().floor(), motion_->ground().floor() + motion_->layout().size());
    for (const Barrier& barrier : barriers_) {
      for (const Patch& patch : barrier.source->exists_for(held.keys) ? std::span{barrier.*part} : std::span<Patch>{}) {
        cells[patch.tile] &= ~patch.cells;
      }
    }
    search_->meter.spend(cells.size() / 4 + barriers_.size());
    return cells;
  }

  /// Adds a layer for the cells that the seed leads to, and seeds beyond those. False if the proof has failed.
  bool spread(const Seed& seed) {
    const IndexSet locks = locks_of(seed.held);
    std::vector<Tile> open = floor_without(&Barrier::solid, seed.held);
    const std::vector<Tile> safe = floor_without(&Barrier::threatened, seed.held);
    std::vector<Tile> known(open.size());
    for (const Layer& lesser : layers_) {
      if (lesser.locks == locks && lesser.held.on == seed.held.on && seed.held.keys.includes(lesser.held.keys)) {
        for (const auto& [tile, cells] : lesser.cells) {
          // A cell that has only now become a refuge counts as new.
          known[tile] |= cells & (shared_cells(lesser.refuges, {tile, cells}) | ~safe[tile]);
          open[tile] &= ~known[tile];
        }
      }
    }
    TileSet sources = seed.cells;
    for (Patch& patch : sources) {
      patch.cells &= ~known[patch.tile];
    }
    search_->meter.spend(layers_.size());
    if (std::erase_if(sources, [](const Patch& patch) { return !patch.cells.any(); }); sources.empty()) {
      return true;
    }
    Layer& layer = layers_.emplace_back(Layer{seed.held, locks});
    layer.cells = flood(sources, open.data(), FloodArea::Kind::forward, UINT64_MAX);
    for (const auto& [tile, cells] : layer.cells) {
      if ((cells & safe[tile]).any()) {
        layer.refuges.push_back({tile, cells & safe[tile]});
      }
    }
    memory_.add(sizeof(Layer) + seed.held.bytes() + 2 * layer.cells.size() * sizeof(Patch));
    if (fixtures_ != nullptr) {
      meet_fixtures(layer);
    }
    return pass_barriers(layer) && (locks.empty() || may_finish(layer));
  }

  [[nodiscard]] TileSet flood(const TileSet& sources, const Tile* open, FloodArea::Kind kind, std::uint64_t steps, bool straight = false) const {
    Flood& flood = search_->workspace.flood();
    FloodArea area = motion_->flood_area(kind);
    area.open = open;
    area.gait.diagonal = area.gait.diagonal && !straight;
    flood.start(area, sources, search_->meter);
    flood.extend_to(steps);
    TileSet reached;
    for (const TileIndex tile : flood.touched()) {
      reached.push_back({tile, flood.reached(tile)});
    }
    merge_patches(reached);
    return reached;
  }

  void meet_fixtures(Layer& layer) {
    std::map<Inventory, TileSet> thrown;
    for (const auto& [place, things] : fixtures_->cells()) {
      const Patch cell{place / no_spot, spot_tiles[place % no_spot]};
      if (!shared_cells(layer.cells, cell).any()) {
        continue;
      }
      std::ranges::for_each(things.items, [&](std::uint32_t item) { layer.items.add(item); });
      for (std::size_t lever = 0; lever < things.levers.size(); ++lever) {
        Inventory after = layer.held;
        fixtures_->throw_levers(after, place, ~(Fixtures::Levers{1} << lever));
        thrown[after].push_back(cell);
      }
    }
    search_->meter.spend(4 * fixtures_->cells().size());
    add_seeds(thrown);
  }

  void add_seeds(std::map<Inventory, TileSet>& seeds) {
    for (auto& [held, cells] : seeds) {
      merge_patches(cells);
      memory_.add(sizeof(Seed) + held.bytes() + cells.size() * sizeof(Patch));
      queue_.push_back({held, std::move(cells)});
    }
  }

  /// Seeds each cell that a better inventory could enter, or could make a refuge, with the least such inventory.
  /// False if it cannot say which that is.
  bool pass_barriers(const Layer& layer) {
    const TileSet near = flood(layer.cells, motion_->ground().floor(), FloodArea::Kind::forward, 1);
    std::map<Place, Inventory> lifted;
    for (const Barrier& barrier : barriers_) {
      const Dangers::Source& source = *barrier.source;
      const Fixtures::Rule* rule = rule_of(source.condition);
      const bool needs_items = rule != nullptr && !rule->needs.empty();
      if (!source.exists_for(layer.held.keys) || (source.unless == no_key && !needs_items)) {
        continue;
      }
      for (std::size_t i = 0; i < barrier.solid.size(); ++i) {
        const TileIndex tile = barrier.solid[i].tile;
        const Tile cells = shared_cells(near, barrier.solid[i]) | shared_cells(layer.cells, barrier.threatened[i]);
        if (cells.any() && needs_items && (rule->spends ? motion_->dangers().view().body.has_value() : is_ever_spent(*rule))) {
          return false;
        }
        cells.for_each([&](Spot spot) {
          Inventory& held = lifted.try_emplace(tile * no_spot + spot, layer.held).first->second;
          held.keys.add(needs_items ? source.condition : source.unless);
          if (needs_items) {
            held.unlocked.add(source.condition);
          }
          search_->meter.spend(16);
        });
      }
    }
    return seed_entries(layer, lifted);
  }

  /// False if a cell has several barriers that are lifted in different ways, so that some could be lifted alone.
  bool seed_entries(const Layer& layer, const std::map<Place, Inventory>& lifted) {
    std::map<Inventory, TileSet> seeds;
    for (const auto& [place, held] : lifted) {
      if (held.keys.size() > layer.held.keys.size() + 1) {
        return false;
      }
      seeds[held].push_back({place / no_spot, spot_tiles[place % no_spot]});
    }
    add_seeds(seeds);
    return true;
  }

  [[nodiscard]] bool is_ever_spent(const Fixtures::Rule& needing) const {
    return std::ranges::any_of(fixtures_->rules(), [&](const auto& other) {
      const auto is_spent = [&](const auto& need) { return need.first == other.second.needs.front().first; };
      return other.second.spends && std::ranges::any_of(needing.needs, is_spent);
    });
  }

  /// A quick look at one refuge, which ends the proof early where an item can be spent in vain.
  [[nodiscard]] bool may_finish(const Layer& layer) {
    if (layer.refuges.empty()) {
      return true;
    }
    const Place place = layer.refuges[0].tile * no_spot + layer.refuges[0].cells.first();
    return world_->graph.may_finish(world_->transitions.id_of(layer.held), place) || is_out_of_reach(place);
  }

  bool wins_everywhere(const Layer& layer) {
    const InventoryId held = world_->transitions.id_of(layer.held);
    std::vector<Tile> left(motion_->layout().size());
    for (const Patch& patch : layer.refuges) {
      left[patch.tile] = patch.cells;
    }
    std::vector<Tile> passable = floor_without(&Barrier::threatened, layer.held);
    for (const auto& [place, things] : fixtures_ != nullptr ? fixtures_->cells() : no_fixtures_) {
      passable[place / no_spot] &= ~spot_tiles[things.levers.empty() ? no_spot : place % no_spot];
    }
    std::vector<Tile>& winning = prospects_->add_winning_cells(held);
    for (TileIndex tile = 0; tile < left.size(); ++tile) {
      while (left[tile].any()) {
        const Place place = tile * no_spot + left[tile].first();
        const auto state = world_->space.settled(held, place, late_);
        const bool wins = state && prospects_->soon_wins(*state).value_or(false);
        if (!wins && !is_out_of_reach(place) && !(state && prospects_->wins(*state))) {
          return false;
        }
        // The same holds for the refuges that lead here. Crossing diagonals could be swaps, and a lever is not passed.
        const TileSet cell{{tile, spot_tiles[place % no_spot]}};
        for (const Patch& patch : flood(cell, passable.data(), FloodArea::Kind::backward, has(passable.data(), place) ? UINT64_MAX : 0, true)) {
          left[patch.tile] &= ~patch.cells;
          winning[patch.tile] |= wins ? patch.cells : Tile{};
        }
      }
    }
    return true;
  }

  /// Whether it is soon seen that no agent can get there, whatever it holds.
  bool is_out_of_reach(Place place) {
    const auto [known, is_new] = out_of_reach_.try_emplace(place, false);
    if (is_new) {
      Search search(search_->workspace, search_->meter);
      const Motion easier = motion_->without_state_rules().without_choices().heading_for({{place / no_spot, spot_tiles[place % no_spot]}});
      search.meter.within(8 * search.quick_work(*motion_), [&, &verdict = known->second] { verdict = !can_arrive(search, easier, far_future); });
    }
    return known->second;
  }

  const Search* search_;
  StateWorld* world_;
  Prospects* prospects_;
  const Motion* motion_;
  const Fixtures* fixtures_;
  const std::unordered_map<Place, Fixtures::OnCell> no_fixtures_;
  /// A tick by which the world only repeats.
  Tick late_;
  Reservation memory_;
  std::vector<Barrier> barriers_;
  std::deque<Seed> queue_;
  std::deque<Layer> layers_;
  std::map<Place, bool> out_of_reach_;
};

}  // namespace

bool wins_from_every_refuge(const Search& search, StateWorld& world, Prospects& prospects) {
  return Refuges(search, world, prospects).all_win();
}

}  // namespace sidestep
