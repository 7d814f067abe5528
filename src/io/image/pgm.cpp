// Netpbm's grey (P2, P5) and colour (P3, P6) images.

#include <algorithm>
#include <charconv>

#include "io/image/image.hpp"
#include "io/import/common.hpp"

namespace sidestep::foreign {
namespace {

class PgmReader {
 public:
  explicit PgmReader(std::string_view bytes)
      : rest_(bytes.substr(2)), binary_(bytes[1] >= '5'), colour_(bytes[1] == '3' || bytes[1] == '6') {}

  Image read(Loader& loader) {
    const unsigned width = number("its width");
    const unsigned height = number("its height");
    white_ = number("its largest value");
    if (white_ < 1 || white_ > UINT16_MAX) {
      throw InputError(concat("the image's largest value is ", white_, "; it must be from 1 to 65535"));
    }
    const std::size_t pixel_bytes = (colour_ ? 3UL : 1UL) * (binary_ && white_ > UINT8_MAX ? 2 : 1);
    if (binary_) {
      end_header(std::size_t{width} * height * pixel_bytes);
    }
    Image image = blank_image(width, height, 8 * pixel_bytes, 8 * rest_.size(), loader);
    for (std::size_t pixel = 0; pixel < image.shades.size(); ++pixel) {
      loader.spend(1);
      const unsigned red = sample();
      const unsigned green = colour_ ? sample() : red;
      image.set_colour(pixel, red, green, colour_ ? sample() : red, loader);
    }
    if (!binary_ && skip_gap()) {
      throw InputError(concat("the image holds more than its ", width, " by ", height, " pixels"));
    }
    return image;
  }

 private:
  /// Skips white space and comments. False if nothing else is left.
  bool skip_gap() {
    for (;;) {
      rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n\v\f"), rest_.size()));
      if (!rest_.starts_with('#')) {
        return !rest_.empty();
      }
      rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
    }
  }

  unsigned number(std::string_view what) {
    if (!skip_gap()) {
      throw InputError(concat("the file is cut short: the image lacks ", what));
    }
    unsigned value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (error != std::errc{}) {
      throw InputError(concat("the image needs a whole number below 2^32 as ", what));
    }
    rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
    return value;
  }

  /// One byte ends the header. A CRLF there would shift every pixel, so the file's length decides what was meant.
  void end_header(std::size_t raster_bytes) {
    const bool crlf = rest_.starts_with("\r\n") && rest_.size() != raster_bytes + 1;
    rest_.remove_prefix(std::min<std::size_t>(crlf ? 2 : 1, rest_.size()));
    if (rest_.size() > raster_bytes + (crlf ? 0 : 2)) {
      throw InputError(concat("the image has ", rest_.size() - raster_bytes,
                              " bytes more than its size allows; was it saved or copied as text?"));
    }
  }

  unsigned byte() {
    const auto value = static_cast<std::uint8_t>(rest_.front());
    rest_.remove_prefix(1);
    return value;
  }

  std::uint8_t sample() {
    unsigned value = binary_ ? byte() : number("a pixel");
    if (binary_ && white_ > UINT8_MAX) {
      value = value << 8U | byte();
    }
    if (value > white_) {
      throw InputError(concat("a pixel is ", value, ", above the image's largest value of ", white_));
    }
    return static_cast<std::uint8_t>(white_ == UINT8_MAX ? value : (value * UINT8_MAX + white_ / 2) / white_);
  }

  std::string_view rest_;
  bool binary_;
  bool colour_;
  unsigned white_ = UINT8_MAX;
};

}  // namespace

Image read_pgm(std::string_view bytes, Loader& loader) { return PgmReader(bytes).read(loader); }

}  // namespace sidestep::foreign
