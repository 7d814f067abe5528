#include "show/pictures/png_map.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "show/pictures/heat_legend.hpp"
#include "show/pictures/lettering.hpp"
#include "show/pictures/png_labels.hpp"

namespace sidestep::render {
namespace {

/// Draws the map into its place on a bitmap.
class MapPainter {
 public:
  MapPainter(const Scene& scene, Bitmap& bitmap, Cell corner, int sample_pixels)
      : scene_(scene),
        bitmap_(bitmap),
        corner_(corner),
        sample_pixels_(sample_pixels),
        scale_(static_cast<double>(sample_pixels) / scene.raster.block),
        size_(std::max(scale_, 14.0)) {}

  void paint(bool terrain_icons) {
    paint_samples();
    for (const PixelShape& walls : scene_.true_walls) {
      paint_walls(walls);
    }
    for (int i = 0; terrain_icons && i < std::ssize(scene_.terrain.icons); ++i) {
      if (const Icon sign{scene_.terrain.icons[i]}; sign != Icon::none) {
        icon(sign, centre_of(Cell{i % scene_.width, i / scene_.width}), 0.8 * scale_,
             blend(light_colour(Ink::floor), light_colour(sign == Icon::slow ? Ink::slow : Ink::muted), 0.75));
      }
    }
    for (const Floor& floor : scene_.floors) {
      const Pixel corner = pixel_at(floor.area.x, floor.area.y);
      const Lettering letters{14, light_colour(Ink::text)};
      const double room =
          &floor == &scene_.floors.back() ? bitmap_.width() - corner.x : (floor.area.width + 1) * scale_;
      letters.write(bitmap_, {corner.x, corner.y - 24}, letters.shortened(floor.name, room - 6));
    }
    for (const auto layer :
         {&MapPainter::paint_areas, &MapPainter::paint_route, &MapPainter::paint_icons, &MapPainter::paint_body}) {
      for (std::size_t i = scene_.figures.size(); i-- > 0;) {
        (this->*layer)(scene_.figures[i], i < scene_.agents.size() ? &scene_.agents[i] : nullptr);
      }
    }
    for (const Callout& callout : scene_.callouts) {
      paint_callout(callout);
    }
    labels_.write(bitmap_, corner_.x + scene_.width * scale_ + 20);
  }

 private:
  [[nodiscard]] Pixel pixel_at(double x, double y) const { return {corner_.x + x * scale_, corner_.y + y * scale_}; }
  [[nodiscard]] Pixel centre_of(Place place) const { return pixel_at(place.x + 0.5, place.y + 0.5); }
  [[nodiscard]] Pixel centre_of(Rect rect) const {
    return pixel_at(rect.x + rect.width / 2.0, rect.y + rect.height / 2.0);
  }
  [[nodiscard]] bool is_held(int key) const { return held_from(scene_, key) <= scene_.opening_frame; }

  [[nodiscard]] std::vector<Colour> floor_colours() const {
    std::vector<Colour> colours(scene_.raster.size(), light_colour(Ink::floor));
    for (std::size_t i = 0; i < scene_.terrain.slowness.size(); ++i) {
      colours[i] = blend(colours[i], light_colour(Ink::slow), slow_opacity * std::max(scene_.terrain.slowness[i], 0));
    }
    if (const HeatMap* const map = asked_map(scene_)) {
      const std::vector<Colour> shades = heat_colours(*map);
      for (std::size_t i = 0; i < colours.size(); ++i) {
        colours[i] = map->table.ranks[i] == absent ? colours[i] : shades[map->table.ranks[i]];
      }
    }
    // Where there is no route to show, the cells that the wave ever reaches tell the story.
    for (const AgentLayers& layers : featured_waves(scene_)) {
      const Colour tint = blend(light_colour(Ink::floor), light_colour(scene_.figures[layers.agent].ink), 0.25);
      for (std::size_t change = 0; layers.wave && change < layers.wave->changes(); ++change) {
        for (const int sample : layers.wave->flips(change)) {
          colours[sample] = tint;
        }
      }
    }
    return colours;
  }

  /// A spread is shown as far as it gets in the replay (or by a fault or its switch), the paler the later.
  [[nodiscard]] std::vector<float> spread_opacities() const {
    const bool fixed = scene_.caption.verdict == "invalid" || asked_map(scene_) != nullptr;
    std::vector<float> opacities(scene_.raster.size());
    for (const OnsetLayer& layer : scene_.onsets) {
      const std::vector<Tick>& ticks = layer.ticks.values;
      const Tick last = scene_.axis.tick_of(fixed ? scene_.opening_frame : held_from(scene_, layer.key) - 1);
      const auto reached = is_held(layer.key) ? 0 : std::upper_bound(ticks.begin(), ticks.end(), last) - ticks.begin();
      for (std::size_t i = 0; i < opacities.size(); ++i) {
        if (const int rank = layer.ticks.ranks[i]; rank != absent && rank < reached) {
          opacities[i] = std::max(opacities[i], 0.7F - 0.58F * static_cast<float>(rank) / static_cast<float>(reached));
        }
      }
    }
    return opacities;
  }

  void paint_callout(const Callout& callout) {
    for (const Disc& disc : callout.discs) {
      bitmap_.ring(centre_of(disc.centre), disc.radius * scale_, 2.5, light_colour(Ink::fault));
    }
    const Pixel at = centre_of(callout.place);
    const double radius = callout.discs.empty() ? size_ * (callout.fault ? 0.72 : 0.55) : 4;
    bitmap_.ring(at, radius, 3, light_colour(callout.fault ? Ink::fault : Ink::text));
    labels_.add(at, callout.discs.empty() ? radius : 24,
                callout.fault || !scene_.figures.front().in_crowd ? callout.label : "", true);
  }

  void paint_samples() {
    const std::vector<Colour> floors = floor_colours();
    const std::vector<float> spreads = spread_opacities();
    const double opacity = wall_sample_opacity(scene_);
    // Over a heat map, a spread's tint would pass for a value.
    const bool tinted = asked_map(scene_) == nullptr;
    const int gap = sample_pixels_ >= 12 ? 1 : 0;
    for (int i = 0; i < static_cast<int>(floors.size()); ++i) {
      if (scene_.walls[i] == absent) {
        continue;
      }
      Colour colour = blend(floors[i], light_colour(Ink::wall), opacity * scene_.walls[i] / solid_wall);
      colour = tinted && spreads[i] > 0 ? blend(colour, light_colour(Ink::spread), spreads[i]) : colour;
      const Rect square{corner_.x + i % scene_.raster.width * sample_pixels_,
                        corner_.y + i / scene_.raster.width * sample_pixels_, sample_pixels_, sample_pixels_};
      bitmap_.fill(square, blend(colour, light_colour(Ink::wall), 0.1 * gap));
      bitmap_.fill({square.x, square.y, square.width - gap, square.height - gap}, colour);
    }
  }

  void paint_walls(const PixelShape& walls) {
    const double opacity = wall_opacity(scene_);
    const auto corner = [&](int x, int y) {
      const Pixel at = pixel_at(walls.left + x * walls.size, walls.top + y * walls.size);
      return Cell{static_cast<int>(std::lround(at.x)), static_cast<int>(std::lround(at.y))};
    };
    for (const Rect& rect : walls.rects) {
      const Cell from = corner(rect.x, rect.y);
      const Cell to = corner(rect.x + rect.width, rect.y + rect.height);
      bitmap_.fill({from.x, from.y, std::max(to.x - from.x, 1), std::max(to.y - from.y, 1)}, light_colour(Ink::wall),
                   opacity);
    }
  }

  void fill(const Shape& shape, Colour colour, double opacity) {
    for (const Rect& rect : shape) {
      const Pixel at = pixel_at(rect.x, rect.y);
      bitmap_.fill({static_cast<int>(at.x), static_cast<int>(at.y), static_cast<int>(std::ceil(rect.width * scale_)),
                    static_cast<int>(std::ceil(rect.height * scale_))},
                   colour, opacity);
    }
  }

  void outline(const Shape& shape, Colour colour, double width) {
    for (const Rect& rect : shape) {
      const Pixel a = pixel_at(rect.x, rect.y);
      const Pixel b = pixel_at(rect.x + rect.width, rect.y + rect.height);
      for (const Pixel other : {Pixel{a.x, b.y}, Pixel{b.x, a.y}}) {
        bitmap_.line(a, other, width, colour);
        bitmap_.line(b, other, width, colour);
      }
    }
  }

  void icon(Icon sign, Pixel centre, double size, Colour colour, double degrees = 0) {
    const double unit = size / icon_units;
    const Pixel way{unit * std::cos(degrees * std::numbers::pi / 180),
                    unit * std::sin(degrees * std::numbers::pi / 180)};
    const auto placed = [&](Cell point) {
      return Pixel{centre.x + point.x * way.x - point.y * way.y, centre.y + point.x * way.y + point.y * way.x};
    };
    for (const auto& [from, to] : segments_of(sign)) {
      bitmap_.line(placed(from), placed(to), icon_stroke * unit, colour);
    }
  }

  /// An icon on each rectangle, with the tag at its corner.
  void signs(const Shape& shape, Icon sign, Ink ink, std::string_view tag = {}) {
    for (const Rect& rect : signed_rects(shape)) {
      const Pixel at = centre_of(rect);
      const double shift = sign == Icon::none ? 0 : 0.42 * size_;
      if (sign != Icon::none) {
        icon(sign, at, 0.9 * size_, light_colour(ink));
      }
      if (scale_ >= 14) {
        write_haloed(bitmap_, {at.x + shift, at.y + shift}, tag);
      }
      labels_.add(at, size_ / 2, "", false);
    }
  }

  /// The shape that it makes deadly, or null.
  [[nodiscard]] const Shape* area_of(const Figure& figure) const {
    const Change* const area = entry_at(figure.areas, scene_.opening_frame);
    const bool hidden = is_held(figure.key) || (asked_map(scene_) != nullptr && figure.kind != Kind::gate);
    return area == nullptr || area->value == absent || hidden ? nullptr : &scene_.shapes[area->value];
  }

  void paint_areas(const Figure& figure, const AgentFacts* facts) {
    const Colour colour = light_colour(figure.ink);
    if (const Shape* const area = area_of(figure)) {
      const bool sees = figure.kind == Kind::mover;
      fill(*area, sees ? light_colour(Ink::sight) : colour, sees ? 0.4 : 0.85);
    }
    if (facts == nullptr) {
      outline(figure.cells, figure.blamed ? light_colour(Ink::fault) : colour, figure.blamed ? 4 : 2);
    } else if (figure.detailed()) {
      fill(figure.cells, colour, asked_map(scene_) == nullptr ? 0.3 : 0);
      outline(figure.cells, colour, 3);
    }
  }

  void paint_route(const Figure& figure, const AgentFacts* facts) {
    const double width = !figure.detailed() ? 0.3 : facts != nullptr ? size_ * 0.16 : 1.5;
    for (std::size_t i = 1; i < figure.route.size() && figure.kind != Kind::link; ++i) {
      if (figure.route[i - 1] != nowhere && figure.route[i] != nowhere) {
        bitmap_.line(centre_of(figure.route[i - 1]), centre_of(figure.route[i]), width, light_colour(figure.ink));
      }
    }
  }

  /// On a patch that hides the route.
  void badge(const Shape& shape, Icon sign, Ink ink, std::string_view tag) {
    fill(shape, light_colour(Ink::floor), 0.85);
    outline(shape, light_colour(ink), 1.5);
    signs(shape, sign, ink, tag);
  }

  void paint_icons(const Figure& figure, const AgentFacts* facts) {
    if (figure.kind == Kind::key || figure.kind == Kind::link) {
      badge(figure.cells, figure.icon, figure.ink, figure.tag);
    } else if (facts == nullptr && !figure.cells.empty()) {
      if (figure.kind == Kind::gate && area_of(figure) != nullptr) {
        fill(figure.cells, light_colour(figure.ink), 0.85);
        signs(figure.cells, figure.icon, Ink::floor, figure.tag);
      }
      name(figure, centre_of(figure.cells.front()));
    } else if (facts != nullptr && figure.detailed()) {
      for (std::size_t stop = 0; stop < facts->stops.size(); ++stop) {
        outline(facts->stops[stop], light_colour(figure.ink), 1.5);
        signs(facts->stops[stop], Icon::none, figure.ink, std::to_string(stop + 1));
      }
      for (const Shape& stop : facts->collect) {
        badge(stop, Icon::gem, figure.ink, "");
      }
    }
  }

  void name(const Figure& figure, Pixel centre) {
    const bool is_off = figure.kind != Kind::gate && is_held(figure.key);
    const double radius = std::max(size_ * 0.52, figure.radius.value_or(0) * scale_);
    labels_.add(centre, radius, figure.detailed() ? figure.name + (is_off ? " (off)" : "") : "", figure.blamed);
  }

  /// As the picture opens or, if it comes later, as it appears.
  [[nodiscard]] std::optional<Pose> pose_of(const Figure& figure) const {
    if (!figure.poses.empty()) {
      return pose_at(figure.poses, std::max(scene_.opening_time, figure.poses.front().time));
    }
    const Position* position = entry_at(figure.positions, scene_.opening_frame);
    position = position == nullptr && !figure.positions.empty() ? figure.positions.data() : position;
    return position == nullptr || position->cell == nowhere ? std::nullopt : std::optional{Pose{0, position->cell}};
  }

  void paint_body(const Figure& figure, const AgentFacts* facts) {
    const std::optional<Pose> pose = pose_of(figure);
    if (!pose) {
      return;
    }
    const Pixel at = centre_of(pose->place);
    const double size = figure.radius ? 14 : figure.detailed() ? size_ : std::max(scale_, 7.0);
    const double radius = std::max(figure.radius.value_or(0) * scale_, least_robot_pixels);
    if (facts != nullptr && figure.radius) {
      bitmap_.line(at, at, 2 * radius, light_colour(figure.ink));
      icon(facing_icon, at, facing_icon_radii * radius, light_colour(Ink::floor), pose->facing);
    } else {
      paint_marker(figure, facts, at, size);
    }
    if (figure.blamed && !has_contact(scene_)) {
      bitmap_.ring(at, figure.radius ? radius + 4 : 0.52 * size, 3, light_colour(Ink::fault));
    }
    name(figure, at);
  }

  /// The sign of a mover, or of an agent that is no robot.
  void paint_marker(const Figure& figure, const AgentFacts* facts, Pixel at, double size) {
    if (figure.radius > 0 && !is_held(figure.key)) {
      bitmap_.ring(at, figure.radius.value_or(0) * scale_, 2, light_colour(figure.ink));
    }
    for (const auto& [share, ink] :
         {std::pair{1.16, Ink::floor}, std::pair{1.0, is_held(figure.key) ? Ink::line : figure.ink}}) {
      if (facts != nullptr) {
        bitmap_.line(at, at, 0.66 * size * share, light_colour(ink));
      } else {
        bitmap_.diamond(at, 0.42 * size * share, light_colour(ink));
      }
    }
    const Change* const heading = facts == nullptr ? nullptr : entry_at(facts->headings, scene_.opening_frame);
    if (heading != nullptr && heading->value != absent) {
      icon(Icon{heading->value}, at, 0.8 * size, light_colour(Ink::floor));
    }
  }

  const Scene& scene_;
  Bitmap& bitmap_;
  Cell corner_;
  int sample_pixels_;
  /// Pixels a cell, and pixels a figure.
  double scale_;
  double size_;
  Labels labels_;
};

}  // namespace

void paint_map(const Scene& scene, Bitmap& bitmap, Cell corner, int sample_pixels, bool terrain_icons) {
  MapPainter{scene, bitmap, corner, sample_pixels}.paint(terrain_icons);
}

}  // namespace sidestep::render
