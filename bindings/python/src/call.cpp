#include "call.hpp"

#include "writer.hpp"

namespace sidestep::python {

Call::Call(nb::dict& keywords) {
  options_.on_progress = [this](const Progress& progress) { return report(progress); };
  Reader{}.take_keywords(keywords, options_);
  if (!keywords.empty()) {
    on_progress_ = keywords.attr("pop")("on_progress", nb::none());
    if (!on_progress_.is_none() && PyCallable_Check(on_progress_.ptr()) == 0) {
      throw nb::type_error("on_progress must be callable");
    }
  }
  if (!keywords.empty()) {
    nb::raise_type_error("unexpected keyword argument %s", nb::repr(keywords.keys()[0]).c_str());
  }
}

bool Call::report(const Progress& progress) {
  const nb::gil_scoped_acquire acquire;
  try {
    if (interruption_) {
      return false;
    }
    if (PyErr_CheckSignals() != 0) {
      nb::raise_python_error();
    }
    return !on_progress_.is_valid() || on_progress_.is_none() ||
           on_progress_(Writer::write(progress)).ptr() != Py_False;
  } catch (const nb::python_error& error) {
    // Ctrl-C only ends the improving of a fleet, whose plans are then returned.
    if (!progress.sum_of_costs || !error.matches(PyExc_KeyboardInterrupt)) {
      interruption_ = std::current_exception();
    }
    return false;
  }
}

void Call::raise_interruption() {
  if (interruption_) {
    std::rethrow_exception(std::exchange(interruption_, nullptr));
  }
}

}  // namespace sidestep::python
