#include "show/pictures/font.hpp"

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#if __has_include(<stb/stb_truetype.h>)
#include <stb/stb_truetype.h>
#else
#include <stb_truetype.h>
#endif

#include <cmath>

#include "show/scene/markup.hpp"

namespace sidestep::render {
namespace {

/// stb_truetype trusts its font, which is why only the embedded one is ever opened.
const stbtt_fontinfo* font() {
  static const stbtt_fontinfo info = [] {
    stbtt_fontinfo opened{};
    stbtt_InitFont(&opened, font_data, 0);
    return opened;
  }();
  return &info;
}

}  // namespace

double font_advance(char32_t code) {
  int advance = 0;
  stbtt_GetCodepointHMetrics(font(), static_cast<int>(code), &advance, nullptr);
  return advance * static_cast<double>(stbtt_ScaleForMappingEmToPixels(font(), 1));
}

void rasterise(const Text& text, Place origin, double size, int right, const std::function<void(Cell, double)>& cover) {
  const float scale = stbtt_ScaleForMappingEmToPixels(font(), static_cast<float>(size));
  const double width = Format{.advance = font_advance}.measure(text.text, text.style).second;
  double x = origin.x - text.anchor * width * size / text.font_size();
  int previous = 0;
  for (std::string_view rest = text.text; !rest.empty() && x < right; x += size * font_advance(previous)) {
    const auto code = static_cast<int>(take_shown_character(rest));
    x += static_cast<double>(scale) * stbtt_GetCodepointKernAdvance(font(), previous, code);
    previous = code;
    if (x + 2 * size < 0) {
      continue;
    }
    Rect box{};
    const auto shift = static_cast<float>(x - std::floor(x));
    unsigned char* const shares =
        stbtt_GetCodepointBitmapSubpixel(font(), scale, scale, shift, 0, code, &box.width, &box.height, &box.x, &box.y);
    const Cell corner{static_cast<int>(std::floor(x)) + box.x, static_cast<int>(std::lround(origin.y)) + box.y};
    for (int i = 0; shares != nullptr && i < box.width * box.height; ++i) {
      cover({corner.x + i % box.width, corner.y + i / box.width}, shares[i] / 255.0);
    }
    stbtt_FreeBitmap(shares, nullptr);
  }
}

}  // namespace sidestep::render
