// The small signs on cells, as strokes that the page, the SVG and the PNG all draw.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sidestep/grid.hpp"

namespace sidestep::render {

/// The values 0 to 15 are the arrows for each set of report::Ways.
enum class Icon { none = -1, slow = 16, key, power, lock, bars, stairs, portal, landing, gem, tick };

inline constexpr int icon_count = static_cast<int>(Icon::tick) + 1;

/// An icon's coordinates are in tenths of its size, from its centre.
inline constexpr double icon_units = 10;
/// The width of its strokes, in the same units.
inline constexpr double icon_stroke = 0.85;

using Segment = std::pair<Cell, Cell>;

[[nodiscard]] std::vector<Segment> segments_of(Icon icon);
/// As the data of an SVG path.
[[nodiscard]] std::string icon_path(Icon icon);

}  // namespace sidestep::render
