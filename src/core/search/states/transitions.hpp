// A motion's inventories by number, with each change between them worked out once.
#pragma once

#include <unordered_map>

#include "core/motion/motion.hpp"
#include "core/search/states/marked_cells.hpp"

namespace sidestep {

class Transitions {
 public:
  struct Rest {
    InventoryId held = 0;
    /// If the cell is then on its next stop, the stop's dwell.
    Tick dwell = 0;
  };

  /// All must outlive it.
  Transitions(const Motion& motion, Meter& meter);

  [[nodiscard]] const Motion& motion() const { return *motion_; }
  [[nodiscard]] const Inventory& operator[](InventoryId id) const { return inventories_[id]; }
  [[nodiscard]] InventoryId id_of(const Inventory& inventory);

  /// The cells on which an inventory can change.
  [[nodiscard]] Tile stations_in(TileIndex tile) const { return stations_.in(tile); }
  [[nodiscard]] bool is_station(Place place) const { return stations_.has(place); }

  [[nodiscard]] Rest after_rest(InventoryId held, Place place, Fixtures::Levers unarmed);
  [[nodiscard]] InventoryId after_dwell(InventoryId held) { return id_of(inventories_[held].with_next_stage()); }
  /// Once the gates on the cell are unlocked. Nothing if it has too few items.
  [[nodiscard]] std::optional<InventoryId> after_entry(InventoryId held, Place place);

  /// Whether the agent has done all but arrive.
  [[nodiscard]] bool is_done(InventoryId held) const { return facts_[held].is_done; }
  /// How many stops, keys and items it has taken, and gates unlocked.
  [[nodiscard]] std::uint32_t progress(InventoryId held) const { return facts_[held].progress; }

 private:
  struct Facts {
    std::uint32_t progress = 0;
    bool is_done = false;
  };
  struct Known {
    Rest rest;
    Fixtures::Levers unarmed = 0;
  };

  const Motion* motion_;
  Meter* meter_;
  Reservation memory_;
  Inventories inventories_;
  std::vector<Facts> facts_;
  MarkedCells stations_;
  /// By inventory and place.
  std::unordered_multimap<std::uint64_t, Known> rests_;
  std::unordered_map<std::uint64_t, std::optional<InventoryId>> entries_;
};

/// Two numbers as the key of a map.
[[nodiscard]] constexpr std::uint64_t paired(std::uint32_t high, std::uint32_t low) {
  return std::uint64_t{high} << 32U | low;
}

}  // namespace sidestep
