// What an agent takes, spends and throws on its way, and its energy.
#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <span>
#include <tuple>
#include <vector>

#include "check/trace.hpp"

namespace sidestep::checking {

/// Fills in the trace's holdings for one claim, and finds the faults of the rules `energy` and, for unlocking, `gate`.
class Inventory {
 public:
  Inventory(const Context& context, std::size_t claim);

  /// For a step that the map and the agent's effort allow.
  void step(Step step, PlanStep where);
  /// For the first rest after a step, or after appearing.
  void rest(Step rest);

  [[nodiscard]] std::int64_t energy() const { return energy_; }
  [[nodiscard]] bool has_energy_for(Cell to) const { return drain_of(to) <= energy_; }
  /// The last tick in which it stepped onto a locked gate, or -1.
  [[nodiscard]] Tick last_unlock() const { return last_unlock_; }
  [[nodiscard]] std::span<const Tick> changes() const {
    return holdings_ != nullptr ? holdings_->changes() : std::span<const Tick>{};
  }

 private:
  [[nodiscard]] std::int64_t drain_of(Cell to) const;
  /// In order, each once.
  [[nodiscard]] std::vector<std::size_t> under(const RowIndex& index, Cell own) const;
  void unlock_gates(Step step, PlanStep where);
  void take_state(const AgentState& state);
  void take_items(Rect area, Tick tick);
  void throw_levers(Step rest);

  const Context& context_;
  const Agent& agent_;
  /// Null if the scenario has no items or levers.
  Holdings* holdings_;
  std::int64_t energy_;
  Tick last_unlock_ = -1;
  std::size_t last_gate_ = 0;
  /// The kind, column and row of each item taken.
  std::set<std::tuple<std::size_t, int, int>> taken_;
  /// The levers that it has not been off since its last rest.
  std::vector<std::size_t> underfoot_;
};

}  // namespace sidestep::checking
