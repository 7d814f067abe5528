// Runs a user's program once, as a judge would: no shell, an input, a time limit.
#pragma once

#include <sys/types.h>

#include <array>
#include <atomic>
#include <string>
#include <string_view>
#include <vector>

namespace sidestep::contest {

struct Execution {
  enum class End { exited, signalled, timed_out, flooded };

  End end = End::exited;
  /// The exit status, or the signal.
  int code = 0;
  std::string output{};
  /// The end of what it wrote to standard error.
  std::string errors{};
};

/// Starts a program, sought on PATH, in a process group of its own and with these descriptors as its standard
/// streams. Returns 0, or the error's number.
[[nodiscard]] int spawn(pid_t& id, std::vector<std::string> command, std::array<int, 3> streams);

/// Nothing in the program's process group outlives the call.
/// Throws InputError if it cannot be started, and LimitReached once `cancel` is set.
[[nodiscard]] Execution execute(const std::vector<std::string>& command, std::string_view input, double seconds,
                                const std::atomic<bool>* cancel = nullptr);

}  // namespace sidestep::contest
