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
      fixtures_(dangers.conditions().empty() ? nullptr : std::make_shared<const Fixtures>(dangers, false, meter)),
      straight_parts_((slow_diagonals_ ? agent.diagonal_cost : agent.turn_cost).denominator()),
      diagonal_parts_(agent.diagonal_cost.numerator()),
      whole_(ground().costs().denominator() * straight_parts_),
      turn_cost_(Effort{agent.turn_cost.numerator()} * ground().costs().denominator()),
      keys_(floors_among(dangers.keys(), ground(), meter)) {
  if (const double speed = static_cast<double>(agent.speed.steps()) / static_cast<double>(agent.speed.ticks());
      static_cast<double>(whole_) * std::ceil(speed) > limits::effort_parts) {
    throw InputError("agent '" + agent.name +
                     "': its speed times the denominators of its own cost and the map's is over the limit of 10^19; "
                     "round the costs, as to three decimals");
  }
  if (aim == Aim::stops || aim == Aim::stops_and_goal) {
    via_ = floors_among(agent.via, ground(), meter);
    collect_ = floors_among(agent.collect, ground(), meter);
  }
  collect_by_tile_ = by_tile(collect_);
  keys_by_tile_ = by_tile(keys_);
  if (aim == Aim::goal || aim == Aim::stops_and_goal) {
    goal_ = Target(agent.goal, agent.at_goal, dangers, best_keys(), meter);
  }
}

Motion Motion::giving(const IndexSet& keys) const {
  Motion easier = *this;
  for (Key key = 0; key < keys_.size(); ++key) {
    if (keys.has(key)) {
      easier.given_keys_.add(key);
      easier.keys_[key].clear();
    }
  }
  easier.keys_by_tile_ = by_tile(easier.keys_);
  easier.meets_only_base_ = std::ranges::none_of(dangers_->sources().subspan(1), [&](const Dangers::Source& source) {
    return source.exists_for(easier.given_keys_);
  });
  if (easier.given_keys_ == best_keys()) {
    easier.keys_.clear();
    easier.key_order_.reset();
  }
  return easier;
}

Motion Motion::without_state_rules() const {
  IndexSet conditions;
  for (const auto& [key, condition] : dangers_->conditions()) {
    conditions.add(key);
  }
  Motion easier = giving(conditions);
  easier.drains_ = easier.slides_ = false;
  easier.fixtures_.reset();
  return easier;
}

Motion Motion::with_all_fixtures() const {
  Motion same = *this;
  same.fixtures_ = std::make_shared<const Fixtures>(*dangers_, true, *meter_);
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

void Motion::change_agent(Agent agent) {
  changed_agent_ = std::make_shared<const Agent>(std::move(agent));
  agent_ = changed_agent_.get();
}

Direction Motion::first_heading() const {
  constexpr std::array<Direction, 5> by_heading{any_heading, 0, 2, 1, 3};
  return turns() ? by_heading.at(static_cast<std::size_t>(agent_->heading)) : any_heading;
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

Inventory Motion::first_inventory() const {
  const bool has_rested = standing_ && first_free() <= end_of(agent_->start_tick);
  Inventory held{.keys = given_keys_};
  if (fixtures_) {
    fixtures_->update_conditions(held);
  }
  if (has_rested) {
    held = after_rest(std::move(held), agent_->start);
    held.stage = 0;
    held.collected = {};
  }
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
