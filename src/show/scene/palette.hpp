// The colours of every output. Agents are cool and dangers warm, after Okabe and Ito's set for colour-blind readers;
// shape always repeats what colour says.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

namespace sidestep::render {

/// 0xRRGGBB.
using Colour = std::uint32_t;

/// A colour of the theme, by its use. `agent0` and `key0` each begin a run of `inks_in_turn`.
enum class Ink {
  page,
  panel,
  line,
  text,
  muted,
  floor,
  wall,
  mover,
  sight,
  spread,
  timed,
  fault,
  slow,
  link,
  gate,
  ice,
  drain,
  energy,
  bush,
  /// Hatching, and the walls of a heat map. It is black in both themes.
  shade,
  agent0,
  key0 = agent0 + 4
};

inline constexpr std::size_t inks_in_turn = 4;
inline constexpr std::size_t ink_count = static_cast<std::size_t>(Ink::key0) + inks_in_turn;

[[nodiscard]] constexpr Ink ink_in_turn(Ink first, std::size_t index) {
  return static_cast<Ink>(static_cast<std::size_t>(first) + index % inks_in_turn);
}

struct Swatch {
  const char* name;
  Colour light;
  Colour dark;
};

/// In the order of `Ink`.
inline constexpr std::array<Swatch, ink_count> palette{{
    {"page", 0xF3F2EE, 0x10141A},   {"panel", 0xFFFFFF, 0x191F28},  {"line", 0xDAD9D3, 0x2E3745},
    {"text", 0x1C222B, 0xE9EDF3},   {"muted", 0x59626F, 0x9BA6B6},  {"floor", 0xFBFAF6, 0x2B3442},
    {"wall", 0x465061, 0x0A0D12},   {"mover", 0xC8500A, 0xFF8A4C},  {"sight", 0xEDA400, 0xFFC233},
    {"spread", 0xEE5F1B, 0xF2642A}, {"timed", 0xB4508C, 0xE88FC3},  {"fault", 0xBE123C, 0xFF6B8B},
    {"slow", 0x8A7442, 0xB59B5C},   {"link", 0x1F6F8B, 0x7FD0EA},   {"gate", 0x7A8597, 0x8F9BAE},
    {"ice", 0x1D9FB5, 0x8FE3F0},    {"drain", 0xA33A2A, 0xF08573},  {"energy", 0x1E8E3E, 0x62D97F},
    {"bush", 0x55761F, 0x9DBB5A},   {"shade", 0x000000, 0x000000},  {"agent0", 0x0072B2, 0x56B4E9},
    {"agent1", 0x00875F, 0x3DD6A5}, {"agent2", 0x332288, 0xC3B8FF}, {"agent3", 0x3FA3DC, 0x4C83F0},
    {"key0", 0xA9740B, 0xF0C24B},   {"key1", 0x7B47C9, 0xB896F5},   {"key2", 0x4F8A10, 0x9BD45A},
    {"key3", 0x8B4A2B, 0xE0A080},
}};

[[nodiscard]] inline Colour light_colour(Ink ink) { return palette.at(static_cast<std::size_t>(ink)).light; }
[[nodiscard]] inline const char* ink_name(Ink ink) { return palette.at(static_cast<std::size_t>(ink)).name; }
/// "var(--wall)".
[[nodiscard]] std::string css_variable(Ink ink);
/// "--page:#f4f3ef;…", for every ink.
[[nodiscard]] std::string css_theme(bool dark);
[[nodiscard]] std::string css_colour(Colour colour);

/// How much of Ink::slow each level of slowness adds to the floor.
inline constexpr double slow_opacity = 0.11;

/// From `under` at 0 to `over` at 1.
[[nodiscard]] Colour blend(Colour under, Colour over, double share);

}  // namespace sidestep::render
