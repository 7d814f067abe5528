// Holds the whole process to its limits.
//
// Readers and searches stop by themselves when their share of a limit is spent. The watchdog covers the rest, such as
// libraries and the making of output: from a timer it looks at the clock and the resident memory and, a twentieth past
// a limit or soon after an unheeded Ctrl-C, prints the run's last words and ends it as undecided.
#pragma once

#include <atomic>
#include <functional>
#include <string>

#include "command.hpp"
#include "os/signals.hpp"
#include "sidestep/options.hpp"

namespace sidestep::cli {

/// From now on the signal only sets the flag that is returned.
const std::atomic<bool>* cancel_on(os::Signal signal);

/// At most one exists at a time.
class Watchdog {
 public:
  /// Starts the clock, and catches Ctrl-C.
  explicit Watchdog(const Options& limits);
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog();

  /// The options, with what is left of each limit and with Ctrl-C as `cancel`.
  [[nodiscard]] Options remaining();

  /// What to print on standard output, and what to say first on standard error, if the run must be ended.
  /// Call it while there are no other threads.
  static void set_last_words(const std::function<std::string(Limit)>& result, std::string_view message);

  /// Gives the status of `run`. If that reaches a limit, prints them and gives `undecided`, unless the result could not
  /// be written.
  [[nodiscard]] static Exit undecided_at_a_limit(const std::function<Exit()>& run);
  /// The status in that case, which is otherwise `bad_input`.
  static void set_status_if_unwritten(Exit status);

  /// The run may go on so much longer past its time limit.
  static void allow_seconds(double seconds);
  /// A Ctrl-C so far has been heeded, and the run goes on.
  static void forget_cancel();

  /// While one exists the run is not ended, so that nothing is left half written, and its clock stands still.
  class Pause {
   public:
    Pause();
    Pause(const Pause&) = delete;
    Pause& operator=(const Pause&) = delete;
    ~Pause();

   private:
    double began_;
  };

 private:
  Options limits_;
  /// The last reading of the resident memory, and when it was taken.
  std::size_t resident_ = 0;
  double read_at_ = 0;
};

}  // namespace sidestep::cli
