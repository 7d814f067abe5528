// Standard output for results, and standard error for messages.
#pragma once

#include <string_view>

namespace sidestep::cli {

/// Ignores the signals for a closed pipe and a file too large, so that each is an error of `write`.
void take_over_write_errors();

/// A reader that has gone is no error. On any other, takes back what it wrote to a file and throws InputError.
void print_result(std::string_view text);

/// One line, made safe for a terminal, after "sidestep: ".
void print_message(std::string_view text);

/// False, with errno set, if not all could be written. Safe in a signal handler.
bool write_fully(int descriptor, std::string_view text);

}  // namespace sidestep::cli
