// Results for front ends, which can check a plan against a bare map.
#pragma once

#include "io/import/foreign.hpp"

namespace sidestep::formats {

/// As load_result() and parse_result(), with the agents that a bare map lacks.
[[nodiscard]] foreign::ResultFile load_result_file(const std::filesystem::path& file, const Scenario& scenario,
                                                   const LoadOptions& options = {});
[[nodiscard]] foreign::ResultFile parse_result_file(std::string_view content, const Scenario& scenario,
                                                    const std::filesystem::path& name = "<input>",
                                                    const LoadOptions& options = {});

}  // namespace sidestep::formats
