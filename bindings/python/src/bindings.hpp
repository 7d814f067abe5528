// The parts of sidestep._native. The Python package wraps them; sidestep/_native.pyi lists what they define.
#pragma once

#include <nanobind/nanobind.h>

#include <optional>
#include <vector>

#include "sidestep/result.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep::python {

struct Outcome {
  Result result;
  /// Those that a world was asked about.
  std::optional<std::vector<Agent>> agents{};

  /// `origin` is the scenario that was asked, or that the world came from.
  [[nodiscard]] const std::vector<Agent>& asked(const Scenario& origin) const {
    return agents ? *agents : origin.agents;
  }
};

inline std::string_view view_of(const nanobind::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }
inline nanobind::bytes bytes_of(std::string_view text) { return nanobind::bytes(text.data(), text.size()); }

void bind_scenario(nanobind::module_& module);
void bind_result(nanobind::module_& module);
void bind_questions(nanobind::module_& module);
void bind_dispatcher(nanobind::module_& module);

}  // namespace sidestep::python
