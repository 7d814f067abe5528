#include "show/pictures/bitmap.hpp"

#include <png.h>

#include <algorithm>
#include <cmath>
#include <new>
#include <numbers>

namespace sidestep::render {

Bitmap::Bitmap(int width, int height, Colour background)
    : width_(width), height_(height), pixels_(static_cast<std::size_t>(width) * height, background) {}

void Bitmap::fill(Rect rect, Colour colour, double opacity) {
  for (int y = std::max(rect.y, 0); y < std::min(rect.y + rect.height, height_); ++y) {
    for (int x = std::max(rect.x, 0); x < std::min(rect.x + rect.width, width_); ++x) {
      Colour& pixel = pixels_[static_cast<std::size_t>(y) * width_ + x];
      pixel = opacity >= 1 ? colour : blend(pixel, colour, opacity);
    }
  }
}

template <typename Distance>
void Bitmap::paint(Pixel centre, double reach, Colour colour, const Distance& distance) {
  for (int y = std::max(static_cast<int>(centre.y - reach) - 1, 0); y <= centre.y + reach && y < height_; ++y) {
    for (int x = std::max(static_cast<int>(centre.x - reach) - 1, 0); x <= centre.x + reach && x < width_; ++x) {
      if (const double covered = 0.5 - distance(x + 0.5 - centre.x, y + 0.5 - centre.y); covered > 0) {
        fill({x, y, 1, 1}, colour, covered);
      }
    }
  }
}

void Bitmap::line(Pixel from, Pixel to, double width, Colour colour) {
  // In short pieces, so that the work follows the line's length and not its bounding box.
  const double length = std::hypot(to.x - from.x, to.y - from.y);
  const int pieces = static_cast<int>(length / 16) + 1;
  const double half = length / pieces / 2;
  const Pixel way = length > 0 ? Pixel{(to.x - from.x) / length, (to.y - from.y) / length} : Pixel{1, 0};
  for (int piece = 0; piece < pieces; ++piece) {
    const double middle = half * (2 * piece + 1);
    paint({from.x + way.x * middle, from.y + way.y * middle}, half + width / 2 + 1, colour, [&](double x, double y) {
      // Nudged, or rounding could keep a pixel on the border between two pieces out of both.
      const double along = x * way.x + y * way.y + 1e-6;
      if ((piece > 0 && along < -half) || (piece + 1 < pieces && along >= half)) {
        return 1.0;
      }
      const double nearest = std::clamp(along, -half, half);
      return std::hypot(x - way.x * nearest, y - way.y * nearest) - width / 2;
    });
  }
}

void Bitmap::ring(Pixel centre, double radius, double width, Colour colour) {
  paint(centre, radius + width, colour,
        [&](double x, double y) { return std::abs(std::hypot(x, y) - radius) - width / 2; });
}

void Bitmap::diamond(Pixel centre, double radius, Colour colour) {
  paint(centre, radius + 1, colour,
        [&](double x, double y) { return (std::abs(x) + std::abs(y) - radius) / std::numbers::sqrt2; });
}

std::string Bitmap::to_png() const {
  std::vector<png_byte> channels;
  channels.reserve(3 * pixels_.size());
  for (const Colour pixel : pixels_) {
    for (const unsigned shift : {16U, 8U, 0U}) {
      channels.push_back(static_cast<png_byte>(pixel >> shift));
    }
  }
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = width_;
  image.height = height_;
  image.format = PNG_FORMAT_RGB;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, channels.data(), 0, nullptr) == 0) {
    throw std::bad_alloc{};
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace sidestep::render
