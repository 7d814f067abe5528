// Windows bitmaps without compression: 1, 4 or 8 bits with a palette, or 24 or 32 bits of colour.

#include <cstdlib>

#include "io/image/image.hpp"
#include "io/import/common.hpp"

namespace sidestep::foreign {
namespace {

constexpr std::size_t bmp_file_header = 14;
constexpr std::size_t bmp_info_header = 40;
constexpr std::size_t bmp_masks = bmp_file_header + bmp_info_header;

std::uint32_t bmp_field(std::string_view bytes, std::size_t offset, std::size_t size) {
  if (offset + size > bytes.size()) {
    throw InputError("the BMP image is cut short");
  }
  std::uint32_t value = 0;
  for (std::size_t i = size; i-- > 0;) {
    value = value << 8U | static_cast<std::uint8_t>(bytes[offset + i]);
  }
  return value;
}

struct BmpHeader {
  explicit BmpHeader(std::string_view bytes)
      : raster(bmp_field(bytes, 10, 4)),
        size(bmp_field(bytes, 14, 4)),
        width(static_cast<std::int32_t>(bmp_field(bytes, 18, 4))),
        height(static_cast<std::int32_t>(bmp_field(bytes, 22, 4))),
        bits(bmp_field(bytes, 28, 2)),
        compression(bmp_field(bytes, 30, 4)),
        has_masks(compression == 3 && bits == 32 && bmp_field(bytes, bmp_masks, 4) == 0xFF0000 &&
                  bmp_field(bytes, bmp_masks + 4, 4) == 0xFF00 && bmp_field(bytes, bmp_masks + 8, 4) == 0xFF),
        has_alpha(has_masks && size >= bmp_info_header + 16 && bmp_field(bytes, bmp_masks + 12, 4) == 0xFF000000) {}

  [[nodiscard]] bool is_plain() const {
    return size >= bmp_info_header && (compression == 0 || has_masks) &&
           (bits == 1 || bits == 4 || bits == 8 || bits == 24 || bits == 32);
  }

  std::size_t raster;
  std::size_t size;
  std::int64_t width;
  /// Negative if the top row comes first.
  std::int64_t height;
  std::size_t bits;
  std::uint32_t compression;
  bool has_masks;
  bool has_alpha;
};

std::uint32_t bmp_colour(std::string_view bytes, const BmpHeader& header, std::size_t row, std::size_t x) {
  const std::size_t bit = x * header.bits;
  if (header.bits > 8) {
    return bmp_field(bytes, row + bit / 8, header.bits / 8);
  }
  const std::size_t index =
      bmp_field(bytes, row + bit / 8, 1) >> (8 - header.bits - bit % 8) & ((1U << header.bits) - 1);
  const std::size_t entry = bmp_file_header + header.size + 4 * index;
  if (entry + 4 > header.raster) {
    throw InputError(concat("the BMP image uses colour ", index, ", which its palette lacks"));
  }
  return bmp_field(bytes, entry, 3);
}

}  // namespace

Image read_bmp(std::string_view bytes, Loader& loader) {
  const BmpHeader header(bytes);
  if (!header.is_plain()) {
    throw InputError("compressed, 16-bit and OS/2 BMP images are not read; save it as PNG");
  }
  Image image = blank_image(header.width, std::abs(header.height), header.bits, 8 * bytes.size(), loader);
  if (header.has_alpha) {
    image.add_opacities(loader);
  }
  const auto width = static_cast<std::size_t>(image.width);
  const std::size_t row_bytes = (width * header.bits + 31) / 32 * 4;
  for (int y = 0; y < image.height; ++y) {
    loader.spend(width);
    const std::size_t row = header.raster + row_bytes * (header.height < 0 ? y : image.height - 1 - y);
    for (std::size_t x = 0; x < width; ++x) {
      const std::uint32_t colour = bmp_colour(bytes, header, row, x);
      image.set_colour(y * width + x, colour >> 16U & 0xFFU, colour >> 8U & 0xFFU, colour & 0xFFU, loader);
      if (header.has_alpha) {
        image.opacities[y * width + x] = static_cast<std::uint8_t>(colour >> 24U);
      }
    }
  }
  return image;
}

}  // namespace sidestep::foreign
