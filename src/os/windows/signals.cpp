// The console's events stand in for signals, and a thread that sleeps on a timer for SIGALRM.
#include "os/signals.hpp"

#include <array>
#include <atomic>

#include "os/child.hpp"
#include "os/windows/system.hpp"

namespace sidestep::os {
namespace {

/// In the order of Signal. Nothing here has a destructor, since the threads outlive `main`.
std::array<std::atomic<void (*)(int)>, 4> handlers{};
HANDLE timer = nullptr;
SRWLOCK timer_handler_lock = SRWLOCK_INIT;

bool call_handler(Signal signal) {
  const auto handler = handlers.at(static_cast<std::size_t>(signal)).load();
  if (handler != nullptr) {
    handler(static_cast<int>(signal));
  }
  return handler != nullptr;
}

BOOL WINAPI on_console_event(DWORD event) {
  const Signal signal = event == CTRL_BREAK_EVENT ? Signal::terminate : Signal::hang_up;
  return call_handler(event == CTRL_C_EVENT ? Signal::interrupt : signal) ? TRUE : FALSE;
}

DWORD WINAPI wait_for_timer(void* /*unused*/) {
  while (::WaitForSingleObject(timer, INFINITE) == WAIT_OBJECT_0) {
    ::AcquireSRWLockExclusive(&timer_handler_lock);
    call_handler(Signal::timer);
    ::ReleaseSRWLockExclusive(&timer_handler_lock);
  }
  return 0;
}

void start_timer_thread() {
  // CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, which MinGW does not name. Other timers tick every 16 ms.
  constexpr DWORD high_resolution = 2;
  timer = ::CreateWaitableTimerExW(nullptr, nullptr, high_resolution, TIMER_ALL_ACCESS);
  if (timer == nullptr || !owned(::CreateThread(nullptr, 0, wait_for_timer, nullptr, 0, nullptr))) {
    fail_to("start the timer that watches the limits", last_error());
  }
}

}  // namespace

void handle(Signal signal, void (*handler)(int)) {
  handlers.at(static_cast<std::size_t>(signal)) = handler;
  [[maybe_unused]] static const BOOL listening = ::SetConsoleCtrlHandler(on_console_event, TRUE);
  if (signal == Signal::timer && timer == nullptr) {
    start_timer_thread();
  }
}

void set_timer(double seconds) {
  if (seconds == 0) {
    ::CancelWaitableTimer(timer);
    return;
  }
  LARGE_INTEGER due{};
  due.QuadPart = -static_cast<LONGLONG>(seconds * 1e7);  // From now, in tenths of a microsecond.
  ::SetWaitableTimer(timer, &due, 0, nullptr, nullptr, FALSE);
}

void wait_for_timer_handler() {
  ::AcquireSRWLockShared(&timer_handler_lock);
  ::ReleaseSRWLockShared(&timer_handler_lock);
}

void take_over_write_errors() {}

}  // namespace sidestep::os
