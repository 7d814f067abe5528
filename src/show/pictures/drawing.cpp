#include "show/pictures/drawing.hpp"

#include <algorithm>
#include <cmath>

#include "show/pictures/heat_legend.hpp"
#include "show/pictures/map_view.hpp"
#include "show/scene/markup.hpp"

namespace sidestep::render {
namespace {

/// Stacks a picture's parts from the top down.
class Layout {
 public:
  Layout(Scene& scene, const Format& format) : scene_(scene), format_(format) {}

  Drawing stack() && {
    add_paragraph(scene_.title);
    add_paragraph(opening_caption(scene_).headline, Text::Style::heading);
    add_paragraph(opening_caption(scene_).detail);
    add_map();
    const HeatMap* const map = asked_map(scene_);
    if (map != nullptr || scene_.cell_size) {
      add_scale_bar(scale_bar_of(scene_));
    }
    if (map != nullptr) {
      add_legend(legend_with_blanks(scene_, *map));
    }
    if (!format_.still && scene_.axis.frames() > 1) {
      add_clock(map);
    }
    for (const std::string& note : scene_.notes) {
      add_paragraph(note);
    }
    return {width_ + 2 * margin, y_ + margin, std::move(page_)};
  }

 private:
  static constexpr double margin = 20;

  [[nodiscard]] double on_pixel(double points) const {
    return std::floor(points * format_.pixels_per_point) / format_.pixels_per_point;
  }

  void add_text(Place at, Text text) { page_.add({.geometry = std::move(text), .at = at}); }

  void add_lines(Lines lines) { page_.add({.geometry = std::move(lines), .stroke = Ink::text, .width = 1}); }

  /// Breaks text at spaces. A word that is too long has a line to itself.
  void add_paragraph(std::string_view text, Text::Style style = Text::Style::note) {
    while (!text.empty()) {
      const std::size_t room = format_.measure(text, style, width_).first;
      const std::size_t space = room == text.size() ? room : text.rfind(' ', room);
      const std::size_t end = std::min(space == std::string_view::npos ? text.find(' ') : space, text.size());
      y_ += style == Text::Style::heading ? 22 : 18;
      add_text({0, y_ - 4}, {std::string{text.substr(0, end)}, style});
      text.remove_prefix(std::min(end + 1, text.size()));
    }
  }

  void add_map() {
    y_ += scene_.floors.empty() ? 16 : 34;
    for (const Floor& floor : scene_.floors) {
      const double x = left_ + scale_ * floor.area.x;
      const double room = &floor == &scene_.floors.back() ? width_ + margin - x : scale_ * (floor.area.width + 1);
      const auto fitting = [&](double spare) {
        return format_.measure(floor.name, Text::Style::floor, room - spare).first;
      };
      add_text(
          {x, y_ + scale_ * floor.area.y - 7},
          {fitting(4) == floor.name.size() ? floor.name : floor.name.substr(0, fitting(16)) + "…", Text::Style::floor});
    }
    const MapView view{scene_, format_, left_ + margin};
    Element map{.at = {left_, on_pixel(y_)}, .scale = scale_};
    add_cell_layers(view, map);
    add_figures(view, map);
    page_.add(std::move(map));
    y_ += std::ceil(scale_ * scene_.height) + 4;
  }

  void add_scale_bar(const ScaleBar& bar) {
    const double right = left_ + bar.cells * scale_;
    add_lines({{{left_, y_ + 6}, {left_, y_ + 14}},
               {{left_, y_ + 10}, {right, y_ + 10}},
               {{right, y_ + 6}, {right, y_ + 14}}});
    add_text({right + 8, y_ + 14}, {bar.text});
    y_ += 22;
  }

  void add_legend(const Legend& legend) {
    add_paragraph(legend.title);
    const int top = static_cast<int>(y_) + 4;
    const int length = static_cast<int>(width_) - 16 - 80 * std::max(static_cast<int>(legend.swatches.size()), 1);
    for (int i = 0, shades = static_cast<int>(legend.bar.size()); i < shades; ++i) {
      const int x = length * i / shades;
      page_.add({.geometry = Shape{{x, top, length * (i + 1) / shades - x, 12}}, .fill = legend.bar[i], .crisp = true});
    }
    for (const Legend::Label& label : legend.labels) {
      const double x = label.at * length;
      add_lines({{{x, y_ + (label.text == "0" ? 2 : 16)}, {x, y_ + 20}}});
      add_text({x, y_ + 31}, {.text = label.text, .anchor = label.anchor()});
    }
    int x = length + 32;
    for (const auto& [text, colour] : legend.swatches) {
      const Paint fill = colour == light_colour(Ink::floor) ? Paint{Ink::floor} : Paint{colour};
      page_.add({.geometry = Shape{{x, top, 64, 12}}, .fill = fill, .stroke = Ink::gate, .width = 1, .crisp = true});
      add_text({x + 32.0, y_ + 31}, {.text = text, .anchor = 0.5});
      x += 80;
    }
    y_ += 36;
  }

  void add_clock(const HeatMap* map) {
    const auto time_at = [&](int frame) {
      const Tick tick = scene_.axis.tick_of(frame);
      return map != nullptr && map->unit.tick_seconds ? grouped_digits(map->unit.text(tick)) + " s"
                                                      : "tick " + grouped(tick);
    };
    y_ += 20;
    const int last = scene_.axis.frames() - 1;
    const double length = width_ - 8 - 8.0 * static_cast<double>(time_at(last).size());
    const Lines bar{{{2, y_ - 4}, {2 + length, y_ - 4}}};
    const Animation growth{Animation::Property::length, {{0, 0}, {static_cast<double>(last), length}}};
    page_.add({.geometry = bar, .stroke = Ink::line, .width = 4});
    page_.add({.geometry = bar, .stroke = Ink::agent0, .width = 4, .gap = 2 * length, .animations = {growth}});
    const std::vector<int> frames = sampled_frames(scene_.axis, 100);
    for (auto frame = frames.begin(); frame != frames.end(); ++frame) {
      page_.add({.geometry = Text{.text = time_at(*frame), .anchor = 1},
                 .at = {width_, y_},
                 .toggles = std::vector<int>(frame, frame + (*frame == last ? 1 : 2))});
    }
  }

  Scene& scene_;
  const Format& format_;
  double scale_ = format_.points_per_cell;
  double width_ = std::max(std::ceil(scale_ * scene_.width), 460.0);
  /// The map's.
  double left_ = on_pixel((width_ - scale_ * scene_.width) / 2);
  double y_ = margin - 6;
  Element page_{.at = {margin, 0}};
};

}  // namespace

std::pair<std::size_t, double> Format::measure(std::string_view text, Text::Style style, double room) const {
  const double size = Text{.style = style}.font_size();
  std::pair<std::size_t, double> fitting;
  for (std::string_view rest = text; !rest.empty();) {
    const double width = fitting.second + size * advance(take_shown_character(rest));
    if (width > room) {
      break;
    }
    fitting = {text.size() - rest.size(), width};
  }
  return fitting;
}

Drawing draw(Scene& scene, const Format& format) { return Layout{scene, format}.stack(); }

}  // namespace sidestep::render
