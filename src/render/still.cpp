#include "render/still.hpp"

#include <algorithm>
#include <cmath>

namespace sidestep::render {
namespace {

/// Draws the map into its place on a bitmap.
class MapPainter {
 public:
  MapPainter(const Film& film, Bitmap& bitmap, Cell corner, int sample_pixels)
      : film_(film),
        bitmap_(bitmap),
        corner_(corner),
        sample_pixels_(sample_pixels),
        scale_(static_cast<double>(sample_pixels) / film.raster.block),
        size_(std::max(scale_, 14.0)) {}

  void paint() {
    paint_samples();
    for (const auto layer : {&MapPainter::paint_areas, &MapPainter::paint_route, &MapPainter::paint_actor}) {
      for (std::size_t i = film_.figures.size(); i-- > 0;) {
        (this->*layer)(film_.figures[i], light_colour(ink_of(film_.figures[i], i)));
      }
    }
    for (const Mark& mark : film_.marks) {
      const Spot at = centre_of(mark.cell);
      const double radius = size_ * (mark.fault ? 0.72 : 0.55);
      bitmap_.ring(at, radius, 3, light_colour(mark.fault ? Ink::fault : Ink::text));
      if (mark.fault || !crowd_of_agents_) {
        label({at.x, at.y + radius + 7}, mark.label);
      }
    }
  }

 private:
  [[nodiscard]] Spot spot(double x, double y) const { return {corner_.x + x * scale_, corner_.y + y * scale_}; }
  [[nodiscard]] Spot centre_of(Cell cell) const { return spot(cell.x + 0.5, cell.y + 0.5); }
  [[nodiscard]] bool detailed(const Figure& figure) const {
    return figure.marked || !(figure.kind == Kind::agent ? crowd_of_agents_ : crowd_of_movers_);
  }

  [[nodiscard]] std::vector<Colour> floor_colours() const {
    std::vector<Colour> colours(film_.raster.size(), light_colour(Ink::floor));
    if (const HeatMap* const map = asked_map(film_)) {
      const std::vector<Colour> shades = heat_colours(*map);
      for (std::size_t i = 0; i < colours.size(); ++i) {
        colours[i] = map->table.ranks[i] == absent ? colours[i] : shades[map->table.ranks[i]];
      }
    }
    // Where there is no route to show, the cells that the wave ever reaches tell the story.
    for (const Study& study : featured_waves(film_)) {
      const Colour tint = blend(light_colour(Ink::floor), light_colour(ink_of({}, study.agent)), 0.25);
      for (std::size_t change = 0; study.wave && change < study.wave->changes(); ++change) {
        for (const int sample : study.wave->flips(change)) {
          colours[sample] = tint;
        }
      }
    }
    return colours;
  }

  /// A spread is shown as far as it gets in the replay (or by a fault), the paler the later.
  void paint_samples() {
    const std::vector<Colour> floors = floor_colours();
    const std::vector<Tick>& onsets = film_.onsets.values;
    const bool fixed = film_.verdict == "invalid" || asked_map(film_) != nullptr;
    const Tick last = film_.reel.tick_of(fixed ? film_.opening_frame : film_.reel.frames() - 1);
    const auto reached = static_cast<int>(std::upper_bound(onsets.begin(), onsets.end(), last) - onsets.begin());
    const double opacity = wall_opacity(film_);
    const int gap = sample_pixels_ >= 12 ? 1 : 0;
    for (int i = 0; i < static_cast<int>(floors.size()); ++i) {
      Colour colour = blend(floors[i], light_colour(Ink::wall), opacity * film_.walls[i] / solid_wall);
      if (const int rank = reached > 0 ? film_.onsets.ranks[i] : absent; rank != absent && rank < reached) {
        colour = blend(colour, light_colour(Ink::spread), 0.7 - 0.58 * rank / reached);
      }
      const Rect square{corner_.x + i % film_.raster.width * sample_pixels_,
                        corner_.y + i / film_.raster.width * sample_pixels_, sample_pixels_, sample_pixels_};
      bitmap_.fill(square, blend(colour, light_colour(Ink::wall), 0.1 * gap));
      bitmap_.fill({square.x, square.y, square.width - gap, square.height - gap}, colour);
    }
  }

  void fill(const Shape& shape, Colour colour, double opacity) {
    for (const Rect& rect : shape) {
      const Spot at = spot(rect.x, rect.y);
      bitmap_.fill({static_cast<int>(at.x), static_cast<int>(at.y), static_cast<int>(std::ceil(rect.width * scale_)),
                    static_cast<int>(std::ceil(rect.height * scale_))},
                   colour, opacity);
    }
  }

  void outline(const Shape& shape, Colour colour, double width) {
    for (const Rect& rect : shape) {
      const Spot a = spot(rect.x, rect.y);
      const Spot b = spot(rect.x + rect.width, rect.y + rect.height);
      for (const Spot other : {Spot{a.x, b.y}, Spot{b.x, a.y}}) {
        bitmap_.line(a, other, width, colour);
        bitmap_.line(b, other, width, colour);
      }
    }
  }

  void label(Spot top_centre, std::string_view text) {
    const Lettering letters{11, light_colour(Ink::text), 0.3};
    const double width = letters.width_of(text);
    const double right = corner_.x + film_.width * scale_ + 20;
    Spot at{std::max(std::min(top_centre.x - width / 2, right - width), 4.0), top_centre.y};
    const auto clashes = [&](const std::pair<Spot, double>& other) {
      return std::abs(other.first.y - at.y) < 15 && at.x < other.first.x + other.second && other.first.x < at.x + width;
    };
    while (std::any_of(labels_.begin(), labels_.end(), clashes)) {
      at.y += 16;
    }
    labels_.emplace_back(at, width);
    Lettering{letters.height, light_colour(Ink::floor), 5}.write(bitmap_, at, text);
    letters.write(bitmap_, at, text);
  }

  void paint_areas(const Figure& figure, Colour colour) {
    const bool timed = figure.kind == Kind::timed;
    const Cover* const cover = entry_at(figure.covers, film_.opening_frame);
    if (cover != nullptr && cover->shape != absent && asked_map(film_) == nullptr) {
      fill(film_.shapes[cover->shape], timed ? colour : light_colour(Ink::sight), timed ? 0.8 : 0.4);
    }
    if (figure.kind != Kind::agent) {
      outline(figure.home, figure.marked ? light_colour(Ink::fault) : colour, figure.marked ? 4 : 2);
    } else if (detailed(figure)) {
      fill(figure.home, colour, asked_map(film_) == nullptr ? 0.3 : 0);
      outline(figure.home, colour, 3);
      for (const Shape& stop : figure.stops) {
        outline(stop, colour, 1.5);
      }
    }
  }

  void paint_route(const Figure& figure, Colour colour) {
    const bool bold = figure.kind == Kind::agent && detailed(figure);
    const double width = bold ? size_ * 0.16 : detailed(figure) ? 1.5 : 0.3;
    for (std::size_t i = 1; i < figure.route.size(); ++i) {
      if (figure.route[i - 1] != nowhere && figure.route[i] != nowhere) {
        bitmap_.line(centre_of(figure.route[i - 1]), centre_of(figure.route[i]), width, colour);
      }
    }
  }

  void paint_actor(const Figure& figure, Colour colour) {
    const Key* key = entry_at(figure.keys, film_.opening_frame);
    key = key == nullptr && !figure.keys.empty() ? &figure.keys.front() : key;
    if (key == nullptr || key->cell == nowhere) {
      if (figure.marked && figure.kind != Kind::agent && !figure.home.empty()) {
        const Spot top = spot(figure.home.front().x + figure.home.front().width / 2.0, figure.home.front().y);
        label({top.x, top.y - 17}, figure.name);
      }
      return;
    }
    const Spot at = centre_of(key->cell);
    const double size = detailed(figure) ? size_ : std::max(scale_, 7.0);
    for (const auto& [share, ink] : {std::pair{1.16, light_colour(Ink::floor)}, std::pair{1.0, colour}}) {
      if (figure.kind == Kind::agent) {
        bitmap_.line(at, at, 0.66 * size * share, ink);
      } else {
        bitmap_.diamond(at, 0.42 * size * share, ink);
      }
    }
    if (figure.marked) {
      bitmap_.ring(at, 0.52 * size, 3, light_colour(Ink::fault));
    }
    if (detailed(figure)) {
      label({at.x, at.y - size / 2 - (figure.marked ? 18 : 14)}, figure.name);
    }
  }

  const Film& film_;
  Bitmap& bitmap_;
  Cell corner_;
  int sample_pixels_;
  /// Pixels a cell, and pixels a figure.
  double scale_;
  double size_;
  /// The corner and width of each label so far.
  std::vector<std::pair<Spot, double>> labels_;
  bool crowd_of_agents_ = crowded(film_, Kind::agent);
  bool crowd_of_movers_ = crowded(film_, Kind::mover);
};

}  // namespace

void paint_still(const Film& film, Bitmap& bitmap, Cell corner, int sample_pixels) {
  MapPainter{film, bitmap, corner, sample_pixels}.paint();
}

}  // namespace sidestep::render
