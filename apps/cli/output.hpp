// Standard output for results, and standard error for messages.
#pragma once

#include <exception>
#include <string_view>

#include "sidestep/error.hpp"

namespace sidestep::cli {

/// Standard output takes no more.
class OutputFailed : public InputError {
 public:
  using InputError::InputError;
};

/// A reader that has gone is no error. On any other, takes back what it wrote to a file and throws OutputFailed.
void print_result(std::string_view text);

/// One line, made safe for a terminal, after "sidestep: ".
void print_message(std::string_view text);

/// As a message, or as several for a file in doubt.
void print_error(const std::exception& error);

}  // namespace sidestep::cli
