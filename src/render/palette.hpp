// The colours of every output. Agents are cool and dangers warm, after Okabe and Ito's set for colour-blind readers;
// shape always repeats what colour says.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "render/film.hpp"

namespace sidestep::render {

/// 0xRRGGBB.
using Colour = std::uint32_t;

enum class Ink { page, panel, line, text, muted, floor, wall, mover, sight, spread, timed, fault, agent0 };

/// Agents take turns at this many inks, from `agent0` on.
inline constexpr std::size_t agent_inks = 4;

[[nodiscard]] Ink ink_of(const Figure& figure, std::size_t index);
[[nodiscard]] Colour light_colour(Ink ink);
[[nodiscard]] const char* ink_name(Ink ink);
/// "var(--wall)".
[[nodiscard]] std::string css_variable(Ink ink);
/// "--page:#f4f3ef;…", for every ink.
[[nodiscard]] std::string css_theme(bool dark);
[[nodiscard]] std::string css_colour(Colour colour);

/// From `under` at 0 to `over` at 1.
[[nodiscard]] Colour blend(Colour under, Colour over, double share);

/// One for each of the table's values. A ramp has at most 64 shades, which keeps an SVG small.
[[nodiscard]] std::vector<Colour> heat_colours(const HeatMap& map);

/// A heat map's key: a bar of shades, and what to write under it.
struct Legend {
  struct Label {
    /// From 0 to 1 along the bar.
    double at = 0;
    std::string text{};
  };
  std::vector<Colour> bar{};
  std::vector<Label> labels{};
  /// Set if some cells have no last tick.
  std::optional<Colour> forever_colour{};
};

[[nodiscard]] Legend legend_of(const HeatMap& map);

}  // namespace sidestep::render
