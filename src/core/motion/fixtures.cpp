#include "core/motion/fixtures.hpp"

#include <limits>

#include "core/motion/target.hpp"
#include "sidestep/error.hpp"

namespace sidestep {
namespace {

/// Numbers things by name, and notes which have been asked for.
class NamesInUse {
 public:
  template <class Thing>
  explicit NamesInUse(const std::vector<Thing>& things) {
    for (const Thing& thing : things) {
      numbers_.emplace(thing.name, static_cast<std::uint32_t>(numbers_.size()));
    }
  }

  std::uint32_t use(const std::string& name) {
    if (name.empty()) {
      return Fixtures::Rule::no_lever;
    }
    used_.add(numbers_.at(name));
    return numbers_.at(name);
  }
  [[nodiscard]] std::uint32_t number_of(const std::string& name) const { return numbers_.at(name); }
  [[nodiscard]] bool is_used(std::uint32_t number) const { return used_.has(number); }

 private:
  std::unordered_map<std::string_view, std::uint32_t> numbers_;
  IndexSet used_;
};

}  // namespace

Fixtures::Fixtures(const Dangers& dangers, const AgentState& state, bool all, Meter& meter)
    : ground_(&dangers.ground()), memory_(meter.budget()), first_counts_(ground_->items().size()) {
  const auto put = [&](const Cells& cells, std::vector<std::uint32_t> OnCell::*list, std::uint32_t number) {
    for (const Patch& patch : floor_among(cells, *ground_, meter)) {
      memory_.add(static_cast<std::size_t>(patch.cells.count()) * (sizeof(OnCell) + 64));
      patch.cells.for_each([&](Spot spot) { (cells_[patch.tile * no_spot + spot].*list).push_back(number); });
      meter.spend(16 * static_cast<std::size_t>(patch.cells.count()));
    }
  };
  NamesInUse kinds(ground_->items());
  NamesInUse levers(ground_->levers());
  for (const auto& [key, condition] : dangers.conditions()) {
    Rule& rule = rules_[key] = {levers.use(condition.on), levers.use(condition.off), {}, !condition.lock.empty()};
    for (const auto& [name, count] : condition.needs) {
      rule.needs.emplace_back(kinds.use(name), count);
    }
    if (rule.spends && std::ranges::find(state.unlocked, condition.lock) != state.unlocked.end()) {
      --first_counts_[rule.needs[0].first];
      rule.needs[0].second = 0;
      rule.spends = false;
    } else {
      put(condition.lock_cells, &OnCell::locks, key);
    }
  }
  TileSet rested_on;
  to_tile_set(state.rested_on, ground_->layout(), meter, rested_on);
  TileSet cells;
  for (std::uint32_t kind = 0; kind < ground_->items().size(); ++kind) {
    to_tile_set(all || kinds.is_used(kind) ? ground_->items()[kind].cells : Cells{}, ground_->layout(), meter, cells);
    for (const Patch& patch : cells) {
      const Tile lying = patch.cells & ground_->map_floor()[patch.tile];
      const Tile taken = shared_cells(rested_on, {patch.tile, lying});
      first_counts_[kind] += taken.count();
      (lying & ~taken).for_each([&](Spot spot) {
        items_.push_back({kind, ground_->layout().cell_at(patch.tile, spot)});
        put(items_.back().cell, &OnCell::items, static_cast<std::uint32_t>(items_.size() - 1));
      });
    }
    first_counts_[kind] = std::max<std::int64_t>(first_counts_[kind], 0);
  }
  for (const auto& [name, count] : state.items) {
    first_counts_[kinds.number_of(name)] += count;
  }
  std::ranges::for_each(state.on, [&](const std::string& name) { first_on_.add(levers.number_of(name)); });
  std::ranges::for_each(state.armed, [&](const std::string& name) { first_armed_.add(levers.number_of(name)); });
  for (std::uint32_t lever = 0; lever < ground_->levers().size(); ++lever) {
    if (all || levers.is_used(lever)) {
      put(ground_->levers()[lever].cells, &OnCell::levers, lever);
      has_levers_ = true;
    }
  }
  constexpr std::size_t most_levers = std::numeric_limits<Levers>::digits;
  if (std::ranges::any_of(cells_, [](const auto& cell) { return cell.second.levers.size() > most_levers; })) {
    throw InputError("the levers that an agent can be on at once are over the limit of " + std::to_string(most_levers));
  }
}

Fixtures::Levers Fixtures::first_armed(Place place) const {
  const std::vector<std::uint32_t>& levers = on(place).levers;
  Levers armed = 0;
  for (std::size_t i = 0; i < levers.size(); ++i) {
    armed |= Levers{first_armed_.has(levers[i])} << i;
  }
  return armed;
}

std::vector<std::int64_t> Fixtures::counts(const Inventory& held) const {
  std::vector<std::int64_t> counts = first_counts_;
  held.taken.for_each([&](std::uint32_t item) {
    ++counts[item < items_.size() ? items_[item].kind : (item - items_.size()) % counts.size()];
  });
  held.unlocked.for_each([&](Key key) {
    const Rule& rule = rules_.at(key);
    counts[rule.needs.front().first] -= rule.spends ? 1 : 0;
  });
  return counts;
}

Inventory Fixtures::with_spare(Inventory held, std::uint32_t kind, std::int64_t count) const {
  for (std::size_t item = items_.size() + kind; count > 0; item += ground_->items().size()) {
    count -= held.taken.has(item) ? 0 : 1;
    held.taken.add(item);
  }
  update_conditions(held);
  return held;
}

Inventory Fixtures::without_spares(Inventory held) const {
  IndexSet(held.taken).for_each([&](std::uint32_t item) { held.taken.set(item, item < items_.size()); });
  update_conditions(held);
  return held;
}

void Fixtures::update_conditions(Inventory& held) const {
  const std::vector<std::int64_t> held_counts = counts(held);
  const auto has_enough = [&](const auto& need) { return held_counts[need.first] >= need.second; };
  for (const auto& [key, rule] : rules_) {
    held.keys.set(key, (rule.on != Rule::no_lever && !held.on.has(rule.on)) || held.on.has(rule.off) ||
                           held.unlocked.has(key) ||
                           (!rule.needs.empty() && std::ranges::all_of(rule.needs, has_enough)));
  }
}

void Fixtures::take_items(Inventory& held, Place place) const {
  const std::vector<std::uint32_t>& items = on(place).items;
  if (!std::ranges::all_of(items, [&](std::uint32_t item) { return held.taken.has(item); })) {
    std::ranges::for_each(items, [&](std::uint32_t item) { held.taken.add(item); });
    update_conditions(held);
  }
}

void Fixtures::throw_levers(Inventory& held, Place place, Levers unarmed) const {
  const std::vector<std::uint32_t>& levers = on(place).levers;
  for (std::size_t i = 0; i < levers.size(); ++i) {
    if ((unarmed >> i & 1U) == 0) {
      held.on.set(levers[i], ground_->levers()[levers[i]].once || !held.on.has(levers[i]));
      update_conditions(held);
    }
  }
}

bool Fixtures::unlock(Inventory& held, Place place) const {
  for (const Key lock : on(place).locks) {
    if (!held.unlocked.has(lock)) {
      if (!held.keys.has(lock)) {
        return false;
      }
      held.unlocked.add(lock);
      update_conditions(held);
    }
  }
  return true;
}

Fixtures::Levers Fixtures::unarmed_after(Levers unarmed, Place from, Place to) const {
  const std::vector<std::uint32_t>& before = on(from).levers;
  const std::vector<std::uint32_t>& now = on(to).levers;
  Levers still = 0;
  for (std::size_t i = 0; i < now.size(); ++i) {
    if (const auto same = std::ranges::find(before, now[i]); same != before.end()) {
      still |= (unarmed >> (same - before.begin()) & 1U) << i;
    }
  }
  return still;
}

}  // namespace sidestep
