// An agent's progress through its stops.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "check/ground.hpp"
#include "core/model/budget.hpp"
#include "core/model/pace.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep::checking {

class Stops {
 public:
  Stops(const Agent& agent, Meter& meter) : agent_(agent), meter_(meter), collected_(agent.collect.size()) {
    for (const Rect rested : agent.state.rested_on.rects()) {
      for (std::size_t i = 0; i < collected_.size(); ++i) {
        collected_[i] = collected_[i] || meets(rested, agent.collect[i], meter);
      }
    }
  }

  /// The agent rests on `cell` at the end of each of `ticks`, and then steps or ends its plan. Returns the tick at
  /// which its goal counts, if it does.
  std::optional<Tick> rest(Cell cell, Interval ticks) {
    for (std::size_t i = 0; i < collected_.size(); ++i) {
      collected_[i] = collected_[i] || holds(agent_.collect[i], cell);
    }
    Tick tick = ticks.first;
    for (; served_ < agent_.via.size() && holds(agent_.via[served_], cell); ++served_) {
      const Tick dwelt = served_ == 0 && tick == agent_.start_tick ? agent_.state.dwelt : 0;
      tick = saturated_sum(tick, served_ < agent_.dwell.size() ? agent_.dwell[served_] - dwelt : 0);
      dwells_through_ = std::min(tick, ticks.last);
      if (tick > ticks.last) {
        return std::nullopt;
      }
    }
    const bool done = served_ == agent_.via.size() && uncollected() == collected_.size();
    return done && holds(agent_.goal, cell) ? std::optional{tick} : std::nullopt;
  }

  /// The last tick so far that it has spent on a stop of `via`, serving it.
  [[nodiscard]] Tick dwells_through() const { return dwells_through_; }

  /// The first stop that it has not made, in words; empty if there is none.
  [[nodiscard]] std::string outstanding() const {
    if (served_ < agent_.via.size()) {
      return "serve stop " + std::to_string(served_ + 1) + " of " + std::to_string(agent_.via.size());
    }
    if (uncollected() < collected_.size()) {
      return "collect stop " + std::to_string(uncollected() + 1) + " of " + std::to_string(collected_.size());
    }
    return {};
  }

 private:
  [[nodiscard]] std::size_t uncollected() const { return std::ranges::find(collected_, false) - collected_.begin(); }

  bool holds(const Cells& cells, Cell cell) { return meets(cover_of(agent_, cell), cells, meter_); }

  const Agent& agent_;
  Meter& meter_;
  std::size_t served_ = 0;
  std::vector<bool> collected_;
  Tick dwells_through_ = 0;
};

}  // namespace sidestep::checking
