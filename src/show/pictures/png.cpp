// The PNG: a caption, the map, a scale bar and a legend.
#include <algorithm>
#include <cmath>

#include "show/pictures/heat_legend.hpp"
#include "show/pictures/lettering.hpp"
#include "show/pictures/png_map.hpp"

namespace sidestep::render {
namespace {

constexpr int png_margin = 28;
constexpr int scale_bar_height = 36;
constexpr int legend_height = 88;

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
    const Lettering letters{heading ? 16.0 : 12.0, light_colour(heading ? Ink::text : Ink::muted)};
    for (const std::string_view line : letters.wrapped(text, width)) {
      lines.push_back({letters, height, line});
      height += static_cast<int>(letters.height) + 13;
    }
  }

  void write(Bitmap& bitmap, int top) const {
    for (const Line& line : lines) {
      line.letters.write(bitmap, {png_margin, top + line.top + 0.0}, line.text);
    }
  }
};

void paint_scale_bar(Bitmap& bitmap, const ScaleBar& bar, Cell corner, double cell_pixels) {
  const Lettering letters{12, light_colour(Ink::text)};
  const auto length = static_cast<int>(std::lround(bar.cells * cell_pixels));
  bitmap.fill({corner.x, corner.y + 5, length, 2}, letters.colour);
  for (const int x : {0, length - 2}) {
    bitmap.fill({corner.x + x, corner.y, 2, 12}, letters.colour);
  }
  letters.write(bitmap, {corner.x + length + 10.0, corner.y + 0.0}, bar.text);
}

void paint_legend(Bitmap& bitmap, const Legend& legend, int top, int width) {
  constexpr int swatch = 88;
  constexpr int thickness = 18;
  const Lettering letters{12, light_colour(Ink::text)};
  const int length = std::min(width - (swatch + 24) * static_cast<int>(legend.swatches.size()), 900);
  const int bar_top = top + 24;
  const auto label = [&](double x, double before, const std::string& text) {
    letters.write(bitmap, {png_margin + x - before * letters.width_of(text), bar_top + 30.0}, text);
  };
  letters.write(bitmap, {png_margin, top + 0.0}, legend.title);
  for (int x = 0; x < length && !legend.bar.empty(); ++x) {
    bitmap.fill({png_margin + x, bar_top, 1, thickness}, legend.bar[x * legend.bar.size() / length]);
  }
  for (const Legend::Label& entry : legend.labels) {
    const int x = png_margin + std::min(static_cast<int>(entry.at * length), length - 1);
    const int rise = entry.text == "0" ? thickness + 4 : 0;
    bitmap.fill({x, bar_top + thickness - rise, rise > 0 ? 2 : 1, rise + 6}, letters.colour);
    label(entry.at * length, entry.anchor(), entry.text);
  }
  int left = legend.bar.empty() ? 0 : length + 24;
  for (const auto& [text, colour] : legend.swatches) {
    bitmap.fill({png_margin + left, bar_top, swatch, thickness}, light_colour(Ink::gate));
    bitmap.fill({png_margin + left + 1, bar_top + 1, swatch - 2, thickness - 2}, colour);
    label(left + swatch / 2.0, 0.5, text);
    left += swatch + 24;
  }
}

std::string png_of(Scene scene) {
  const Raster& raster = scene.raster;
  const int pixels = std::clamp(std::min(1500 / raster.width, 1100 / raster.height), 1, 56);
  const int width = std::max(raster.width * pixels, 640);
  const bool icons = has_room_for_icons(scene, pixels);
  TextBlock above{width};
  above.add(scene.title, false);
  above.add(opening_caption(scene).headline, true);
  above.add(opening_caption(scene).detail, false);
  TextBlock below{width};
  for (const std::string& note : scene.notes) {
    below.add(note, false);
  }

  const HeatMap* const map = asked_map(scene);
  const int map_top = png_margin + above.height + (scene.floors.empty() ? 20 : 40);
  const int map_left = png_margin + (width - raster.width * pixels) / 2;
  const int scale_top = map_top + raster.height * pixels + 16;
  const bool has_scale = map != nullptr || scene.cell_size;
  const int legend_top = scale_top + (has_scale ? scale_bar_height : 4);
  const int notes_top = legend_top + (map == nullptr ? 0 : legend_height);
  Bitmap bitmap{width + 2 * png_margin, notes_top + below.height + 8, light_colour(Ink::panel)};
  above.write(bitmap, png_margin);
  paint_map(scene, bitmap, {map_left, map_top}, pixels, icons);
  if (has_scale) {
    paint_scale_bar(bitmap, scale_bar_of(scene), {map_left, scale_top}, static_cast<double>(pixels) / raster.block);
  }
  if (map != nullptr) {
    paint_legend(bitmap, legend_with_blanks(scene, *map), legend_top, width);
  }
  below.write(bitmap, notes_top);
  return bitmap.to_png();
}

}  // namespace
}  // namespace sidestep::render

std::string sidestep::to_png(const Scenario& scenario, const Result& result, const RenderOptions& options) {
  const bool routeless = result.verdict == Verdict::impossible && !options.fault;
  const render::Capacity capacity{
      .samples = 1U << 22U, .frames = 1'000'000, .entries = 3'000'000, .flips = routeless ? 6'000'000U : 0U};
  return render::png_of(render::build_scene(scenario, result, options, capacity));
}
