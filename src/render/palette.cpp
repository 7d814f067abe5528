#include "render/palette.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "render/markup.hpp"

namespace sidestep::render {
namespace {

struct Swatch {
  const char* name;
  Colour light;
  Colour dark;
};

/// In the order of `Ink`.
constexpr std::array<Swatch, 16> swatches{{
    {"page", 0xF3F2EE, 0x10141A},
    {"panel", 0xFFFFFF, 0x191F28},
    {"line", 0xDAD9D3, 0x2E3745},
    {"text", 0x1C222B, 0xE9EDF3},
    {"muted", 0x59626F, 0x9BA6B6},
    {"floor", 0xFBFAF6, 0x2B3442},
    {"wall", 0x465061, 0x0A0D12},
    {"mover", 0xC8500A, 0xFF8A4C},
    {"sight", 0xEDA400, 0xFFC233},
    {"spread", 0xEE5F1B, 0xF2642A},
    {"timed", 0xB4508C, 0xE88FC3},
    {"fault", 0xBE123C, 0xFF6B8B},
    {"agent0", 0x0072B2, 0x56B4E9},
    {"agent1", 0x00875F, 0x3DD6A5},
    {"agent2", 0x332288, 0xC3B8FF},
    {"agent3", 0x3FA3DC, 0x4C83F0},
}};

/// Stops along viridis, whose lightness rises evenly.
constexpr std::array<Colour, 6> viridis{0x440154, 0x414487, 0x2A788E, 0x22A884, 0x7AD151, 0xFDE725};
constexpr std::array<Colour, 2> too_late{0x8C3A04, 0xFDBE85};
constexpr std::array<Colour, 2> in_time{0x0B4A94, 0x8FC3E4};
constexpr Colour endless = 0xD5E9F7;
constexpr std::size_t most_shades = 64;

void append_ramp(std::span<const Colour> stops, std::size_t count, std::vector<Colour>& colours) {
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t shade = i * (most_shades - 1) / std::max<std::size_t>(count - 1, 1);
    const double at = static_cast<double>(shade * (stops.size() - 1)) / (most_shades - 1);
    const std::size_t stop = std::min(static_cast<std::size_t>(at), stops.size() - 2);
    colours.push_back(blend(stops[stop], stops[stop + 1], at - static_cast<double>(stop)));
  }
}

std::size_t count_below(const Table& table, Tick tick) {
  return std::lower_bound(table.values.begin(), table.values.end(), tick) - table.values.begin();
}

}  // namespace

Ink ink_of(const Figure& figure, std::size_t index) {
  if (figure.kind == Kind::agent) {
    return static_cast<Ink>(static_cast<std::size_t>(Ink::agent0) + index % agent_inks);
  }
  return figure.kind == Kind::mover ? Ink::mover : figure.kind == Kind::timed ? Ink::timed : Ink::spread;
}

Colour light_colour(Ink ink) { return swatches.at(static_cast<std::size_t>(ink)).light; }

const char* ink_name(Ink ink) { return swatches.at(static_cast<std::size_t>(ink)).name; }

std::string css_variable(Ink ink) { return fmt::format("var(--{})", ink_name(ink)); }

std::string css_colour(Colour colour) { return fmt::format("#{:06x}", colour); }

std::string css_theme(bool dark) {
  std::string css;
  for (const Swatch& swatch : swatches) {
    css += fmt::format("--{}:{};", swatch.name, css_colour(dark ? swatch.dark : swatch.light));
  }
  return css;
}

Colour blend(Colour under, Colour over, double share) {
  Colour mixed = 0;
  for (const unsigned shift : {0U, 8U, 16U}) {
    const double channel = (under >> shift & 0xFFU) * (1 - share) + (over >> shift & 0xFFU) * share;
    mixed |= static_cast<Colour>(std::lround(channel)) << shift;
  }
  return mixed;
}

std::vector<Colour> heat_colours(const HeatMap& map) {
  const std::size_t finite = count_below(map.table, forever);
  std::vector<Colour> colours;
  if (map.kind == Question::slack) {
    const std::size_t negative = count_below(map.table, 0);
    append_ramp(too_late, negative, colours);
    append_ramp(in_time, finite - negative, colours);
  } else {
    append_ramp(viridis, finite, colours);
  }
  colours.resize(map.table.values.size(), endless);
  return colours;
}

Legend legend_of(const HeatMap& map) {
  const std::vector<Colour> colours = heat_colours(map);
  const std::size_t finite = count_below(map.table, forever);
  Legend legend;
  if (finite < colours.size()) {
    legend.forever_colour = endless;
  }
  if (finite == 0) {
    return legend;
  }
  const std::size_t steps = std::min(finite, most_shades);
  for (std::size_t i = 0; i < steps; ++i) {
    legend.bar.push_back(colours[i * (finite - 1) / std::max<std::size_t>(steps - 1, 1)]);
  }
  legend.labels.push_back({0, grouped(map.table.values.front())});
  // The middle label marks where slack turns from late to in time, if that leaves room for it.
  const std::size_t turn = count_below(map.table, 0);
  const std::size_t middle = 5 * turn > finite && 5 * turn < 4 * finite ? turn : finite / 2;
  constexpr Tick longest_beside_others = 999'999;
  if (finite > 2 && map.table.values[finite - 1] <= longest_beside_others) {
    legend.labels.push_back(
        {(static_cast<double>(middle) + 0.5) / static_cast<double>(finite), grouped(map.table.values[middle])});
  }
  if (finite > 1) {
    legend.labels.push_back({1, grouped(map.table.values[finite - 1])});
  }
  return legend;
}

}  // namespace sidestep::render
