// The colours of every output. Agents are cool and dangers warm, after Okabe and Ito's set for colour-blind readers;
// shape always repeats what colour says.
#pragma once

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
  /// Hatching, which is black in both themes.
  shade,
  agent0,
  key0 = agent0 + 4
};

inline constexpr std::size_t inks_in_turn = 4;
inline constexpr std::size_t ink_count = static_cast<std::size_t>(Ink::key0) + inks_in_turn;

[[nodiscard]] constexpr Ink ink_in_turn(Ink first, std::size_t index) {
  return static_cast<Ink>(static_cast<std::size_t>(first) + index % inks_in_turn);
}

[[nodiscard]] Colour light_colour(Ink ink);
[[nodiscard]] const char* ink_name(Ink ink);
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
