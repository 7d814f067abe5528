// Tests a solution against the engine on generated inputs.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "io/contest/problem.hpp"
#include "os/process.hpp"

namespace sidestep::contest {

using os::Execution;

struct StressOptions {
  int runs = 1000;
  std::uint64_t seed = 1;
  /// The longest side of a map; 40 if unset.
  std::optional<int> size{};
  /// After this long, the smallest failure so far will do.
  double shrink_seconds = 30;
  /// Called before each run.
  std::function<void(int run)> on_run{};
  /// Called before each try at a smaller input, with the cells of the smallest failure so far.
  std::function<void(int cells)> on_shrink{};
};

struct Failure {
  enum class Kind { wrong_answer, crash, time_out };

  Kind kind = Kind::wrong_answer;
  /// The run that first failed, from 1, and the cells in its maps.
  int run = 0;
  int first_cells = 0;
  /// The rest describe the shrunk input.
  int cells = 0;
  std::string input{};
  std::string expected{};
  Execution execution{};
};

/// Runs the solution on one input.
using Solution = std::function<Execution(const std::string& input)>;

/// The first failure, shrunk to one of the same kind; nothing if every run passes. Answers are compared word by word.
/// If the solution throws LimitReached, that ends the shrinking or, before any failure, passes through.
[[nodiscard]] std::optional<Failure> stress(const Problem& problem, const Solution& solution,
                                            const StressOptions& options = {});

/// Says whether a smaller input still fails. To stop the shrinking, it throws.
using FailureTest = std::function<bool(const Input&)>;

/// Drops cases, rows, columns, zombies and walls, shortens tracks and moves markers, until no such change leaves an
/// input that keeps the problem's promises and still fails. The result is the last input for which `fails` held.
Input shrink(const Problem& problem, Input input, const FailureTest& fails);

}  // namespace sidestep::contest
