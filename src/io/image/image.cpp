#include "io/image/image.hpp"

#include "io/import/bounds.hpp"
#include "io/import/common.hpp"

namespace sidestep::foreign {

void Image::set_colour(std::size_t pixel, unsigned red, unsigned green, unsigned blue, Loader& loader) {
  if (lumas.empty() && (red != green || green != blue)) {
    loader.charge(shades.size());
    lumas = shades;
  }
  shades[pixel] = static_cast<std::uint8_t>((red + green + blue + 1) / 3);
  if (!lumas.empty()) {
    lumas[pixel] = static_cast<std::uint8_t>((299 * red + 587 * green + 114 * blue + 500) / 1000);
  }
}

void Image::add_opacities(Loader& loader) {
  loader.charge(shades.size());
  opacities.resize(shades.size());
}

std::string_view image_kind(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (bytes.size() > 2 && bytes[0] == 'P' && " \t\r\n#"sv.find(bytes[2]) != std::string_view::npos) {
    if ("2356"sv.find(bytes[1]) != std::string_view::npos) {
      return "PGM";
    }
    return bytes[1] == '1' || bytes[1] == '4' ? "PBM" : "";
  }
  if (bytes.starts_with("\x89PNG")) {
    return "PNG";
  }
  if (bytes.starts_with("BM") && bytes.size() > 17 && bytes[17] == '\0') {
    return "BMP";
  }
  if (bytes.starts_with("\xFF\xD8\xFF")) {
    return "JPEG";
  }
  if (bytes.starts_with("II*\0"sv) || bytes.starts_with("MM\0*"sv)) {
    return "TIFF";
  }
  return bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a") ? "GIF" : "";
}

Image read_image(std::string_view bytes, Loader& loader) {
  const std::string_view kind = image_kind(bytes);
  for (const auto& [name, read] :
       {std::pair{"PGM", &read_pgm}, {"PNG", read_png}, {"JPEG", read_jpeg}, {"BMP", read_bmp}}) {
    if (kind == name) {
      return read(bytes, loader);
    }
  }
  throw InputError(kind.empty() ? "this is not a PGM, PNG, BMP or JPEG image"
                                : concat(kind, " images are not read; save it as PGM, PNG or BMP"));
}

Image blank_image(std::int64_t width, std::int64_t height, std::size_t pixel_bits, std::size_t bits_at_hand,
                  Loader& loader) {
  require_map_size(width, height, "the image");
  const auto pixels = static_cast<std::size_t>(width * height);
  if (pixels * pixel_bits > bits_at_hand) {
    throw InputError(concat("the file is cut short: it cannot hold ", width, " by ", height, " pixels"));
  }
  loader.charge(pixels);
  return {.width = static_cast<int>(width),
          .height = static_cast<int>(height),
          .shades = std::vector<std::uint8_t>(pixels)};
}

}  // namespace sidestep::foreign
