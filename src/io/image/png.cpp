// PNG through libpng's low-level interface: the simplified one corrects gamma, which would change occupancies.
#include <png.h>

#include <cstring>
#include <new>
#include <string>

#include "io/image/image.hpp"
#include "io/import/common.hpp"

namespace sidestep::foreign {
namespace {

/// Deflate cannot pack more bytes than this into one.
constexpr std::size_t deflate_ratio = 1032;

class PngReader {
 public:
  PngReader(std::string_view bytes, Loader& loader)
      : rest_(bytes),
        loader_(&loader),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, on_error, on_warning)),
        info_(png_create_info_struct(png_)) {}
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Image read() {
    if (info_ == nullptr) {
      throw std::bad_alloc();
    }
    Image image = read_header();
    png_set_expand(png_);
    png_set_scale_16(png_);
    png_read_update_info(png_, info_);
    if (png_get_channels(png_, info_) % 2 == 0) {
      image.add_opacities(*loader_);
    }
    if (png_get_interlace_type(png_, info_) == PNG_INTERLACE_NONE) {
      read_pass(image, {});
      return image;
    }
    for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; ++pass) {
      read_pass(image, {PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass), PNG_PASS_COL_OFFSET(pass),
                        PNG_PASS_ROW_OFFSET(pass)});
    }
    return image;
  }

 private:
  /// The pixels that one pass over the image holds.
  struct Pass {
    int x = 0;
    int y = 0;
    int dx = 1;
    int dy = 1;
  };

  [[noreturn]] static void on_error(png_structp /*png*/, png_const_charp message) {
    throw InputError(std::string("the PNG image is damaged: ") + message);
  }

  /// libpng's warnings are about colour profiles and the like, and it would print them.
  static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}

  static void on_read(png_structp png, png_bytep out, std::size_t size) {
    std::string_view& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
    if (size > rest.size()) {
      png_error(png, "it is cut short");
    }
    std::memcpy(out, rest.data(), size);
    rest.remove_prefix(size);
  }

  Image read_header() {
    png_set_read_fn(png_, &rest_, on_read);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Skips every chunk that the pixels do not need, compressed text among them.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png_, info_);
    const std::size_t pixel_bits = std::size_t{png_get_bit_depth(png_, info_)} * png_get_channels(png_, info_);
    return blank_image(png_get_image_width(png_, info_), png_get_image_height(png_, info_), pixel_bits,
                       8 * deflate_ratio * rest_.size(), *loader_);
  }

  void read_pass(Image& image, Pass pass) {
    const std::size_t channels = png_get_channels(png_, info_);
    const std::size_t stride = channels < 3 ? 0 : 1;  // A grey is its own red, green and blue.
    std::vector<png_byte> row(png_get_rowbytes(png_, info_));
    for (int y = pass.y; y < image.height && pass.x < image.width; y += pass.dy) {
      loader_->spend(row.size());
      png_read_row(png_, row.data(), nullptr);
      std::size_t from = 0;
      for (int x = pass.x; x < image.width; x += pass.dx, from += channels) {
        const std::size_t to = static_cast<std::size_t>(y) * image.width + x;
        image.set_colour(to, row[from], row[from + stride], row[from + 2 * stride], *loader_);
        if (channels % 2 == 0) {
          image.opacities[to] = row[from + channels - 1];
        }
      }
    }
  }

  std::string_view rest_;
  Loader* loader_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

Image read_png(std::string_view bytes, Loader& loader) { return PngReader(bytes, loader).read(); }

}  // namespace sidestep::foreign
