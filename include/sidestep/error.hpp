// The exception for bad input.
#pragma once

#include <stdexcept>

namespace sidestep {

/// Input that breaks a rule or passes a limit. The message names the place and the cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace sidestep
