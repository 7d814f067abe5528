// The SVG's layers of cells. Cells that come and go together share a path.
#include <fmt/format.h>

#include <algorithm>

#include "render/palette.hpp"
#include "render/svg_parts.hpp"

namespace sidestep::render {
namespace {

constexpr int layer_frames = 100;
constexpr std::size_t most_wave_bytes = 300'000;

std::string path_of(const Shape& shape) { return R"(<path d=")" + path_data(shape) + R"("/>)"; }

/// A group for each sample, by the frames in which it has come and gone.
class Histories {
 public:
  explicit Histories(std::size_t samples) : groups_(samples, absent) {}

  /// Call with ascending frames.
  void toggle(int sample, int frame) {
    const int parent = groups_[sample];
    int& child = parent == absent ? first_child_ : nodes_[parent].child;
    if (child != absent && nodes_[child].frame == frame) {
      groups_[sample] = child;
    } else {
      groups_[sample] = child = static_cast<int>(nodes_.size());
      nodes_.push_back({parent, frame, absent});
    }
  }

  [[nodiscard]] std::string to_svg(int width, const Loop& loop) const {
    std::string svg;
    int group = 0;
    for (const Shape& shape : rects_by_group(groups_, width, nodes_.size())) {
      std::vector<int> frames;
      for (int node = group++; node != absent && !shape.empty(); node = nodes_[node].parent) {
        frames.insert(frames.begin(), nodes_[node].frame);
      }
      svg += loop.blink(frames, path_of(shape));
    }
    return svg;
  }

 private:
  struct Node {
    int parent;
    int frame;
    /// The latest.
    int child;
  };

  std::vector<int> groups_;
  std::vector<Node> nodes_;
  int first_child_ = absent;
};

std::string wave_paths(const Film& film, const WaveLog& wave, const Loop& loop, int count) {
  Histories histories{film.raster.size()};
  std::vector<char> flipped(film.raster.size());
  int applied = 0;
  for (const int frame : sampled_frames(film.reel, count)) {
    const int wanted = std::max(wave.changes_by(film.reel.tick_of(frame)), 0);
    for (int change = std::min(applied, wanted); change < std::max(applied, wanted); ++change) {
      for (const int sample : wave.flips(change)) {
        flipped[sample] ^= 1;
      }
    }
    applied = wanted;
    for (auto at = flipped.begin(); (at = std::find(at, flipped.end(), 1)) != flipped.end(); *at = 0) {
      histories.toggle(static_cast<int>(at - flipped.begin()), frame);
    }
  }
  return histories.to_svg(film.raster.width, loop);
}

std::string waves(Film& film, const Loop& loop) {
  std::string svg;
  for (const Study& study : featured_waves(film)) {
    std::string paths = study.wave ? wave_paths(film, *study.wave, loop, layer_frames) : "";
    if (paths.size() > most_wave_bytes) {
      paths = wave_paths(film, *study.wave, loop, layer_frames / 6);
    }
    const Figure& agent = film.figures[study.agent];
    if (paths.size() > most_wave_bytes) {
      film.notes.push_back("The wave of " + agent.name + " is left out for size.");
    } else {
      svg += fmt::format(R"(<g fill="{}" opacity=".22">{}</g>)", css_variable(ink_of(agent, study.agent)), paths);
    }
  }
  return svg;
}

std::string spreads(const Film& film, const Loop& loop) {
  const std::vector<int> frames = sampled_frames(film.reel, layer_frames);
  std::vector<int> groups = film.onsets.ranks;
  for (int& group : groups) {
    if (group != absent) {
      const auto at = std::lower_bound(frames.begin(), frames.end(), film.reel.frame_from(film.onsets.values[group]));
      group = at == frames.end() ? absent : static_cast<int>(at - frames.begin());
    }
  }
  const std::vector<Shape> shapes = rects_by_group(groups, film.raster.width, frames.size());
  std::string svg;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    svg += shapes[i].empty() ? "" : loop.blink({&frames[i], 1}, path_of(shapes[i]));
  }
  return fmt::format(R"x(<g fill="var(--spread)" opacity="{}">{}</g>)x", asked_map(film) == nullptr ? 0.62 : 0.3, svg);
}

std::string heat(const Film& film, const HeatMap& map) {
  std::vector<Colour> shades;
  std::vector<int> shade_of_rank;
  for (const Colour colour : heat_colours(map)) {
    if (shades.empty() || shades.back() != colour) {
      shades.push_back(colour);
    }
    shade_of_rank.push_back(static_cast<int>(shades.size()) - 1);
  }
  std::vector<int> groups = map.table.ranks;
  for (int& group : groups) {
    group = group == absent ? absent : shade_of_rank[group];
  }
  const std::vector<Shape> shapes = rects_by_group(groups, film.raster.width, shades.size());
  std::string svg;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    svg += fmt::format("<path fill=\"{}\" d=\"{}\"/>\n", css_colour(shades[i]), path_data(shapes[i]));
  }
  return svg;
}

std::string walls(const Film& film) {
  const double opacity = wall_opacity(film);
  std::vector<int> groups = film.walls;
  for (int& group : groups) {
    group = group == 0 ? absent : group - 1;
  }
  const std::vector<Shape> shapes = rects_by_group(groups, film.raster.width, solid_wall);
  std::string svg;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    if (!shapes[i].empty()) {
      svg += fmt::format("<path fill=\"var(--wall)\" opacity=\"{:g}\" d=\"{}\"/>\n",
                         opacity * static_cast<double>(i + 1) / solid_wall, path_data(shapes[i]));
    }
  }
  return svg;
}

}  // namespace

std::string path_data(const Shape& shape) {
  std::string data;
  Cell pen{};
  for (const Rect& rect : shape) {
    data += fmt::format("m{} {}h{}v{}h-{}z", rect.x - pen.x, rect.y - pen.y, rect.width, rect.height, rect.width);
    pen = {rect.x, rect.y};
  }
  return data;
}

std::string svg_layers(Film& film, const Loop& loop) {
  const HeatMap* const map = asked_map(film);
  return fmt::format(R"x(<g transform="scale({})" shape-rendering="crispEdges">)x"
                     R"x(<rect width="{}" height="{}" fill="var(--floor)"/>{}{}{}</g>)x"
                     "\n",
                     film.raster.block, film.raster.width, film.raster.height,
                     map != nullptr ? heat(film, *map) : waves(film, loop), walls(film), spreads(film, loop));
}

}  // namespace sidestep::render
