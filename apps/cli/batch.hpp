// One question about several files, with a line for each.
#pragma once

#include <string>
#include <string_view>

#include "settings.hpp"
#include "sidestep/result.hpp"

namespace sidestep::cli {

/// Calls `run` with settings for each file in turn, and returns the highest status. Each call has a process and the
/// limits to itself, so that a file which must be stopped does not stop the rest. A line that cannot be written does.
Exit run_for_each_file(const Settings& settings, Exit (*run)(const Settings&));

/// The line for the one file of `settings`: from a JSON object, which gains `file`, or else from words.
[[nodiscard]] std::string file_line(const Settings& settings, std::string_view text);

/// A result in a sentence or two.
[[nodiscard]] std::string in_brief(const Scenario& scenario, const Result& result);

}  // namespace sidestep::cli
