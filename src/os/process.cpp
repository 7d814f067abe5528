#include "os/process.hpp"

#include <algorithm>
#include <chrono>
#include <system_error>

#include "os/child.hpp"
#include "sidestep/error.hpp"
#include "sidestep/options.hpp"

namespace sidestep::os {

/// Far more than any right answer to a generated input.
constexpr std::size_t most_output = std::size_t{1} << 20U;
constexpr std::size_t kept_errors = 2000;

void fail_to(const std::string& action, int error) {
  throw InputError("cannot " + action + ": " + std::generic_category().message(error));
}

Execution execute(const std::vector<std::string>& command, std::string_view input, double seconds,
                  const std::atomic<bool>* cancel) {
  const std::unique_ptr<Child> child = start_child(command, input);
  const auto began = std::chrono::steady_clock::now();
  Execution execution;
  while (true) {
    if (cancel != nullptr && *cancel) {
      throw LimitReached(Limit::cancelled);
    }
    const bool ended = child->has_ended(execution);
    const bool late = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count() > seconds;
    if (late && !ended) {
      execution.end = Execution::End::timed_out;
      return execution;
    }
    const bool more = child->collect(execution, !ended);
    execution.errors.erase(0, std::max(execution.errors.size(), kept_errors) - kept_errors);
    if (execution.output.size() > most_output) {
      execution.end = Execution::End::flooded;
      return execution;
    }
    if (ended && (!more || (late && child->output_has_ended()))) {
      return execution;
    }
  }
}

}  // namespace sidestep::os
