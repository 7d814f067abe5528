#include "core/search/sparse/sparse_search.hpp"

#include "core/tile/shift.hpp"
#include "os/pages.hpp"

namespace sidestep {

// With these, 64 bits hold the effort of as many moves as there may be states, and a heuristic across any map.
constexpr std::int64_t most_step_effort = std::int64_t{1} << 39U;
constexpr std::int64_t most_tick_effort = std::int64_t{1} << 33U;
constexpr std::size_t most_sparse_states = std::size_t{1} << 22U;
/// In a tile with more floor, many cells of an agent that turns share a tick.
constexpr int most_floor_in_passages = 192;
/// It counts its work and its memory once in so many states.
constexpr std::uint32_t states_between_counts = 64;

/// Visits the directions of a set of bits. The one that keeps straight on is last, so a stack has it first.
static void for_each_step(unsigned steps, Direction last_step, auto visit) {
  const unsigned straight_on = steps & 1U << last_step;
  for (unsigned rest = (steps ^ straight_on) | straight_on << 8U; rest != 0; rest &= rest - 1) {
    visit(static_cast<Direction>(std::countr_zero(rest) % 8));
  }
}

bool SparseSearch::suits(const Motion& motion) {
  const Costs& costs = motion.ground().costs();
  const Speed speed = motion.agent().speed;
  const bool is_calm = motion.meets_only_base() && motion.dangers().base().size() == 0 &&
                       motion.dangers().base().frame_table() == nullptr;
  return !motion.has_layers() && motion.agent().wait && !motion.standing() &&
         (is_calm || (motion.order().is_simultaneous() && !motion.turns())) &&
         motion.turn_cost(0, opposite(0)) <= most_step_effort && costs.count() <= most_costs &&
         motion.step_cost(costs.highest(), 1) <= most_step_effort &&
         motion.step_cost(0, 0) * (speed.steps() / speed.ticks() + 1) <= most_tick_effort;
}

void SparseSearch::release() {
  heuristic_.release();
  charge_.release();
  hazards_.release();
}

void SparseSearch::start(const Motion& motion, Meter& meter) {
  motion_ = &motion;
  meter_ = &meter;
  first_free_ = motion.first_free();
  charge_.cover(motion.layout().size() * sizeof(void*), meter.budget());
  for (; tiles_in_use_ > 0; --tiles_in_use_) {
    by_tile_[tiles_[tiles_in_use_ - 1]->tile] = nullptr;
  }
  if (layout_ != motion.layout()) {
    layout_ = {};
    by_tile_.reset(motion.layout().size());
    layout_ = motion.layout();
  }
  open_.clear();
  moves_.clear();
  write_step_efforts(motion, step_efforts_);
  half_turn_ = static_cast<std::int64_t>(motion.turn_cost(0, opposite(0)));
  hazards_.start(motion, true_world_, meter);
  held_ = motion.first_inventory();
}

SIDESTEP_NOINLINE SparseSearch::TileStates& SparseSearch::add_tile(TileIndex tile) {
  if (tiles_in_use_ == tiles_.size()) {
    tiles_.push_back(std::make_unique_for_overwrite<TileStates>());
  }
  TileStates& states = *(by_tile_[tile] = tiles_[tiles_in_use_++].get());
  states.tile = tile;
  states.steps = motion_->steps_into(tile);
  states.threatened = hazards_.threatened(held_, tile, motion_->agent().start_tick);
  states.suits_wave = states.threatened == Tile::full() ||
                      (motion_->ground().costs().count_in(tile) <= 2 &&
                       (motion_->turns() ? motion_->ground().floor()[tile].count() > most_floor_in_passages
                                         : motion_->kind_count() == 1));
  motion_->ground().costs().write_ids(tile, states.costs);
  const bool is_crowded = states.threatened.count() > no_spot / 2;
  states.bound.fill(is_crowded ? 0 : INT64_MAX);
  (is_crowded ? ~states.threatened : states.threatened).for_each([&](Spot spot) {
    states.bound[spot] = is_crowded ? INT64_MAX : 0;
  });
  meter_->spend(24);
  return states;
}

Tick SparseSearch::resting_tick(std::int64_t effort) const {
  return std::max(motion_->tick_reaching(first_free_ + effort), motion_->agent().start_tick);
}

SIDESTEP_NOINLINE bool SparseSearch::lasts_through(const Move& move, Tick last) {
  const Place place = move.place;
  for (Tick tick = moves_.empty() ? motion_->agent().start_tick : stepping_tick(move.begins); tick <= last;
       meter_->spend(2)) {
    if (!hazards_.allows(held_, place, no_direction, tick)) {
      return false;
    }
    const Window calm = tick == last ? Window{} : hazards_.safe_cells(held_, place / no_spot, tick).during;
    tick = calm.contains(tick) ? calm.end : tick + 1;
    allowance_ -= tick <= last ? 1 : 0;
    if (allowance_ < 0) {
      return false;
    }
  }
  return true;
}

void SparseSearch::push(const State& state) {
  open_.push(static_cast<std::uint64_t>(state.effort + heuristic_.effort(state.to_go, state.move.place)), state);
}

template <Direction count>
void SparseSearch::expand(const State& state, TileStates& here) {
  const Place from = state.move.place;
  const auto index = static_cast<std::uint32_t>(moves_.size());
  moves_.push_back(state.move);
  std::optional<Tick> known_tick;
  // Once it is known, a danger is near, and waiting may help.
  const auto tick = [&] { return *(known_tick = known_tick ? known_tick : stepping_tick(state.effort)); };
  const auto offer = [&](TileStates& there, Place to, Direction direction, std::int64_t cost, auto is_cut) {
    const std::int64_t begins =
        state.effort +
        (half_turn_ == 0 ? 0 : static_cast<std::int64_t>(motion_->turn_cost(state.direction, direction)));
    const std::int64_t effort = begins + cost;
    std::int64_t& bound = there.bound[to % no_spot];
    if (there.threatened.has(to % no_spot)) {
      if (const Tick now = tick(); effort < bound || !hazards_.allows(held_, to, direction, now) || is_cut(now)) {
        return;
      }
    } else if (effort < bound) {
      bound = std::min(bound, effort + (direction == any_heading ? 0 : half_turn_));
    } else {
      return;
    }
    push({{begins, to, index}, effort, heuristic_.after(state.to_go, from, direction, to), direction});
  };
  // Most steps lead nowhere new, and which do cannot be predicted, so they are sorted out without branches.
  std::array<Place, count> places{};
  unsigned useful = 0;
  for_each_direction<count>([&]<Direction direction>() {
    const Place to = places[direction] = layout_.step(from, direction);
    const TileStates& there = tile_of(to);
    const Spot spot = to % no_spot;
    const bool improves = state.effort + step_efforts_[there.costs[spot]][direction / 4] < there.bound[spot];
    useful |= (unsigned{there.steps.entering[direction].has(spot)} &
               (unsigned{improves} | unsigned{there.threatened.has(spot)}))
              << direction;
  });
  heuristic_.prepare(state.to_go);
  for_each_step(useful, state.direction, [&](Direction direction) {
    const Place to = places[direction];
    TileStates& there = *by_tile_[to / no_spot];
    offer(there, to, direction, step_efforts_[there.costs[to % no_spot]][direction / 4], [](Tick) { return false; });
  });
  motion_->for_each_link(from, [&](const Successor& next) {
    offer(tile_of(next.to), next.to, no_direction, step_efforts_[next.cost][0],
          [&](Tick now) { return hazards_.is_cut(held_, *next.link, now); });
  });
  if (const bool is_threatened = here.threatened.has(from % no_spot); known_tick || is_threatened) {
    const auto end_of_tick = static_cast<std::int64_t>(motion_->end_of(tick()) - first_free_);
    here.bound[from % no_spot] = is_threatened ? end_of_tick : here.bound[from % no_spot];
    push({{state.effort, from, index}, end_of_tick, state.to_go, state.direction, true});
    allowance_ -= here.suits_wave ? 0 : 1;
  }
}

/// False if they have grown too many: the waves may then need far less memory.
SIDESTEP_NOINLINE bool SparseSearch::pay_for_states() {
  const std::size_t bytes = layout_.size() * sizeof(void*) + tiles_in_use_ * sizeof(TileStates) +
                            2 * (moves_.size() * sizeof(Move) + open_.bytes());
  if (moves_.size() > most_sparse_states || bytes > meter_->budget().options().max_memory / 8) {
    return false;
  }
  charge_.cover(bytes, meter_->budget());
  if (moves_.capacity() < moves_.size() + states_between_counts) {
    os::reserve_in_huge_pages(moves_, 2 * moves_.size() + std::size_t{8} * states_between_counts);
  }
  meter_->spend(std::uint64_t{4} * states_between_counts);
  return true;
}

/// Expands a state unless another dominates it. On the goal it gives its tick, if it arrives or is past `last_tick`.
template <Direction count>
std::optional<Tick> SparseSearch::visit(const State& state, Tick last_tick) {
  TileStates& here = *by_tile_[state.move.place / no_spot];
  const std::int64_t bound = here.bound[state.move.place % no_spot];
  const bool is_threatened = here.threatened.has(state.move.place % no_spot);
  if (is_threatened ? state.effort < bound : state.effort > bound && !state.waits) {
    return std::nullopt;
  }
  // Only the first arrival with each heading counts, so that step is then taken off the map.
  if (half_turn_ != 0 && !moves_.empty() && state.direction != any_heading) {
    Tile& entering = here.steps.entering[state.direction];
    if (!entering.has(state.move.place % no_spot)) {
      return std::nullopt;
    }
    entering.flip(state.move.place % no_spot);
  }
  const std::uint32_t before = std::exchange(nearest_, std::min(nearest_, state.to_go.any));
  allowance_ += work_for_a_step_ * (before - nearest_) - (here.suits_wave ? 1 : 0);
  if (state.to_go.any == 0) {
    const Tick tick = resting_tick(state.effort);
    if (tick > last_tick || (motion_->goal_in(here.tile, held_.keys, tick).has(state.move.place % no_spot) &&
                             (!is_threatened || lasts_through(state.move, tick)))) {
      return tick;
    }
  }
  if (!is_threatened || lasts_through(state.move, stepping_tick(state.effort) - 1)) {
    expand<count>(state, here);
  }
  return std::nullopt;
}

/// The last move of a cheapest way on which the agent need not wait, if one is safe. It would leave each cell at a
/// known tick, so none is tried twice.
std::optional<SparseSearch::Move> SparseSearch::descend(Place first, GoalEfforts& efforts, Tick arrival) {
  const std::int64_t whole = efforts.from(first);
  const auto is_safe = [&](const Move& move, Direction direction, std::int64_t to_go) {
    return (direction == no_direction || hazards_.allows(held_, move.place, direction, stepping_tick(move.begins))) &&
           lasts_through(move, to_go == 0 ? arrival : stepping_tick(whole - to_go) - 1);
  };
  descended_.assign(layout_.size(), {});
  untried_.assign(1, {{0, first, 0}, no_direction});
  while (!untried_.empty()) {
    const auto [move, direction] = untried_.back();
    untried_.pop_back();
    meter_->spend(4);
    const TileIndex tile = move.place / no_spot;
    const Spot spot = move.place % no_spot;
    Descended& here = descended_[tile];
    if (!std::exchange(here.is_read, true)) {
      here.threatened = hazards_.threatened(held_, tile, motion_->agent().start_tick);
    }
    const std::int64_t to_go = efforts.from(move.place);
    if (here.left.has(spot) || (here.threatened.has(spot) && !is_safe(move, direction, to_go))) {
      continue;
    }
    if (to_go == 0 && motion_->goal_in(tile, held_.keys, arrival).has(spot)) {
      return move;
    }
    here.left.set(spot);
    const auto parent = static_cast<std::uint32_t>(moves_.size());
    moves_.push_back(move);
    for_each_step(efforts.best_steps(move.place), direction, [&, from = move.place](Direction step) {
      untried_.push_back({{whole - to_go, layout_.step(from, step), parent}, step});
    });
  }
  moves_.clear();
  return std::nullopt;
}

SparseResult SparseSearch::run(const Motion& motion, Tick last_tick, bool keeps_plan, bool is_exact,
                               Shortcuts& shortcuts, Meter& meter) {
  assert(suits(motion));
  const auto to_go = heuristic_.start(motion, is_exact, shortcuts, meter);
  if (!to_go) {
    return {forever};
  }
  const Place first = motion.layout().place_of(motion.agent().start);
  // While it waited for its goal to open, it would fill the whole map.
  if (const Effort least = motion.first_free() + heuristic_.effort(*to_go, first);
      motion.goal().opening_tick() > std::max(motion.tick_reaching(least), motion.agent().start_tick) + 4) {
    return {};
  }
  start(motion, meter);
  work_for_a_step_ = motion.kind_count() == 2 ? 24 : 3;  // Waves are slow on diagonals.
  allowance_ = 64 * work_for_a_step_;
  if (is_exact) {
    const Tick arrival = resting_tick(heuristic_.effort(*to_go, first));
    if (const auto last = arrival <= last_tick ? descend(first, heuristic_.exact(), arrival) : std::nullopt) {
      return {arrival, true, keeps_plan ? plan_to(*last) : std::vector<Step>{}};
    }
    allowance_ = 64 * work_for_a_step_;
  }
  nearest_ = to_go->any;
  tile_of(first).bound[first % no_spot] = half_turn_;
  push({{0, first, 0}, 0, *to_go, motion.first_heading()});
  return motion.direction_count() == 8 ? search<8>(last_tick, keeps_plan) : search<4>(last_tick, keeps_plan);
}

template <Direction count>
SparseResult SparseSearch::search(Tick last_tick, bool keeps_plan) {
  const std::int64_t most_effort = narrowed(std::max<Effort>(motion_->end_of(last_tick) - first_free_, -1));
  for (std::uint32_t taken = 0; const State* next = open_.pop(); ++taken) {
    const State state = *next;
    const std::uint64_t estimate = open_.last_key();
    const auto give_up = [&] { return SparseResult{resting_tick(static_cast<std::int64_t>(estimate))}; };
    if (static_cast<std::int64_t>(estimate) > most_effort ||
        (taken % states_between_counts == 0 && !pay_for_states())) {
      return give_up();
    }
    if (const std::optional<Tick> arrival = visit<count>(state, last_tick)) {
      const bool found = *arrival <= last_tick;
      return {*arrival, found, found && keeps_plan ? plan_to(state.move) : std::vector<Step>{}};
    }
    if (allowance_ < 0) {
      return give_up();
    }
  }
  return {forever};
}

SIDESTEP_NOINLINE std::vector<Step> SparseSearch::plan_to(const Move& last) {
  moves_.push_back(last);
  std::vector<Step> steps;
  steps.reserve(std::min<std::size_t>(moves_.size(), 64));
  for (std::size_t index = moves_.size() - 1; index > 0; index = moves_[index].parent) {
    if (const Move& move = moves_[index]; move.place != moves_[move.parent].place) {
      steps.push_back({layout_.cell_at(move.place), stepping_tick(move.begins)});
    }
  }
  steps.push_back({motion_->agent().start, motion_->agent().start_tick});
  std::ranges::reverse(steps);
  return steps;
}

}  // namespace sidestep
