#include "reference/ground.hpp"

#include <algorithm>
#include <numeric>

namespace sidestep::reference {
namespace {

bool allows(Directions allowed, Cell from, Cell to) {
  return (to.x <= from.x || allowed.right) && (to.x >= from.x || allowed.left) && (to.y <= from.y || allowed.down) &&
         (to.y >= from.y || allowed.up);
}

}  // namespace

Heading heading_of(Cell from, Cell to) {
  if (!touch(from, to)) {
    return Heading::any;
  }
  if (from.x != to.x) {
    return to.x > from.x ? Heading::right : Heading::left;
  }
  return to.y > from.y ? Heading::down : Heading::up;
}

Ground::Ground(const Scenario& scenario)
    : scenario_(&scenario),
      opaque_(scenario.grid),
      gated_(scenario.grid),
      surfaces_(cell_count()),
      storeys_(cell_count(), scenario.floors.empty() ? 0 : -1) {
  for (int i = 0; i < std::ssize(scenario.floors); ++i) {
    for_each_cell(scenario.floors[i].area, [&](Cell cell) { storeys_[index_of(cell)] = i; });
  }
  for_each_cell(Rect{0, 0, grid().width(), grid().height()}, [&](Cell cell) {
    if (grid().is_floor(cell)) {
      floor_.push_back(cell);
    }
  });
  for (const Terrain& terrain : scenario.terrain) {
    parts_ = std::lcm(parts_, terrain.cost.value_or(Cost{}).denominator());
    for_each_cell(terrain.cells, [&](Cell cell) {
      Surface& surface = surfaces_[index_of(cell)];
      surface = {terrain.cost.value_or(surface.cost), terrain.enter.value_or(surface.enter),
                 terrain.leave.value_or(surface.leave)};
    });
  }
  for (Link link : scenario.links) {
    parts_ = std::lcm(parts_, link.cost.value_or(Cost{}).denominator());
    links_.push_back(link);
    if (link.both_ways) {
      std::swap(link.from, link.to);
      links_.push_back(link);
    }
  }
  for (const Gate& gate : scenario.gates) {
    add_key(gate.key);
    for_each_cell(gate.cells, [&](Cell cell) {
      gated_.set_wall(cell);
      opaque_.set_wall(cell, gate.opaque || !opaque_.is_floor(cell));
    });
  }
  for (const Hazard& hazard : scenario.hazards) {
    std::visit([this](const auto& kind) { add_key(kind.until); }, hazard);
  }
}

void Ground::add_key(const Cells& key) {
  if (!key.empty() && bit_of(key) == 0) {
    keys_.push_back(key);
  }
}

Keys Ground::bit_of(const Cells& key) const {
  const auto found = std::find(keys_.begin(), keys_.end(), key);
  return found == keys_.end() ? 0 : Keys{1} << (found - keys_.begin());
}

Keys Ground::keys_on(Cell cell) const {
  Keys keys = 0;
  for (std::size_t i = 0; i < keys_.size(); ++i) {
    keys |= keys_[i].contains(cell) ? Keys{1} << i : 0;
  }
  return keys;
}

Effort Ground::parts(const Agent& agent) const {
  return parts_ * agent.diagonal_cost.denominator() * agent.turn_cost.denominator();
}

bool Ground::may_cut_corner(const Agent& agent, Cell from, Cell to) const {
  const bool one = gated_.is_floor({from.x, to.y});
  const bool other = gated_.is_floor({to.x, from.y});
  return agent.corners == Corners::always || (agent.corners == Corners::one ? one || other : one && other);
}

std::optional<Effort> Ground::cost_of_step(const Agent& agent, Cell from, Cell to) const {
  if (!grid().is_floor(to)) {
    return std::nullopt;
  }
  const Surface& entered = surfaces_[index_of(to)];
  if (!touch(from, to)) {
    for (const Link& link : links_) {
      if (link.from == from && link.to == to) {
        return effort_of(link.cost.value_or(entered.cost), parts(agent));
      }
    }
    return std::nullopt;
  }
  const bool diagonal = from.x != to.x && from.y != to.y;
  if ((diagonal && (agent.moves == 4 || !may_cut_corner(agent, from, to))) || !allows(entered.enter, from, to) ||
      !allows(surfaces_[index_of(from)].leave, from, to)) {
    return std::nullopt;
  }
  const Effort straight = effort_of(entered.cost, parts(agent));
  return diagonal ? effort_of(agent.diagonal_cost, straight) : straight;
}

}  // namespace sidestep::reference
