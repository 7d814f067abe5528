// The SVG's figures and callouts.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "show/pictures/svg_parts.hpp"
#include "show/scene/markup.hpp"
#include "show/words/words.hpp"

namespace sidestep::render {
namespace {

std::string translation(Place place) { return fmt::format("{:.8g} {:.8g}", place.x + 0.5, place.y + 0.5); }

std::string line_data(const std::vector<Place>& route) {
  std::string data;
  bool lifted = true;
  for (const Place place : route) {
    if (place != nowhere) {
      data += (lifted ? 'M' : 'L') + translation(place);
    }
    lifted = place == nowhere;
  }
  return data;
}

/// For each value but `absent`, the frames in which it comes and goes.
std::map<int, std::vector<int>> showings(const std::vector<Change>& changes) {
  std::map<int, std::vector<int>> frames_of;
  int shown = absent;
  for (const Change& change : changes) {
    frames_of[shown].push_back(change.frame);
    frames_of[shown = change.value].push_back(change.frame);
  }
  frames_of.erase(absent);
  return frames_of;
}

class FigureWriter {
 public:
  FigureWriter(const Scene& scene, const Animation& animation, double scale)
      : scene_(scene), animation_(animation), scale_(scale), size_(std::max(1.0, 9 / scale)) {}

  std::string write() && {
    for (std::size_t i = scene_.figures.size(); i-- > 0;) {
      const Figure& figure = scene_.figures[i];
      const AgentFacts* const facts = i < scene_.agents.size() ? &scene_.agents[i] : nullptr;
      add_areas(figure);
      if (facts == nullptr) {
        add_cells(figure);
      } else if (figure.detailed()) {
        add_destinations(figure, *facts);
      }
      if (const std::vector<Pose> poses = poses_of(figure, scene_); !poses.empty()) {
        add_route(figure, poses);
        add_body(figure, facts, poses);
      }
    }
    for (const Callout& callout : scene_.callouts) {
      const Ink ink = callout.fault ? Ink::fault : Ink::text;
      for (const Disc& disc : callout.discs) {
        bodies_ += placed(disc.centre, ring(ink, disc.radius / size_));
      }
      const double radius = !callout.discs.empty() ? 3 / scale_ / size_ : callout.fault ? 0.72 : 0.55;
      bodies_ += placed(callout.place, ring(ink, radius) + label(callout.label, side_for(callout),
                                                                 callout.discs.empty() ? 0 : 20 / scale_));
    }
    return fmt::format(R"(<g shape-rendering="crispEdges">{}</g><g fill="none" stroke-linecap="round" )"
                       R"(stroke-linejoin="round">{}</g>{}{})",
                       areas_, lines_, icons_, bodies_);
  }

 private:
  enum class Side { above, below, left };

  /// A callout's label, and that of a blamed mover which ends below it, keep off each other's figure.
  [[nodiscard]] static bool is_under(const Figure& figure, const Callout& callout) {
    return figure.blamed && !figure.positions.empty() &&
           Place{callout.place.x, callout.place.y + 1} == figure.positions.back().cell;
  }
  [[nodiscard]] Side side_for(const Callout& callout) const {
    const auto test = [&](const Figure& figure) { return is_under(figure, callout); };
    return std::any_of(scene_.figures.begin(), scene_.figures.end(), test) ? Side::left : Side::below;
  }
  [[nodiscard]] Side side_for(const Figure& figure) const {
    const auto test = [&](const Callout& callout) { return is_under(figure, callout); };
    return std::any_of(scene_.callouts.begin(), scene_.callouts.end(), test) ? Side::below : Side::above;
  }

  [[nodiscard]] static std::string placed(Place place, std::string_view content) {
    return fmt::format("<g transform=\"translate({})\">{}</g>\n", translation(place), content);
  }

  /// Text of a fixed size on screen, beside a figure or a disc of `radius` at the origin.
  [[nodiscard]] std::string label(std::string_view text, Side side = Side::above, double radius = 0) const {
    const double half = std::max(0.5 * size_, radius) * scale_;
    const std::string place = side == Side::left
                                  ? fmt::format(R"(x="{:.0f}" y="4" style="text-anchor:end")", -half - 6)
                                  : fmt::format(R"(y="{:.0f}")", side == Side::below ? 1.2 * half + 12 : -half - 4);
    return fmt::format(R"x(<text class="tag" transform="scale({:.4g})" {}>{}</text>)x", 1 / scale_, place,
                       escaped(text));
  }

  [[nodiscard]] std::string ring(Ink ink, double radius, double dash = 0) const {
    return fmt::format(
        R"(<circle r="{:.3g}" fill="none" stroke="{}" stroke-width="{:.3g}" stroke-dasharray="{:.3g}"/>)",
        radius * size_, css_variable(ink), 2 / scale_, dash / scale_);
  }

  [[nodiscard]] std::string outline(const Shape& shape, Ink ink, double fill, double dash) const {
    return fmt::format(R"(<path d="{0}" fill="{1}" fill-opacity="{2}" stroke="{1}" stroke-width="{3:.3g}" )"
                       R"(stroke-dasharray="{4:.3g}"/>)",
                       path_data(shape), css_variable(ink), fill, 1.6 / scale_, dash / scale_);
  }

  /// An icon on each rectangle, with the tag at its corner.
  [[nodiscard]] std::string signs(const Shape& shape, Icon icon, Ink ink, std::string_view tag = {}) const {
    std::string svg;
    for (const Rect& rect : signed_rects(shape)) {
      const double x = rect.x + rect.width / 2.0;
      const double y = rect.y + rect.height / 2.0;
      svg += icon == Icon::none ? "" : svg_icon(icon, x, y, 0.9 * size_, ink);
      if (!tag.empty() && scale_ >= 12) {
        const double shift = icon == Icon::none ? 0 : 0.45;
        svg += fmt::format(R"x(<text class="tag" transform="translate({:g} {:g}) scale({:.4g})" y="4">{}</text>)x",
                           x + shift, y + shift, (icon == Icon::none ? 1 : 0.8) / scale_, tag);
      }
    }
    return svg;
  }

  void add_areas(const Figure& figure) {
    const int end = held_from(scene_, figure.key);
    std::string paths;
    for (const auto& [shape, frames] : showings(figure.areas)) {
      paths += animation_.toggled(frames, end, R"(<path d=")" + path_data(scene_.shapes[shape]) + R"("/>)");
      if (figure.kind == Kind::gate) {
        icons_ += animation_.toggled(frames, end, signs(figure.cells, figure.icon, Ink::floor, figure.tag));
      }
    }
    if (!paths.empty()) {
      const bool sees = figure.kind == Kind::mover;
      areas_ += fmt::format("<g fill=\"{}\" opacity=\"{}\">{}</g>\n", css_variable(sees ? Ink::sight : figure.ink),
                            sees ? 0.5 : 0.85, paths);
    }
  }

  void add_cells(const Figure& figure) {
    if (figure.cells.empty()) {
      return;
    }
    if (figure.kind == Kind::key || figure.kind == Kind::link) {
      lines_ += outline(figure.cells, figure.ink, 0, 3);
      icons_ += animation_.toggled({0}, held_from(scene_, figure.key),
                                   outline(figure.cells, Ink::floor, 0.9, 0) + outline(figure.cells, figure.ink, 0, 0) +
                                       signs(figure.cells, figure.icon, figure.ink, figure.tag));
      return;
    }
    const bool dashed = figure.kind != Kind::spread && !figure.blamed;
    lines_ += outline(figure.cells, figure.blamed ? Ink::fault : figure.ink, 0, dashed ? 3 : 0);
    if (figure.detailed()) {
      const Rect first = figure.cells.front();
      icons_ += placed(Cell{first.x + (first.width - 1) / 2, first.y}, name_of(figure));
    }
  }

  /// It changes when the figure is switched off.
  [[nodiscard]] std::string name_of(const Figure& figure) const {
    const int off = figure.kind == Kind::gate ? scene_.axis.frames() : held_from(scene_, figure.key);
    return animation_.toggled({0}, off, label(figure.name, side_for(figure), figure.radius.value_or(0))) +
           animation_.toggled({off}, scene_.axis.frames(), label(figure.name + " (off)"));
  }

  void add_destinations(const Figure& figure, const AgentFacts& facts) {
    lines_ += figure.cells.empty() ? "" : outline(figure.cells, figure.ink, 0.3, 0);
    for (std::size_t stop = 0; stop < facts.stops.size(); ++stop) {
      lines_ += outline(facts.stops[stop], figure.ink, 0.15, 3);
      icons_ += signs(facts.stops[stop], Icon::none, figure.ink, std::to_string(stop + 1));
    }
    std::vector<int> collected(facts.collect.size(), scene_.axis.frames());
    for (const Change change : facts.collected) {
      collected[change.value] = change.frame;
    }
    for (std::size_t stop = 0; stop < facts.collect.size(); ++stop) {
      lines_ += outline(facts.collect[stop], figure.ink, 0.15, 3);
      icons_ += animation_.toggled({0}, collected[stop], signs(facts.collect[stop], Icon::gem, figure.ink));
      icons_ += animation_.toggled({collected[stop]}, scene_.axis.frames(),
                                   signs(facts.collect[stop], Icon::tick, figure.ink));
    }
  }

  void add_route(const Figure& figure, std::span<const Pose> poses) {
    if (!figure.detailed() || figure.route.size() < 2) {
      return;
    }
    lines_ += fmt::format("<path d=\"{}\" stroke=\"{}\" stroke-width=\"{:.3g}\" stroke-dasharray=\"0 {:.3g}\"/>\n",
                          line_data(figure.route), css_variable(figure.ink), 2 / scale_, 5 / scale_);
    if (figure.kind == Kind::agent && !scene_.axis.abridged()) {
      for (auto first = poses.begin(); first != poses.end();) {
        const auto end = std::find_if(first + 1, poses.end(), [](const Pose& pose) { return pose.jump; });
        add_trail({first, end}, figure.ink);
        first = end;
      }
    }
  }

  /// One dash along a way without jumps, which grows with the way gone.
  void add_trail(std::span<const Pose> poses, Ink ink) {
    std::vector<Animation::Keyframe> keyframes;
    std::vector<Place> way{poses.front().place};
    double gone = 0;
    for (const Pose& pose : poses) {
      gone += std::hypot(pose.place.x - way.back().x, pose.place.y - way.back().y);
      way.resize(way.size() + (pose.place == way.back() ? 0 : 1), pose.place);
      keyframes.push_back({pose.time, fmt::format("{:.6g} 1e6", gone)});
    }
    lines_ += animation_.toggled({static_cast<int>(std::ceil(poses.front().time))}, scene_.axis.frames(),
                                 fmt::format("<path d=\"{}\" stroke=\"{}\" stroke-width=\"{:.3g}\">{}</path>\n",
                                             line_data(way), css_variable(ink), std::max(0.16, 2 / scale_),
                                             animation_.interpolated("stroke-dasharray", std::move(keyframes))));
  }

  /// `reach`, which moves with the figure, cut down to the floor that the figure is on.
  [[nodiscard]] std::string within_its_floor(const Figure& figure, const std::string& reach) const {
    if (scene_.floors.empty()) {
      return reach;
    }
    std::vector<Change> floors;
    for (const auto& [frame, cell] : figure.positions) {
      const Floor* floor = report::floor_at(scene_.floors, cell);
      const int index = floor == nullptr ? absent : static_cast<int>(floor - scene_.floors.data());
      if (!floors.empty() && floors.back().frame == frame) {
        floors.pop_back();
      }
      if (floors.empty() || floors.back().value != index) {
        floors.push_back({frame, index});
      }
    }
    std::string svg;
    for (const auto& [index, frames] : showings(floors)) {
      const auto [x, y, width, height] = scene_.floors[index].area;
      svg += animation_.toggled(
          frames, fmt::format(R"(<svg x="{0}" y="{1}" width="{2}" height="{3}" viewBox="{0} {1} {2} {3}">{4}</svg>)", x,
                              y, width, height, reach));
    }
    return svg;
  }

  /// Its heading and the keys that it holds.
  [[nodiscard]] std::string belongings(const AgentFacts& facts) const {
    std::string svg;
    for (const auto& [icon, frames] : showings(facts.headings)) {
      svg += animation_.toggled(frames, svg_icon(Icon{icon}, 0, 0, 0.8 * size_, Ink::floor));
    }
    double y = 0;
    for (const Figure& key : scene_.figures) {
      const auto held =
          std::find_if(facts.keys.begin(), facts.keys.end(), [&](Change c) { return c.value == key.key; });
      if (key.kind == Kind::key && held != facts.keys.end()) {
        svg += animation_.toggled({held->frame}, scene_.axis.frames(),
                                  svg_icon(key.icon, 0.65 * size_, y, 0.55 * size_, key.ink));
        y += 0.35 * size_;
      }
    }
    return svg;
  }

  /// The sign of a mover, or of an agent that is no robot.
  [[nodiscard]] std::string marker(const Figure& figure) const {
    const double size = figure.radius ? 14 / scale_ : figure.detailed() ? size_ : std::max(1.0, 5 / scale_);
    const std::string shape = figure.kind == Kind::agent
                                  ? fmt::format(R"(<circle r="{:.3g}")", 0.36 * size)
                                  : fmt::format(R"(<path d="M0-{0:.3g} {0:.3g} 0 0 {0:.3g}-{0:.3g} 0z")", 0.46 * size);
    const auto painted = [&](std::string_view fill, Ink edge) {
      return fmt::format(R"({} fill="{}" stroke="{}" stroke-width="{:.2g}"/>)", shape, fill, css_variable(edge),
                         0.07 * size);
    };
    const std::string reach = figure.radius > 0 ? ring(figure.ink, figure.radius.value_or(0) / size_) : "";
    const int off = held_from(scene_, figure.key);
    return animation_.toggled({0}, off, reach + painted(css_variable(figure.ink), Ink::floor)) +
           animation_.toggled({off}, scene_.axis.frames(), painted("none", Ink::muted));
  }

  [[nodiscard]] std::string robot(const Figure& figure, double radius) const {
    std::vector<Animation::Keyframe> facings;
    facings.reserve(figure.poses.size());
    for (const Pose& pose : figure.poses) {
      facings.push_back({pose.time, fmt::format("{:.8g}", pose.facing)});
    }
    return fmt::format(R"x(<circle r="{:.6g}" fill="{}"/><g transform="rotate({:.8g})">{}{}</g>)x", radius,
                       css_variable(figure.ink), figure.poses.front().facing,
                       svg_icon(facing_icon, 0, 0, facing_icon_radii * radius, Ink::floor),
                       animation_.interpolated("rotate", std::move(facings)));
  }

  void add_body(const Figure& figure, const AgentFacts* facts, std::span<const Pose> poses) {
    std::vector<Animation::Keyframe> keyframes;
    keyframes.reserve(poses.size());
    for (const Pose& pose : poses) {
      keyframes.push_back({pose.time, translation(pose.place)});
    }
    const double radius = std::max(figure.radius.value_or(0), least_robot_pixels / scale_);
    std::string body = facts != nullptr && figure.radius ? robot(figure, radius) : marker(figure);
    body += facts != nullptr && figure.detailed() ? belongings(*facts) : "";
    body += figure.blamed && !has_contact(scene_)
                ? ring(Ink::fault, figure.radius ? (radius + 4 / scale_) / size_ : 0.54)
                : "";
    body += figure.detailed() ? name_of(figure) : "";
    const std::string motion = poses.size() > 1 ? animation_.interpolated("translate", std::move(keyframes)) : "";
    const auto moving = [&](const std::string& svg) { return placed(poses.front().place, svg + motion); };
    const std::string clearance = facts != nullptr && figure.detailed() && facts->clearance > 0
                                      ? within_its_floor(figure, moving(ring(figure.ink, facts->clearance / size_, 3)))
                                      : "";
    bodies_ += animation_.while_present(figure, clearance + moving(body));
  }

  const Scene& scene_;
  const Animation& animation_;
  double scale_;
  /// How many cells wide a figure is drawn: more than one where cells are tiny.
  double size_;
  /// From the lowest layer up.
  std::string areas_;
  std::string lines_;
  std::string icons_;
  std::string bodies_;
};

}  // namespace

std::string svg_figures(const Scene& scene, const Animation& animation, double scale) {
  return FigureWriter{scene, animation, scale}.write();
}

}  // namespace sidestep::render
