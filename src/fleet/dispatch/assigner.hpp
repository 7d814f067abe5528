// Chooses which worker does which job, by exchanges that lower the sum of their prices.
#pragma once

#include "fleet/dispatch/board.hpp"

namespace sidestep::dispatch {

/// What the rest of a task asks of the worker from where it is.
[[nodiscard]] const Task::Estimate& estimate(Task& task, const Worker& worker);

class Assigner {
 public:
  /// Compares a bounded number of pairs: first for the workers without a job, then, with `exchanges`, for the others in
  /// turn.
  void assign(Board& board, std::span<const Worker> workers, Tick now, std::size_t pairs, bool exchanges);

 private:
  /// Returns the number of pairs compared.
  std::size_t seek_better(Board& board, WorkerId id, std::size_t most);
  [[nodiscard]] std::int64_t price(WorkerId id, Task* task) const;
  [[nodiscard]] bool may_change(const Board& board, WorkerId id) const;

  std::span<const Worker> workers_;
  Tick now_ = 0;
  WorkerId next_worker_ = 0;
  std::size_t next_task_ = 0;
};

}  // namespace sidestep::dispatch
