// Arrivals by the searches that take one state at a time.
#pragma once

#include "core/questions/arrival_task.hpp"
#include "core/search/states/state_wave.hpp"

namespace sidestep {

/// What the searches of one motion's states in the true world share.
struct StateWorld {
  /// Counts what is deadly from the tick `from` on. The search and the motion must outlive it.
  StateWorld(const Search& search, const Motion& motion, Tick from, bool must_outlive = false);

  Relaxation true_world;
  Transitions transitions;
  StateSpace space;
  StationGraph graph;
  Repeating settled;
  /// The same, or never if the shortcut `one_lap` is off.
  Repeating repeating;
};

/// The next allowance of searches that take turns.
[[nodiscard]] inline std::uint64_t more_work(std::uint64_t work) { return std::min(4 * work, Meter::unlimited / 64); }

/// A search for success from one state, which can be run a little at a time.
class BestFirst {
 public:
  BestFirst(StateSpace& space, const StateSearch::Setting& setting, const State& start, Meter& meter);

  /// Returns whether it has ended: with the earliest success, with any unless it goes by arrival, or with none.
  bool run(std::uint64_t work);

  [[nodiscard]] const StateSearch& labels() const { return search_; }
  /// `no_label` and `forever` if there is none yet.
  [[nodiscard]] LabelId winner() const { return winner_; }
  [[nodiscard]] Tick wins_at() const { return wins_at_; }

 private:
  bool note(LabelId id);

  StateSpace* space_;
  Meter* meter_;
  bool takes_any_;
  StateSearch search_;
  LabelId winner_ = no_label;
  Tick wins_at_ = forever;
};

/// The earliest arrival from a state by waves, which decide any, in time.
[[nodiscard]] Answer solve_by_state_waves(const ArrivalTask& task, StateWorld& world, const State& start);

/// For an agent that every step drains: impossible, or a plan by way of the shortest chain of refills, which may break
/// a state rule or be late. It raises the task's `least`.
[[nodiscard]] std::optional<Answer> plan_by_refills(ArrivalTask& task);

/// For a motion that has state rules.
[[nodiscard]] Answer solve_by_states(ArrivalTask& task);

/// For any motion, by always going on from whatever has taken the most. It takes turns with `otherwise`, which is
/// stopped when it has had as much work.
[[nodiscard]] Answer solve_greedily(const ArrivalTask& task, const std::function<Answer()>& otherwise);

}  // namespace sidestep
