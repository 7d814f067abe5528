// The parts of sidestep._native. The Python package wraps them; sidestep/_native.pyi lists what they define.
#pragma once

#include <nanobind/nanobind.h>

#include <vector>

#include "sidestep/result.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep::python {

struct Outcome {
  Result result;
  /// Those that a world was asked about, kept for when the result needs a whole scenario.
  std::vector<Agent> agents{};
};

void bind_scenario(nanobind::module_& module);
void bind_result(nanobind::module_& module);
void bind_questions(nanobind::module_& module);

}  // namespace sidestep::python
