// Plans one worker again, then those that it displaces, and so on: priority inheritance with backtracking over short
// sequences of moves (Yukhnevich and Andreychuk 2025, EPIBT). All plans are safe before and after.
#pragma once

#include "fleet/dispatch/window_search.hpp"

namespace sidestep::dispatch {

/// One for each thread.
class Pusher {
 public:
  /// Keeps the new plans if they raise the sum of weighted regrets by no more than `allowed`.
  bool improve(const Scene& scene, WorkerId id, std::int64_t allowed, int searches, Strip strip, Chance& chance);

  /// Keeps them if the worker's own is better, and the sum rises by no more than `allowed`. Marks those that have new
  /// ones.
  void insist(const Scene& scene, WorkerId id, std::int64_t allowed, int searches, Chance& chance,
              std::vector<bool>& moved);

  /// Keeps them, whatever they cost, if the worker is then safe through a tick and none is less safe than that who was
  /// not before.
  bool rescue(const Scene& scene, WorkerId id, Tick safe_through, Chance& chance);

 private:
  struct Withdrawn {
    WorkerId id = 0;
    Plan plan;
    Tick kept_through = 0;
    bool is_placed = false;
  };

  bool run(const Scene& scene, WorkerId id, Chance& chance);
  std::size_t withdraw(WorkerId id);
  /// Puts back the old plans from this entry of the log on.
  void undo(std::size_t first);
  /// Plans the worker of an entry, and all that it displaces. `is_last` if no other is still to be planned.
  bool place(std::size_t entry, std::int64_t& change, bool is_last);
  [[nodiscard]] WindowSearch::Terms terms_for(std::size_t entry, std::int64_t change, bool is_last);

  WindowSearch search_;
  const Scene* scene_ = nullptr;
  Chance* chance_ = nullptr;
  Strip strip_;
  std::int64_t allowed_ = 0;
  int searches_ = 0;
  bool must_gain_ = false;
  /// Set for a rescue.
  std::optional<Tick> safe_through_;
  /// The first `count_` are in use. The rest keep their memory.
  std::vector<Withdrawn> log_;
  std::size_t count_ = 0;
  /// The workers that could not get out of the way, each with its `kept_through` before that.
  std::vector<std::pair<WorkerId, Tick>> bans_;
};

}  // namespace sidestep::dispatch
