// The bounds on files. docs/limits.md lists them.
#pragma once

#include <cstddef>

#include "core/model/limits.hpp"

namespace sidestep::limits {

/// One file or standard input. The largest map fits, even in UTF-16.
inline constexpr std::size_t file_bytes = std::size_t{640} << 20U;
/// Lists and mappings within one another, in YAML and JSON.
inline constexpr std::size_t nesting = 100;
/// What all the aliases of a YAML file may stand for: a value counts 1, and so does each 16 bytes of text.
inline constexpr std::size_t alias_values = 10'000'000;
/// The rectangles that all uses of names in a scenario may stand for.
inline constexpr std::size_t named_rects = 50'000'000;
/// Scenarios that name another scenario as their map, one after another.
inline constexpr int map_files = 8;
/// A frame's numbers are at most the first, and its `cell_size` and `tick_seconds` at least the second.
inline constexpr double frame_largest = 1e12;
inline constexpr double frame_smallest = 1e-6;
/// A track's points and the cells that it crosses, over all the laps that are needed to repeat it; and those laps.
inline constexpr std::int64_t track_cells = 1'000'000;
inline constexpr int track_laps = 1'000;
/// Lines of a CSV table beyond the map's height: titles, headers and empty rows.
inline constexpr std::size_t csv_extra_lines = 100'000;
/// Warnings given for one load.
inline constexpr std::size_t warnings = 50;

}  // namespace sidestep::limits
