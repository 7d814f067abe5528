#include "watchdog.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <new>

#include "io/text/text.hpp"
#include "os/file.hpp"
#include "os/memory.hpp"
#include "output.hpp"
#include "show/words/words.hpp"

namespace sidestep::cli {
namespace {

constexpr double grace = 1.05;
/// Time for a search to notice a very short limit by itself.
constexpr double least_grace_seconds = 0.005;
constexpr double seconds_to_heed_cancel = 1;
/// No process touches new memory faster, so the next look can wait until the room could be used up.
constexpr double bytes_a_second = 8e9;
constexpr double shortest_nap = 0.0002;
constexpr double longest_nap = 0.05;

struct LastWords {
  std::string result;
  std::string message;
};

/// What the signal handlers share with the program. The strings change only during a pause.
struct Watch {
  std::atomic<bool> cancelled = false;
  std::atomic<double> cancelled_at = 0;
  std::atomic<double> began = 0;
  std::atomic<int> pauses = 0;
  std::atomic<bool> active = false;
  std::atomic<Exit> status_if_unwritten = Exit::bad_input;
  double last_second = 0;
  double most_bytes = 0;
  std::array<LastWords, static_cast<std::size_t>(Limit::cancelled) + 1> words;
} watch;

double now() { return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count(); }

void nap(double seconds_left, double bytes_left) {
  os::set_timer(std::clamp(std::min(seconds_left, bytes_left / bytes_a_second), shortest_nap, longest_nap));
}

Exit say_last_words(Limit limit) {
  const LastWords& words = watch.words[static_cast<std::size_t>(limit)];
  const bool is_written = os::write_or_take_back(os::standard_output, words.result) || errno == EPIPE;
  os::write_fully(os::standard_error,
                  is_written ? std::string_view{words.message} : "sidestep: cannot write to standard output\n");
  return is_written ? Exit::undecided : watch.status_if_unwritten.load();
}

[[noreturn]] void end_run(Limit limit) {
  if (os::terminal_size(os::standard_error)) {
    os::write_fully(os::standard_error, "\n");
  }
  std::_Exit(static_cast<int>(say_last_words(limit)));
}

void look(int /*signal*/) {
  if (!watch.active) {
    return;
  }
  const int saved_errno = errno;
  const double seconds_left = watch.last_second - (now() - watch.began);
  const double bytes_left = watch.most_bytes - static_cast<double>(os::resident_bytes());
  const double unheeded = watch.cancelled ? now() - watch.cancelled_at : 0;
  if (watch.pauses > 0) {
    // Only a reader that has stalled makes a pause last so long.
    if (unheeded > 3 * seconds_to_heed_cancel) {
      std::_Exit(static_cast<int>(Exit::undecided));
    }
    os::set_timer(longest_nap / 10);
  } else if (unheeded > seconds_to_heed_cancel) {
    end_run(Limit::cancelled);
  } else if (seconds_left <= 0 || bytes_left <= 0) {
    end_run(seconds_left <= 0 ? Limit::seconds : Limit::memory);
  } else {
    nap(seconds_left, bytes_left);
  }
  errno = saved_errno;
}

void note_cancel(int /*signal*/) {
  if (!watch.cancelled) {
    watch.cancelled_at = now();
    watch.cancelled = true;
  }
}

}  // namespace

const std::atomic<bool>* cancel_on(os::Signal signal) {
  os::handle(signal, note_cancel);
  return &watch.cancelled;
}

Watchdog::Watchdog(const Options& limits) : limits_(limits) {
  limits_.cancel = cancel_on(os::Signal::interrupt);
  watch.began = now();
  watch.last_second = std::max(limits.max_seconds * grace, limits.max_seconds + least_grace_seconds);
  watch.most_bytes = static_cast<double>(limits.max_memory) * grace;
  watch.active = true;
  os::handle(os::Signal::timer, look);
  nap(watch.last_second, std::max(watch.most_bytes / 2, least_grace_seconds * bytes_a_second / 10));
}

Watchdog::~Watchdog() {
  watch.active = false;
  os::wait_for_timer_handler();
  os::set_timer(0);
}

Options Watchdog::remaining() {
  // A reading costs more than a tiny question does.
  if (now() - read_at_ > shortest_nap) {
    resident_ = os::resident_bytes();
    if (resident_ == 0 && read_at_ == 0) {
      print_message(
          "warning: this system does not tell how much memory is in use, so --max-memory holds only "
          "for reading and searching, each by itself");
    }
    read_at_ = now();
  }
  Options options = limits_;
  options.max_seconds = std::max(limits_.max_seconds - (now() - watch.began), 0.0);
  options.max_memory -= std::min(resident_, options.max_memory);
  return options;
}

void Watchdog::set_last_words(const std::function<std::string(Limit)>& result, std::string_view message) {
  for (const Limit limit : {Limit::ticks, Limit::seconds, Limit::memory, Limit::cancelled}) {
    LastWords words{result ? result(limit) : "",
                    formats::concat("sidestep: ", message, ": ", report::stopped_by(limit), '\n')};
    const Pause pause;
    std::swap(watch.words.at(static_cast<std::size_t>(limit)), words);
  }
}

Exit Watchdog::undecided_at_a_limit(const std::function<Exit()>& run) {
  try {
    return run();
  } catch (const LimitReached& reached) {
    return say_last_words(reached.limit());
  } catch (const std::bad_alloc&) {
    return say_last_words(Limit::memory);
  }
}

void Watchdog::set_status_if_unwritten(Exit status) { watch.status_if_unwritten = status; }

void Watchdog::allow_seconds(double seconds) {
  const Pause pause;
  watch.last_second += seconds;
}

void Watchdog::forget_cancel() { watch.cancelled = false; }

Watchdog::Pause::Pause() : began_(now()) {
  ++watch.pauses;
  os::wait_for_timer_handler();
}

Watchdog::Pause::~Pause() {
  watch.began = watch.began + (now() - began_);
  --watch.pauses;
}

}  // namespace sidestep::cli
