// Turns a still drawing into pixels, in the light theme.
#include <png.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <new>
#include <numbers>

#include "show/pictures/drawing.hpp"
#include "show/pictures/font.hpp"

namespace sidestep::render {
namespace {

/// A point or a vector in pixels. A product turns and scales.
using Pixel = std::complex<double>;

Colour colour_of(const Paint& paint) {
  const Ink* const ink = std::get_if<Ink>(&paint);
  return ink != nullptr ? light_colour(*ink) : std::get<Colour>(paint);
}

/// What an element has from its parents.
struct Context {
  Pixel origin{};
  Pixel unit{};
  Rect clip{};
  Paint fill{};
  double fill_opacity = 1;
  double stroke_opacity = 1;

  [[nodiscard]] Pixel pixel_at(double x, double y) const { return origin + unit * Pixel{x, y}; }

  /// On whole pixels, and never so thin that it vanishes. Requires no turn.
  [[nodiscard]] Rect pixels_of(Rect rect) const {
    const auto x_at = [&](int x) { return static_cast<int>(std::floor(origin.real() + unit.real() * x + 0.5)); };
    const auto y_at = [&](int y) { return static_cast<int>(std::floor(origin.imag() + unit.real() * y + 0.5)); };
    const Cell corner{x_at(rect.x), y_at(rect.y)};
    return {corner.x, corner.y, std::max(x_at(rect.x + rect.width) - corner.x, 1),
            std::max(y_at(rect.y + rect.height) - corner.y, 1)};
  }
};

class Rasteriser {
 public:
  Rasteriser(int width, int height) : width_(width), height_(height), channels_(3ULL * width * height) {}

  std::string png_of(const Element& root, double pixels_per_point) && {
    const Context whole{.unit = pixels_per_point, .clip = {0, 0, width_, height_}};
    fill(whole.clip, whole.clip, light_colour(Ink::panel), 1);
    paint(root, whole);
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = width_;
    image.height = height_;
    image.format = PNG_FORMAT_RGB;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, channels_.data(), 0, nullptr) == 0) {
      throw std::bad_alloc{};
    }
    bytes.resize(size);
    return bytes;
  }

 private:
  void fill(Rect rect, Rect clip, Colour colour, double opacity) {
    const auto share = static_cast<unsigned>(256 * std::clamp(opacity, 0.0, 1.0));
    const int right = std::min({rect.x + rect.width, clip.x + clip.width, width_});
    const int bottom = std::min({rect.y + rect.height, clip.y + clip.height, height_});
    for (int y = std::max({rect.y, clip.y, 0}); y < bottom && share > 0; ++y) {
      for (int x = std::max({rect.x, clip.x, 0}); x < right; ++x) {
        png_byte* channel = &channels_[3 * (static_cast<std::size_t>(y) * width_ + x)];
        for (const unsigned shift : {16U, 8U, 0U}) {
          *channel = static_cast<png_byte>((*channel * (256 - share) + (colour >> shift & 0xFFU) * share + 128) / 256);
          ++channel;
        }
      }
    }
  }

  /// Covers, with smooth edges, the pixels within `reach` of a segment at which `distance` is below 0. That takes a
  /// pixel's offset from `from`.
  template <typename Distance>
  void cover(Pixel from, Pixel to, double reach, Rect clip, Colour colour, double opacity, const Distance& distance) {
    const Pixel way = to - from;
    const auto within = [](double value, int most) { return static_cast<int>(std::clamp<double>(value, 0, most)); };
    const int bottom = within(std::max(from.imag(), to.imag()) + reach + 1, height_);
    for (int y = within(std::min(from.imag(), to.imag()) - reach, height_); y < bottom; ++y) {
      // Only the part of the segment that is near this row counts, so the work follows its length.
      const auto x_at = [&](double rise, double if_level) {
        const double share = std::abs(way.imag()) < 1e-6 ? if_level : (y + 0.5 + rise - from.imag()) / way.imag();
        return from.real() + way.real() * std::clamp(share, 0.0, 1.0);
      };
      const auto [left, right] = std::minmax({x_at(-reach, 0), x_at(reach, 1)});
      for (int x = within(left - reach, width_), end = within(right + reach + 1, width_); x < end; ++x) {
        if (const double share = 0.5 - distance(Pixel{x + 0.5, y + 0.5} - from); share > 0) {
          fill({x, y, 1, 1}, clip, colour, std::min(share, 1.0) * opacity);
        }
      }
    }
  }

  /// From the element's stroke, of a point so far along its line and so far off it. `scale` is the pixels in a unit.
  static double stroke_distance(const Element& element, double scale, double along, double off) {
    const double period = (element.dash + element.gap) * scale;
    const double phase = element.gap > 0 ? along - period * std::floor(along / period) : 0;
    const double to_dash = element.gap > 0 ? std::max(std::min(phase - element.dash * scale, period - phase), 0.0) : 0;
    return std::sqrt(to_dash * to_dash + off * off) - element.width * scale / 2;
  }

  void paint(std::monostate /*group*/, const Element& /*element*/, const Context& /*context*/) {}

  void paint(const Lines& lines, const Element& element, const Context& context) {
    const double scale = std::sqrt(std::norm(context.unit));
    for (const std::vector<Place>& line : lines) {
      double gone = 0;
      for (std::size_t i = 1; i < line.size(); ++i) {
        const Pixel from = context.pixel_at(line[i - 1].x, line[i - 1].y);
        const Pixel to = context.pixel_at(line[i].x, line[i].y);
        const double length = std::sqrt(std::norm(to - from));
        const Pixel way = length > 0 ? (to - from) / length : 1;
        cover(from, to, element.width * scale / 2 + 0.5, context.clip, colour_of(element.stroke),
              context.stroke_opacity, [&](Pixel at) {
                const double along = std::clamp(at.real() * way.real() + at.imag() * way.imag(), 0.0, length);
                return stroke_distance(element, scale, gone + along, std::sqrt(std::norm(at - way * along)));
              });
        gone += length;
      }
    }
  }

  void paint(const Shape& shape, const Element& element, const Context& context) {
    for (const Rect& rect : shape) {
      if (context.fill.index() != 0) {
        fill(context.pixels_of(rect), context.clip, colour_of(context.fill), context.fill_opacity);
      }
      for (const Cell cell : CellsIn{element.tile.empty() ? Rect{.width = 0} : rect}) {
        const Context square{context.pixel_at(cell.x, cell.y), context.unit, context.clip, {}, 1, context.fill_opacity};
        std::for_each(element.tile.begin(), element.tile.end(), [&](const Element& part) { paint(part, square); });
      }
      if (element.width > 0) {
        const Cell from{rect.x, rect.y};
        const Cell to{rect.x + rect.width, rect.y + rect.height};
        paint(Lines{{from, Cell{to.x, from.y}, to, Cell{from.x, to.y}, from}}, element, context);
      }
    }
  }

  void paint(const Circle& circle, const Element& element, const Context& context) {
    const double scale = std::sqrt(std::norm(context.unit));
    const double radius = circle.radius * scale;
    const auto outside = [&](Pixel at) {
      return circle.diamond ? (std::abs(at.real()) + std::abs(at.imag()) - radius) / std::numbers::sqrt2
                            : std::sqrt(std::norm(at)) - radius;
    };
    const Pixel centre = context.origin;
    const double reach = radius + element.width * scale + 1;
    if (context.fill.index() != 0) {
      cover(centre, centre, reach, context.clip, colour_of(context.fill), context.fill_opacity, outside);
    }
    if (element.width > 0) {
      cover(centre, centre, reach, context.clip, colour_of(element.stroke), context.stroke_opacity, [&](Pixel at) {
        return stroke_distance(element, scale, element.gap > 0 ? std::arg(at) * radius : 0, outside(at));
      });
    }
  }

  void paint(const Text& text, const Element& /*element*/, const Context& context) {
    const auto write = [&](Ink ink, int halo) {
      rasterise(text, {context.origin.real(), context.origin.imag()}, text.font_size() * context.unit.real(), width_,
                [&](Cell at, double share) {
                  fill({at.x - halo, at.y - halo, 2 * halo + 1, 2 * halo + 1}, context.clip, light_colour(ink), share);
                });
    };
    if (text.style == Text::Style::label) {
      write(Ink::floor, 2);
    }
    write(text.style == Text::Style::note ? Ink::muted : Ink::text, 0);
  }

  void paint(const Element& element, Context context) {
    context.origin = context.pixel_at(element.at.x, element.at.y);
    context.unit *= std::polar(element.scale, element.angle * std::numbers::pi / 180);
    context.clip = element.clip ? context.pixels_of(*element.clip) : context.clip;
    context.fill = element.fill.index() == 0 ? context.fill : element.fill;
    context.fill_opacity = element.opacity == 1 ? context.fill_opacity : element.opacity;
    std::visit([&](const auto& geometry) { paint(geometry, element, context); }, element.geometry);
    std::for_each(element.children.begin(), element.children.end(),
                  [&](const Element& child) { paint(child, context); });
  }

  int width_;
  int height_;
  std::vector<png_byte> channels_;
};

}  // namespace
}  // namespace sidestep::render

std::string sidestep::to_png(const Scenario& scenario, const Result& result, const RenderOptions& options) {
  // Where there is no route to show, the cells that the wave reaches tell the story.
  const bool routeless = result.verdict == Verdict::impossible && !options.fault;
  const render::Capacity capacity{
      .samples = 1U << 22U, .frames = 1'000'000, .entries = 3'000'000, .flips = routeless ? 6'000'000U : 0U};
  render::Scene scene = render::build_scene(scenario, result, options, capacity);
  if (scene.jobs) {
    scene.jobs->shows_waiting = !options.fault;
  }
  constexpr double zoom = 1.4;
  const int sample_pixels = std::clamp(std::min(1500 / scene.raster.width, 1100 / scene.raster.height), 1, 56);
  const render::Drawing drawing = render::draw(scene, {.still = true,
                                                       .pixels_per_point = zoom,
                                                       .points_per_cell = sample_pixels / zoom / scene.raster.block,
                                                       .advance = render::font_advance});
  return render::Rasteriser{static_cast<int>(drawing.width * zoom), static_cast<int>(drawing.height * zoom)}.png_of(
      drawing.root, zoom);
}
