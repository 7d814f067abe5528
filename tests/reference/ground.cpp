#include "reference/ground.hpp"

#include <algorithm>
#include <bit>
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

bool is_on(const Agent& agent, Cell cell, const Cells& cells) {
  return std::ranges::any_of(cells.rects(), [&](Rect rect) {
    return cell.x < rect.x + rect.width && rect.x < cell.x + agent.size.width && cell.y < rect.y + rect.height &&
           rect.y < cell.y + agent.size.height;
  });
}

Cell ahead_of(Cell cell, Heading heading) {
  if (heading == Heading::right || heading == Heading::left) {
    return {cell.x + (heading == Heading::right ? 1 : -1), cell.y};
  }
  return {cell.x, cell.y + (heading == Heading::down ? 1 : -1)};
}

Ground::Ground(const Scenario& scenario)
    : scenario_(&scenario),
      opaque_(scenario.grid),
      gated_(scenario.grid),
      surfaces_(cell_count()),
      storeys_(cell_count(), scenario.floors.empty() ? 0 : -1),
      marks_(cell_count()) {
  for (int i = 0; i < std::ssize(scenario.floors); ++i) {
    for_each_cell(scenario.floors[i].area, [&](Cell cell) { storeys_[index_of(cell)] = i; });
  }
  for_each_cell(Rect{0, 0, grid().width(), grid().height()}, [&](Cell cell) {
    if (grid().is_floor(cell)) {
      floor_.push_back(cell);
    }
  });
  for (const Terrain& terrain : scenario.terrain) {
    add_terrain(terrain);
  }
  for (Link link : scenario.links) {
    parts_ = std::lcm(parts_, link.cost.value_or(Cost{}).denominator());
    links_.push_back(link);
    if (link.both_ways) {
      std::swap(link.from, link.to);
      links_.push_back(link);
    }
  }
  for (std::size_t i = 0; i < scenario.gates.size(); ++i) {
    add_gate(i);
  }
  for (const Hazard& hazard : scenario.hazards) {
    std::visit([this](const auto& kind) { add_key(kind.until); }, hazard);
  }
  for (const Item& item : scenario.items) {
    add_item(item);
  }
  for (std::size_t i = 0; i < scenario.levers.size(); ++i) {
    mark(scenario.levers[i].cells, &Marks::levers, bit_at(i));
  }
  screens_ = opaque_;
  for (const Terrain& terrain : scenario.terrain) {
    for_each_cell(terrain.sight ? terrain.cells : Cells{}, [&](Cell cell) {
      if (!grid().is_floor(cell) && !between_floors(cell)) {
        screens_.set_wall(cell, terrain.sight != Visibility::clear);
      }
    });
  }
}

void Ground::add_terrain(const Terrain& terrain) {
  parts_ = std::lcm(parts_, terrain.cost.value_or(Cost{}).denominator());
  for_each_cell(terrain.cells, [&](Cell cell) {
    Surface& old = surfaces_[index_of(cell)];
    old = {terrain.cost.value_or(old.cost),          terrain.enter.value_or(old.enter),
           terrain.leave.value_or(old.leave),        terrain.drain.value_or(old.drain),
           terrain.refill.value_or(old.refill),      terrain.slide.value_or(old.slide),
           terrain.sight ? terrain.sight : old.sight};
  });
}

void Ground::add_gate(std::size_t index) {
  const Gate& gate = scenario_->gates[index];
  add_key(gate.key);
  if (!gate.spends.empty()) {
    mark(gate.cells, &Marks::locks, bit_at(index));
  }
  for_each_cell(gate.cells, [&](Cell cell) {
    gated_.set_wall(cell);
    opaque_.set_wall(cell, gate.opaque || !opaque_.is_floor(cell));
  });
}

void Ground::add_key(const Cells& key) {
  if (!key.empty() && bit_of(key) == 0) {
    mark(key, &Marks::keys, bit_at(keys_.size()));
    keys_.push_back(key);
  }
}

void Ground::add_item(const Item& item) {
  Bits& all = items_.emplace_back();
  for_each_cell(item.cells, [&](Cell cell) {
    if (Bits& here = marks_[index_of(cell)].items; grid().is_floor(cell) && (here & all) == 0) {
      all |= bit_at(item_count_);
      here |= bit_at(item_count_++);
    }
  });
}

void Ground::mark(const Cells& cells, Bits Marks::*kind, Bits bit) {
  for_each_cell(cells, [&](Cell cell) { marks_[index_of(cell)].*kind |= bit; });
}

Keys Ground::bit_of(const Cells& key) const {
  const auto found = std::find(keys_.begin(), keys_.end(), key);
  return found == keys_.end() ? 0 : Keys{1} << (found - keys_.begin());
}

Marks Ground::marks_under(Size size, Cell cell) const {
  Marks all;
  for (int i = 0; i < size.width * size.height; ++i) {
    const Marks& one = marks_[index_of({cell.x + i % size.width, cell.y + i / size.width})];
    all = {all.keys | one.keys, all.items | one.items, all.levers | one.levers, all.locks | one.locks};
  }
  return all;
}

Bits Ground::items_named(const std::string& name) const {
  return items_.at(std::ranges::find(scenario_->items, name, &Item::name) - scenario_->items.begin());
}

Keys Ground::lever_fact(const std::string& name, bool on) const {
  const std::vector<Lever>& levers = scenario_->levers;
  return name.empty() ? 0 : lever_fact(std::ranges::find(levers, name, &Lever::name) - levers.begin(), on);
}

Keys Ground::item_fact(std::size_t gate) const {
  const Gate& door = scenario_->gates[gate];
  return door.needs.empty() && door.spends.empty() ? 0 : bit_at(keys_.size() + 2 * scenario_->levers.size() + gate);
}

Keys Ground::lifters_of_gate(std::size_t gate) const {
  const Gate& door = scenario_->gates[gate];
  return bit_of(door.key) | lever_fact(door.while_, false) | lever_fact(door.unless, true) | item_fact(gate);
}

Marks Ground::marks_on(const Cells& cells) const {
  Marks all;
  for_each_cell(cells, [&](Cell cell) {
    all.keys |= marks_[index_of(cell)].keys;
    all.items |= marks_[index_of(cell)].items;
  });
  return all;
}

Bits Ground::locks_named(const std::vector<std::string>& names) const {
  Bits bits = 0;
  for (std::size_t i = 0; i < scenario_->gates.size(); ++i) {
    const Gate& gate = scenario_->gates[i];
    bits |= !gate.spends.empty() && std::ranges::count(names, gate.name) > 0 ? bit_at(i) : 0;
  }
  return bits;
}

Bits Ground::levers_named(const std::vector<std::string>& names) const {
  Bits bits = 0;
  for (std::size_t i = 0; i < scenario_->levers.size(); ++i) {
    bits |= std::ranges::count(names, scenario_->levers[i].name) > 0 ? bit_at(i) : 0;
  }
  return bits;
}

std::int64_t Ground::held(const Agent& agent, const std::string& item, Bits taken, Bits unlocked) const {
  const AgentState& state = agent.state;
  const std::int64_t own = taken_less_spent(item, marks_on(state.rested_on).items, locks_named(state.unlocked));
  const std::int64_t at_first =
      std::max<std::int64_t>(own, 0) + (state.items.contains(item) ? state.items.at(item) : 0);
  return at_first + taken_less_spent(item, taken, unlocked) - own;
}

std::int64_t Ground::taken_less_spent(const std::string& item, Bits taken, Bits unlocked) const {
  std::int64_t count = std::popcount(taken & items_named(item));
  for (; unlocked != 0; unlocked &= unlocked - 1) {
    count -= scenario_->gates[std::countr_zero(unlocked)].spends == item ? 1 : 0;
  }
  return count;
}

Keys Ground::with_facts(const Agent& agent, Keys keys, Bits taken, Bits unlocked, Bits on) const {
  keys &= bit_at(keys_.size()) - 1;
  for (std::size_t i = 0; i < scenario_->levers.size(); ++i) {
    keys |= lever_fact(i, (on & bit_at(i)) != 0);
  }
  const auto is_met = [&](const auto& need) { return held(agent, need.first, taken, unlocked) >= need.second; };
  for (std::size_t i = 0; i < scenario_->gates.size(); ++i) {
    const Gate& gate = scenario_->gates[i];
    const bool opens = gate.spends.empty()
                           ? std::ranges::all_of(gate.needs, is_met)
                           : (unlocked & bit_at(i)) != 0 || held(agent, gate.spends, taken, unlocked) > 0;
    keys |= opens ? item_fact(i) : 0;
  }
  return keys;
}

bool Ground::all_floor(const Grid& grid, Size size, Cell cell) {
  for (int y = cell.y; y < cell.y + size.height; ++y) {
    for (int x = cell.x; x < cell.x + size.width; ++x) {
      if (!grid.is_floor({x, y})) {
        return false;
      }
    }
  }
  return true;
}

Heading Ground::forced_way(const Agent& agent, Cell cell, Heading way) const {
  // The belts are listed as the headings are, with `none` for `any`.
  const Slide slide = surface(cell).slide;
  way = slide == Slide::ahead ? way : static_cast<Heading>(slide);
  const bool goes = way != Heading::any && all_floor(gated_, agent.size, ahead_of(cell, way)) &&
                    cost_of_step(agent, cell, ahead_of(cell, way));
  return goes ? way : Heading::any;
}

Effort Ground::parts(const Agent& agent) const {
  return std::lcm(parts_ * agent.diagonal_cost.denominator() * agent.turn_cost.denominator(),
                  agent.state.debt.value_or(Cost{}).denominator() * agent.state.turn_debt.denominator());
}

bool Ground::may_cut_corner(const Agent& agent, Cell from, Cell to) const {
  const bool one = all_floor(gated_, agent.size, {from.x, to.y});
  const bool other = all_floor(gated_, agent.size, {to.x, from.y});
  return agent.corners == Corners::always || (agent.corners == Corners::one ? one || other : one && other);
}

std::optional<Effort> Ground::cost_of_step(const Agent& agent, Cell from, Cell to) const {
  if (!fits(agent, to)) {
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
