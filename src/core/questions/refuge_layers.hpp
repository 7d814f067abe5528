// The least that an agent can hold on each refuge, a cell that is safe for good. More keys, items and stops never hurt,
// so that is the keys of the gates on the way, no stops, and a debt of the items that it has spent.
#pragma once

#include <deque>
#include <map>

#include "core/questions/search.hpp"

namespace sidestep {

/// Passing dangers are left out, so it may list cells and inventories that cannot be reached.
class RefugeLayers {
 public:
  /// The cells that are reached with an inventory, and with no lesser one.
  struct Layer {
    /// A gate that needs items counts as unlocked once it has been open.
    Inventory held;
    /// The gates on which it has spent an item.
    IndexSet locks;
    TileSet cells{};
    TileSet refuges{};
    IndexSet items{};
  };

  /// Both must outlive it.
  RefugeLayers(const Search& search, const Motion& motion);

  /// False if the rules leave no least inventory somewhere, or too many.
  [[nodiscard]] bool find();
  [[nodiscard]] const std::deque<Layer>& layers() const { return layers_; }

  /// By tile, the floor that is safe for good with an inventory.
  [[nodiscard]] std::vector<Tile> safe_floor(const Inventory& held) const {
    return floor_without(&Barrier::threatened, held);
  }

 private:
  /// What one source makes deadly for good from the start, and ever again in the far future.
  struct Barrier {
    const Dangers::Source* source = nullptr;
    TileSet solid{};
    TileSet threatened{};
  };
  using Seeds = std::map<Inventory, TileSet>;

  void add_barrier(const Dangers::Source& source);
  /// The floor but for the `part` of each barrier that exists for the inventory.
  [[nodiscard]] std::vector<Tile> floor_without(TileSet Barrier::*part, const Inventory& held) const;
  [[nodiscard]] IndexSet locks_of(const Inventory& held) const;
  /// Whether it may have met as many items as it has spent.
  [[nodiscard]] bool may_afford(Inventory held) const;
  [[nodiscard]] bool is_ever_spent(const Fixtures::Rule& needing) const;

  /// Adds a layer for the cells that the seeds lead to, unless lesser ones have them all.
  Layer* add_layer(const Inventory& held, TileSet seeds);
  void meet_fixtures(Layer& layer);
  /// Seeds each cell that a better inventory could enter, or make a refuge, with the least such. False if there is
  /// none.
  [[nodiscard]] bool pass_barriers(const Layer& layer);
  void add_seed(const Inventory& held, Place place);

  const Search* search_;
  const Motion* motion_;
  const Fixtures* fixtures_;
  Reservation memory_;
  std::vector<Barrier> barriers_;
  Seeds seeds_;
  std::deque<Layer> layers_;
};

/// All the cells that the workspace's flood has reached.
[[nodiscard]] TileSet cells_reached(const Flood& flood);

}  // namespace sidestep
