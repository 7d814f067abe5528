// The bounds on files. docs/limits.md lists them.
#pragma once

#include <cstddef>

#include "model/limits.hpp"

namespace sidestep::limits {

/// One file or standard input. The largest map fits, even in UTF-16.
inline constexpr std::size_t file_bytes = std::size_t{640} << 20U;
/// Lists and mappings within one another, in YAML and JSON.
inline constexpr std::size_t nesting = 100;
/// What all the aliases of a YAML file may stand for: a value counts 1, and so does each 16 bytes of text.
inline constexpr std::size_t alias_values = 10'000'000;
/// The rectangles that all uses of names in a scenario may stand for, beyond one for each cell of the map.
inline constexpr std::size_t named_rects = 10'000'000;
/// Warnings given for one load.
inline constexpr std::size_t warnings = 50;

}  // namespace sidestep::limits
