// The SVG's layers of cells. Cells that come and go together share a path.
#include <fmt/format.h>

#include <algorithm>

#include "show/pictures/heat_legend.hpp"
#include "show/pictures/svg_parts.hpp"

namespace sidestep::render {
namespace {

constexpr int layer_frames = 200;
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

  [[nodiscard]] std::string to_svg(int width, const Animation& animation) const {
    std::string svg;
    int group = 0;
    for (const Shape& shape : rects_by_group(groups_, width, nodes_.size())) {
      std::vector<int> frames;
      for (int node = group++; node != absent && !shape.empty(); node = nodes_[node].parent) {
        frames.insert(frames.begin(), nodes_[node].frame);
      }
      svg += animation.toggled(frames, path_of(shape));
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

std::string wave_paths(const Scene& scene, const WaveLog& wave, const Animation& animation, int count) {
  Histories histories{scene.raster.size()};
  std::vector<char> flipped(scene.raster.size());
  int applied = 0;
  for (const int frame : sampled_frames(scene.axis, count)) {
    const int wanted = std::max(wave.changes_by(scene.axis.tick_of(frame)), 0);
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
  return histories.to_svg(scene.raster.width, animation);
}

std::string waves(Scene& scene, const Animation& animation) {
  std::string svg;
  for (const AgentLayers& layers : featured_waves(scene)) {
    std::string paths = layers.wave ? wave_paths(scene, *layers.wave, animation, layer_frames) : "";
    if (paths.size() > most_wave_bytes) {
      paths = wave_paths(scene, *layers.wave, animation, layer_frames / 12);
    }
    const Figure& agent = scene.figures[layers.agent];
    if (paths.size() > most_wave_bytes) {
      scene.notes.push_back("The wave of " + agent.name + " is left out for size.");
    } else {
      svg += fmt::format(R"(<g fill="{}" opacity=".22">{}</g>)", css_variable(agent.ink), paths);
    }
  }
  return svg;
}

std::string spreads(const Scene& scene, const Animation& animation) {
  const std::vector<int> frames = sampled_frames(scene.axis, layer_frames);
  std::string svg;
  for (const OnsetLayer& layer : scene.onsets) {
    std::vector<int> groups = layer.ticks.ranks;
    for (int& group : groups) {
      if (group != absent) {
        const auto at =
            std::lower_bound(frames.begin(), frames.end(), scene.axis.frame_from(layer.ticks.values[group]));
        group = at == frames.end() ? absent : static_cast<int>(at - frames.begin());
      }
    }
    const std::vector<Shape> shapes = rects_by_group(groups, scene.raster.width, frames.size());
    for (std::size_t i = 0; i < shapes.size(); ++i) {
      svg += shapes[i].empty() ? "" : animation.toggled({frames[i]}, held_from(scene, layer.key), path_of(shapes[i]));
    }
  }
  // Over a heat map, any tint would pass for a value.
  return asked_map(scene) == nullptr
             ? R"x(<g fill="var(--spread)" opacity=".62">)x" + svg + "</g>"
             : R"x(<pattern id="hatch" width=".354" height="1" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">)x"
               R"x(<rect width=".06" height="1" opacity=".5" shape-rendering="auto"/></pattern><g fill="url(#hatch)">)x" +
                   svg + "</g>";
}

std::string heat(const Scene& scene, const HeatMap& map) {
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
  const std::vector<Shape> shapes = rects_by_group(groups, scene.raster.width, shades.size());
  std::string svg;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    svg += fmt::format("<path fill=\"{}\" d=\"{}\"/>\n", css_colour(shades[i]), path_data(shapes[i]));
  }
  return svg;
}

/// Paths for the samples at each level from 1 to `most`, with `opacity` for each level.
std::string shaded(const Scene& scene, const std::vector<int>& levels, int most, Ink ink, double opacity) {
  const std::vector<Shape> shapes = rects_by_group(levels, scene.raster.width, most + 1);
  std::string svg;
  for (int level = 1; level <= most; ++level) {
    if (!shapes[level].empty()) {
      svg += fmt::format("<path fill=\"{}\" opacity=\"{:g}\" d=\"{}\"/>\n", css_variable(ink), opacity * level,
                         path_data(shapes[level]));
    }
  }
  return svg;
}

std::string floor_of(const Scene& scene) {
  std::vector<int> groups = scene.walls;
  std::replace_if(
      groups.begin(), groups.end(), [](int share) { return share != absent; }, 1);
  return shaded(scene, groups, 1, Ink::floor, 1);
}

/// Each icon is a pattern of one cell.
std::string terrain_icons(Scene& scene, double scale) {
  if (!has_room_for_icons(scene, scale)) {
    return {};
  }
  std::string svg;
  int icon = 0;
  for (const Shape& shape : rects_by_group(scene.terrain.icons, scene.raster.width, icon_count)) {
    if (!shape.empty()) {
      svg += fmt::format(R"x(<pattern id="icon{0}" width="1" height="1" patternUnits="userSpaceOnUse">{1}</pattern>)x"
                         R"x(<path fill="url(#icon{0})" opacity=".7" d="{2}"/>)x"
                         "\n",
                         icon, svg_icon(Icon{icon}, 0.5, 0.5, 0.8, Icon{icon} == Icon::slow ? Ink::slow : Ink::muted),
                         path_data(shape));
    }
    ++icon;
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

std::string svg_icon(Icon icon, double x, double y, double size, Ink ink) {
  return fmt::format(R"x(<path d="{}" transform="translate({:g} {:g}) scale({:.3g})" fill="none" stroke="{}" )x"
                     R"x(stroke-width="{}" stroke-linecap="round" stroke-linejoin="round"/>)x",
                     icon_path(icon), x, y, size / icon_units, css_variable(ink), icon_stroke);
}

std::string svg_layers(Scene& scene, const Animation& animation, double scale) {
  const HeatMap* const map = asked_map(scene);
  std::string svg = fmt::format(R"x(<g transform="scale({})" shape-rendering="crispEdges">)x", scene.raster.block);
  svg += floor_of(scene);
  svg += map != nullptr
             ? heat(scene, *map)
             : shaded(scene, scene.terrain.slowness, slowest, Ink::slow, slow_opacity) + waves(scene, animation);
  svg += shaded(scene, scene.walls, solid_wall, Ink::wall, wall_sample_opacity(scene) / solid_wall);
  svg += spreads(scene, animation) + "</g>\n";
  for (const PixelShape& walls : scene.true_walls) {
    svg +=
        fmt::format(R"x(<path fill="var(--wall)" opacity="{}" transform="translate({:g} {:g}) scale({:g})" d="{}"/>)x",
                    wall_opacity(scene), walls.left, walls.top, walls.size, path_data(walls.rects));
  }
  return svg + terrain_icons(scene, scale);
}

}  // namespace sidestep::render
