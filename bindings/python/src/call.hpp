// One call into the library: its options, and running it without the GIL but within reach of Ctrl-C.
#pragma once

#include <exception>

#include "reader.hpp"

namespace sidestep::python {

class Call {
 public:
  /// Empties `keywords`. Raises TypeError for one that is not an option.
  explicit Call(nb::dict& keywords);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  [[nodiscard]] const Options& options() const { return options_; }

  /// What a signal handler or `on_progress` raises cancels the work, and is raised again here.
  template <typename Work>
  auto run(Work work) {
    try {
      auto outcome = [&] {
        const nb::gil_scoped_release release;
        return work();
      }();
      raise_interruption();
      return outcome;
    } catch (const LimitReached&) {
      raise_interruption();
      throw;
    }
  }

 private:
  bool report(const Progress& progress);
  void raise_interruption();

  Options options_;
  nb::object on_progress_;
  std::exception_ptr interruption_;
};

}  // namespace sidestep::python
