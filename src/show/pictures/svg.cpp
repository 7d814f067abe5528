// The looping SVG: a card with a caption, the map, a clock and a legend.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "show/pictures/heat_legend.hpp"
#include "show/pictures/svg_parts.hpp"
#include "show/scene/markup.hpp"

namespace sidestep::render {
namespace {

constexpr Capacity svg_capacity{.samples = 1U << 16U, .frames = 5'000, .entries = 200'000, .flips = 2'000'000};

constexpr const char* svg_style =
    ".sidestep text{font:12px system-ui,-apple-system,'Segoe UI',Roboto,sans-serif;fill:var(--muted)}"
    ".sidestep .head{font-size:16px;font-weight:600;fill:var(--text)}"
    ".sidestep .floor{font-weight:600;fill:var(--text)}"
    ".sidestep "
    ".tag{font-size:11px;font-weight:600;text-anchor:middle;fill:var(--text);stroke:var(--floor);stroke-width:3px;"
    "stroke-linejoin:round;paint-order:stroke}";

/// Stacks its parts from the top down. Sizes are in pixels.
class SvgWriter {
 public:
  explicit SvgWriter(Scene& scene) : scene_(scene), animation_(scene) {
    const double fit = std::min({40.0, (scene.floors.empty() ? 800.0 : 1000.0) / scene.width, 560.0 / scene.height});
    scale_ = fit >= 2 ? std::floor(fit) : fit;
    width_ = std::max(std::ceil(scale_ * scene.width), 440.0);
  }

  std::string write() && {
    add_text(scene_.title, false);
    add_text(caption_.headline, true);
    add_text(caption_.detail, false);
    add_map();
    if (const HeatMap* const map = asked_map(scene_)) {
      add_scale_bar(scale_bar_of(scene_));
      add_legend(legend_with_blanks(scene_, *map));
    }
    add_clock();
    for (const std::string& note : scene_.notes) {
      add_text(note, false);
    }
    return fmt::format(
        R"x(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img" )x"
        "class=\"sidestep\">\n<title>{2}</title>\n"
        "<style>.sidestep{{{3}}}@media(prefers-color-scheme:dark){{.sidestep{{{4}}}}}{5}</style>\n"
        R"x(<rect x=".5" y=".5" width="{6}" height="{7}" rx="12" fill="var(--panel)" stroke="var(--line)"/>)x"
        "\n<g transform=\"translate({8} 0)\">\n{9}</g>\n</svg>\n",
        width_ + 2 * margin, y_ + margin, escaped(caption_.headline), css_theme(false), css_theme(true), svg_style,
        width_ + 2 * margin - 1, y_ + margin - 1, margin, body_);
  }

 private:
  static constexpr double margin = 20;

  void add_text(std::string_view text, bool heading) {
    const auto columns = static_cast<std::size_t>(width_ / (heading ? 10 : 6.8));
    for (const std::string_view line : wrapped_by(text, [&](std::string_view /*rest*/) { return columns; })) {
      y_ += heading ? 22 : 18;
      body_ += fmt::format("<text y=\"{}\"{}>{}</text>\n", y_ - 4, heading ? R"( class="head")" : "", escaped(line));
    }
  }

  [[nodiscard]] double map_left() const { return std::floor((width_ - scale_ * scene_.width) / 2); }

  void add_map() {
    y_ += scene_.floors.empty() ? 16 : 34;
    const double left = map_left();
    for (const Floor& floor : scene_.floors) {
      body_ += fmt::format("<text class=\"floor\" x=\"{:.1f}\" y=\"{:.1f}\">{}</text>\n", left + scale_ * floor.area.x,
                           y_ + scale_ * floor.area.y - 7, escaped(floor.name));
    }
    body_ += fmt::format("<g transform=\"translate({} {}) scale({:.5g})\">\n", left, y_, scale_);
    body_ += svg_layers(scene_, animation_, scale_);
    body_ += svg_figures(scene_, animation_, scale_) + "</g>\n";
    y_ += std::ceil(scale_ * scene_.height) + 4;
  }

  void add_scale_bar(const ScaleBar& bar) {
    body_ +=
        fmt::format(R"x(<path d="M{0} {1}v8m0-4h{2:.2f}m0-4v8" fill="none" stroke="var(--text)"/>)x"
                    R"x(<text x="{3:.1f}" y="{4}">{5}</text>)x",
                    map_left(), y_ + 6, bar.cells * scale_, map_left() + bar.cells * scale_ + 8, y_ + 14, bar.text);
    y_ += 22;
  }

  void add_legend(const Legend& legend) {
    add_text(legend.title, false);
    y_ -= 4;
    const double length = width_ - 16 - 80.0 * static_cast<double>(std::max<std::size_t>(legend.swatches.size(), 1));
    const double shade = length / static_cast<double>(std::max<std::size_t>(legend.bar.size(), 1));
    const auto swatch = [&](double x, double width, const std::string& fill) {
      body_ +=
          fmt::format(R"(<rect x="{:.2f}" y="{}" width="{:.2f}" height="12" fill="{}" shape-rendering="crispEdges"/>)",
                      x, y_ + 8, width, fill);
    };
    const auto label = [&](double x, const char* anchor, const std::string& text) {
      body_ += fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="{}">{}</text>)", x, y_ + 35, anchor, text);
    };
    for (std::size_t i = 0; i < legend.bar.size(); ++i) {
      swatch(shade * static_cast<double>(i), shade + 0.01, css_colour(legend.bar[i]));
    }
    for (const Legend::Label& entry : legend.labels) {
      const double rise = entry.text == "0" ? 14 : 0;
      body_ += fmt::format(R"x(<path d="M{:.1f} {}v{}" stroke="var(--text)"/>)x", entry.at * length, y_ + 20 - rise,
                           rise + 4);
      label(entry.at * length, entry.at == 0 ? "start" : entry.at == 1 ? "end" : "middle", entry.text);
    }
    double x = length + 32;
    for (const auto& [text, colour] : legend.swatches) {
      body_ += R"x(<g stroke="var(--gate)">)x";
      swatch(x, 64, colour == light_colour(Ink::floor) ? css_variable(Ink::floor) : css_colour(colour));
      body_ += "</g>";
      label(x + 32, "middle", text);
      x += 80;
    }
    y_ += 40;
  }

  [[nodiscard]] std::string clock_text(Tick tick) const {
    const HeatMap* const map = asked_map(scene_);
    return map != nullptr && map->unit.tick_seconds ? grouped_digits(map->unit.text(tick)) + " s"
                                                    : "tick " + grouped(tick);
  }

  void add_clock() {
    const TimeAxis& axis = scene_.axis;
    if (axis.frames() == 1) {
      return;
    }
    y_ += 20;
    const double length = width_ - 4 - 8.0 * static_cast<double>(clock_text(axis.tick_of(axis.frames() - 1)).size());
    const std::string full = fmt::format("{}", length);
    body_ += fmt::format(R"x(<rect y="{0}" width="{1}" height="4" rx="2" fill="var(--line)"/>)x"
                         R"x(<rect y="{0}" height="4" rx="2" fill="var(--agent0)">{2}</rect>)x",
                         y_ - 6, length, animation_.interpolated("width", {{0, "0"}, {axis.frames() - 1.0, full}}));
    body_ += fmt::format("<g transform=\"translate({} {})\" text-anchor=\"end\">\n", width_, y_);
    const std::vector<int> frames = sampled_frames(axis, 100);
    for (std::size_t i = 0; i < frames.size(); ++i) {
      body_ += animation_.toggled(std::span{frames}.subspan(i, i + 1 < frames.size() ? 2 : 1),
                                  "<text>" + clock_text(axis.tick_of(frames[i])) + "</text>");
    }
    body_ += "</g>\n";
  }

  Scene& scene_;
  const Caption& caption_ = opening_caption(scene_);
  Animation animation_;
  double scale_ = 1;
  double width_ = 0;
  double y_ = margin - 6;
  std::string body_;
};

}  // namespace
}  // namespace sidestep::render

std::string sidestep::to_svg(const Scenario& scenario, const Result& result, const RenderOptions& options) {
  render::Scene scene = render::build_scene(scenario, result, options, render::svg_capacity);
  return render::SvgWriter{scene}.write();
}
