// What `execute` needs of each system.
#pragma once

#include <memory>

#include "os/process.hpp"

namespace sidestep::os {

/// A running program. It and all that it started are ended with this.
class Child {
 public:
  virtual ~Child() = default;

  /// If so, records how.
  virtual bool has_ended(Execution& execution) const = 0;
  /// Appends what it has written, waiting a little if `patient`. Returns whether there was anything.
  virtual bool collect(Execution& execution, bool patient) = 0;
  [[nodiscard]] virtual bool output_has_ended() const = 0;
};

/// Throws InputError if it cannot be started.
[[nodiscard]] std::unique_ptr<Child> start_child(const std::vector<std::string>& command, std::string_view input);

/// Throws InputError. `error` is a value of errno.
[[noreturn]] void fail_to(const std::string& action, int error);

}  // namespace sidestep::os
