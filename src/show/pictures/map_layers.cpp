// A drawing's layers of cells. Cells that look alike, and come and go together, share a shape.
#include <algorithm>

#include "show/pictures/heat_legend.hpp"
#include "show/pictures/map_view.hpp"
#include "show/scene/marks.hpp"

namespace sidestep::render {
namespace {

constexpr int layer_frames = 200;
constexpr std::size_t most_wave_bytes = 300'000;

/// A shape for each group below `count`. `group_of` gives that of each value but `absent`, and may give `absent`.
template <typename GroupOf>
std::vector<Shape> shapes_by(const Scene& scene, std::vector<int> values, std::size_t count, const GroupOf& group_of) {
  for (int& value : values) {
    value = value == absent ? absent : group_of(value);
  }
  return rects_by_group(values, scene.raster.width, count);
}

/// The samples at each level from 1 to `most`, with `opacity` for each level.
Element shaded(const Scene& scene, const std::vector<int>& levels, int most, Ink ink, double opacity) {
  Element layer{.fill = ink};
  int level = 0;
  for (Shape& shape : shapes_by(scene, levels, most, [](int value) { return value - 1; })) {
    ++level;
    layer.add(shape.empty() ? Element{} : Element{.geometry = std::move(shape), .opacity = opacity * level});
  }
  return layer;
}

/// The wave at `count` frames, or nothing if that is too large.
std::optional<Element> wave_loop(const MapView& view, const WaveLog& wave, int count) {
  const Scene& scene = view.scene;
  // A tree of histories, in which each node adds one frame to its parent's. `child` is its latest.
  struct Node {
    int parent = absent;
    int frame = absent;
    int child = 0;
  };
  std::vector<Node> nodes(1);
  std::vector<int> node_of(scene.raster.size());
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
      int& node = node_of[at - flipped.begin()];
      if (nodes[nodes[node].child].frame != frame) {
        nodes[node].child = static_cast<int>(nodes.size());
        nodes.push_back({node, frame});
      }
      node = nodes[node].child;
    }
  }
  Element layer;
  std::size_t bytes = 0;
  std::vector<Shape> shapes = rects_by_group(node_of, scene.raster.width, nodes.size());
  for (int last = 1; last < std::ssize(nodes) && bytes <= most_wave_bytes; ++last) {
    std::vector<int> frames;
    for (int node = last; node != 0 && !shapes[last].empty(); node = nodes[node].parent) {
      frames.insert(frames.begin(), nodes[node].frame);
    }
    bytes += frames.empty() ? 0 : 140 + 8 * frames.size() + 14 * shapes[last].size();  // About what an SVG takes.
    layer.add(view.during(std::move(frames), scene.axis.frames(), {.geometry = std::move(shapes[last])}));
  }
  return bytes > most_wave_bytes ? std::nullopt : std::optional{std::move(layer)};
}

/// Every cell that the wave ever reaches.
Element wave_still(const Scene& scene, const WaveLog& wave) {
  std::vector<int> reached(scene.raster.size(), absent);
  for (std::size_t change = 0; change < wave.changes(); ++change) {
    for (const int sample : wave.flips(change)) {
      reached[sample] = 0;
    }
  }
  return {.geometry = std::move(rects_by_group(reached, scene.raster.width, 1).front())};
}

Element wave_layer(const MapView& view, const Figure& agent, const WaveLog& wave) {
  std::optional<Element> cells = view.format.still ? wave_still(view.scene, wave) : wave_loop(view, wave, layer_frames);
  if (!cells) {
    cells = wave_loop(view, wave, layer_frames / 12);
  }
  if (!cells) {
    view.scene.notes.push_back("The wave of " + agent.name + " is left out for size.");
    return {};
  }
  cells->fill = agent.ink;
  cells->opacity = 0.22;
  return std::move(*cells);
}

/// Its lines end at the cell's sides, since a still does not clip a tile.
Element stripes(Ink ink) {
  const Lines lines{{{0, 0.25}, {0.25, 0}}, {{0, 0.75}, {0.75, 0}}, {{0.25, 1}, {1, 0.25}}, {{0.75, 1}, {1, 0.75}}};
  return {.opacity = 0.5, .tile = {{.geometry = lines, .stroke = ink, .width = 0.06}}};
}

/// Over a heat map it is hatched, as any tint would pass for a value.
Element spread_loop(const MapView& view, const OnsetLayer& onsets) {
  const Scene& scene = view.scene;
  const std::vector<int> frames = sampled_frames(scene.axis, layer_frames);
  const std::vector<int> frame_of_rank = mapped(onsets.ticks.values, [&](Tick tick) {
    const auto at = std::ranges::lower_bound(frames, scene.axis.frame_from(tick));
    return at == frames.end() ? scene.axis.frames() : *at;
  });
  // By the frames in which they come and go. A spell between two of the sampled frames is shown in the second.
  std::map<std::pair<int, int>, int> groups;
  std::vector<int> group_of(scene.raster.size(), absent);
  for (std::size_t i = 0; i < group_of.size(); ++i) {
    if (const int rank = onsets.ticks.ranks[i]; rank != absent) {
      const int clear = onsets.clear_of(i);
      const int end = clear == absent ? scene.axis.frames() : std::max(frame_of_rank[clear], frame_of_rank[rank] + 1);
      group_of[i] = groups.try_emplace({frame_of_rank[rank], end}, static_cast<int>(groups.size())).first->second;
    }
  }
  std::vector<Shape> shapes = rects_by_group(group_of, scene.raster.width, groups.size());
  Element layer = asked_map(scene) != nullptr ? stripes(Ink::shade) : Element{.fill = Ink::spread, .opacity = 0.62};
  for (const auto& [ends, group] : groups) {
    layer.add(view.unless_met(onsets.trigger, {.geometry = std::move(shapes[group])}, {ends.first, ends.second}));
  }
  return layer;
}

/// As far as it gets in the replay, or by a fault or its switch: the later, the paler. Danger that passes is striped,
/// and at a fault it is drawn only where it is deadly then.
void add_spread_still(const Scene& scene, const OnsetLayer& onsets, Element& cells) {
  const std::vector<int> met = frames_met(scene, onsets.trigger);
  const int off = met.size() % 2 == 1 ? met.back() : scene.axis.frames();
  const bool at_fault = opens_at_bad_news(scene);
  if (asked_map(scene) != nullptr || (at_fault ? is_met(scene, onsets.trigger, scene.opening_frame) : off == 0)) {
    return;
  }
  constexpr int shades = 64;
  const Tick last = scene.axis.tick_of(at_fault ? scene.opening_frame : off - 1);
  const std::int64_t reached = std::ranges::upper_bound(onsets.ticks.values, last) - onsets.ticks.values.begin();
  std::vector<int> groups = onsets.ticks.ranks;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    if (groups[i] == absent || groups[i] >= reached || (at_fault && !onsets.holds(i, last))) {
      groups[i] = absent;
    } else {
      groups[i] = !at_fault && onsets.clear_of(i) != absent
                      ? shades
                      : static_cast<int>(std::int64_t{groups[i]} * shades / reached);
    }
  }
  std::vector<Shape> shapes = rects_by_group(groups, scene.raster.width, shades + 1);
  Element layer{.fill = Ink::spread};
  for (int shade = 0; shade < shades; ++shade) {
    layer.add({.geometry = std::move(shapes[shade]), .opacity = 0.7 - 0.58 * shade / shades});
  }
  cells.add(std::move(layer));
  if (!shapes.back().empty()) {
    Element passing = stripes(Ink::spread);
    passing.geometry = std::move(shapes.back());
    cells.add(std::move(passing));
  }
}

Element heat_layer(const Scene& scene, const HeatMap& map) {
  std::vector<Colour> shades;
  std::vector<int> shade_of_rank;
  for (const Colour colour : heat_colours(map)) {
    if (shades.empty() || shades.back() != colour) {
      shades.push_back(colour);
    }
    shade_of_rank.push_back(static_cast<int>(shades.size()) - 1);
  }
  Element layer;
  for (Shape& shape : shapes_by(scene, map.table.ranks, shades.size(), [&](int rank) { return shade_of_rank[rank]; })) {
    layer.add({.geometry = std::move(shape), .fill = shades[layer.children.size()]});
  }
  return layer;
}

Element ground_tints(const Scene& scene) {
  Element layer;
  auto mark = ground_marks().begin();
  for (Shape& shape : rects_by_group(scene.terrain.marks, scene.raster.width, ground_marks().size())) {
    if (const Mark& ground = *mark++; ground.tint > 0 && !shape.empty()) {
      layer.add({.geometry = std::move(shape), .fill = ground.figure.ink, .opacity = ground.tint});
    }
  }
  return layer;
}

void add_terrain_icons(const MapView& view, double cell_pixels, Element& map) {
  Scene& scene = view.scene;
  const std::vector<int>& ways = scene.terrain.ways;
  if (cell_pixels < 6 || scene.raster.block > 1) {
    if (std::ranges::any_of(ways, [](int way) { return way != absent; })) {
      scene.notes.emplace_back("The arrows of one-way cells are too small to draw.");
    }
    if (!scene.terrain.effects.empty()) {
      scene.notes.emplace_back("The signs on the terrain are too small to draw, and only tint it.");
    }
    return;
  }
  auto mark = ground_marks().begin();
  for (Shape& shape : rects_by_group(scene.terrain.marks, scene.raster.width, ground_marks().size())) {
    if (const Figure& ground = mark++->figure; !shape.empty()) {
      map.add({.geometry = std::move(shape),
               .opacity = 0.7,
               .tile = {icon_element(ground.icon, {0.5, 0.5}, 0.8, ground.ink)}});
    }
  }
}

}  // namespace

void add_cell_layers(const MapView& view, Element& map) {
  const Scene& scene = view.scene;
  const double cell_pixels = view.format.points_per_cell * view.format.pixels_per_point;
  const Shape floor = shapes_by(scene, scene.walls, 1, [](int /*share*/) { return 0; }).front();
  Element cells{.scale = static_cast<double>(scene.raster.block), .crisp = true};
  cells.add({.geometry = floor, .fill = Ink::floor});
  const HeatMap* const heat = asked_map(scene);
  cells.add(heat != nullptr ? heat_layer(scene, *heat)
                            : shaded(scene, scene.terrain.slowness, slowest, Ink::slow, slow_opacity));
  for (const AgentLayers& layers : featured_waves(scene)) {
    cells.add(layers.wave ? wave_layer(view, scene.figures[layers.agent], *layers.wave) : Element{});
  }
  cells.add(shaded(scene, scene.walls, solid_wall, wall_ink(scene), wall_sample_opacity(scene) / solid_wall));
  cells.add(heat != nullptr || scene.terrain.effects.empty() ? Element{} : ground_tints(scene));
  for (const OnsetLayer& onsets : scene.onsets) {
    view.format.still ? add_spread_still(scene, onsets, cells) : cells.add(spread_loop(view, onsets));
  }
  if (view.format.still && cell_pixels > 11.5) {
    const double edge = 1 - 0.5 / cell_pixels;
    const Lines sides{{{0, edge}, {edge, edge}, {edge, 0}}};
    cells.add({.geometry = floor,
               .opacity = 0.1,
               .tile = {{.geometry = sides, .stroke = Ink::wall, .width = 1 / cell_pixels}}});
  }
  map.add(std::move(cells));
  for (const PixelShape& walls : scene.true_walls) {
    map.add({.geometry = walls.rects,
             .fill = wall_ink(scene),
             .opacity = wall_opacity(scene),
             .at = {walls.left, walls.top},
             .scale = walls.size});
  }
  add_terrain_icons(view, cell_pixels + 1e-9, map);
}

}  // namespace sidestep::render
