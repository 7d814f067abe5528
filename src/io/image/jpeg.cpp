// JPEG through stb_image.
#include <climits>
#include <cstdlib>
#include <memory>

#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
// What a damaged file leaves out is then black, not stale memory.
#define STBI_MALLOC(size) std::calloc(size, 1)
#define STBI_REALLOC std::realloc
#define STBI_FREE std::free
#if __has_include(<stb/stb_image.h>)
#include <stb/stb_image.h>
#else
#include <stb_image.h>
#endif

#include "io/document/limits.hpp"
#include "io/image/image.hpp"
#include "io/import/common.hpp"

namespace sidestep::foreign {
namespace {

/// Each scan is a pass over the whole image, during which no limit is looked at. Encoders write about ten.
constexpr std::size_t most_jpeg_scans = 64;

/// stb_image would make up the rest of a file that is cut short.
void require_whole_jpeg(std::string_view bytes) {
  std::size_t scans = 0;
  std::size_t last_scan = std::string_view::npos;
  for (std::size_t at = 0; (at = bytes.find("\xFF\xDA\x00", at + 1, 3)) != std::string_view::npos; ++scans) {
    last_scan = at;
  }
  if (bytes.find("\xFF\xD9", last_scan) == std::string_view::npos) {
    throw InputError("the JPEG image is damaged: it is cut short");
  }
  if (scans > most_jpeg_scans) {
    throw InputError(concat("the JPEG image has ", scans, " scans, over the limit of ", most_jpeg_scans));
  }
}

[[noreturn]] void refuse_jpeg() {
  throw InputError("the JPEG image is damaged, or of a rare kind that is not read; save it as PNG");
}

}  // namespace

Image read_jpeg(std::string_view bytes, Loader& loader) {
  require_whole_jpeg(bytes);
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  static_assert(limits::file_bytes <= INT_MAX);
  const auto size = static_cast<int>(bytes.size());
  int width = 0;
  int height = 0;
  if (stbi_info_from_memory(data, size, &width, &height, nullptr) == 0) {
    refuse_jpeg();
  }
  // A block of 8 by 8 pixels takes at least one bit.
  Image image = blank_image(width, height, 1, bytes.size() * 8 * 64, loader);
  image.is_lossy = true;
  // The result, the planes, and a progressive image's coefficients.
  const std::size_t scratch = 15 * image.shades.size();
  loader.charge(scratch);
  const std::unique_ptr<stbi_uc, void (*)(void*)> colours(
      stbi_load_from_memory(data, size, &width, &height, nullptr, 3), stbi_image_free);
  if (!colours) {
    refuse_jpeg();
  }
  const stbi_uc* colour = colours.get();
  for (std::size_t pixel = 0; pixel < image.shades.size(); ++pixel, colour += 3) {
    loader.spend(1);
    image.set_colour(pixel, colour[0], colour[1], colour[2], loader);
  }
  loader.refund(scratch);
  return image;
}

}  // namespace sidestep::foreign
