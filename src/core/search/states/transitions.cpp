#include "core/search/states/transitions.hpp"

namespace sidestep {
namespace {

constexpr std::size_t bytes_of_transition = 64;

}  // namespace

Transitions::Transitions(const Motion& motion, Meter& meter)
    : motion_(&motion),
      meter_(&meter),
      memory_(meter.budget()),
      inventories_(meter.budget()),
      stations_(motion.layout(), meter.budget()) {
  for (const std::vector<TileSet>* sets : {&motion.via(), &motion.collect(), &motion.keys()}) {
    for (const TileSet& cells : *sets) {
      for (const Patch& patch : cells) {
        stations_.add(patch);
      }
    }
  }
  if (motion.fixtures() != nullptr) {
    for (const auto& [place, things] : motion.fixtures()->cells()) {
      stations_.add({place / no_spot, spot_tiles[place % no_spot]});
    }
  }
}

InventoryId Transitions::id_of(const Inventory& inventory) {
  meter_->spend(48);
  memory_.make_room(facts_);
  const InventoryId id = inventories_.id_of(inventory);
  if (id == facts_.size()) {
    std::size_t progress =
        inventory.stage + inventory.collected.size() + inventory.taken.size() + inventory.unlocked.size();
    inventory.keys.for_each([&](Key key) { progress += motion_->dangers().conditions().contains(key) ? 0 : 1; });
    facts_.push_back({static_cast<std::uint32_t>(progress), motion_->has_made_all_stops(inventory)});
  }
  return id;
}

Transitions::Rest Transitions::after_rest(InventoryId held, Place place, Fixtures::Levers unarmed) {
  for (auto [known, end] = rests_.equal_range(paired(held, place)); known != end; ++known) {
    if (known->second.unarmed == unarmed) {
      return known->second.rest;
    }
  }
  const Cell cell = motion_->layout().cell_at(place);
  Inventory after = motion_->after_rest(inventories_[held], cell);
  if (motion_->fixtures() != nullptr) {
    motion_->fixtures()->throw_levers(after, place, unarmed);
  }
  const auto dwell = motion_->dwell_on(after, patch_of(cell, motion_->layout()));
  const Rest rest{after == inventories_[held] ? held : id_of(after), dwell ? dwell->dwell : 0};
  memory_.add(bytes_of_transition);
  meter_->spend(24);
  rests_.emplace(paired(held, place), Known{rest, unarmed});
  return rest;
}

std::optional<InventoryId> Transitions::after_entry(InventoryId held, Place place) {
  const Fixtures* fixtures = motion_->fixtures();
  const auto is_unlocked = [&](Key lock) { return inventories_[held].unlocked.has(lock); };
  if (fixtures == nullptr || std::ranges::all_of(fixtures->on(place).locks, is_unlocked)) {
    return held;
  }
  if (const auto known = entries_.find(paired(held, place)); known != entries_.end()) {
    return known->second;
  }
  Inventory after = inventories_[held];
  const auto id = fixtures->unlock(after, place) ? std::optional{id_of(after)} : std::nullopt;
  memory_.add(bytes_of_transition);
  return entries_[paired(held, place)] = id;
}

}  // namespace sidestep
