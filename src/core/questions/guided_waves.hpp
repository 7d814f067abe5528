// The waves that decide any arrival. With a heuristic, each is kept to the tiles that can be on an early plan.
#pragma once

#include "core/questions/arrival_task.hpp"

namespace sidestep {

/// For a plain motion: whether a wave back from the goal ends without reaching the start, as it soon does if the goal
/// gets walled in. It gives up after `work`, or if it is still growing after `most_ticks` in the far future.
[[nodiscard]] bool goal_is_walled_in(const ArrivalTask& task, std::uint64_t work, Tick most_ticks);

class GuidedWaves {
 public:
  /// Both must outlive it. The heuristic may be null; `measuring_work` and `measured_steps` are what it first took.
  GuidedWaves(const ArrivalTask& task, Heuristic* heuristic, std::uint64_t measuring_work,
              std::uint64_t measured_steps);

  /// The answer in the true world, by way of relaxed ones if its cycles are long.
  [[nodiscard]] Answer run();

 private:
  [[nodiscard]] Answer search_with_heuristic();
  [[nodiscard]] std::optional<Answer> search_narrowly();
  [[nodiscard]] std::vector<TileIndex> choose_lane() const;
  [[nodiscard]] Answer widen(std::uint64_t spent_before);
  [[nodiscard]] Tick first_slack() const;
  [[nodiscard]] Tick next_slack(Tick slack, bool work_grew) const;
  [[nodiscard]] Tick most_slack() const;
  [[nodiscard]] Horizon horizon(Tick bound, Tick near_bound);
  [[nodiscard]] Answer search_everywhere();
  [[nodiscard]] std::optional<Answer> sweep(const Horizon& horizon, Tick last_tick, bool complete);

  const ArrivalTask* task_;
  Search* search_;
  const Motion* motion_;
  const Agent* agent_;
  Heuristic* heuristic_;
  std::uint64_t measuring_work_;
  std::uint64_t measured_steps_;
  /// Whether to try the vector wave though the motion is not plain. It is cleared if that gives up.
  bool takes_side_steps_;
  /// The last sweep's wave, and whether it ended because nothing new could happen.
  Forward forward_;
  bool repeated_ = false;
};

}  // namespace sidestep
