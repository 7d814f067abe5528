#include "core/motion/motion.hpp"

#include <cmath>

#include "core/model/limits.hpp"
#include "core/model/portability.hpp"
#include "sidestep/error.hpp"

namespace sidestep {
namespace {

std::vector<TileSet> floors_among(std::span<const Cells> sets, const Ground& ground, Meter& meter) {
  std::vector<TileSet> floors;
  floors.reserve(sets.size());
  for (const Cells& cells : sets) {
    floors.push_back(floor_among(cells, ground, meter));
  }
  return floors;
}

}  // namespace

Motion::Motion(const Dangers& dangers, const Agent& agent, Aim aim, Meter& meter, std::optional<Standing> stood)
    : dangers_(&dangers),
      agent_(&agent),
      meter_(&meter),
      standing_(stood),
      meets_only_base_(dangers.sources().size() == 1),
      slow_diagonals_(agent.moves == 8 && agent.diagonal_cost != Cost{}),
      drains_(agent.energy && (agent.drain > 0 || ground().effects().has_drains())),
      slides_(ground().effects().has_slides()),
      fixtures_(dangers.conditions().empty() ? nullptr
                                             : std::make_shared<const Fixtures>(dangers, agent.state, false, meter)),
      straight_parts_((slow_diagonals_ ? agent.diagonal_cost : agent.turn_cost).denominator()),
      diagonal_parts_(agent.diagonal_cost.numerator()),
      whole_(ground().costs().denominator() * straight_parts_),
      turn_cost_(Effort{agent.turn_cost.numerator()} * ground().costs().denominator()),
      keys_(floors_among(dangers.keys(), ground(), meter)) {
  count_effort();
  if (aim == Aim::stops || aim == Aim::stops_and_goal) {
    via_ = floors_among(agent.via, ground(), meter);
    for (const Cells& stop : agent.collect) {
      if (!has_rested_on(agent.state, stop)) {
        collect_.push_back(floor_among(stop, ground(), meter));
      }
    }
  }
  collect_by_tile_ = by_tile(collect_);
  keys_by_tile_ = by_tile(keys_);
  if (aim == Aim::goal || aim == Aim::stops_and_goal) {
    goal_ = Target(agent.goal, agent.at_goal, dangers, best_keys(), meter);
  }
  take_state(aim);
}

void Motion::count_effort() {
  const std::int64_t cuts = cuts_for_debt(*agent_, whole_);
  const double speed = static_cast<double>(agent_->speed.steps()) / static_cast<double>(agent_->speed.ticks());
  if (static_cast<double>(whole_) * std::ceil(speed) * static_cast<double>(cuts) > limits::effort_parts ||
      WideTick{std::max(whole_, diagonal_parts_)} * cuts > INT64_MAX) {
    throw InputError("agent '" + agent_->name +
                     "': its speed times the denominators of its own cost and the map's is over the limit of 10^19; "
                     "round the costs, as to three decimals");
  }
  straight_parts_ *= cuts;
  diagonal_parts_ *= cuts;
  whole_ *= cuts;
  turn_cost_ *= cuts;
  first_debt_ = in_parts(step_debt_of(*agent_, appears()), whole_) + in_parts(agent_->state.turn_debt, whole_);
}

void Motion::take_state(Aim aim) {
  const AgentState& state = agent_->state;
  if (!state.rested_on.empty()) {
    IndexSet held;
    for (Key key = 0; key < keys_.size(); ++key) {
      held.set(key, has_rested_on(state, dangers_->keys()[key]));
    }
    give(held);
  }
  // The other searches take any debt for a step's, which is as good unless a rest on the start does something.
  const auto rest_matters = [&] {
    return aim == Aim::roam || aim == Aim::stops ||
           shared_cells(goal_.cells(), patch_of(agent_->start, layout())).any() ||
           dwell_on(given_inventory(), patch_of(agent_->start, layout())) || after_first_rest() != given_inventory();
  };
  is_midway_ =
      state.unhurt || (state.dwelt > 0 && !via_.empty()) || (state.turn_debt != Cost::zero() && rest_matters());
}

void Motion::give(const IndexSet& keys) {
  for (Key key = 0; key < keys_.size(); ++key) {
    if (keys.has(key)) {
      given_keys_.add(key);
      keys_[key].clear();
    }
  }
  keys_by_tile_ = by_tile(keys_);
  meets_only_base_ = std::ranges::none_of(
      dangers_->sources().subspan(1), [this](const Dangers::Source& source) { return source.exists_for(given_keys_); });
  if (given_keys_ == best_keys()) {
    keys_.clear();
    key_order_.reset();
  }
}

Motion Motion::giving(const IndexSet& keys) const {
  Motion easier = *this;
  easier.give(keys);
  return easier;
}

Motion Motion::without_state_rules() const {
  IndexSet conditions;
  for (const auto& [key, condition] : dangers_->conditions()) {
    conditions.add(key);
  }
  Motion easier = giving(conditions);
  easier.drains_ = easier.slides_ = easier.is_midway_ = false;
  easier.fixtures_.reset();
  if (!is_midway_) {
    return easier;
  }
  const AgentState& state = agent_->state;
  Agent agent = *agent_;
  if (state.dwelt > 0) {
    agent.dwell[0] -= std::exchange(agent.state.dwelt, 0);
    agent.wait = true;
  }
  easier.first_debt_ -= in_parts(std::exchange(agent.state.turn_debt, Cost::zero()), whole_);
  easier.change_agent(std::move(agent));
  if (state.unhurt && dangers_->next_deadly_tick(easier.given_keys_, agent_->start, agent_->start_tick, *meter_) ==
                          agent_->start_tick) {
    easier.change_dangers(dangers_->emptied({}));
    easier.given_keys_ = {};
    easier.keys_.clear();
    easier.give({});
    // A goal that opens late would never do so for a wave that has no danger to wait for.
    return easier.heading_for(goal_.cells());
  }
  return easier;
}

Motion Motion::with_all_fixtures() const {
  Motion same = *this;
  same.fixtures_ = std::make_shared<const Fixtures>(*dangers_, agent_->state, true, *meter_);
  return same;
}

Motion Motion::without_choices() const {
  Motion easier = giving(best_keys());
  easier.collect_by_tile_.clear();
  easier.collect_.clear();
  easier.via_.resize(via_.size() - needless_stops());
  return easier;
}

Motion Motion::with_free_steps() const {
  Motion easier = *this;
  Agent agent = *agent_;
  agent.wait = true;
  agent.diagonal_cost = {};
  agent.turn_cost = Cost::zero();
  easier.change_agent(std::move(agent));
  easier.slow_diagonals_ = false;
  easier.straight_parts_ = easier.diagonal_parts_ = 1;
  easier.whole_ = ground().costs().denominator();
  easier.turn_cost_ = 0;
  easier.first_debt_ = agent_->state.turn_debt != Cost::zero() ? 0 : first_debt_ / (whole_ / easier.whole_);
  return easier;
}

Motion Motion::taking_in_order(std::vector<Key> order) const {
  Motion harder = *this;
  harder.keys_.assign(keys_.size(), {});
  for (const Key key : order) {
    harder.keys_[key] = keys_[key];
  }
  harder.keys_by_tile_ = by_tile(harder.keys_);
  harder.key_order_ = std::move(order);
  return harder;
}

Motion Motion::heading_for(TileSet goal) const {
  Motion other = *this;
  Agent agent = *agent_;
  agent.goal = {};
  agent.at_goal = AtGoal::touch;
  other.change_agent(std::move(agent));
  other.goal_ = Target(std::move(goal));
  return other;
}

Motion Motion::staying_on(Cells goal) const {
  Motion other = *this;
  other.goal_ = Target(goal, AtGoal::stay, *dangers_, best_keys(), *meter_);
  other.stay_goals_.clear();
  Agent agent = *agent_;
  agent.goal = std::move(goal);
  agent.at_goal = AtGoal::stay;
  other.change_agent(std::move(agent));
  return other;
}

Motion Motion::with_danger(Timed timed, TileSet key) const {
  Reservation memory(meter_->budget());
  Dangers dangers = *dangers_;
  dangers.add_exactly(std::move(timed), !key.empty(), memory, *meter_);
  Motion harder = *this;
  harder.change_dangers(std::move(dangers));
  if (!key.empty()) {
    harder.keys_.resize(dangers_->keys().size());
    harder.keys_.push_back(std::move(key));
  }
  harder.give({});
  return harder;
}

void Motion::change_dangers(Dangers dangers) {
  changed_dangers_ = std::make_shared<const Dangers>(std::move(dangers));
  dangers_ = changed_dangers_.get();
}

void Motion::change_agent(Agent agent) {
  changed_agent_ = std::make_shared<const Agent>(std::move(agent));
  agent_ = changed_agent_.get();
}

Direction Motion::forced_step(Place place, Direction step) const {
  if (!slides_) {
    return no_direction;
  }
  const std::array<Direction, 6> by_slide{no_direction, 0, 2, 1, 3, step};
  const Direction way = by_slide.at(static_cast<std::size_t>(ground().effects().at(place).slide));
  // The corner floor lacks the gates, at which a slide stops.
  const bool is_open =
      way != no_direction && may_step(place, way) && has(ground().corner_floor(), layout().step(place, way));
  return is_open ? way : no_direction;
}

TileSteps Motion::steps_into(TileIndex tile) const {
  TileSteps steps{};
  for (Direction step = 0; step < direction_count() && ground().floor()[tile].any(); ++step) {
    steps.entering[step] = ground().entering(tile, step, agent_->corners);
  }
  return steps;
}

Motion::Pickups Motion::by_tile(const std::vector<TileSet>& sets) {
  Pickups pickups;
  for (std::uint32_t index = 0; index < sets.size(); ++index) {
    for (const Patch& patch : sets[index]) {
      pickups.emplace_back(patch.tile, index);
    }
  }
  std::ranges::sort(pickups);
  return pickups;
}

std::optional<std::pair<std::uint32_t, Tile>> Motion::first_pickup(const std::vector<TileSet>& sets,
                                                                   const Pickups& pickups, const IndexSet& taken,
                                                                   const Patch& resting) {
  for (const auto& [tile, index] : std::ranges::equal_range(pickups, resting.tile, {}, &Pickups::value_type::first)) {
    if (const Tile cells = taken.has(index) ? Tile{} : shared_cells(sets[index], resting); cells.any()) {
      return {{index, cells}};
    }
  }
  return std::nullopt;
}

Inventory Motion::given_inventory() const {
  Inventory held{.keys = given_keys_};
  if (fixtures_) {
    held.on = fixtures_->first_on();
    fixtures_->update_conditions(held);
  }
  return held;
}

Inventory Motion::after_first_rest() const {
  Inventory held = after_rest(given_inventory(), agent_->start);
  if (const Place start = layout().place_of(agent_->start); fixtures_) {
    fixtures_->throw_levers(held, start, ~fixtures_->first_armed(start));
  }
  return held;
}

Inventory Motion::first_inventory() const {
  if (!standing_ || !starts_at_rest()) {
    return given_inventory();
  }
  Inventory held = after_first_rest();
  held.stage = 0;
  held.collected = {};
  return held;
}

Inventory Motion::after_rest(Inventory held, Cell cell) const {
  const Patch resting = patch_of(cell, layout());
  for (const auto next : {&Motion::stop_on, &Motion::key_on}) {
    while (auto transition = (this->*next)(held, resting)) {
      held = std::move(transition->to);
    }
  }
  if (fixtures_) {
    fixtures_->take_items(held, layout().place_of(cell));
  }
  return held;
}

std::optional<Transition> Motion::via_on(const Inventory& held, const Patch& resting) const {
  const Tile cells = held.stage < via_.size() ? shared_cells(via_[held.stage], resting) : Tile{};
  return cells.any() ? std::optional{Transition{cells, held.with_next_stage(), dwell(held.stage)}} : std::nullopt;
}

std::optional<Transition> Motion::stop_on(const Inventory& held, const Patch& resting) const {
  if (auto stop = dwell(held.stage) == 0 ? via_on(held, resting) : std::nullopt) {
    return stop;
  }
  const auto stop = first_pickup(collect_, collect_by_tile_, held.collected, resting);
  return stop ? std::optional{Transition{stop->second, held.with_stop(stop->first)}} : std::nullopt;
}

std::optional<Transition> Motion::key_on(const Inventory& held, const Patch& resting) const {
  if (key_order_) {
    const auto next = std::ranges::find_if(*key_order_, [&](Key key) { return !held.keys.has(key); });
    const Tile cells = next == key_order_->end() ? Tile{} : shared_cells(keys_[*next], resting);
    return cells.any() ? std::optional{Transition{cells, held.with_key(*next)}} : std::nullopt;
  }
  const auto key = first_pickup(keys_, keys_by_tile_, held.keys, resting);
  return key ? std::optional{Transition{key->second, held.with_key(key->first)}} : std::nullopt;
}

std::optional<Transition> Motion::dwell_on(const Inventory& held, const Patch& resting) const {
  return dwell(held.stage) > 0 ? via_on(held, resting) : std::nullopt;
}

SIDESTEP_NOINLINE Tile Motion::goal_in(TileIndex tile, const IndexSet& keys, Tick tick) const {
  const Target* goal = &goal_;
  if (agent_->at_goal == AtGoal::stay && !keys_.empty() && find_patch(goal_.cells(), tile) != nullptr) {
    goal = &stay_goals_.try_emplace(keys, agent_->goal, AtGoal::stay, *dangers_, keys, *meter_).first->second;
  }
  const Patch* patch = find_patch(goal->cells(), tile);
  return patch == nullptr ? Tile{} : goal->counting(*patch, tick + 1);
}

}  // namespace sidestep
