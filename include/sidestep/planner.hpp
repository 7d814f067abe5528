// The questions. Each throws InputError for an agent that breaks a rule or lacks a goal that it needs;
// a limit never throws, but makes the verdict undecided.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "sidestep/options.hpp"
#include "sidestep/result.hpp"
#include "sidestep/scenario.hpp"
#include "sidestep/world.hpp"

namespace sidestep {

/// Owns the scratch memory of searches and reuses it, on any world. Use one for each thread.
class Planner {
 public:
  Planner();
  /// Searches with "avx512", "avx2", "sse4", "neon", "wasm" or "scalar" instead of the best that the machine has; the
  /// results are the same. Throws InputError if the machine lacks it.
  explicit Planner(std::string_view instruction_set);
  Planner(Planner&& other) noexcept;
  Planner& operator=(Planner&& other) noexcept;
  Planner(const Planner&) = delete;
  Planner& operator=(const Planner&) = delete;
  ~Planner();

  /// The earliest arrival at the goal.
  [[nodiscard]] Answer solve(const World& world, const Agent& agent, const Options& options = {});

  /// The last tick through which the agent can stand on its start and still arrive.
  [[nodiscard]] Answer latest(const World& world, const Agent& agent, const Options& options = {});

  /// The last tick through which the agent can stay uncaught, with a plan even if that is for ever.
  [[nodiscard]] Answer survive(const World& world, const Agent& agent, const Options& options = {});

  /// The largest `margin` with which the agent can still arrive.
  [[nodiscard]] Answer margin(const World& world, const Agent& agent, const Options& options = {});

  /// The earliest tick at which the agent can be alive for good with no way left to arrive. `impossible` if never.
  [[nodiscard]] Answer stuck(const World& world, const Agent& agent, const Options& options = {});

  /// Any question but `dispatch`, for any number of agents. One that starts on a wall is impossible, and says so in its
  /// `reason`. Sets `seconds.search`.
  [[nodiscard]] Result ask(const World& world, std::span<const Agent> agents, Question question,
                           const Options& options = {});

  /// Prepares the scenario's world and asks, both within `options`. Also sets `seconds.prepare`.
  [[nodiscard]] Result ask(Scenario scenario, Question question, const Options& options = {});

 private:
  friend struct PlannerAccess;
  struct Scratch;
  std::unique_ptr<Scratch> scratch_;
};

/// The agent as its plan leaves it at the end of `tick`. Asked for again, it arrives when the plan does.
/// `steps` were made for it in `world`, or in one that edits have made `world`; dangers play no part. It rests after
/// its last step. Throws InputError if `tick` is before its `start_tick`, or if it cannot take the steps.
[[nodiscard]] Agent resume(const World& world, const Agent& agent, std::span<const Step> steps, Tick tick);

/// The scenario with each agent that has a plan in `result` resumed so. One that has not yet appeared is unchanged.
[[nodiscard]] Scenario resume(Scenario scenario, const Result& result, Tick tick);

}  // namespace sidestep
