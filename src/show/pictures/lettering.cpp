#include "show/pictures/lettering.hpp"

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#if __has_include(<stb/stb_truetype.h>)
#include <stb/stb_truetype.h>
#else
#include <stb_truetype.h>
#endif

#include <algorithm>
#include <cmath>
#include <utility>

#include "show/pictures/font_data.hpp"
#include "show/scene/markup.hpp"

namespace sidestep::render {
namespace {

/// The font at one size. stb_truetype trusts its font, which is why only the embedded one is ever opened.
class Font {
 public:
  explicit Font(double capital_height) {
    int top = 0;
    stbtt_InitFont(&info_, font_data, 0);
    stbtt_GetCodepointBox(&info_, 'H', nullptr, nullptr, nullptr, &top);
    scale_ = static_cast<float>(capital_height / top);
  }

  /// Calls `visit(glyph, left, right, bytes)` for each character, until it returns false. `bytes` come before it.
  template <typename Visit>
  void set(std::string_view text, Visit visit) const {
    double left = 0;
    int previous = 0;
    for (std::string_view rest = text; !rest.empty();) {
      const std::size_t bytes = text.size() - rest.size();
      const int glyph = stbtt_FindGlyphIndex(&info_, static_cast<int>(take_shown_character(rest)));
      int advance = 0;
      stbtt_GetGlyphHMetrics(&info_, glyph, &advance, nullptr);
      left += scaled(stbtt_GetGlyphKernAdvance(&info_, std::exchange(previous, glyph), glyph));
      if (!visit(glyph, left, left + scaled(advance), bytes)) {
        return;
      }
      left += scaled(advance);
    }
  }

  /// Calls `cover(x, y, share)` for the pixels of a glyph whose baseline begins at `origin`.
  template <typename Cover>
  void rasterise(int glyph, Pixel origin, Cover cover) const {
    const auto shift = static_cast<float>(origin.x - std::floor(origin.x));
    Cell first;
    Cell end;
    stbtt_GetGlyphBitmapBoxSubpixel(&info_, glyph, scale_, scale_, shift, 0, &first.x, &first.y, &end.x, &end.y);
    const int width = end.x - first.x;
    std::vector<unsigned char> shares(static_cast<std::size_t>(width) * (end.y - first.y));
    stbtt_MakeGlyphBitmapSubpixel(&info_, shares.data(), width, end.y - first.y, width, scale_, scale_, shift, 0,
                                  glyph);
    const Cell corner{static_cast<int>(std::floor(origin.x)) + first.x,
                      static_cast<int>(std::lround(origin.y)) + first.y};
    for (int i = 0; i < std::ssize(shares); ++i) {
      if (shares[i] > 0) {
        cover(corner.x + i % width, corner.y + i / width, shares[i] / 255.0);
      }
    }
  }

  /// The bytes of the characters that fit in `width`.
  [[nodiscard]] std::size_t fitting(std::string_view text, double width) const {
    std::size_t size = text.size();
    set(text, [&](int /*glyph*/, double /*left*/, double right, std::size_t bytes) {
      size = right > width ? bytes : size;
      return right <= width;
    });
    return size;
  }

 private:
  [[nodiscard]] double scaled(int units) const { return static_cast<double>(scale_) * units; }

  stbtt_fontinfo info_{};
  float scale_ = 1;
};

}  // namespace

double Lettering::width_of(std::string_view text) const {
  double width = 0;
  Font{height}.set(text, [&](int /*glyph*/, double /*left*/, double right, std::size_t /*bytes*/) {
    width = right;
    return true;
  });
  return width;
}

std::vector<std::string_view> Lettering::wrapped(std::string_view text, double width) const {
  const Font font{height};
  return wrapped_by(text, [&](std::string_view rest) { return font.fitting(rest, width); });
}

std::string Lettering::shortened(std::string_view text, double width) const {
  constexpr std::string_view ellipsis = "…";
  const Font font{height};
  return font.fitting(text, width) == text.size()
             ? std::string{text}
             : std::string{text.substr(0, font.fitting(text, width - width_of(ellipsis)))}.append(ellipsis);
}

void Lettering::write(Bitmap& bitmap, Pixel top_left, std::string_view text) const {
  const Font font{height};
  font.set(text, [&](int glyph, double left, double right, std::size_t /*bytes*/) {
    if (top_left.x + right + height >= 0) {
      font.rasterise(glyph, {top_left.x + left, top_left.y + height}, [&](int x, int y, double share) {
        bitmap.fill({x - spread, y - spread, 2 * spread + 1, 2 * spread + 1}, colour, share);
      });
    }
    return top_left.x + left < bitmap.width();
  });
}

}  // namespace sidestep::render
