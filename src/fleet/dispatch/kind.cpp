#include "fleet/dispatch/kind.hpp"

#include "core/world/world_access.hpp"

namespace sidestep::dispatch {
namespace {

/// A shorter wait is left to the search of the next few ticks.
constexpr std::int64_t shortest_toll = 8;

}  // namespace

Kind::Kind(const Agent& agent, const Nodes& nodes, std::size_t bytes, Meter& meter)
    : agent_(essence_of(agent)),
      pace_{agent.speed, agent.radius.has_value()},
      nodes_(&nodes),
      guide_bytes_(bytes),
      meter_(&meter) {}

Agent Kind::essence_of(const Agent& agent) {
  return {.at_goal = AtGoal::stay,
          .speed = agent.speed,
          .wait = agent.wait,
          .moves = agent.moves,
          .corners = agent.corners,
          .diagonal_cost = agent.diagonal_cost,
          .turn_cost = agent.turn_cost,
          .margin = agent.margin,
          .clearance = agent.clearance,
          .radius = agent.radius,
          .state = {.rested_on = agent.state.rested_on}};
}

bool Kind::enter(const World& world) {
  times_.reset();
  const auto before = std::exchange(dangers_, WorldAccess::dangers_for(world, agent_, meter_->budget()));
  motion_.emplace(*dangers_, agent_, Aim::roam, *meter_);
  held_ = motion_->first_inventory();
  if (std::ranges::any_of(dangers_->sources(), [](const auto& source) { return source.timeline.size() != 0; })) {
    times_.emplace(*motion_, true_world_, *meter_);
  }
  charge_.cover(Roads::bytes_for(*motion_, *nodes_), meter_->budget());
  surveyed_until_.assign(times_ || !tolls_.empty() ? nodes_->size() : 0, 0);
  tolls_.resize(surveyed_until_.size());
  next_survey_ = 0;
  if (before != nullptr && &before->ground() == &dangers_->ground()) {
    return false;
  }
  Roads roads(*motion_, *nodes_, *meter_);
  if (roads == roads_) {
    return false;
  }
  roads_ = std::move(roads);
  guide_.emplace(*roads_, guide_bytes_, meter_->budget());
  return has_new_roads_ = true;
}

std::vector<Node> Kind::nodes_among(const Cells& cells) const {
  std::vector<Node> found;
  for (const Patch& patch : floor_among(cells, motion_->ground(), *meter_)) {
    patch.cells.for_each([&](Spot spot) { found.push_back(nodes_->at(Place{patch.tile * no_spot + spot})); });
  }
  return found;
}

Tick Kind::safe_until(Node node, Tick tick) {
  const SafeTimes::Stretch stretch = times_ ? times_->at(held_, nodes_->place(node), tick) : SafeTimes::Stretch{};
  return stretch.safe ? stretch.end : tick;
}

bool Kind::is_cut(Arc arc, Tick tick) {
  return times_ && !roads_->is_link(arc) &&
         times_->swaps(held_, nodes_->place(roads_->end_of(arc)), roads_->way_of(arc), tick);
}

namespace {

Price toll_for(Tick wait) {
  return wait < shortest_toll ? 0 : static_cast<Price>(std::min<Tick>(wait, 4'096)) * plain_price;
}

}  // namespace

bool Kind::survey(Tick tick) {
  bool has_changed = std::exchange(has_new_roads_, false);
  bool has_closed = has_changed;
  const bool is_due = tick >= next_survey_;
  next_survey_ = is_due ? forever : next_survey_;
  for (Node node = 0; is_due && node < tolls_.size(); ++node) {
    if (surveyed_until_[node] <= tick) {
      const auto now =
          times_ && roads_->fits(node) ? times_->at(held_, nodes_->place(node), tick) : SafeTimes::Stretch{};
      const Tick wait = now.safe ? 0 : narrowed(steps_within(pace_.speed, std::min<Tick>(now.end - tick, 1 << 20)));
      const Price toll = !now.safe && now.end == forever ? no_price : toll_for(wait);
      has_changed = has_changed || toll != tolls_[node];
      has_closed = has_closed || (toll == no_price) != (tolls_[node] == no_price);
      tolls_[node] = toll;
      // A toll is kept until the node opens: one that fell with each tick would renew the guide as often.
      surveyed_until_[node] = now.end;
    }
    next_survey_ = std::min(next_survey_, surveyed_until_[node]);
  }
  if (has_closed) {
    std::vector<bool> closed(nodes_->size());
    for (Node node = 0; node < tolls_.size(); ++node) {
      closed[node] = tolls_[node] == no_price;
    }
    reach_ = Reach(*roads_, std::move(closed));
  }
  version_ += has_changed ? 1 : 0;
  return has_changed;
}

}  // namespace sidestep::dispatch
