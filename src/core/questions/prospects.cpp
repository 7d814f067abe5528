#include "core/questions/prospects.hpp"

#include <ranges>

#include "core/questions/solve.hpp"

namespace sidestep {

namespace {

constexpr auto tick_of_label = [](const Label& label) { return label.state.tick; };

}  // namespace

Prospects::Prospects(const Search& search, StateWorld& world)
    : search_(&search),
      world_(&world),
      quick_work_(search.quick_work(world.space.motion())),
      closing_(world.space.motion().goal().closing_tick(world.space.motion().dangers(),
                                                        world.space.motion().best_keys(), search.meter)),
      memory_(search.meter.budget()),
      losers_(world.space, {StateSearch::Order::progress, &world.graph, world.repeating, closing_, 0, false},
              search.meter) {}

std::uint32_t Prospects::group_of(InventoryId held) {
  while (group_by_inventory_.size() <= held) {
    const Inventory& inventory = world_->transitions[static_cast<InventoryId>(group_by_inventory_.size())];
    const auto [group, is_new] =
        groups_.try_emplace({inventory.unlocked, inventory.on}, static_cast<std::uint32_t>(groups_.size()));
    winning_cells_.resize(groups_.size());
    memory_.add(is_new ? inventory.bytes() + 1'024 : 0);
    memory_.make_room(group_by_inventory_);
    group_by_inventory_.push_back(group->second);
  }
  return group_by_inventory_[held];
}

std::vector<Tile>& Prospects::add_winning_cells(InventoryId held) {
  const std::size_t tiles = world_->space.motion().layout().size();
  memory_.add(tiles * sizeof(Tile));
  const std::uint32_t group = group_of(held);
  return winning_cells_[group].emplace_back(WinningCells{held, std::vector<Tile>(tiles)}).cells;
}

bool Prospects::is_winning_cell(InventoryId held, Place place) {
  const std::uint32_t group = group_of(held);
  search_->meter.spend(2 + winning_cells_[group].size() / 4);
  return std::ranges::any_of(winning_cells_[group], [&](const WinningCells& known) {
    return has(known.cells.data(), place) && holds_as_much(held, known.held);
  });
}

std::optional<std::int32_t> Prospects::energy_to_win(const Label& label, bool uses_winners) {
  const State& state = label.state;
  if (world_->space.success(state) != forever ||
      (world_->space.is_safe_for_good(state) && is_winning_cell(state.held, state.place))) {
    return 0;
  }
  if (!uses_winners || (state.phase != State::Phase::resting && state.phase != State::Phase::owing)) {
    return std::nullopt;
  }
  if (const auto known = winners_.find(paired(group_of(state.held), state.place)); known != winners_.end()) {
    // On a refuge, any tick of a lap will do.
    const bool is_safe_for_good = state.patient && state.safe_through == forever;
    const Tick first = is_safe_for_good ? std::min(state.tick, world_->repeating.from) : state.tick;
    const std::span later(
        std::ranges::lower_bound(known->second, first, {}, tick_of_label),
        std::ranges::upper_bound(known->second, state.patient ? state.safe_through : state.tick, {}, tick_of_label));
    for (const Label& winner : std::views::reverse(later)) {
      search_->meter.spend(2);
      if (losers_.covers(label, winner) && holds_as_much(state.held, winner.state.held)) {
        return winner.state.energy;
      }
    }
  }
  return std::nullopt;
}

void Prospects::remember(const Label& winner) {
  std::vector<Label>& known = winners_[paired(group_of(winner.state.held), winner.state.place)];
  memory_.add(2 * sizeof(Label) + (known.empty() ? 64 : 0));
  search_->meter.spend(16);
  known.insert(std::ranges::upper_bound(known, winner.state.tick, {}, tick_of_label), winner);
}

void Prospects::remember_way_to(LabelId id, std::int32_t energy) {
  const Motion& motion = world_->space.motion();
  for (Tick leaves = long_ago; id != no_label; id = losers_[id].parent) {
    State state = losers_[id].state;
    const bool rests = state.phase == State::Phase::resting || state.phase == State::Phase::caught;
    // The later it is known to win, the more states cover it.
    const bool has_waited =
        rests && state.patient && !motion.turns() && state.tick < leaves && leaves - 1 <= state.last;
    if (leaves != long_ago && state.phase != State::Phase::moving) {
      Label winner = losers_.label_of(has_waited ? world_->space.as_at(state, leaves - 1) : state);
      winner.state.energy = energy;
      remember(winner);
    }
    energy = rests && motion.refill(state.place) >= energy ? 0 : energy;
    energy += static_cast<std::int32_t>(state.stepped ? motion.drain(state.place) : 0);
    leaves = state.tick;
  }
}

std::optional<bool> Prospects::search_from(State state, std::uint64_t work, std::vector<State>* way) {
  state = world_->space.renewed(state);
  if (energy_to_win(losers_.label_of(state), way == nullptr)) {
    if (way != nullptr) {
      way->push_back(state);
    }
    return true;
  }
  const LabelId first = losers_.size();
  if (!losers_.add(state) || !world_->graph.may_finish(state.held, state.place)) {
    return false;
  }
  losers_.open(first);
  LabelId winner = no_label;
  std::optional<std::int32_t> energy;
  for (const std::uint64_t enough = search_->meter.spent() + work;
       losers_.has_moves() && !energy && search_->meter.spent() < enough;) {
    losers_.advance([&](LabelId id) {
      if (!energy) {
        energy = energy_to_win(losers_[id], way == nullptr);
        winner = id;
      }
      return !energy;
    });
  }
  if (!energy && !losers_.has_moves()) {
    return false;
  }
  if (energy && way == nullptr) {
    remember_way_to(winner, *energy);
  }
  for (; energy && way != nullptr && winner != no_label; winner = losers_[winner].parent) {
    way->push_back(losers_[winner].state);
  }
  losers_.go_back_to(first);
  return energy ? std::optional{true} : std::nullopt;
}

std::vector<State> Prospects::quick_way(const State& state) {
  std::vector<State> way;
  (void)search_from(state, quick_work_, &way);
  std::ranges::reverse(way);
  return way;
}

bool Prospects::is_out_of_reach(Place place) {
  const auto [entry, is_new] = out_of_reach_.try_emplace(place, false);
  if (bool& known = entry->second; is_new) {
    Search search(search_->workspace, search_->meter);
    const Motion easier = world_->space.motion().without_state_rules().without_choices().heading_for({patch_of(place)});
    search.meter.within(8 * quick_work_, [&] { known = !can_arrive(search, easier, far_future); });
  }
  return entry->second;
}

bool Prospects::wins(const State& state) {
  for (std::uint64_t work = quick_work_ / 8;; work = more_work(work)) {
    if (const auto known = search_from(state, 2 * work)) {
      return *known;
    }
    Search search(search_->workspace, search_->meter);
    search.plans = false;
    search.any_will_do = true;
    const ArrivalTask task{search, world_->space.motion(), false, std::min(closing_, far_future),
                           closing_ < far_future};
    Answer answer;
    if (search.meter.within(work, [&] { answer = solve_by_state_waves(task, *world_, state); })) {
      const State known = world_->space.renewed(state);
      answer.tick ? remember(losers_.label_of(known)) : void(losers_.add(known));
      return answer.tick.has_value();
    }
  }
}

}  // namespace sidestep
