// The jobs that are known, those that are still to come, and who has which.
#pragma once

#include <deque>
#include <map>

#include "core/model/validate.hpp"
#include "fleet/dispatch/worker.hpp"

namespace sidestep::dispatch {

/// One doing of a job.
struct Task {
  /// What the job asks of one kind of robot that is in one component of its roads.
  struct Estimate {
    const Kind* kind = nullptr;
    std::uint64_t version = 0;
    std::uint32_t component = 0;
    /// A node of its first stop; `none` if some stop is out of reach.
    Node first = none;
    /// From the first stop to the last.
    std::int64_t length = 0;
  };

  std::shared_ptr<const Job> job;
  Tick released = 0;
  /// How many of its stops are served.
  std::size_t served = 0;
  WorkerId holder = none;
  std::vector<Estimate> estimates{};
};

class Board {
 public:
  /// Takes the valid, named jobs of a scenario with named agents.
  Board(Scenario& scenario, Budget& budget);

  /// Throws InputError, and adds none, unless all are valid.
  void add(std::vector<Job> jobs, const MapView& map, Tick now);

  /// Makes known what is so by `now`. A worker whose own next job is among that takes it, if it has begun no other.
  void release(Tick now);

  /// Null if it has none.
  [[nodiscard]] Task* task_of(WorkerId id) const { return desks_[id].task.get(); }
  /// Whether it may be given another job that has no agent.
  [[nodiscard]] bool is_available(WorkerId id) const {
    const Task* task = task_of(id);
    return task == nullptr || (task->served == 0 && task->job->agent.empty());
  }
  /// The known jobs without an agent that are not begun.
  [[nodiscard]] std::span<const std::shared_ptr<Task>> open() const { return open_; }
  /// Gives a worker one of those. Its holder, if it has one, gets the worker's in exchange.
  void give(WorkerId id, const std::shared_ptr<Task>& task);
  void take_back(WorkerId id);

  /// Notes that the worker serves its next stop at `tick`. Returns whether that finishes its job.
  bool serve(WorkerId id, Tick tick);

 private:
  using List = std::deque<std::shared_ptr<const Job>>;
  struct Desk {
    std::shared_ptr<Task> task;
    /// Its own jobs. It has learnt of none of them before `learns_at`.
    List list;
    Tick learns_at = 0;
  };

  void enlist(std::shared_ptr<const Job> job);
  [[nodiscard]] std::shared_ptr<Task> take_next(List& list, Tick from) const;
  /// Brings into view the jobs without an agent that there is room for.
  void admit(Tick now);

  Budget* budget_;
  ScratchCharge charge_;
  std::optional<std::int64_t> open_jobs_;
  bool repeats_;
  std::map<std::string, WorkerId, std::less<>> agents_;
  std::vector<Desk> desks_;
  /// How many jobs it has ever been given.
  std::size_t count_ = 0;
  List pool_;
  /// How many jobs without an agent are in view and unfinished.
  std::int64_t in_view_ = 0;
  /// Those that are not yet released.
  std::multimap<Tick, std::shared_ptr<Task>> coming_;
  std::vector<std::shared_ptr<Task>> open_;
};

}  // namespace sidestep::dispatch
