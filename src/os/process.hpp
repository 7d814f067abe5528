// Running other programs. Each is sought on PATH, and gets no shell and a process group of its own.
#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace sidestep::os {

// What parts the entries of a variable such as PATH; and a list, so parted, of the commands that may open a page.
#ifdef _WIN32
inline constexpr char list_separator = ';';
inline constexpr const char* page_openers = "rundll32 url.dll,FileProtocolHandler";
#elif defined(__APPLE__)
inline constexpr char list_separator = ':';
inline constexpr const char* page_openers = "open";
#else
inline constexpr char list_separator = ':';
inline constexpr const char* page_openers = "xdg-open:wslview";
#endif

struct Execution {
  enum class End { exited, signalled, timed_out, flooded };

  End end = End::exited;
  /// The exit status, or the signal; on Windows, the exception.
  int code = 0;
  std::string output{};
  /// The end of what it wrote to standard error.
  std::string errors{};
};

/// Runs a program once, as a judge would. Nothing in its process group outlives the call.
/// Throws InputError if it cannot be started, and LimitReached once `cancel` is set.
[[nodiscard]] Execution execute(const std::vector<std::string>& command, std::string_view input, double seconds,
                                const std::atomic<bool>* cancel = nullptr);

/// Starts a program with no streams, and leaves it running. False if it cannot start, or fails within `seconds`.
[[nodiscard]] bool launch(const std::vector<std::string>& command, double seconds);

/// Runs `work`, which gives an exit status, in a copy of this process with the same streams and process group, and
/// waits for it. Requires that there are no other threads. Throws InputError if there can be no copy.
/// On Windows the copy starts the program afresh and skips the earlier calls, so nothing else before may have effects.
[[nodiscard]] Execution run_in_copy(const std::function<int()>& work);

[[nodiscard]] int process_id();

[[nodiscard]] bool is_executable(const std::string& file);

/// As the system's users know it: "signal 11", or "exception 0xC0000005".
[[nodiscard]] std::string signal_number(int number);
[[nodiscard]] std::string signal_name(int number);

/// For this process and those that it starts.
void forbid_core_files();

}  // namespace sidestep::os
