// Words for what an agent has done and what it lacks, found by giving it more and searching again.
#include <cctype>

#include "core/model/cell_text.hpp"
#include "core/model/limits.hpp"
#include "core/questions/stuck.hpp"

namespace sidestep {
namespace {

/// "the vault door", but "gate3".
std::string with_article(const std::string& name) {
  const bool is_bare = name.starts_with("the ") || name.starts_with("The ") ||
                       std::isdigit(static_cast<unsigned char>(name.back())) != 0;
  return is_bare ? name : "the " + name;
}

std::string in_a_list(const std::vector<std::string>& parts) {
  std::string list;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    list += (i == 0 ? "" : i + 1 == parts.size() ? " and " : ", ") + parts[i];
  }
  return list;
}

/// Gives the agent plenty of everything, and then takes back all that it can do without.
class ShortageSearch {
 public:
  ShortageSearch(const Search& search, StateWorld& world, const std::vector<Gate>& gates, const State& state)
      : search_(&search),
        world_(&world),
        motion_(&world.space.motion()),
        gates_(&gates),
        state_(state),
        has_spare_energy_(motion_->drains()) {
    for (const Item& item :
         motion_->fixtures() != nullptr ? std::span{motion_->ground().items()} : std::span<const Item>{}) {
      std::int64_t& spare = spares_.emplace_back();
      for (const Gate& gate : gates) {
        spare = std::min(spare + needed_by(gate, item.name), limits::item_cells);
      }
    }
  }

  /// False if no amount helps.
  bool run() {
    if (!finds_way()) {
      return false;
    }
    if (std::exchange(has_spare_energy_, false)) {
      has_spare_energy_ = !finds_way();
    }
    for (std::int64_t& spare : spares_) {
      const std::int64_t plenty = std::exchange(spare, 0);
      while (spare < plenty && !finds_way()) {
        spare = std::min(std::max<std::int64_t>(2 * spare, 1), plenty);
      }
    }
    return true;
  }

  /// A clause names its item unless that is `named`.
  [[nodiscard]] Shortage shortage(const std::string& named) const {
    Shortage shortage;
    std::vector<std::string> clauses;
    if (has_spare_energy_) {
      shortage.names.emplace_back("energy");
      clauses.push_back("its energy of " + std::to_string(state_.energy) + " is not enough");
    }
    for (std::uint32_t kind = 0; kind < spares_.size(); ++kind) {
      if (spares_[kind] > 0) {
        const std::string& item = shortage.names.emplace_back(motion_->ground().items()[kind].name);
        clauses.push_back(first_lack(kind, item == named ? "" : item));
      }
    }
    shortage.words = in_a_list(clauses);
    return shortage;
  }

 private:
  [[nodiscard]] static std::int64_t needed_by(const Gate& gate, const std::string& item) {
    return gate.spends == item ? 1 : gate.needs.contains(item) ? gate.needs.at(item) : 0;
  }

  /// Keeps the way, if it soon finds one with what is spare.
  bool finds_way() {
    Inventory held = world_->transitions[state_.held];
    for (std::uint32_t kind = 0; kind < spares_.size(); ++kind) {
      held = spares_[kind] > 0 ? motion_->fixtures()->with_spare(std::move(held), kind, spares_[kind]) : held;
    }
    State start = state_;
    start.held = world_->transitions.id_of(held);
    start.energy = has_spare_energy_ ? INT32_MAX : start.energy;
    for (const auto order : {StateSearch::Order::arrival, StateSearch::Order::progress}) {
      if (!world_->graph.may_finish(start.held, start.place)) {
        break;
      }
      BestFirst search(world_->space, {order, &world_->graph, world_->repeating}, world_->space.renewed(start),
                       search_->meter);
      const bool has_ended = search.run(2'000'000 + 8'192 * motion_->layout().real_tiles());
      if (search.winner() != no_label) {
        way_.clear();
        for (LabelId id = search.winner(); id != no_label; id = search.labels()[id].parent) {
          way_.push_back(search.labels()[id].state);
        }
        return true;
      }
      if (has_ended) {
        break;
      }
    }
    return false;
  }

  /// Names the first gate on the way that the agent's own items would not open.
  [[nodiscard]] std::string first_lack(std::uint32_t kind, const std::string& name) const {
    const Fixtures& fixtures = *motion_->fixtures();
    const std::string& item = motion_->ground().items()[kind].name;
    for (std::size_t i = way_.size(); i-- > 1;) {
      const Inventory& before = world_->transitions[way_[i].held];
      const std::int64_t own = fixtures.counts(fixtures.without_spares(before))[kind];
      const bool unlocks = world_->transitions[way_[i - 1].held].unlocked != before.unlocked;
      for (const Gate& gate : *gates_) {
        const std::int64_t needed = gate.spends.empty() || unlocks ? needed_by(gate, item) : 0;
        if (const std::int64_t lack = needed - own; needed > 0 && lack > 0 && is_on(gate, way_[i - 1].place)) {
          return with_article(gate.name) + " needs " + (lack == 1 ? "one more" : std::to_string(lack) + " more") +
                 (name.empty() ? "" : (lack == 1 ? " " : " of the item ") + name);
        }
      }
    }
    return "it has too few of the item " + item;
  }

  [[nodiscard]] bool is_on(const Gate& gate, Place place) const {
    return shared_cells(floor_among(gate.cells, motion_->ground(), search_->meter), patch_of(place)).any();
  }

  const Search* search_;
  StateWorld* world_;
  const Motion* motion_;
  const std::vector<Gate>* gates_;
  State state_;
  bool has_spare_energy_;
  /// By kind.
  std::vector<std::int64_t> spares_;
  /// The last that was found, from its end back.
  std::vector<State> way_;
};

Shortage find_shortage(const Search& search, StateWorld& world, const std::vector<Gate>& gates, const State& state,
                       const std::string& named) {
  const Motion& motion = world.space.motion();
  Shortage shortage;
  const auto look = [&] {
    if (ShortageSearch finder(search, world, gates, state); finder.run()) {
      shortage = finder.shortage(named);
    }
  };
  if (motion.drains() || (motion.fixtures() != nullptr && !motion.ground().items().empty())) {
    limit_reached_by([&] { search.meter.within(40'000'000 + 65'536 * motion.layout().real_tiles(), look); });
  }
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

std::string how_it_got_stuck(const Search& search, StateWorld& world, const std::vector<Gate>& gates,
                             const State& state) {
  const Motion& motion = world.space.motion();
  const Inventory& held = world.transitions[state.held];
  std::map<std::string, std::vector<std::string>> gates_by_item;
  held.unlocked.for_each([&](Key key) {
    const Condition& condition = motion.dangers().conditions().at(key);
    gates_by_item[condition.needs.begin()->first].push_back(with_article(condition.lock));
  });
  std::vector<std::string> deeds;
  deeds.reserve(gates_by_item.size() + 1);
  for (const auto& [item, locks] : gates_by_item) {
    deeds.push_back("spent " + (locks.size() == 1 ? with_article(item) + " on " : "one " + item + " each on ") +
                    in_a_list(locks));
  }
  std::vector<std::string> levers;
  held.on.for_each([&](std::uint32_t lever) { levers.push_back(with_article(motion.ground().levers()[lever].name)); });
  if (!levers.empty()) {
    deeds.push_back("thrown " + in_a_list(levers));
  }
  std::string words =
      deeds.empty() ? "on " + cell_text(motion.layout().cell_at(state.place)) : "having " + in_a_list(deeds);
  const std::string named = gates_by_item.size() == 1 ? gates_by_item.begin()->first : "";
  const std::string lack = find_shortage(search, world, gates, state, named).words;
  return lack.empty() ? words : words + "; " + lack;
}

}  // namespace sidestep
