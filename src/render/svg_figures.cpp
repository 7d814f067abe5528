// The SVG's hazards, agents and marks.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "render/markup.hpp"
#include "render/palette.hpp"
#include "render/svg_parts.hpp"

namespace sidestep::render {
namespace {

std::string line_data(const std::vector<Cell>& route) {
  std::string data;
  bool lifted = true;
  for (const Cell cell : route) {
    if (cell != nowhere) {
      data += fmt::format("{}{} {}", lifted ? 'M' : 'L', cell.x + 0.5, cell.y + 0.5);
    }
    lifted = cell == nowhere;
  }
  return data;
}

std::string translation(Cell cell) { return fmt::format("{} {}", cell.x + 0.5, cell.y + 0.5); }

/// The frames in which a figure comes on and goes off.
std::vector<int> entrances(const Figure& figure) {
  std::vector<int> frames{figure.keys.front().frame};
  if (figure.keys.back().cell == nowhere) {
    frames.push_back(figure.keys.back().frame);
  }
  return frames;
}

class FigureWriter {
 public:
  FigureWriter(const Film& film, const Loop& loop, double scale)
      : film_(film), loop_(loop), scale_(scale), size_(std::max(1.0, 9 / scale)) {}

  std::string write() && {
    for (std::size_t i = film_.figures.size(); i-- > 0;) {
      const Figure& figure = film_.figures[i];
      const std::string colour = css_variable(ink_of(figure, i));
      add_covers(figure, colour);
      add_home(figure, colour);
      if (!figure.keys.empty()) {
        add_route(figure, colour);
        add_actor(figure, colour);
      }
    }
    for (const Mark& mark : film_.marks) {
      add_mark(mark);
    }
    return fmt::format(R"(<g shape-rendering="crispEdges">{}</g><g fill="none" stroke-linecap="round" )"
                       R"(stroke-linejoin="round">{}</g>{})",
                       covers_, lines_, actors_);
  }

 private:
  [[nodiscard]] bool detailed(const Figure& figure) const {
    return figure.marked || !(figure.kind == Kind::agent ? crowd_of_agents_ : crowd_of_movers_);
  }

  /// Text of a fixed size on screen, above or below the origin.
  [[nodiscard]] std::string label(std::string_view text, bool below = false) const {
    return fmt::format(R"x(<text class="tag" transform="scale({:.4g})" y="{:.0f}">{}</text>)x", 1 / scale_,
                       below ? 0.6 * size_ * scale_ + 12 : -0.5 * size_ * scale_ - 4, escaped(text));
  }

  [[nodiscard]] std::string ring(const char* colour, double radius) const {
    return fmt::format(R"(<circle r="{:.3g}" fill="none" stroke="{}" stroke-width="{:.3g}"/>)", radius * size_, colour,
                       2 / scale_);
  }

  void add_covers(const Figure& figure, const std::string& colour) {
    std::map<int, std::vector<int>> frames_of;
    int shown = absent;
    for (const Cover& cover : figure.covers) {
      frames_of[shown].push_back(cover.frame);
      frames_of[shown = cover.shape].push_back(cover.frame);
    }
    frames_of.erase(absent);
    std::string paths;
    for (const auto& [shape, frames] : frames_of) {
      paths += loop_.blink(frames, R"(<path d=")" + path_data(film_.shapes[shape]) + R"("/>)");
    }
    if (!paths.empty()) {
      const bool timed = figure.kind == Kind::timed;
      covers_ += fmt::format("<g fill=\"{}\" opacity=\"{}\">{}</g>\n", timed ? colour : css_variable(Ink::sight),
                             timed ? 0.85 : 0.5, paths);
    }
  }

  void add_home(const Figure& figure, const std::string& colour) {
    if (figure.home.empty() || (figure.kind == Kind::agent && !detailed(figure))) {
      return;
    }
    const auto outline = [&](const Shape& shape, std::string_view ink, double fill, double dash) {
      lines_ += fmt::format(R"(<path d="{}" fill="{}" fill-opacity="{}" stroke="{}" stroke-width="{:.3g}" )"
                            R"(stroke-dasharray="{:.3g}"/>)",
                            path_data(shape), colour, fill, ink, 1.6 / scale_, dash / scale_);
    };
    const auto caption = [&](const Shape& shape, std::string_view text) {
      actors_ += fmt::format(R"x(<g transform="translate({} {})">{}</g>)x", shape.front().x + shape.front().width / 2.0,
                             shape.front().y + 0.5, label(text));
    };
    const bool blamed = figure.marked && figure.kind != Kind::agent;
    outline(figure.home, blamed ? css_variable(Ink::fault) : colour, figure.kind == Kind::agent ? 0.3 : 0,
            figure.kind == Kind::timed && !blamed ? 3 : 0);
    for (const Shape& stop : figure.stops) {
      outline(stop, colour, 0.15, 3);
    }
    if (blamed) {
      caption(figure.home, figure.name);
    }
  }

  void add_route(const Figure& figure, const std::string& colour) {
    if (!detailed(figure) || figure.route.size() < 2) {
      return;
    }
    const std::string data = line_data(figure.route);
    lines_ += fmt::format("<path d=\"{}\" stroke=\"{}\" stroke-width=\"{:.3g}\" stroke-dasharray=\"0 {:.3g}\"/>\n",
                          data, colour, 2 / scale_, 5 / scale_);
    if (figure.kind != Kind::agent || film_.reel.abridged()) {
      return;
    }
    // The trail is the route, drawn as one dash that grows with the way gone.
    std::vector<Loop::Pose> poses;
    double gone = 0;
    Cell last = figure.route.front();
    for (const Point& point : points_of(figure, film_.reel)) {
      gone += std::hypot(point.cell.x - last.x, point.cell.y - last.y);
      last = point.cell;
      poses.push_back({point.time, fmt::format("{:.6g} 1e6", gone)});
    }
    lines_ += fmt::format("<path d=\"{}\" stroke=\"{}\" stroke-width=\"{:.3g}\">{}</path>\n", data, colour,
                          std::max(0.16, 2 / scale_), loop_.glide("stroke-dasharray", std::move(poses)));
  }

  void add_actor(const Figure& figure, const std::string& colour) {
    std::vector<Loop::Pose> poses;
    for (const Point& point : points_of(figure, film_.reel)) {
      poses.push_back({point.time, translation(point.cell)});
    }
    if (poses.empty()) {
      return;
    }
    const double size = detailed(figure) ? size_ : std::max(1.0, 5 / scale_);
    std::string body = figure.kind == Kind::agent
                           ? fmt::format(R"(<circle r="{:.3g}")", 0.36 * size)
                           : fmt::format(R"(<path d="M0-{0:.3g} {0:.3g} 0 0 {0:.3g}-{0:.3g} 0z")", 0.46 * size);
    body += fmt::format(R"x( fill="{}" stroke="var(--floor)" stroke-width="{:.2g}"/>)x", colour, 0.07 * size);
    body += figure.marked ? ring("var(--fault)", 0.54) : "";
    body += detailed(figure) ? label(figure.name) : "";
    const std::string start = poses.front().value;
    body += poses.size() > 1 ? loop_.glide("transform", std::move(poses)) : "";
    actors_ += loop_.blink(entrances(figure), fmt::format("<g transform=\"translate({})\">{}</g>\n", start, body));
  }

  void add_mark(const Mark& mark) {
    actors_ += fmt::format("<g transform=\"translate({})\">{}{}</g>\n", translation(mark.cell),
                           ring(mark.fault ? "var(--fault)" : "var(--text)", mark.fault ? 0.72 : 0.55),
                           label(mark.label, true));
  }

  const Film& film_;
  const Loop& loop_;
  double scale_;
  /// How many cells wide a figure is drawn: more than one where cells are tiny.
  double size_;
  bool crowd_of_agents_ = crowded(film_, Kind::agent);
  bool crowd_of_movers_ = crowded(film_, Kind::mover);
  std::string covers_;
  std::string lines_;
  std::string actors_;
};

}  // namespace

std::string svg_figures(const Film& film, const Loop& loop, double scale) {
  return FigureWriter{film, loop, scale}.write();
}

}  // namespace sidestep::render
