// How one agent moves in one world: its steps and turns, and the rests that change its inventory. Every search reads
// it, a cell or a tile at a time, and knows no rule of movement itself.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "core/model/pace.hpp"
#include "core/model/start.hpp"
#include "core/motion/fixtures.hpp"
#include "core/motion/target.hpp"
#include "core/motion/tick_order.hpp"
#include "core/tile/flood.hpp"
#include "core/tile/shift.hpp"

namespace sidestep {

/// Effort in the parts of which every cost is a whole number. As an instant, all the effort given since tick 0.
using Effort = WideTick;

/// A heading is a straight Direction, or this.
inline constexpr Direction any_heading = no_direction;

[[nodiscard]] constexpr Direction direction_of(Heading heading) {
  return std::array<Direction, 5>{any_heading, 0, 2, 1, 3}[static_cast<std::size_t>(heading)];
}
[[nodiscard]] constexpr Heading heading_of(Direction direction) {
  return direction >= 4 ? Heading::any
                        : std::array{Heading::right, Heading::left, Heading::down, Heading::up}[direction];
}

/// Resting on `cells` leads to the inventory `to`, `dwell` ticks later.
struct Transition {
  Tile cells{};
  Inventory to;
  Tick dwell = 0;
};

/// A step or a link from a cell.
struct Successor {
  Place to = 0;
  /// no_direction for a link.
  Direction direction = no_direction;
  CostId cost = 0;
  const LinkStep* link = nullptr;
};

/// The steps into one tile.
struct TileSteps {
  /// By direction, the cells that can be entered.
  std::array<Tile, 8> entering;

  /// The cells that a step enters. `from(side)` gives those that take it in each neighbour, as for `stepped`.
  template <Direction direction, class From>
  [[nodiscard]] Tile advance(From from) const {
    return stepped<direction>(from) & entering[direction];
  }
};

/// What a question sets an agent to do.
enum class Aim { roam, goal, stops, stops_and_goal };

/// An agent that has stood uncaught on its start up to its `start_tick`, and may go on standing there.
struct Standing {
  Tick since = 0;
  /// It is so many ticks into a dwell there. Those are lost: one that may wait begins again, and one that may not must
  /// leave before the dwell is served.
  Tick dwelt = 0;
};

class Motion {
 public:
  /// All must outlive it. Throws InputError if the costs are too fine to count.
  Motion(const Dangers& dangers, const Agent& agent, Aim aim, Meter& meter, std::optional<Standing> stood = {});

  // Relaxations: whatever the agent can do in this motion, it can do as early in them.

  /// It has these keys from the start.
  [[nodiscard]] Motion giving(const IndexSet& keys) const;
  /// No danger that has a condition exists for it, nothing drains it, it need not slide, and it is not midway.
  [[nodiscard]] Motion without_state_rules() const;
  /// It has every key from the start, and no stops but those that let it pause.
  [[nodiscard]] Motion without_choices() const;
  /// It may wait, turns at no cost, and pays for a diagonal step as for a straight one.
  [[nodiscard]] Motion with_free_steps() const;
  [[nodiscard]] bool has_free_steps() const { return agent_->wait && !turns() && !slow_diagonals_; }

  /// A restriction, whose plans hold in this: it takes only these keys, and each only after the one before.
  [[nodiscard]] Motion taking_in_order(std::vector<Key> order) const;
  [[nodiscard]] bool takes_keys_in_order() const { return key_order_.has_value(); }

  /// The same motion, but it also takes the items and throws the levers on which nothing depends.
  [[nodiscard]] Motion with_all_fixtures() const;
  /// The same motion, but the agent is to touch one of these floor cells.
  [[nodiscard]] Motion heading_for(TileSet goal) const;
  /// The same motion, but the agent is to stay for good on one of these cells.
  [[nodiscard]] Motion staying_on(Cells goal) const;
  /// A restriction: cells are deadly just as `timed` says, whatever the agent's margin, until it has rested on `key`.
  [[nodiscard]] Motion with_danger(Timed timed, TileSet key = {}) const;

  [[nodiscard]] const Dangers& dangers() const { return *dangers_; }
  [[nodiscard]] const Ground& ground() const { return dangers_->ground(); }
  [[nodiscard]] const Layout& layout() const { return dangers_->layout(); }
  [[nodiscard]] const Agent& agent() const { return *agent_; }
  [[nodiscard]] std::optional<Standing> standing() const { return standing_; }

  [[nodiscard]] TickOrder order() const { return TickOrder::of(ground().rules().order); }

  // What holds of it.

  /// Whether a rule applies that planes of bits cannot hold: a condition, energy that drains, a slide, or a start
  /// midway through a dwell or a turn. Then only the searches of `search/states` can follow it.
  [[nodiscard]] bool has_state_rules() const { return fixtures_ != nullptr || drains_ || slides_ || is_midway_; }
  [[nodiscard]] bool drains() const { return drains_; }
  [[nodiscard]] bool slides() const { return slides_; }
  /// Whether every step and turn ends just as a tick does.
  [[nodiscard]] bool keeps_to_ticks() const { return whole_ == 1 && agent_->speed.steps() <= agent_->speed.ticks(); }
  /// Whether its stops or keys can change. A wave has a layer of cells for each inventory.
  [[nodiscard]] bool has_layers() const { return !via_.empty() || !collect_.empty() || !keys_by_tile_.empty(); }
  [[nodiscard]] bool has_stops() const { return !via_.empty() || !collect_.empty(); }
  /// The keys and stops that it may take in any order. Each can double the layers.
  [[nodiscard]] std::size_t choices() const {
    return collect_.size() + keys_.size() - static_cast<std::size_t>(std::ranges::count_if(keys_, &TileSet::empty));
  }
  /// The stops of `via` that it is no worse off without: a dwell is a pause for an agent that may not wait.
  [[nodiscard]] std::size_t needless_stops() const { return agent_->wait || agent_->dwell.empty() ? via_.size() : 0; }
  [[nodiscard]] bool has_unit_costs() const {
    return ground().costs().all_one() && !turns() && !slow_diagonals_ && whole_ == 1;
  }
  /// Whether every step and link can be taken back.
  [[nodiscard]] bool is_reversible() const { return !ground().has_one_way() && !ground().has_one_way_links(); }
  /// Whether each tick gives one step on plain floor, in any direction, from the first tick on.
  [[nodiscard]] bool steps_once_a_tick() const {
    return agent_->speed == Speed{} && !turns() && !slow_diagonals_ && !standing_ && first_debt_ == 0;
  }
  /// Whether its inventory is fixed, and meets no dangers but the base.
  [[nodiscard]] bool meets_only_base() const { return !has_layers() && meets_only_base_ && !has_state_rules(); }
  /// Whether a state is just a cell, and every step costs 1 and can be taken back.
  [[nodiscard]] bool is_plain() const {
    return meets_only_base() && has_unit_costs() && ground().is_plain() && !standing_ && first_debt_ == 0;
  }

  // Steps and turns, hazards aside.

  [[nodiscard]] TileSteps steps_into(TileIndex tile) const;
  [[nodiscard]] bool may_step(Place from, Direction step) const {
    return ground().may_step(from, step, agent_->corners);
  }
  [[nodiscard]] CostId cost_of(Place place) const { return ground().costs().at(place / no_spot, place % no_spot); }
  /// Calls `visit(successor)` for each step and link from a floor cell.
  template <class Visitor>
  void for_each_successor(Place from, Visitor visit) const {
    for (Direction step = 0; step < direction_count(); ++step) {
      if (const Place to = layout().step(from, step); may_step(from, step)) {
        visit(Successor{to, step, cost_of(to)});
      }
    }
    for_each_link(from, visit);
  }
  template <class Visitor>
  void for_each_link(Place from, Visitor visit) const {
    for (const LinkStep& link : ground().links_from(from / no_spot, from % no_spot)) {
      if (const Place to = layout().place_of(link.to); has(ground().floor(), to)) {
        visit(Successor{to, no_direction, link.cost, &link});
      }
    }
  }

  /// The step that a cell forces after `step` into it, which is no_direction for a link or on appearing; or none.
  [[nodiscard]] Direction forced_step(Place place, Direction step) const;
  /// The energy that a step or a link into the cell uses.
  [[nodiscard]] std::int64_t drain(Place to) const {
    return drains_ ? agent_->drain + ground().effects().at(to).drain : 0;
  }
  /// What a rest on the cell raises its energy to.
  [[nodiscard]] std::int64_t refill(Place place) const {
    return !agent_->energy ? 0
                           : std::min<std::int64_t>(ground().effects().at(place).refill,
                                                    agent_->max_energy.value_or(*agent_->energy));
  }

  [[nodiscard]] Direction direction_count() const { return agent_->moves == 8 ? 8 : 4; }
  [[nodiscard]] bool turns() const { return turn_cost_ != 0; }
  [[nodiscard]] Direction heading_count() const { return turns() ? 4 : 1; }
  [[nodiscard]] Direction first_heading() const { return turns() ? direction_of(agent_->heading) : any_heading; }
  [[nodiscard]] Direction first_forced_step() const {
    return forced_step(layout().place_of(agent_->start), direction_of(agent_->state.sliding));
  }
  /// Steps of one kind into a cell cost the same and leave the same heading.
  [[nodiscard]] Direction kind_count() const { return turns() ? 4 : 1 + Direction{slow_diagonals_}; }
  [[nodiscard]] Direction kind_of(Direction step) const {
    return turns() ? step : Direction{slow_diagonals_ && step >= 4};
  }
  /// The steps as a flood takes them, whatever they cost.
  [[nodiscard]] FloodArea flood_area(FloodArea::Kind kind) const {
    return {&ground(), ground().floor(), gait_of(*agent_), kind};
  }

  [[nodiscard]] Effort step_cost(CostId cost, Direction kind) const {
    return Effort{ground().costs().numerator(cost)} *
           (slow_diagonals_ && kind == 1 ? diagonal_parts_ : straight_parts_);
  }
  [[nodiscard]] Effort cost(const Successor& step) const {
    return step_cost(step.cost, step.link != nullptr || turns() ? 0 : kind_of(step.direction));
  }
  /// Of a straight step on plain floor.
  [[nodiscard]] Effort unit_cost() const { return whole_; }
  [[nodiscard]] Effort link_cost(const LinkStep& link) const { return step_cost(link.cost, 0); }
  /// The ticks that a step takes if it `steps_once_a_tick`; 0 unless that is a whole number.
  [[nodiscard]] std::int64_t whole_ticks(CostId cost) const {
    const Costs& costs = ground().costs();
    return costs.numerator(cost) % costs.denominator() == 0 ? costs.numerator(cost) / costs.denominator() : 0;
  }
  /// By the shorter way.
  [[nodiscard]] Effort turn_cost(Direction from, Direction to) const {
    return from == to || from == any_heading || to == any_heading ? 0 : turn_cost_ * (from == opposite(to) ? 2 : 1);
  }

  /// The instant at which a tick ends, and the next begins.
  [[nodiscard]] Effort end_of(Tick tick) const { return steps_within(agent_->speed, tick) * whole_; }
  /// The first tick that ends at `instant` ≥ 0 or later.
  [[nodiscard]] Tick tick_reaching(Effort instant) const {
    return ticks_for(agent_->speed, quotient(instant + whole_ - 1, whole_));
  }

  /// When the agent first owes nothing.
  [[nodiscard]] Effort first_free() const { return end_of(appears()) + first_debt_; }
  /// Whether it has rested on its start by the end of its `start_tick`.
  [[nodiscard]] bool starts_at_rest() const {
    return agent_->state.turn_debt != Cost::zero() || first_free() <= end_of(agent_->start_tick);
  }

  // The inventory. Each of the first three gives one transition that some of the cells take, if there is one.

  [[nodiscard]] std::optional<Transition> stop_on(const Inventory& held, const Patch& resting) const;
  [[nodiscard]] std::optional<Transition> key_on(const Inventory& held, const Patch& resting) const;
  [[nodiscard]] std::optional<Transition> dwell_on(const Inventory& held, const Patch& resting) const;
  /// After all the transitions that a rest on the cell sets off, but for a dwell and levers.
  [[nodiscard]] Inventory after_rest(Inventory held, Cell cell) const;

  /// Null if no item, lever or lock matters to it.
  [[nodiscard]] const Fixtures* fixtures() const { return fixtures_.get(); }

  /// What it has before it rests anywhere, and what it has as its `start_tick` begins.
  [[nodiscard]] Inventory given_inventory() const;
  [[nodiscard]] Inventory first_inventory() const;
  /// After its first rest on its start, but for a dwell.
  [[nodiscard]] Inventory after_first_rest() const;
  /// The keys of an inventory that dominates all that the agent can come to have.
  [[nodiscard]] IndexSet best_keys() const { return IndexSet::first(dangers_->keys().size()); }
  [[nodiscard]] bool has_made_all_stops(const Inventory& held) const {
    return held.stage == via_.size() && held.collected.size() == collect_.size();
  }

  [[nodiscard]] const std::vector<TileSet>& via() const { return via_; }
  [[nodiscard]] Tick dwell(std::size_t stop) const { return stop < agent_->dwell.size() ? agent_->dwell[stop] : 0; }
  /// Without those that the agent's state has made.
  [[nodiscard]] const std::vector<TileSet>& collect() const { return collect_; }
  [[nodiscard]] const std::vector<TileSet>& keys() const { return keys_; }

  /// For an agent that holds every key, so the widest there is. Empty for one that roams.
  [[nodiscard]] const Target& goal() const { return goal_; }
  /// The goal's cells in a tile on which an agent succeeds that ends `tick` uncaught there, then holding `keys`.
  [[nodiscard]] Tile goal_in(TileIndex tile, const IndexSet& keys, Tick tick) const;

 private:
  /// A tile, and a stop or a key that has cells in it.
  using Pickups = std::vector<std::pair<TileIndex, std::uint32_t>>;

  [[nodiscard]] static Pickups by_tile(const std::vector<TileSet>& sets);
  /// The first of `sets` that is not `taken` and has some of the cells, and those cells.
  [[nodiscard]] static std::optional<std::pair<std::uint32_t, Tile>> first_pickup(const std::vector<TileSet>& sets,
                                                                                  const Pickups& pickups,
                                                                                  const IndexSet& taken,
                                                                                  const Patch& resting);
  [[nodiscard]] std::optional<Transition> via_on(const Inventory& held, const Patch& resting) const;
  void change_agent(Agent agent);
  void change_dangers(Dangers dangers);
  [[nodiscard]] Tick appears() const { return standing_ ? standing_->since : agent_->start_tick; }
  void count_effort();
  void give(const IndexSet& keys);
  /// Applies the agent's state, and finds whether that leaves it midway.
  void take_state(Aim aim);

  const Dangers* dangers_;
  /// The dangers, if they are not the caller's.
  std::shared_ptr<const Dangers> changed_dangers_;
  const Agent* agent_;
  /// The agent, if it is not the caller's.
  std::shared_ptr<const Agent> changed_agent_;
  Meter* meter_;
  std::optional<Standing> standing_;
  IndexSet given_keys_;
  std::optional<std::vector<Key>> key_order_;
  bool meets_only_base_;
  bool slow_diagonals_;
  bool drains_;
  bool slides_;
  bool is_midway_ = false;
  std::shared_ptr<const Fixtures> fixtures_;
  /// What turns the numerator of a cell's cost into Effort.
  std::int64_t straight_parts_;
  std::int64_t diagonal_parts_;
  /// The Effort of a step on plain floor.
  std::int64_t whole_;
  Effort turn_cost_;
  Effort first_debt_ = 0;
  std::vector<TileSet> via_;
  std::vector<TileSet> collect_;
  std::vector<TileSet> keys_;
  Pickups collect_by_tile_;
  Pickups keys_by_tile_;
  Target goal_;
  mutable std::map<IndexSet, Target> stay_goals_;
};

}  // namespace sidestep
