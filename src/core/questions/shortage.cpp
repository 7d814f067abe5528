// Words for what an agent has done and what it lacks, found by giving it more and searching again.
#include <cctype>

#include "core/model/cell_text.hpp"
#include "core/model/limits.hpp"
#include "core/questions/stuck.hpp"

namespace sidestep {
namespace {

/// "the vault door", but "gate3".
std::string with_article(const std::string& name) {
  const bool is_bare = name.starts_with("the ") || name.starts_with("The ") || std::isdigit(static_cast<unsigned char>(name.back())) != 0;
  return is_bare ? name : "the " + name;
}

std::string in_a_list(const std::vector<std::string>& parts) {
  std::string list;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    list += (i == 0 ? "" : i + 1 == parts.size() ? " and " : ", ") + parts[i];
  }
  return list;
}

class ShortageSearch {
 public:
  ShortageSearch(const Search& search, StateWorld& world, const std::vector<Gate>& gates)
      : search_(&search), world_(&world), motion_(&world.space.motion()), gates_(&gates) {}

  /// The states of a way to succeed, from the last back. None if it finds none soon.
  [[nodiscard]] std::vector<State> way_from(State state) const {
    std::vector<State> way;
    state = world_->space.renewed(state);
    for (const auto order : {StateSearch::Order::arrival, StateSearch::Order::progress}) {
      if (!way.empty() || !world_->graph.may_finish(state.held, state.place)) {
        break;
      }
      BestFirst search(world_->space, {order, &world_->graph, world_->repeating}, state, search_->meter);
      search.run(2'000'000 + 8'192 * motion_->layout().real_tiles());
      for (LabelId id = search.winner(); id != no_label; id = search.labels()[id].parent) {
        way.push_back(search.labels()[id].state);
      }
    }
    return way;
  }

  /// The first gate on a way that more of the item would open, and how many more that one needs.
  [[nodiscard]] std::optional<std::pair<const Gate*, std::int64_t>> gate_that_needs_more(std::uint32_t kind, State state) const {
    const Fixtures& fixtures = *motion_->fixtures();
    const std::string& item = motion_->ground().items()[kind].name;
    std::int64_t most = 0;
    for (const Gate& gate : *gates_) {
      most += gate.spends == item ? 1 : gate.needs.contains(item) ? gate.needs.at(item) : 0;
    }
    const Inventory held = world_->transitions[state.held];
    most = std::min(most, limits::item_cells);
    for (std::int64_t spare = 1; spare < 2 * most; spare *= 2) {
      state.held = world_->transitions.id_of(fixtures.with_spare(held, kind, spare));
      const std::vector<State> way = way_from(state);
      for (std::size_t i = way.size(); i-- > 1;) {
        const Inventory& before = world_->transitions[way[i].held];
        const std::int64_t own = fixtures.counts(before)[kind] - spare;
        const bool unlocks = world_->transitions[way[i - 1].held].unlocked != before.unlocked;
        for (const Gate& gate : *gates_) {
          const std::int64_t needed = gate.spends == item && unlocks ? 1 : gate.needs.contains(item) ? gate.needs.at(item) : 0;
          if (needed > 0 && needed > own && is_on(gate, way[i - 1].place)) {
            return {{&gate, needed - own}};
          }
        }
      }
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] bool is_on(const Gate& gate, Place place) const {
    return shared_cells(floor_among(gate.cells, motion_->ground(), search_->meter), {place / no_spot, spot_tiles[place % no_spot]}).any();
  }

  const Search* search_;
  StateWorld* world_;
  const Motion* motion_;
  const std::vector<Gate>* gates_;
};

/// A clause names its item unless that is `named`.
Shortage find_shortage(const Search& search, StateWorld& world, const std::vector<Gate>& gates, const State& state, const std::string& named) {
  const Motion& motion = world.space.motion();
  const ShortageSearch finder(search, world, gates);
  Shortage shortage;
  const auto look = [&] {
    if (State rested = state; motion.drains() && (rested.energy = INT32_MAX, !finder.way_from(rested).empty())) {
      shortage.names.emplace_back("energy");
      shortage.clauses.push_back("its energy of " + std::to_string(state.energy) + " is not enough");
    }
    for (std::uint32_t kind = 0; motion.fixtures() != nullptr && kind < motion.ground().items().size(); ++kind) {
      if (const auto lack = finder.gate_that_needs_more(kind, state)) {
        const std::string& item = shortage.names.emplace_back(motion.ground().items()[kind].name);
        shortage.clauses.push_back(with_article(lack->first->name) + " needs " + (lack->second == 1 ? "one" : std::to_string(lack->second)) +
                                   " more" + (item == named ? "" : (lack->second == 1 ? " " : " of the item ") + item));
      }
    }
  };
  limit_reached_by([&] { search.meter.within(20'000'000 + 32'768 * motion.layout().real_tiles(), look); });
  return shortage;
}

}  // namespace

Shortage find_shortage_at_start(const Search& search, const World& world, const Motion& motion) {
  if (!motion.drains() && motion.fixtures() == nullptr) {
    return {};
  }
  StateWorld states(search, motion, motion.agent().start_tick);
  const auto start = states.space.start();
  return start ? find_shortage(search, states, world.gates(), *start, {}) : Shortage{};
}

std::string how_it_got_stuck(const Search& search, StateWorld& world, const std::vector<Gate>& gates, const State& state) {
  const Motion& motion = world.space.motion();
  const Inventory& held = world.transitions[state.held];
  std::map<std::string, std::vector<std::string>> gates_by_item;
  held.unlocked.for_each([&](Key key) {
    const Condition& condition = motion.dangers().conditions().at(key);
    gates_by_item[condition.needs.begin()->first].push_back(with_article(condition.lock));
  });
  std::vector<std::string> deeds;
  for (const auto& [item, locks] : gates_by_item) {
    deeds.push_back("spent " + (locks.size() == 1 ? with_article(item) + " on " : "one " + item + " each on ") + in_a_list(locks));
  }
  std::vector<std::string> levers;
  held.on.for_each([&](std::uint32_t lever) { levers.push_back(with_article(motion.ground().levers()[lever].name)); });
  if (!levers.empty()) {
    deeds.push_back("thrown " + in_a_list(levers));
  }
  std::string words = deeds.empty() ? "on " + cell_text(motion.layout().cell_at(state.place)) : "having " + in_a_list(deeds);
  const std::string named = gates_by_item.size() == 1 ? gates_by_item.begin()->first : "";
  for (const std::string& clause : find_shortage(search, world, gates, state, named).clauses) {
    words += "; " + clause;
  }
  return words;
}

}  // namespace sidestep
