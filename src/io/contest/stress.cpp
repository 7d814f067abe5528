#include "io/contest/stress.hpp"

#include <chrono>
#include <iterator>
#include <sstream>

#include "io/contest/invent.hpp"

namespace sidestep::contest {
namespace {

std::vector<std::string> words_of(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

std::optional<Failure> failure_on(const Problem& problem, const Solution& solution, const Input& input) {
  Failure failure{.input = problem.write(input), .expected = expected_output(problem, input, {.plans = false})};
  for (const Puzzle& puzzle : input) {
    failure.cells += puzzle.width() * puzzle.height();
  }
  failure.execution = solution(failure.input);
  const Execution& execution = failure.execution;
  if (execution.end == Execution::End::timed_out) {
    failure.kind = Failure::Kind::time_out;
  } else if (execution.code != 0 && execution.end != Execution::End::flooded) {
    failure.kind = Failure::Kind::crash;
  } else if (execution.end == Execution::End::exited && words_of(execution.output) == words_of(failure.expected)) {
    return std::nullopt;
  }
  return failure;
}

Failure shrunk(const Problem& problem, const Solution& solution, const Input& input, Failure smallest,
               const StressOptions& options) {
  const auto began = std::chrono::steady_clock::now();
  const auto fails_alike = [&](const Input& smaller) {
    if (std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count() > options.shrink_seconds) {
      throw LimitReached(Limit::seconds);
    }
    if (options.on_shrink) {
      options.on_shrink(smallest.cells);
    }
    std::optional<Failure> failure = failure_on(problem, solution, smaller);
    if (!failure || failure->kind != smallest.kind) {
      return false;
    }
    smallest = std::move(*failure);
    return true;
  };
  try {
    shrink(problem, input, fails_alike);
  } catch (const LimitReached&) {
    // A failure that is not yet the smallest is still worth having.
  }
  return smallest;
}

}  // namespace

std::optional<Failure> stress(const Problem& problem, const Solution& solution, const StressOptions& options) {
  Random random(options.seed);
  for (int run = 1; run <= options.runs; ++run) {
    if (options.on_run) {
      options.on_run(run);
    }
    const Input input = generate_for_run(problem, random, run, options.size);
    if (const std::optional<Failure> first = failure_on(problem, solution, input)) {
      Failure failure = shrunk(problem, solution, input, *first, options);
      failure.run = run;
      failure.first_cells = first->cells;
      return failure;
    }
  }
  return std::nullopt;
}

}  // namespace sidestep::contest
