// The PNG's text. It runs from left to right, and a character that the font lacks is a box.
#pragma once

#include <functional>

#include "show/pictures/drawing.hpp"

namespace sidestep::render {

/// DejaVu Sans, which CMake embeds from the system's copy. The font's own tables hold its licence.
extern const unsigned char font_data[];

/// As Format::advance.
[[nodiscard]] double font_advance(char32_t code);

/// Calls `cover(pixel, share)` for the pixels of a text whose font is `size` pixels. Characters that lie outside the
/// columns from 0 to `right` may be left out.
void rasterise(const Text& text, Place origin, double size, int right, const std::function<void(Cell, double)>& cover);

}  // namespace sidestep::render
