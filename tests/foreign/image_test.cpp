#include "io/image/image.hpp"

#include <png.h>

#include <numeric>

#include "foreign/importing.hpp"

namespace sidestep {
namespace {

using Bytes = std::vector<std::uint8_t>;
using std::string_literals::operator""s;

class Images : public Importing {
 protected:
  static foreign::Image decoded(std::string_view bytes) {
    const LoadOptions options;
    formats::Loader loader(options);
    return foreign::read_image(bytes, loader);
  }

  static testing::AssertionResult refuses_image(std::string_view bytes, std::string_view part) {
    return fails_with(part, [&] { return decoded(bytes); });
  }
};

struct PngLayout {
  png_uint_32 width;
  png_uint_32 height;
  int depth = 8;
  int colour = PNG_COLOR_TYPE_GRAY;
  int interlace = PNG_INTERLACE_NONE;
};

/// Without `pixels`, only the header and the start of the data. A palette is black, then transparent white.
std::string png_file(PngLayout layout, Bytes pixels) {
  std::string file;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto take = [](png_structp writer, png_bytep data, std::size_t size) {
    static_cast<std::string*>(png_get_io_ptr(writer))->append(data, data + size);
  };
  png_set_write_fn(png, &file, take, nullptr);
  png_set_IHDR(png, info, layout.width, layout.height, layout.depth, layout.colour, layout.interlace, 0, 0);
  png_set_gAMA(png, info, 1.0);
  const std::vector<png_color> palette{{0, 0, 0}, {255, 255, 255}};
  const Bytes opacity{255, 0};
  if (layout.colour == PNG_COLOR_TYPE_PALETTE) {
    png_set_PLTE(png, info, palette.data(), 2);
    png_set_tRNS(png, info, opacity.data(), 2, nullptr);
  }
  png_write_info(png, info);
  if (pixels.empty()) {
    file += "\0\0\0\x10IDAT"s;
  } else {
    std::vector<png_bytep> rows;
    for (std::size_t y = 0; y < layout.height; ++y) {
      rows.push_back(&pixels[y * pixels.size() / layout.height]);
    }
    png_write_image(png, rows.data());
    png_write_end(png, nullptr);
  }
  png_destroy_write_struct(&png, &info);
  return file;
}

std::string bmp_file(int width, int height, int bits, const std::string& palette, const std::string& raster) {
  std::string file = "BM";
  for (const int field :
       {0, 0, 54 + static_cast<int>(palette.size()), 40, width, height, bits << 16 | 1, 0, 0, 0, 0, 0, 0}) {
    for (int shift = 0; shift < 32; shift += 8) {
      file += static_cast<char>(field >> shift);
    }
  }
  return file + palette + raster;
}

TEST_F(Images, PgmHeadersMayHoldComments) {
  EXPECT_EQ(decoded("P5\n# by a tool\n2 # wide\n1\n255\n\n#").shades, (Bytes{'\n', '#'}));
  EXPECT_EQ(decoded("P2 2 1 15 # grey\n0 5\n").shades, (Bytes{0, 85}));
  EXPECT_EQ(decoded("P5 2 1 65535\n\xFF\xFF\x80\x80").shades, (Bytes{255, 128}));
  EXPECT_EQ(decoded("P3 1 1 255 30 60 90").shades, Bytes{60});
}

TEST_F(Images, ACrlfHeaderDoesNotShiftThePixels) {
  EXPECT_EQ(decoded("P5\r\n2 1\r\n255\r\nab").shades, (Bytes{'a', 'b'}));
  EXPECT_EQ(decoded("P5 2 1 255\r\nb").shades, (Bytes{'\n', 'b'}));
  EXPECT_TRUE(refuses_image("P5\r\n2 1\r\n255\r\na\r\n", "as text"));
}

TEST_F(Images, PngShadesAreNotCorrectedForGamma) {
  EXPECT_EQ(decoded(png_file({2, 1}, {205, 7})).shades, (Bytes{205, 7}));
  EXPECT_EQ(decoded(png_file({1, 1, 16}, {205, 205})).shades, Bytes{205});
  EXPECT_EQ(decoded(png_file({2, 1, 1}, {0x40})).shades, (Bytes{0, 255}));
  EXPECT_EQ(decoded(png_file({1, 1, 8, PNG_COLOR_TYPE_RGB}, {30, 60, 90})).shades, Bytes{60});
}

TEST_F(Images, PngKeepsTransparency) {
  EXPECT_EQ(decoded(png_file({2, 1, 8, PNG_COLOR_TYPE_GA}, {9, 255, 9, 254})).opacities, (Bytes{255, 254}));
  EXPECT_EQ(decoded(png_file({2, 1, 8, PNG_COLOR_TYPE_PALETTE}, {1, 0})).opacities, (Bytes{0, 255}));
}

TEST_F(Images, APlainPictureLiesOnWhitePaper) {
  const std::string ink = png_file({3, 1, 8, PNG_COLOR_TYPE_GA}, {0, 255, 0, 200, 0, 0});
  EXPECT_EQ(walls_of(parse(ink, "plan", {.resolution = 1})), "##.");
}

TEST_F(Images, PngMayBeInterlaced) {
  for (const png_uint_32 width : {1, 3, 11}) {
    Bytes pixels(width * 9);
    std::iota(pixels.begin(), pixels.end(), 0);
    EXPECT_EQ(decoded(png_file({width, 9, 8, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_ADAM7}, pixels)).shades, pixels);
  }
}

TEST_F(Images, BmpRowsRunUpwardsUnlessTheHeightIsNegative) {
  EXPECT_EQ(decoded(bmp_file(1, 2, 24, "", "aaa.bbb.")).shades, (Bytes{'b', 'a'}));
  EXPECT_EQ(decoded(bmp_file(1, -2, 32, "", "aaa.bbb.")).shades, (Bytes{'a', 'b'}));
  EXPECT_EQ(decoded(bmp_file(2, 1, 1, "aaa.bbb.", "\x80...")).shades, (Bytes{'b', 'a'}));
  EXPECT_TRUE(refuses_image(bmp_file(1, 1, 8, "aaa.", "\x05..."), "palette"));
  EXPECT_TRUE(refuses_image(bmp_file(1, 1, 16, "", "...."), "not read"));
}

TEST_F(Images, JpegIsReadWholeOrNotAtAll) {
  // Three squares of 8 pixels: black, a grey near that of unscanned space, and white.
  std::ifstream file(SIDESTEP_SOURCE_DIR "/tests/fuzz/corpus/image/thirds.jpg", std::ios::binary);
  std::string jpeg{std::istreambuf_iterator<char>(file), {}};
  write("scan", jpeg);
  const std::string map = "{image: scan, resolution: 1, origin: [0, 0, 0], occupied_thresh: 0.65, free_thresh: 0.25}";
  EXPECT_EQ(walls_of(read(map, {.cell_size = 8})), "##.");
  EXPECT_EQ(walls_of(read(map, {.unknown = Unknown::floor, .cell_size = 8})), "#..");
  EXPECT_TRUE(refuses_image(jpeg.substr(0, jpeg.size() - 4), "cut short"));
  EXPECT_TRUE(refuses_image(jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, "\x30\x01\x30\x01"), "cannot hold"));
}

TEST_F(Images, DeclaredSizesAreNotBelieved) {
  EXPECT_TRUE(refuses_image("P5 4000000000 4000000000 255\n.", "the limit is"));
  EXPECT_TRUE(refuses_image("P5 16000 16000 255\n.", "cut short"));
  EXPECT_TRUE(refuses_image("P2 2 1 255 1 2 3", "more than"));
  EXPECT_TRUE(refuses_image(png_file({900'000, 900'000}, {}), "the limit is"));
  EXPECT_TRUE(refuses_image(png_file({16'000, 16'000}, {}), "cut short"));
  EXPECT_TRUE(refuses_image(png_file({2, 1}, {1, 2}).substr(0, 60), "damaged"));
  EXPECT_TRUE(refuses_image(bmp_file(1, INT32_MIN, 24, "", ""), "the limit is"));
  EXPECT_TRUE(refuses_image("\xFF\xD8\xFF\xE0", "JPEG"));
}

}  // namespace
}  // namespace sidestep
