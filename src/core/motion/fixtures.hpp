// The items, levers and locked gates that an agent meets, and which dangers exist for what it has done with them.
#pragma once

#include <unordered_map>
#include <vector>

#include "core/motion/inventory.hpp"
#include "core/world/dangers.hpp"

namespace sidestep {

/// An item is numbered by its place in `items`, a lever by its place in the ground's, and a lock by its condition.
/// After the items come spare ones, of each kind in turn.
class Fixtures {
 public:
  /// A bit for each lever under an agent, by its place in `OnCell::levers`.
  using Levers = std::uint32_t;

  /// What an agent covers from one cell.
  struct OnCell {
    std::vector<std::uint32_t> items;
    std::vector<std::uint32_t> levers;
    std::vector<Key> locks;
  };

  struct OneItem {
    /// Its place in the ground's items.
    std::uint32_t kind = 0;
    Cell cell;
  };

  /// A Condition, by numbers.
  struct Rule {
    static constexpr std::uint32_t no_lever = UINT32_MAX;

    std::uint32_t on = no_lever;
    std::uint32_t off = no_lever;
    /// A kind of item, and how many.
    std::vector<std::pair<std::uint32_t, std::int64_t>> needs{};
    bool spends = false;
  };

  /// Unless `all`, it leaves out the items and levers that no condition names. What `state` has taken or unlocked
  /// is left out too, and counts for every inventory.
  /// Throws InputError if the agent can be on more levers at once than `Levers` has bits.
  Fixtures(const Dangers& dangers, const AgentState& state, bool all, Meter& meter);

  [[nodiscard]] const std::unordered_map<Place, OnCell>& cells() const { return cells_; }
  [[nodiscard]] const OnCell& on(Place place) const {
    const auto found = cells_.find(place);
    return found == cells_.end() ? nothing_ : found->second;
  }
  [[nodiscard]] const std::vector<OneItem>& items() const { return items_; }
  [[nodiscard]] const std::map<Key, Rule>& rules() const { return rules_; }
  [[nodiscard]] bool has_levers() const { return has_levers_; }

  /// Those that are on as the agent appears, and those of a cell that it is then still to throw.
  [[nodiscard]] const IndexSet& first_on() const { return first_on_; }
  [[nodiscard]] Levers first_armed(Place place) const;

  /// By kind, how many items it holds.
  [[nodiscard]] std::vector<std::int64_t> counts(const Inventory& held) const;

  /// With so many more items, which lie nowhere on the map.
  [[nodiscard]] Inventory with_spare(Inventory held, std::uint32_t kind, std::int64_t count) const;
  [[nodiscard]] Inventory without_spares(Inventory held) const;

  // The transitions. Each brings the conditions among the inventory's keys up to date.

  void update_conditions(Inventory& held) const;
  void take_items(Inventory& held, Place place) const;
  /// Throws all the levers there but those that are `unarmed`.
  void throw_levers(Inventory& held, Place place, Levers unarmed) const;
  /// Unlocks all the gates there. False if it has too few items for that.
  [[nodiscard]] bool unlock(Inventory& held, Place place) const;

  /// The levers that are unarmed after a step: those that were, and that the agent is still on.
  [[nodiscard]] Levers unarmed_after(Levers unarmed, Place from, Place to) const;
  [[nodiscard]] Levers all_levers(Place place) const {
    return static_cast<Levers>((std::uint64_t{1} << on(place).levers.size()) - 1);
  }

 private:
  const Ground* ground_;
  Reservation memory_;
  std::vector<OneItem> items_;
  std::map<Key, Rule> rules_;
  std::unordered_map<Place, OnCell> cells_;
  OnCell nothing_;
  /// By kind, the items that the agent appears with.
  std::vector<std::int64_t> first_counts_;
  IndexSet first_on_;
  IndexSet first_armed_;
  bool has_levers_ = false;
};

}  // namespace sidestep
