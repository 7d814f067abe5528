// The small signs on cells. An icon is text: strokes with a space between them. A stroke is a run of points, and a
// point is two digits, x and then y, with the centre at 44.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "show/scene/motion.hpp"

namespace sidestep::render {

/// An icon's coordinates are in tenths of its size.
inline constexpr double icon_units = 10;
/// The width of its strokes, in the same units.
inline constexpr double icon_stroke = 0.85;

inline constexpr std::string_view collect_icon = "226274471422 1474";
inline constexpr std::string_view collected_icon = "243672";

/// An arrow for each of a set of report::Ways, or a cross for none.
[[nodiscard]] std::string arrow_icon(unsigned ways);

using Lines = std::vector<std::vector<Place>>;

/// About the origin.
[[nodiscard]] Lines lines_of(std::string_view icon);
/// As the data of an SVG path.
[[nodiscard]] std::string path_data(const Lines& lines);

}  // namespace sidestep::render
