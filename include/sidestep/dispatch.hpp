// A fleet that keeps working: docs/dispatch.md. Its plans are safe, but not optimal.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sidestep/options.hpp"
#include "sidestep/result.hpp"
#include "sidestep/scenario.hpp"
#include "sidestep/world.hpp"

namespace sidestep {

/// What has happened since the dispatcher last gave actions.
struct News {
  /// More jobs. Each is known from now, or from its `release` if that is later.
  std::vector<Job> jobs{};
  /// Where each robot really is. If empty, each has done as it was told. One that is still where it was has not begun
  /// its step, and one that is somewhere else has been carried there.
  std::vector<Cell> cells{};
  /// Empty, or the way that each robot really faces; `any` for one that has turned as it was told.
  std::vector<Heading> headings{};
  /// The world from now on, such as an edit of `Dispatcher::world` that closes an aisle. It has the same size.
  std::optional<World> world{};
};

/// What one robot is to do in a tick.
struct Action {
  /// It begins a step into `cell`. Otherwise it stays there: to wait, to turn, to dwell or to finish a slow step.
  bool step = false;
  Cell cell{};
  /// The way that it faces, or is turning to face, as the tick ends. `any` for a robot that needs no turns.
  Heading heading = Heading::any;
  /// The job that it is working on or making for; empty if it is idle.
  std::string job{};
  /// This action finishes that job.
  bool finishes = false;

  friend bool operator==(const Action&, const Action&) = default;
};

/// Gives jobs to a scenario's agents, and moves them a tick at a time. Use it from one thread at a time.
class Dispatcher {
 public:
  /// Throws InputError for what `fleet` refuses and for a job that breaks a rule, and LimitReached if preparing is
  /// stopped. `max_seconds` and `on_progress` cover only the preparing; `max_memory` and `cancel` hold for good, and
  /// `ticks` plays no part. Without `plans`, it keeps neither steps nor finished jobs, so its memory does not grow.
  explicit Dispatcher(Scenario scenario, const Options& options = {});
  Dispatcher(Dispatcher&& other) noexcept;
  Dispatcher& operator=(Dispatcher&& other) noexcept;
  Dispatcher(const Dispatcher&) = delete;
  Dispatcher& operator=(const Dispatcher&) = delete;
  ~Dispatcher();

  /// Plans the tick after `tick()`, and gives an action for each agent, in order, which is good until the next call.
  /// Gives none, and stays at its tick, if an agent cannot be kept safe: `result` then says why.
  /// Throws InputError for news that breaks a rule, which is then ignored, and LimitReached.
  const std::vector<Action>& next(const News& news = {});

  /// The last tick that has been planned: at first the scenario's `since`.
  [[nodiscard]] Tick tick() const;
  /// How many jobs are finished by then, if the last actions are obeyed.
  [[nodiscard]] std::int64_t finished() const;
  [[nodiscard]] const World& world() const;

  /// The run through `tick()`, if the last actions are obeyed. It is `found`, unless an agent could not be kept safe.
  [[nodiscard]] Result result() const;

 private:
  friend struct DispatcherAccess;
  struct State;
  std::unique_ptr<State> state_;
};

/// How well a fleet has worked. What is optional needs a result with plans, and the waits a finished job too.
struct DispatchSummary {
  Tick ticks = 0;
  std::int64_t finished = 0;
  /// A tick is the frame's `tick_seconds`, or else a second.
  double jobs_per_hour = 0;
  /// The ticks from a job's being known to its being finished: the mean, what 95% of jobs stay within, and the most.
  std::optional<double> mean_wait{};
  std::optional<Tick> usual_wait{};
  std::optional<Tick> longest_wait{};
  /// How many robots had no job to do, on average over the ticks.
  std::optional<double> idle_robots{};

  friend bool operator==(const DispatchSummary&, const DispatchSummary&) = default;
};

/// Throws InputError unless the result is of `dispatch`.
[[nodiscard]] DispatchSummary summarize(const Result& result, const Scenario& scenario);

}  // namespace sidestep
