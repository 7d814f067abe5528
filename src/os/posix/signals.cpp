#include "os/signals.hpp"

#include <sys/time.h>

#include <array>
#include <csignal>

namespace sidestep::os {

void handle(Signal signal, void (*handler)(int)) {
  constexpr std::array numbers{SIGINT, SIGTERM, SIGHUP, SIGALRM};
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  ::sigaction(numbers.at(static_cast<std::size_t>(signal)), &action, nullptr);
}

void set_timer(double seconds) {
  const itimerval timer{.it_interval = {}, .it_value = {0, static_cast<suseconds_t>(seconds * 1e6)}};
  ::setitimer(ITIMER_REAL, &timer, nullptr);
}

void wait_for_timer_handler() {}

void take_over_write_errors() {
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
}

}  // namespace sidestep::os
