// How one agent moves in one world: layers of cells, the steps and turns within a layer, and the rests that lead to
// another. Waves, floods and tracers read it, forward or backward, and know no rule of movement themselves.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/model/pace.hpp"
#include "core/model/robot.hpp"
#include "core/motion/target.hpp"
#include "core/tile/flood.hpp"

namespace sidestep {

/// Effort in the parts of which every cost is a whole number. As an instant, all the effort given since tick 0.
using Effort = WideTick;

/// A heading is a straight Direction, or this.
inline constexpr Direction any_heading = no_direction;

/// What an agent has done so far.
struct Layer {
  /// The stops of `via` that it has served.
  std::uint32_t stage = 0;
  /// A bit for each stop of `collect`.
  std::uint64_t collected = 0;
  KeySet keys = 0;

  /// If so, an agent that may wait is never worse off here than in `other`.
  [[nodiscard]] bool covers(const Layer& other) const {
    return stage >= other.stage && (other.collected & ~collected) == 0 && (other.keys & ~keys) == 0;
  }
  friend auto operator<=>(const Layer&, const Layer&) = default;
};

/// Resting on `cells` leads to the layer `to`, `dwell` ticks later.
struct Transition {
  Tile cells{};
  Layer to;
  Tick dwell = 0;
};

/// What a question sets an agent to do.
enum class Aim { roam, goal, stops_and_goal };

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

  /// An easier motion: the agent holds every key from the start, and has no stops but those that let it pause.
  [[nodiscard]] Motion without_choices() const;
  /// A harder one, whose plans hold in this: the agent passes over all but these keys.
  [[nodiscard]] Motion taking_only(KeySet keys) const;

  [[nodiscard]] const Dangers& dangers() const { return *dangers_; }
  [[nodiscard]] const Ground& ground() const { return dangers_->ground(); }
  [[nodiscard]] const Layout& layout() const { return dangers_->layout(); }
  [[nodiscard]] const Agent& agent() const { return *agent_; }
  [[nodiscard]] std::optional<Standing> standing() const { return standing_; }

  [[nodiscard]] bool has_layers() const { return !via_.empty() || !collect_.empty() || !keys_.empty(); }
  /// The keys and stops that it may take in any order. Each can double the layers.
  [[nodiscard]] std::size_t choices() const {
    return collect_.size() + keys_.size() - static_cast<std::size_t>(std::ranges::count_if(keys_, &TileSet::empty));
  }
  /// The stops of `via` that it is no worse off without: a dwell is a pause for an agent that may not wait.
  [[nodiscard]] std::size_t needless_stops() const { return agent_->wait || agent_->dwell.empty() ? via_.size() : 0; }
  [[nodiscard]] bool has_unit_costs() const { return ground().costs().all_one() && !turns() && !slow_diagonals_; }
  /// Whether a state is just a cell, and every step costs 1 and can be taken back.
  [[nodiscard]] bool is_plain() const {
    return !has_layers() && has_unit_costs() && ground().is_plain() && dangers_->sources().size() == 1 && !standing_ &&
           !appears_in_debt(*agent_);
  }

  // Within a layer.

  [[nodiscard]] Direction direction_count() const { return agent_->moves == 8 ? 8 : 4; }
  [[nodiscard]] bool turns() const { return turn_cost_ != 0; }
  [[nodiscard]] Direction heading_count() const { return turns() ? 4 : 1; }
  [[nodiscard]] Direction first_heading() const;
  /// Steps of one kind into a cell cost the same and leave the same heading.
  [[nodiscard]] Direction kind_count() const { return turns() ? 4 : 1 + Direction{slow_diagonals_}; }
  [[nodiscard]] Direction kind_of(Direction step) const {
    return turns() ? step : Direction{slow_diagonals_ && step >= 4};
  }
  [[nodiscard]] Tile entering(TileIndex tile, Direction step) const {
    return ground().entering(tile, step, agent_->corners);
  }
  /// The steps as a flood takes them, whatever they cost.
  [[nodiscard]] FloodArea flood_area(FloodArea::Kind kind) const {
    return {&ground(), ground().floor(), gait_of(*agent_), kind};
  }

  [[nodiscard]] Effort step_cost(CostId cost, Direction kind) const {
    return Effort{ground().costs().numerator(cost)} *
           (slow_diagonals_ && kind == 1 ? diagonal_parts_ : straight_parts_);
  }
  [[nodiscard]] Effort link_cost(const LinkStep& link) const { return step_cost(link.cost, 0); }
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
  [[nodiscard]] Effort first_free() const {
    const Tick appears = standing_ ? standing_->since : agent_->start_tick;
    return end_of(appears) + (appears_in_debt(*agent_, appears) ? whole_ : 0);
  }

  // Between layers. Each gives one transition that some of the cells take, if there is one.

  [[nodiscard]] std::optional<Transition> stop_on(const Layer& layer, const Patch& resting) const;
  [[nodiscard]] std::optional<Transition> key_on(const Layer& layer, const Patch& resting) const;
  [[nodiscard]] std::optional<Transition> dwell_on(const Layer& layer, const Patch& resting) const;

  [[nodiscard]] Layer first_layer() const;
  [[nodiscard]] bool has_made_all_stops(const Layer& layer) const {
    return layer.stage == via_.size() && static_cast<std::size_t>(std::popcount(layer.collected)) == collect_.size();
  }

  [[nodiscard]] const std::vector<TileSet>& via() const { return via_; }
  [[nodiscard]] Tick dwell(std::size_t stop) const { return stop < agent_->dwell.size() ? agent_->dwell[stop] : 0; }
  [[nodiscard]] const std::vector<TileSet>& collect() const { return collect_; }
  [[nodiscard]] const std::vector<TileSet>& keys() const { return keys_; }
  /// The keys on a cell.
  [[nodiscard]] KeySet keys_on(Cell cell) const;

  /// For an agent that holds every key, so the widest there is. Empty for one that roams.
  [[nodiscard]] const Target& goal() const { return goal_; }
  /// The goal's cells in a tile on which an agent succeeds that ends `tick` uncaught there, then holding `keys`.
  [[nodiscard]] Tile goal_in(TileIndex tile, KeySet keys, Tick tick) const;

 private:
  [[nodiscard]] std::optional<Transition> via_on(const Layer& layer, const Patch& resting) const;

  const Dangers* dangers_;
  const Agent* agent_;
  Meter* meter_;
  std::optional<Standing> standing_;
  KeySet given_keys_ = 0;
  bool slow_diagonals_;
  /// What turns the numerator of a cell's cost into Effort.
  std::int64_t straight_parts_;
  std::int64_t diagonal_parts_;
  /// The Effort of a step on plain floor.
  std::int64_t whole_;
  Effort turn_cost_;
  std::vector<TileSet> via_;
  std::vector<TileSet> collect_;
  std::vector<TileSet> keys_;
  Target goal_;
  mutable std::map<KeySet, Target> stay_goals_;
};

}  // namespace sidestep
