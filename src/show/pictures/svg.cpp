// Writes a drawing as an SVG that loops. Its animations are SMIL, which plays inside an <img>.
#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "show/pictures/drawing.hpp"
#include "show/scene/markup.hpp"

namespace sidestep::render {
namespace {

constexpr Capacity svg_capacity{.samples = 1U << 16U, .frames = 5'000, .entries = 200'000, .flips = 2'000'000};

constexpr double frames_a_second = 4;
constexpr double most_seconds = 40;
constexpr double rest_seconds = 1.5;

constexpr const char* svg_style =
    ".sidestep text{font:12px system-ui,-apple-system,'Segoe UI',Roboto,sans-serif;fill:var(--muted)}"
    ".sidestep .head{font-size:16px;font-weight:600;fill:var(--text)}"
    ".sidestep .floor{font-weight:600;fill:var(--text)}"
    ".sidestep .tag{font-size:11px;font-weight:600;fill:var(--text);stroke:var(--floor);stroke-width:3px;"
    "paint-order:stroke}";

/// The reader's font is not known, so this errs on the wide side.
double guessed_advance(char32_t code) { return code < 0x250 ? 0.6 : code < 0x2E80 ? 0.75 : 1.05; }

class SvgWriter {
 public:
  explicit SvgWriter(const Scene& scene) : scene_(scene) {}

  std::string write(const Drawing& drawing) && {
    put(R"x(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img" )x"
        "class=\"sidestep\" fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<title>{2}</title>\n"
        "<style>.sidestep{{{3}}}@media(prefers-color-scheme:dark){{.sidestep{{{4}}}}}{5}</style>\n"
        R"x(<rect x=".5" y=".5" width="{6}" height="{7}" rx="12" fill="var(--panel)" stroke="var(--line)"/>)x",
        drawing.width, drawing.height, escaped(opening_caption(scene_).headline), css_theme(false), css_theme(true),
        svg_style, drawing.width - 1, drawing.height - 1);
    write(drawing.root);
    return std::move(svg_) + "</svg>\n";
  }

 private:
  template <typename... Values>
  void put(fmt::format_string<Values...> form, Values&&... values) {
    svg_ += fmt::format(form, std::forward<Values>(values)...);
  }

  /// Opens the tag, and gives its name.
  const char* open(std::monostate /*group*/) {
    put("<g");
    return "g";
  }

  const char* open(const Shape& shape) {
    put(R"(<path d=")");
    Cell pen{};
    for (const Rect& rect : shape) {
      put("m{} {}h{}v{}h-{}z", rect.x - pen.x, rect.y - pen.y, rect.width, rect.height, rect.width);
      pen = {rect.x, rect.y};
    }
    put("\"");
    return "path";
  }

  const char* open(const Lines& lines) {
    put(R"(<path d="{}")", path_data(lines));
    return "path";
  }

  const char* open(const Circle& circle) {
    constexpr const char* diamond = R"(<path d="M0-{0:.3g} {0:.3g} 0 0 {0:.3g}-{0:.3g} 0z")";
    svg_ += fmt::format(fmt::runtime(circle.diamond ? diamond : R"(<circle r="{:.4g}")"), circle.radius);
    return circle.diamond ? "path" : "circle";
  }

  const char* open(const Text& text) {
    constexpr std::array classes{"", R"( class="head")", R"( class="floor")", R"( class="tag")"};
    constexpr std::array anchors{"", R"( text-anchor="middle")", R"( text-anchor="end")"};
    put("<text{}{}", classes.at(static_cast<std::size_t>(text.style)), anchors.at(std::lround(2 * text.anchor)));
    return "text";
  }

  void write_paint(const char* attribute, const Paint& paint) {
    if (paint.index() != 0) {
      const Ink* const ink = std::get_if<Ink>(&paint);
      put(R"( {}="{}")", attribute, ink != nullptr ? css_variable(*ink) : css_colour(std::get<Colour>(paint)));
    }
  }

  void write_attributes(const Element& element) {
    const auto unless = [&](bool is_default, const char* form, double first, double second = 0) {
      return is_default ? "" : fmt::format(fmt::runtime(form), first, second);
    };
    write_paint("fill", element.fill);
    write_paint("stroke", element.stroke);
    svg_ += unless(element.opacity == 1, R"( fill-opacity="{:.3g}")", element.opacity);
    svg_ += unless(element.width == 0, R"( stroke-width="{:.3g}")", element.width);
    svg_ += unless(element.gap == 0, R"( stroke-dasharray="{:.3g} {:.3g}")", element.dash, element.gap);
    svg_ += element.crisp ? R"( shape-rendering="crispEdges")" : "";
    svg_ += element.toggles.empty() || element.toggles.front() == 0 ? "" : R"( opacity="0")";
    const std::string transform =
        unless(element.at == Place{}, "translate({:.7g} {:.7g})", element.at.x, element.at.y) +
        unless(element.scale == 1, "scale({:.6g})", element.scale) +
        unless(element.angle == 0, "rotate({:.7g})", element.angle);
    svg_ += transform.empty() ? "" : " transform=\"" + transform + '"';
  }

  /// A time in frames, as a share of the loop.
  [[nodiscard]] std::string share(double time) const {
    const int decimals = (frames_ < 150 ? 3 : 4) + (scene_.has_robots ? 3 : 0);
    std::string text = fmt::format("{:.{}f}", std::clamp(time / length_, 0.0, 1.0), decimals);
    text.erase(text.find_last_not_of('0') + 1);
    return text.size() == 2 ? text.substr(0, 1) : text;
  }

  void write_smil(const char* opening, const std::string& values, const std::string& times) {
    put(R"(<{} values="{}" keyTimes="0{}" dur="{:g}s" repeatCount="indefinite"/>)", opening, values, times,
        playing_seconds_ + rest_seconds);
  }

  void write_toggles(std::span<const int> frames) {
    const double lead = scene_.has_robots ? frame_lead : 0.5;
    std::string values = frames.front() == 0 ? "1" : "0";
    std::string times;
    for (const int frame : frames.subspan(frames.front() == 0 ? 1 : 0)) {
      values += values.back() == '0' ? ";1" : ";0";
      times += ';' + share(frame - lead);
    }
    write_smil(R"(animate attributeName="opacity" calcMode="discrete")", values, times);
  }

  void write_animation(const Animation& animation) {
    // The tag and the form of a value, for each property.
    constexpr std::array<std::pair<const char*, const char*>, 4> forms{
        {{R"(animateTransform type="translate" attributeName="transform")", "{:.7g} {:.7g}"},
         {R"(animateTransform type="rotate" attributeName="transform")", "{:.8g}"},
         {R"(animate attributeName="opacity")", "{:g}"},
         {R"(animate attributeName="stroke-dasharray")", "{:.6g} 1e6"}}};
    const auto& form = forms.at(static_cast<std::size_t>(animation.property));
    const auto text = [&](Animation::Keyframe key) { return fmt::format(fmt::runtime(form.second), key.value, key.y); };
    std::string values = text(animation.keyframes.front());
    std::string times;
    for (const Animation::Keyframe& keyframe : animation.keyframes) {
      values += ';' + text(keyframe);
      times += ';' + share(keyframe.time);
    }
    write_smil(form.first, values + ';' + text(animation.keyframes.back()), times + ";1");
  }

  /// Gives the attribute that uses it. Its id follows from its content, as a notebook puts many SVGs in one document.
  std::string write_pattern(const std::vector<Element>& tile) {
    const std::size_t start = svg_.size();
    std::for_each(tile.begin(), tile.end(), [&](const Element& element) { write(element); });
    const uLong id = crc32(0, reinterpret_cast<const Bytef*>(&svg_[start]), static_cast<uInt>(svg_.size() - start));
    svg_.insert(start, fmt::format(R"(<pattern id="tile{:x}" width="1" height="1" patternUnits="userSpaceOnUse" )"
                                   R"(shape-rendering="auto">)",
                                   id));
    put("</pattern>");
    return fmt::format(R"x( fill="url(#tile{:x})")x", id);
  }

  void write(const Element& element) {
    const std::string pattern = element.tile.empty() ? "" : write_pattern(element.tile);
    if (const auto& clip = element.clip) {
      put(R"(<svg x="{0}" y="{1}" width="{2}" height="{3}" viewBox="{0} {1} {2} {3}">)", clip->x, clip->y, clip->width,
          clip->height);
    }
    const char* const tag = std::visit([&](const auto& geometry) { return open(geometry); }, element.geometry);
    write_attributes(element);
    svg_ += pattern + '>';
    const std::size_t inside = svg_.size();
    if (const Text* const text = std::get_if<Text>(&element.geometry)) {
      svg_ += escaped(text->text);
    }
    std::for_each(element.children.begin(), element.children.end(), [&](const Element& child) { write(child); });
    std::for_each(element.animations.begin(), element.animations.end(), [&](const auto& one) { write_animation(one); });
    if (!element.toggles.empty()) {
      write_toggles(element.toggles);
    }
    if (svg_.size() == inside) {
      svg_.insert(inside - 1, "/");
    } else {
      put("</{}>", tag);
    }
    svg_ += element.clip ? "</svg>\n" : "\n";
  }

  const Scene& scene_;
  int frames_ = scene_.axis.frames();
  double playing_seconds_ = std::min(frames_ / frames_a_second, most_seconds);
  /// Of the loop, in frames: all of them, and then a rest on the last.
  double length_ = frames_ * (1 + rest_seconds / playing_seconds_);
  std::string svg_;
};

}  // namespace
}  // namespace sidestep::render

std::string sidestep::to_svg(const Scenario& scenario, const Result& result, const RenderOptions& options) {
  render::Scene scene = render::build_scene(scenario, result, options, render::svg_capacity);
  const double fit = std::min({40.0, (scene.floors.empty() ? 800.0 : 1000.0) / scene.width, 560.0 / scene.height});
  const render::Format format{.points_per_cell = fit >= 2 ? std::floor(fit) : fit, .advance = render::guessed_advance};
  return render::SvgWriter{scene}.write(render::draw(scene, format));
}
