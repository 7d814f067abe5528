#include "check/inventory.hpp"

#include <algorithm>
#include <string>

#include "core/model/cell_text.hpp"

namespace sidestep::checking {
namespace {

/// About what one change adds to the holdings, and to the set of items taken.
constexpr std::size_t bytes_a_change = 160;

}  // namespace

Inventory::Inventory(const Context& context, std::size_t claim)
    : context_(context),
      agent_(*context.claims[claim].agent),
      holdings_(context.trace.holdings.empty() ? nullptr : &context.trace.holdings[claim]),
      energy_(agent_.energy.value_or(0)),
      underfoot_(under(context.ground.levers(), agent_.start)) {
  if (holdings_ != nullptr) {
    take_state(agent_.state);
  }
}

void Inventory::take_state(const AgentState& state) {
  constexpr Tick tick = Holdings::from_before;
  const std::vector<Gate>& gates = context_.scenario.gates;
  const auto is_among = [](const std::vector<std::string>& names, const std::string& name) {
    return std::ranges::find(names, name) != names.end();
  };
  context_.memory.add((state.unlocked.size() + state.items.size() + state.on.size()) * 2 * bytes_a_change);
  for (const Rect rect : state.rested_on.rects()) {
    take_items(rect, tick);
  }
  for (std::size_t i = 0; i < gates.size() && !state.unlocked.empty(); ++i) {
    context_.meter.spend(1 + state.unlocked.size() / 4);
    if (!gates[i].spends.empty() && is_among(state.unlocked, name_or(gates[i].name, "gate", i))) {
      holdings_->unlock(gates[i], tick);
      holdings_->add(gates[i].spends, holdings_->count(gates[i].spends) < 0 ? 1 : 0, tick);
    }
  }
  for (const auto& [name, count] : state.items) {
    holdings_->add(name, count, tick);
  }
  for (const std::string& name : state.on) {
    holdings_->add(name, 1 - holdings_->count(name), tick);
  }
  std::erase_if(underfoot_, [&](std::size_t i) { return is_among(state.armed, context_.scenario.levers[i].name); });
}

std::int64_t Inventory::drain_of(Cell to) const {
  return agent_.energy ? agent_.drain + context_.ground.surface(to).drain : 0;
}

std::vector<std::size_t> Inventory::under(const RowIndex& index, Cell own) const {
  std::vector<std::size_t> owners;
  index.for_each_in(cover_of(agent_, own), context_.meter, [&](std::size_t owner, Rect) { owners.push_back(owner); });
  std::ranges::sort(owners);
  owners.erase(std::unique(owners.begin(), owners.end()), owners.end());
  return owners;
}

void Inventory::step(Step step, PlanStep where) {
  const std::int64_t drain = drain_of(step.cell);
  if (drain > energy_) {
    context_.faults.offer(step.tick, Rule::energy, where, step.cell, [&] {
      return "steps to " + cell_text(step.cell) + ", which uses " + std::to_string(drain) + " of energy, but has " +
             std::to_string(energy_);
    });
  }
  energy_ -= std::min(drain, energy_);
  if (holdings_ != nullptr) {
    unlock_gates(step, where);
    const std::vector<std::size_t> levers = under(context_.ground.levers(), step.cell);
    std::erase_if(underfoot_, [&](std::size_t lever) { return !std::ranges::binary_search(levers, lever); });
  }
}

void Inventory::unlock_gates(Step step, PlanStep where) {
  const std::vector<Gate>& gates = context_.scenario.gates;
  const auto blame = [&](std::size_t gate, const std::string& before, const std::string& after) {
    const std::string name = name_or(gates[gate].name, "gate", gate);
    const auto deed = [&] { return "steps to " + cell_text(step.cell) + before + name + after; };
    context_.faults.offer(step.tick, Rule::gate, where, step.cell, deed, name);
  };
  if (step.tick == last_unlock_) {
    blame(last_gate_, ", but unlocking ", " has ended its steps in this tick");
  }
  for (const std::size_t index : under(context_.ground.locks(), step.cell)) {
    const Gate& gate = gates[index];
    if (holdings_->has_unlocked(gate)) {
      continue;
    }
    if (holdings_->count(gate.spends) <= 0) {
      blame(index, ", but ", " is locked and it has no " + gate.spends + " to spend on it");
    }
    context_.memory.add(bytes_a_change);
    holdings_->unlock(gate, step.tick);
    last_unlock_ = step.tick;
    last_gate_ = index;
  }
}

void Inventory::rest(Step rest) {
  if (agent_.energy) {
    const std::int64_t most = agent_.max_energy.value_or(*agent_.energy);
    energy_ = std::max(energy_, std::min(context_.ground.surface(rest.cell).refill, most));
  }
  if (holdings_ != nullptr) {
    take_items(cover_of(agent_, rest.cell), rest.tick);
    throw_levers(rest);
  }
}

void Inventory::take_items(Rect area, Tick tick) {
  context_.ground.items().for_each_in(area, context_.meter, [&](std::size_t item, Rect part) {
    for (const Cell cell : CellsIn{part, &context_.meter}) {
      if (context_.scenario.grid.is_floor(cell) && taken_.emplace(item, cell.x, cell.y).second) {
        context_.memory.add(bytes_a_change);
        holdings_->add(context_.scenario.items[item].name, 1, tick);
      }
    }
  });
}

void Inventory::throw_levers(Step rest) {
  std::vector<std::size_t> levers = under(context_.ground.levers(), rest.cell);
  for (const std::size_t index : levers) {
    const Lever& lever = context_.scenario.levers[index];
    const bool on = holdings_->count(lever.name) > 0;
    if (!std::ranges::binary_search(underfoot_, index) && !(on && lever.once)) {
      context_.memory.add(bytes_a_change);
      holdings_->add(lever.name, on ? -1 : 1, rest.tick);
    }
  }
  underfoot_ = std::move(levers);
}

}  // namespace sidestep::checking
