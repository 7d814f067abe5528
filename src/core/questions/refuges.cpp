// Shows where an agent is never stuck, without its many inventories. A stuck agent ends on a refuge, so it is enough
// that it wins from each refuge with the least that it can hold there.
#include "core/questions/refuge_layers.hpp"
#include "core/questions/stuck.hpp"

namespace sidestep {
namespace {

class RefugeProof {
 public:
  RefugeProof(const Search& search, StateWorld& world, Prospects& prospects)
      : search_(&search),
        world_(&world),
        prospects_(&prospects),
        motion_(&world.space.motion()),
        fixtures_(motion_->fixtures()),
        late_(std::max(world.settled.from, motion_->agent().start_tick + 1)),
        memory_(search.meter.budget()),
        layers_(search, *motion_) {}

  std::optional<std::set<LockGroup>> risky_groups() {
    if (!layers_.find()) {
      return std::nullopt;
    }
    // Those that have unlocked the most go first, so that the others need only find a way to one of them.
    std::vector<const Layer*> order;
    std::ranges::transform(layers_.layers(), std::back_inserter(order), [](const Layer& layer) { return &layer; });
    std::ranges::stable_sort(order, std::greater{}, [](const Layer* layer) { return layer->locks.size(); });
    std::set<LockGroup> risky;
    for (const Layer* layer : order) {
      if (const LockGroup group{layer->locks, layer->held.on}; !risky.contains(group) && !wins_everywhere(*layer)) {
        risky.insert(group);
      }
    }
    return risky.contains({}) ? std::nullopt : std::optional{std::move(risky)};
  }

 private:
  using Layer = RefugeLayers::Layer;

  /// A way from a refuge to success or to another refuge. It serves for other sets of unlocked gates as well, as long
  /// as the items last.
  struct Way {
    /// An item that it takes, or a gate that spends one.
    struct Deed {
      std::uint32_t kind = 0;
      Key lock = no_key;
    };

    const Layer* layer = nullptr;
    std::vector<Deed> deeds{};
    /// Gates that must be unlocked already, since it steps on from them within a tick.
    IndexSet open_locks{};
    State end{};
  };
  /// What is known of a refuge from earlier layers.
  struct Refuge {
    std::vector<Way> ways;
    /// The refuges that led here.
    TileSet area;
    bool is_out_of_reach = false;
  };

  bool wins_everywhere(const Layer& layer) {
    const InventoryId held = world_->transitions.id_of(layer.held);
    // A lever is not passed, and without the locks the areas are the same in most layers.
    std::vector<Tile> passable = layers_.safe_floor(layer.held);
    for (const auto& [place, things] : fixtures_ != nullptr ? fixtures_->cells() : no_fixtures_) {
      passable[place / no_spot] &=
          ~spot_tiles[things.levers.empty() && things.locks.empty() ? no_spot : place % no_spot];
    }
    std::vector<Tile> done(passable.size());
    std::vector<Tile>& winning = prospects_->add_winning_cells(held);
    for (const auto& [tile, refuges] : layer.refuges) {
      while ((refuges & ~done[tile]).any()) {
        const Place place = tile * no_spot + (refuges & ~done[tile]).first();
        const std::optional<bool> wins = wins_from(layer, held, place);
        if (wins == false) {
          return false;
        }
        for (const Patch& patch : area_of(place, passable)) {
          done[patch.tile] |= patch.cells;
          winning[patch.tile] |= wins ? patch.cells : Tile{};
        }
      }
    }
    return true;
  }

  /// Nothing if it cannot get there.
  std::optional<bool> wins_from(const Layer& layer, InventoryId held, Place place) {
    Refuge& refuge = refuges_[place];
    if (refuge.is_out_of_reach) {
      return std::nullopt;
    }
    if (std::any_of(refuge.ways.rbegin(), refuge.ways.rend(), [&](const Way& way) { return serves(way, layer); })) {
      return true;
    }
    const auto state = world_->space.settled(held, place, late_);
    if (const std::vector<State> states = state ? prospects_->quick_way(*state) : std::vector<State>{};
        !states.empty()) {
      refuge.ways.push_back(way_of(states, layer));
      memory_.add(sizeof(Refuge) + 2 * sizeof(Way) + refuge.ways.back().deeds.size() * sizeof(Way::Deed));
      return true;
    }
    refuge.is_out_of_reach = prospects_->is_out_of_reach(place);
    return refuge.is_out_of_reach ? std::nullopt : std::optional{state && prospects_->wins(*state)};
  }

  [[nodiscard]] Way way_of(const std::vector<State>& states, const Layer& layer) const {
    Way way{.layer = &layer, .end = states.back()};
    IndexSet taken;
    for (const State& state : fixtures_ != nullptr ? std::span{states} : std::span<State>{}) {
      const Fixtures::OnCell& things = fixtures_->on(state.place);
      for (const Key lock : things.locks) {
        way.deeds.push_back({fixtures_->rules().at(lock).needs.front().first, lock});
        if (state.phase == State::Phase::moving) {
          way.open_locks.add(lock);
        }
      }
      for (const std::uint32_t item : things.items) {
        if (world_->transitions[state.held].taken.has(item) && !taken.has(item)) {
          taken.add(item);
          way.deeds.push_back({fixtures_->items()[item].kind});
        }
      }
    }
    return way;
  }

  [[nodiscard]] bool serves(const Way& way, const Layer& layer) {
    search_->meter.spend(16 + way.deeds.size());
    IndexSet keys = layer.held.keys;
    way.layer->locks.for_each([&](Key lock) { keys.add(lock); });
    if (fixtures_ == nullptr || layer.held.on != way.layer->held.on || !keys.includes(way.layer->held.keys) ||
        !layer.locks.includes(way.open_locks)) {
      return false;
    }
    std::vector<std::int64_t> counts = fixtures_->counts(layer.held);
    Inventory held = world_->transitions[way.end.held];
    held.unlocked = layer.held.unlocked;
    for (const auto [kind, lock] : way.deeds) {
      if (lock == no_key) {
        ++counts[kind];
      } else if (!held.unlocked.has(lock)) {
        held.unlocked.add(lock);
        if (--counts[kind] < 0) {
          return false;
        }
      }
    }
    if (world_->space.success(way.end) != forever) {
      return true;
    }
    fixtures_->update_conditions(held);
    return prospects_->is_winning_cell(world_->transitions.id_of(held), way.end.place);
  }

  /// The refuges that lead to one by straight steps, since crossing diagonals could be swaps.
  const TileSet& area_of(Place place, const std::vector<Tile>& passable) {
    TileSet& area = refuges_[place].area;
    if (area.empty() ||
        std::ranges::any_of(area, [&](const Patch& patch) { return (patch.cells & ~passable[patch.tile]).any(); })) {
      area = {patch_of(place)};
      if (has(passable.data(), place)) {
        Flood& flood = search_->workspace.flood();
        flood.start({&motion_->ground(), passable.data(), {}, FloodArea::Kind::backward}, area, search_->meter);
        flood.extend_to(UINT64_MAX);
        area = cells_reached(flood);
      }
    }
    return area;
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
  RefugeLayers layers_;
  std::unordered_map<Place, Refuge> refuges_;
};

}  // namespace

std::optional<std::set<LockGroup>> find_risky_groups(const Search& search, StateWorld& world, Prospects& prospects) {
  return RefugeProof(search, world, prospects).risky_groups();
}

}  // namespace sidestep
