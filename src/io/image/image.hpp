// The pictures behind maps, reduced to shades of grey.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "io/document/loader.hpp"

namespace sidestep::foreign {

struct Image {
  int width = 0;
  int height = 0;
  /// Row after row from the top. A colour's shade is the mean of its red, green and blue.
  std::vector<std::uint8_t> shades{};
  /// Each colour's luma (Rec. 601). Empty if all are grey.
  std::vector<std::uint8_t> lumas{};
  /// Empty if the image has no transparency.
  std::vector<std::uint8_t> opacities{};
  /// Its shades may be a little off those that were saved.
  bool is_lossy = false;

  [[nodiscard]] std::uint8_t luma(std::size_t pixel) const { return lumas.empty() ? shades[pixel] : lumas[pixel]; }
  [[nodiscard]] std::uint8_t opacity(std::size_t pixel) const {
    return opacities.empty() ? UINT8_MAX : opacities[pixel];
  }

  /// Each channel is from 0 to 255.
  void set_colour(std::size_t pixel, unsigned red, unsigned green, unsigned blue, formats::Loader& loader);
  void add_opacities(formats::Loader& loader);
};

/// "PGM", "PNG", "BMP", "JPEG", …; empty if the bytes do not begin as an image does.
[[nodiscard]] std::string_view image_kind(std::string_view bytes);

/// Throws InputError, without the file's name. A size past the limits, or more than the bytes can hold, is refused
/// before memory is taken.
[[nodiscard]] Image read_image(std::string_view bytes, formats::Loader& loader);

[[nodiscard]] Image read_pgm(std::string_view bytes, formats::Loader& loader);
[[nodiscard]] Image read_png(std::string_view bytes, formats::Loader& loader);
[[nodiscard]] Image read_jpeg(std::string_view bytes, formats::Loader& loader);
[[nodiscard]] Image read_bmp(std::string_view bytes, formats::Loader& loader);

/// A black image. Throws InputError if it is too large, or if `bits_at_hand` are fewer than `pixel_bits` a pixel.
[[nodiscard]] Image blank_image(std::int64_t width, std::int64_t height, std::size_t pixel_bits,
                                std::size_t bits_at_hand, formats::Loader& loader);

}  // namespace sidestep::foreign
