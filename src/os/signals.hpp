// Signals and the timer. On Windows each handler runs on a thread of its own, beside the program.
#pragma once

namespace sidestep::os {

enum class Signal { interrupt, terminate, hang_up, timer };

/// System calls that the handler interrupts go on afterwards.
void handle(Signal signal, void (*handler)(int));

/// Raises Signal::timer once, after less than a second; 0 stops the timer. Safe in a signal handler.
void set_timer(double seconds);

/// Returns once a call of the timer's handler that has begun is over. Not for that handler.
void wait_for_timer_handler();

/// Ignores the signals for a closed pipe and a file too large, so that each is an error of writing.
void take_over_write_errors();

}  // namespace sidestep::os
