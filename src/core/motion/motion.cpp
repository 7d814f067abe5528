#include "core/motion/motion.hpp"

#include <cmath>

#include "core/model/limits.hpp"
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

Tile shared_cells(const TileSet& set, const Patch& patch) {
  const Patch* found = find_patch(set, patch.tile);
  return found == nullptr ? Tile{} : found->cells & patch.cells;
}

/// The first of `sets` that has no bit in the layer's `held` yet, and some of the cells.
std::optional<Transition> first_gain(const std::vector<TileSet>& sets, Layer layer, std::uint64_t Layer::*held,
                                     const Patch& resting) {
  for (std::size_t i = 0; i < sets.size(); ++i) {
    if (const std::uint64_t bit = std::uint64_t{1} << i; (layer.*held & bit) == 0) {
      if (const Tile cells = shared_cells(sets[i], resting); cells.any()) {
        layer.*held |= bit;
        return Transition{cells, layer};
      }
    }
  }
  return std::nullopt;
}

}  // namespace

Motion::Motion(const Dangers& dangers, const Agent& agent, Aim aim, Meter& meter, std::optional<Standing> stood)
    : dangers_(&dangers),
      agent_(&agent),
      meter_(&meter),
      standing_(stood),
      slow_diagonals_(agent.moves == 8 && agent.diagonal_cost != Cost{}),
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
  if (aim == Aim::stops_and_goal) {
    via_ = floors_among(agent.via, ground(), meter);
    collect_ = floors_among(agent.collect, ground(), meter);
  }
  if (aim != Aim::roam) {
    goal_ = Target(agent.goal, agent.at_goal, dangers, ~KeySet{0}, meter);
  }
}

Motion Motion::without_choices() const {
  Motion easier = *this;
  easier.given_keys_ = ~KeySet{0};
  easier.keys_.clear();
  easier.collect_.clear();
  easier.via_.resize(via_.size() - needless_stops());
  return easier;
}

Motion Motion::taking_only(KeySet keys) const {
  Motion harder = *this;
  for (std::size_t key = 0; key < keys_.size(); ++key) {
    if ((keys >> key & 1U) == 0) {
      harder.keys_[key].clear();
    }
  }
  return harder;
}

Direction Motion::first_heading() const {
  constexpr std::array<Direction, 5> by_heading{any_heading, 0, 2, 1, 3};
  return turns() ? by_heading.at(static_cast<std::size_t>(agent_->heading)) : any_heading;
}

Layer Motion::first_layer() const {
  const bool has_rested = standing_ && first_free() <= end_of(agent_->start_tick);
  return {.keys = given_keys_ | (has_rested ? keys_on(agent_->start) : 0)};
}

KeySet Motion::keys_on(Cell cell) const {
  Layer layer;
  while (const auto key = key_on(layer, patch_of(cell, layout()))) {
    layer = key->to;
  }
  return layer.keys;
}

std::optional<Transition> Motion::via_on(const Layer& layer, const Patch& resting) const {
  const Tile cells = layer.stage < via_.size() ? shared_cells(via_[layer.stage], resting) : Tile{};
  if (!cells.any()) {
    return std::nullopt;
  }
  return Transition{cells, {layer.stage + 1, layer.collected, layer.keys}, dwell(layer.stage)};
}

std::optional<Transition> Motion::stop_on(const Layer& layer, const Patch& resting) const {
  const auto stop = dwell(layer.stage) == 0 ? via_on(layer, resting) : std::nullopt;
  return stop ? stop : first_gain(collect_, layer, &Layer::collected, resting);
}

std::optional<Transition> Motion::key_on(const Layer& layer, const Patch& resting) const {
  return first_gain(keys_, layer, &Layer::keys, resting);
}

std::optional<Transition> Motion::dwell_on(const Layer& layer, const Patch& resting) const {
  return dwell(layer.stage) > 0 ? via_on(layer, resting) : std::nullopt;
}

Tile Motion::goal_in(TileIndex tile, KeySet keys, Tick tick) const {
  const Target* goal = &goal_;
  if (agent_->at_goal == AtGoal::stay && !keys_.empty() && find_patch(goal_.cells(), tile) != nullptr) {
    goal = &stay_goals_.try_emplace(keys, agent_->goal, AtGoal::stay, *dangers_, keys, *meter_).first->second;
  }
  const Patch* patch = find_patch(goal->cells(), tile);
  return patch == nullptr ? Tile{} : goal->counting(*patch, tick + 1);
}

}  // namespace sidestep
