// Text on a bitmap.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "show/pictures/bitmap.hpp"

namespace sidestep::render {

/// Sets UTF-8 from left to right, in a font that has the Latin, Greek and Cyrillic letters. What it lacks is a box.
struct Lettering {
  /// Of a capital, in pixels.
  double height = 10;
  Colour colour = 0;
  /// The pixels by which strokes are widened on every side, as for a halo.
  int spread = 0;

  [[nodiscard]] double width_of(std::string_view text) const;
  /// Breaks text at spaces into lines that fit. A longer word has a line to itself.
  [[nodiscard]] std::vector<std::string_view> wrapped(std::string_view text, double width) const;
  /// The text, or as much as fits with an ellipsis.
  [[nodiscard]] std::string shortened(std::string_view text, double width) const;
  /// `top_left` is that of a capital.
  void write(Bitmap& bitmap, Pixel top_left, std::string_view text) const;
};

}  // namespace sidestep::render
