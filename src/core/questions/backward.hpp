// Runs the wave of cells from which an agent can still succeed, from the far future towards tick 0.
#pragma once

#include <functional>

#include "core/questions/search.hpp"

namespace sidestep {

class BackwardSweep {
 public:
  /// The motion has no stops, and must outlive it. See `Search::start_backward` for `key_sets`.
  BackwardSweep(Search& search, const Motion& motion, std::vector<IndexSet> key_sets = {})
      : search_(&search), wave_(search.start_backward(motion, std::move(key_sets))) {}

  [[nodiscard]] Wave& wave() const { return *wave_; }

  /// Goes on to `last_tick`, visiting that and each tick on the way at which anything new may happen; the first run
  /// also visits the far future itself. Returns true as soon as `visit` does.
  bool run_to(Tick last_tick, const std::function<bool(Tick)>& visit);

  /// Whether what holds at `tick` holds at endlessly many later ticks.
  [[nodiscard]] bool recurs(Tick tick) const { return tick >= std::min(search_->relaxation.settled, after_all_events); }

 private:
  Search* search_;
  std::shared_ptr<Wave> wave_;
  Tick last_visit_ = forever;
};

/// The agent at speed 1, with a goal to touch. With no dangers, the ticks that a wave takes to get back from that goal
/// to a cell are then the effort from there, rounded up.
[[nodiscard]] Agent counting_effort(Agent agent);

/// A MeasureEffort by such a wave.
[[nodiscard]] std::vector<std::int64_t> measure_effort(const Search& within, const Motion& motion,
                                                       const TileSet& target, std::span<const TileSet* const> origins,
                                                       DistanceTable& table);

}  // namespace sidestep
