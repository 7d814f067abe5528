// The PNG: a caption, the map, and a legend.
#include <algorithm>

#include "render/markup.hpp"
#include "render/still.hpp"

namespace sidestep::render {
namespace {

constexpr int png_margin = 28;
constexpr int legend_height = 56;

struct TextBlock {
  struct Line {
    Lettering letters;
    int top;
    std::string_view text;
  };

  int width;
  int height = 0;
  std::vector<Line> lines{};

  void add(std::string_view text, bool heading) {
    const Lettering letters{heading ? 16.0 : 11.0, light_colour(heading ? Ink::text : Ink::muted)};
    for (const std::string_view line : wrapped(text, static_cast<std::size_t>(width / letters.advance()))) {
      lines.push_back({letters, height, line});
      height += static_cast<int>(letters.height) + 12;
    }
  }

  void write(Bitmap& bitmap, int top) const {
    for (const Line& line : lines) {
      line.letters.write(bitmap, {png_margin, top + line.top + 0.5}, line.text);
    }
  }
};

void paint_legend(Bitmap& bitmap, const Legend& legend, int top, int width) {
  constexpr int swatch = 96;
  const Lettering letters{12, light_colour(Ink::text)};
  const int length = width - swatch - 32;
  const auto label = [&](double x, double before, const std::string& text) {
    letters.write(bitmap, {png_margin + x - before * letters.width_of(text), top + 28.0}, text);
  };
  for (int x = 0; x < length && !legend.bar.empty(); ++x) {
    bitmap.fill({png_margin + x, top, 1, 18}, legend.bar[x * legend.bar.size() / length]);
  }
  for (const Legend::Label& entry : legend.labels) {
    label(entry.at * length, entry.at, entry.text);
  }
  if (legend.forever_colour) {
    bitmap.fill({png_margin + width - swatch, top, swatch, 18}, *legend.forever_colour);
    label(width - swatch / 2.0, 0.5, grouped(forever));
  }
}

std::string png_of(const Film& film) {
  const Raster& raster = film.raster;
  const int pixels = std::clamp(std::min(1500 / raster.width, 1100 / raster.height), 1, 56);
  const int width = std::max(raster.width * pixels, 640);
  TextBlock above{width};
  above.add(film.title, false);
  above.add(film.headline, true);
  above.add(film.detail, false);
  TextBlock below{width};
  for (const std::string& note : film.notes) {
    below.add(note, false);
  }

  const HeatMap* const map = asked_map(film);
  const int map_top = png_margin + above.height + 20;
  const int legend_top = map_top + raster.height * pixels + 20;
  const int notes_top = legend_top + (map == nullptr ? 0 : legend_height);
  Bitmap bitmap{width + 2 * png_margin, notes_top + below.height + 8, light_colour(Ink::panel)};
  above.write(bitmap, png_margin);
  paint_still(film, bitmap, {png_margin + (width - raster.width * pixels) / 2, map_top}, pixels);
  if (map != nullptr) {
    paint_legend(bitmap, legend_of(*map), legend_top, width);
  }
  below.write(bitmap, notes_top);
  return bitmap.to_png();
}

}  // namespace
}  // namespace sidestep::render

std::string sidestep::to_png(const Scenario& scenario, const Result& result, const RenderOptions& options) {
  const bool routeless = result.verdict == Verdict::impossible && !options.fault;
  const render::Room room{
      .samples = 1U << 22U, .frames = 1'000'000, .keys = 3'000'000, .flips = routeless ? 6'000'000U : 0U};
  return render::png_of(render::shoot(scenario, result, options, room));
}
