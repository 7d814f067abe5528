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

  /// The last tick through which the agent can stay uncaught.
  [[nodiscard]] Answer survive(const World& world, const Agent& agent, const Options& options = {});

  /// The largest `margin` with which the agent can still arrive.
  [[nodiscard]] Answer margin(const World& world, const Agent& agent, const Options& options = {});

  /// The earliest tick at which the agent can be alive for good with no way left to arrive. `impossible` if never.
  [[nodiscard]] Answer stuck(const World& world, const Agent& agent, const Options& options = {});

  /// Any question, for any number of agents. Sets `seconds.search`.
  [[nodiscard]] Result ask(const World& world, std::span<const Agent> agents, Question question,
                           const Options& options = {});

  /// Prepares the scenario's world and asks, both within `options`. Also sets `seconds.prepare`.
  [[nodiscard]] Result ask(Scenario scenario, Question question, const Options& options = {});

 private:
  friend struct PlannerAccess;
  struct Scratch;
  std::unique_ptr<Scratch> scratch_;
};

}  // namespace sidestep
