// What an agent holds and has done: the one value that tells its states on a cell apart.
#pragma once

#include <map>
#include <vector>

#include "core/model/budget.hpp"
#include "core/model/index_set.hpp"

namespace sidestep {

struct Inventory {
  /// How many stops of `via` it has served.
  std::uint32_t stage = 0;
  /// The stops of `collect` that it has made.
  IndexSet collected{};
  /// By their place in `Dangers::keys`. It also has the place of each condition that it does not meet.
  IndexSet keys{};
  /// The items that it has taken, the gates that it has unlocked and the levers that are on, as Fixtures numbers them.
  IndexSet taken{};
  IndexSet unlocked{};
  IndexSet on{};

  // The transitions of stops and keys. Motion says which rests set them off, and Fixtures has the others.

  [[nodiscard]] Inventory with_next_stage() const { return {stage + 1, collected, keys, taken, unlocked, on}; }
  [[nodiscard]] Inventory with_stop(std::size_t stop) const {
    return {stage, collected.with(stop), keys, taken, unlocked, on};
  }
  [[nodiscard]] Inventory with_key(std::size_t key) const {
    return {stage, collected, keys.with(key), taken, unlocked, on};
  }

  /// If so, an agent that may wait is never worse off with this than with `other`. Stops, keys and items only help.
  /// Unlocking a gate or throwing a lever may help or hurt.
  [[nodiscard]] bool dominates(const Inventory& other) const {
    return stage >= other.stage && collected.includes(other.collected) && keys.includes(other.keys) &&
           taken.includes(other.taken) && unlocked == other.unlocked && on == other.on;
  }

  [[nodiscard]] std::size_t bytes() const {
    return sizeof(Inventory) + collected.bytes() + keys.bytes() + taken.bytes() + unlocked.bytes() + on.bytes();
  }

  friend auto operator<=>(const Inventory&, const Inventory&) = default;
};

using InventoryId = std::uint32_t;

/// Numbers the inventories that a search meets, from 0. They never move.
class Inventories {
 public:
  /// So that a search can keep an id in 24 bits.
  static constexpr std::size_t most = std::size_t{1} << 24U;

  explicit Inventories(Budget& budget) : memory_(budget) {}

  [[nodiscard]] InventoryId id_of(const Inventory& inventory) {
    const auto [entry, added] = ids_.try_emplace(inventory, static_cast<InventoryId>(size()));
    if (added) {
      if (size() == most) {
        throw LimitReached(Limit::memory);
      }
      memory_.add(64 + inventory.bytes());
      by_id_.push_back(&entry->first);
    }
    return entry->second;
  }

  [[nodiscard]] const Inventory& operator[](InventoryId id) const { return *by_id_[id]; }
  [[nodiscard]] std::size_t size() const { return by_id_.size(); }

 private:
  Reservation memory_;
  std::map<Inventory, InventoryId> ids_;
  std::vector<const Inventory*> by_id_;
};

}  // namespace sidestep
