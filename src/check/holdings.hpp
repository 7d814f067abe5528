// One agent's items, levers and unlocked gates, at every tick of its plan.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <map>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "sidestep/terrain.hpp"

namespace sidestep::checking {

/// Changes are made in order of tick, and each takes effect as its tick ends. Names point into the scenario.
class Holdings {
 public:
  /// For what the agent has as it appears. It is before any tick that is asked about.
  static constexpr Tick from_before = -2;

  /// How many of an item it holds as the tick begins. A lever that is on counts 1.
  [[nodiscard]] std::int64_t count(std::string_view name, Tick tick = forever) const {
    const auto found = counts_.find(name);
    if (found == counts_.end()) {
      return 0;
    }
    const auto later = std::ranges::lower_bound(found->second, tick, {}, &Count::first);
    return later == found->second.begin() ? 0 : later[-1].second;
  }

  [[nodiscard]] bool has_unlocked(const Gate& gate, Tick tick = forever) const {
    const auto found = unlocked_.find(&gate);
    return found != unlocked_.end() && found->second < tick;
  }

  /// Whether its items let it onto the gate during the tick.
  [[nodiscard]] bool open(const Gate& gate, Tick tick) const {
    if (!gate.spends.empty()) {
      return has_unlocked(gate, tick) || count(gate.spends, tick) > 0;
    }
    const auto is_met = [&](const auto& need) { return count(need.first, tick) >= need.second; };
    return !gate.needs.empty() && std::ranges::all_of(gate.needs, is_met);
  }

  /// The ticks at whose end something changes, each once.
  [[nodiscard]] std::span<const Tick> changes() const { return changes_; }

  void add(std::string_view name, std::int64_t amount, Tick tick) {
    assert(changes_.empty() || changes_.back() <= tick);
    const std::int64_t sum = count(name) + amount;
    counts_[name].emplace_back(tick, sum);
    if (tick > (changes_.empty() ? from_before : changes_.back())) {
      changes_.push_back(tick);
    }
  }

  void unlock(const Gate& gate, Tick tick) {
    add(gate.spends, -1, tick);
    unlocked_.emplace(&gate, tick);
  }

 private:
  using Count = std::pair<Tick, std::int64_t>;

  std::map<std::string_view, std::vector<Count>> counts_;
  std::map<const Gate*, Tick> unlocked_;
  std::vector<Tick> changes_;
};

}  // namespace sidestep::checking
