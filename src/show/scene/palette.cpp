#include "show/scene/palette.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace sidestep::render {
namespace {

struct Swatch {
  const char* name;
  Colour light;
  Colour dark;
};

/// In the order of `Ink`.
constexpr std::array<Swatch, ink_count> swatches{{
    {"page", 0xF3F2EE, 0x10141A},   {"panel", 0xFFFFFF, 0x191F28},  {"line", 0xDAD9D3, 0x2E3745},
    {"text", 0x1C222B, 0xE9EDF3},   {"muted", 0x59626F, 0x9BA6B6},  {"floor", 0xFBFAF6, 0x2B3442},
    {"wall", 0x465061, 0x0A0D12},   {"mover", 0xC8500A, 0xFF8A4C},  {"sight", 0xEDA400, 0xFFC233},
    {"spread", 0xEE5F1B, 0xF2642A}, {"timed", 0xB4508C, 0xE88FC3},  {"fault", 0xBE123C, 0xFF6B8B},
    {"slow", 0x8A7442, 0xB59B5C},   {"link", 0x1F6F8B, 0x7FD0EA},   {"gate", 0x7A8597, 0x8F9BAE},
    {"shade", 0x000000, 0x000000},  {"agent0", 0x0072B2, 0x56B4E9}, {"agent1", 0x00875F, 0x3DD6A5},
    {"agent2", 0x332288, 0xC3B8FF}, {"agent3", 0x3FA3DC, 0x4C83F0}, {"key0", 0xA9740B, 0xF0C24B},
    {"key1", 0x7B47C9, 0xB896F5},   {"key2", 0x4F8A10, 0x9BD45A},   {"key3", 0x8B4A2B, 0xE0A080},
}};

}  // namespace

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

}  // namespace sidestep::render
