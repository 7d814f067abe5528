#include "show/pictures/scene_json.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "show/pictures/heat_legend.hpp"
#include "show/pictures/packed_writer.hpp"
#include "show/scene/marks.hpp"
#include "show/words/words.hpp"

namespace sidestep::render {
namespace {

/// The changes in which samples flip: every sample's first, then the second of those that have two, and so on.
/// Neighbours flip at about the same time, so this order packs far smaller than the log's own.
std::vector<int> flips_in_rounds(const WaveLog& wave, std::vector<int>& counts) {
  std::vector<std::vector<std::pair<int, int>>> rounds;
  for (std::size_t change = 0; change < wave.changes(); ++change) {
    for (const int sample : wave.flips(change)) {
      const std::size_t round = counts[sample]++;
      rounds.resize(std::max(rounds.size(), round + 1));
      rounds[round].emplace_back(sample, change);
    }
  }
  std::vector<int> changes;
  for (auto& round : rounds) {
    std::sort(round.begin(), round.end());
    for (const auto& flip : round) {
      changes.push_back(flip.second);
    }
  }
  return changes;
}

class SceneWriter : private PackedWriter {
 public:
  SceneWriter(const Scene& scene, std::size_t max_bytes) : scene_(scene), notes_(scene.notes), max_bytes_(max_bytes) {}

  std::vector<std::string> write() && {
    write_caption(scene_.caption);
    number("width", scene_.width);
    number("height", scene_.height);
    number("block", scene_.raster.block);
    real("opening", scene_.opening_time);
    flag("hasRobots", scene_.has_robots);
    number("featuredWaves", static_cast<Tick>(featured_waves(scene_).size()));
    text("featuredMap", asked_map(scene_) == nullptr ? "" : report::map_name(scene_.question));
    number("wallPercent", static_cast<Tick>(100 * wall_opacity(scene_)));
    part("walls", pack_indices(scene_.walls));
    number("wallSamplePercent", static_cast<Tick>(100 * wall_sample_opacity(scene_)));
    objects("trueWalls", scene_.true_walls, [&](const PixelShape& walls) {
      real("left", walls.left);
      real("top", walls.top);
      real("size", walls.size);
      shape("rects", walls.rects);
    });
    write_terrain();
    write_icons();
    write_inks();
    write_axis();
    write_tracks();
    write_poses();
    objects("floors", scene_.floors, [&](const Floor& floor) {
      text("name", floor.name);
      shape("area", {floor.area});
    });
    objects("onsets", scene_.onsets, [&](const OnsetLayer& layer) {
      number("key", layer.key);
      write_table(layer.ticks);
      part("owners", pack_indices(layer.owners));
    });
    objects("figures", scene_.figures, [&](const Figure& figure) { write_figure(figure); });
    objects("agents", scene_.agents, [&](const AgentFacts& facts) { write_agent(facts); });
    shapes("shapes", scene_.shapes);
    objects("callouts", scene_.callouts, [&](const Callout& callout) { write_callout(callout); });
    objects("layers", scene_.layers, [&](const AgentLayers& layers) { write_layers(layers); });
    array("notes", notes_, [&](const std::string& note) { string(note); });
    return finish();
  }

 private:
  void shape(const char* key, const Shape& rects) {
    json().Key(key);
    write_shape(rects);
  }

  void shapes(const char* key, const std::vector<Shape>& all) {
    array(key, all, [&](const Shape& rects) { write_shape(rects); });
  }

  /// As the frames, and their values.
  void changes(const char* key, const std::vector<Change>& all) {
    array(key, std::array{&Change::frame, &Change::value}, [&](int Change::*member) {
      json().StartArray();
      for (const Change& change : all) {
        json().Int(change.*member);
      }
      json().EndArray();
    });
  }

  void write_caption(const Caption& caption) {
    array("caption", std::array{caption.verdict, caption.headline, caption.detail},
          [&](const std::string& words) { string(words); });
  }

  void write_table(const Table& table) {
    part("ticks", pack_ticks(table.values));
    part("ranks", pack_indices(table.ranks));
  }

  void write_terrain() {
    const TerrainLayer& terrain = scene_.terrain;
    json().Key("terrain");
    json().StartObject();
    write_table(terrain.costs);
    number("denominator", terrain.denominator);
    part("slowness", pack_indices(terrain.slowness));
    part("ways", pack_indices(terrain.ways));
    part("marks", pack_indices(terrain.marks));
    objects("looks", ground_marks(), [&](const Mark& mark) { write_look(mark.figure); });
    json().EndObject();
  }

  void write_icons() {
    array("arrows", std::array{1U, 2U, 4U, 8U}, [&](unsigned way) { string(path_data(lines_of(arrow_icon(way)))); });
    text("collectIcon", path_data(lines_of(collect_icon)));
    text("collectedIcon", path_data(lines_of(collected_icon)));
  }

  void write_inks() {
    json().Key("inks");
    json().StartArray();
    for (std::size_t ink = 0; ink < ink_count; ++ink) {
      string(ink_name(static_cast<Ink>(ink)));
    }
    json().EndArray();
  }

  void write_look(const Figure& figure) {
    text("ink", ink_name(figure.ink));
    text("icon", path_data(lines_of(figure.icon)));
    text("legend", figure.legend);
  }

  bool has_room(std::size_t bytes, const std::string& what, const AgentLayers& layers) {
    if (packed_bytes() + bytes > max_bytes_) {
      notes_.push_back("The " + what + " of " + scene_.figures[layers.agent].name + " is left out for size.");
    }
    return packed_bytes() + bytes <= max_bytes_;
  }

  void write_axis() {
    std::vector<Tick> ticks;
    std::vector<int> frames;
    for (const TimeAxis::Span& span : scene_.axis.spans()) {
      ticks.push_back(span.first);
      frames.push_back(span.frame);
    }
    number("frames", scene_.axis.frames());
    part("spanTicks", pack_ticks(ticks));
    part("spanFrames", pack_indices(frames));
  }

  /// Every figure's positions and areas, end to end. Coordinates are raised by 1, which makes `nowhere` `absent`.
  void write_tracks() {
    static constexpr std::array names{"stepFrames", "stepXs", "stepYs", "areaFrames", "areaShapes"};
    std::array<std::vector<int>, names.size()> columns;
    for (const Figure& figure : scene_.figures) {
      for (const Position& position : figure.positions) {
        columns[0].push_back(position.frame);
        columns[1].push_back(position.cell.x + 1);
        columns[2].push_back(position.cell.y + 1);
      }
      for (const Change& area : figure.areas) {
        columns[3].push_back(area.frame);
        columns[4].push_back(area.value);
      }
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
      part(names.at(i), pack_indices(columns.at(i)));
    }
  }

  /// Likewise, in 1024ths of frames and cells, and in degrees below 360.
  void write_poses() {
    static constexpr std::array names{"poseTimes", "poseXs", "poseYs", "poseFacings"};
    std::array<std::vector<int>, names.size()> columns;
    const auto fixed = [](double value) { return static_cast<int>(std::lround(value * 1024)); };
    for (const Figure& figure : scene_.figures) {
      for (const Pose& pose : figure.poses) {
        columns[0].push_back(fixed(pose.time));
        columns[1].push_back(fixed(pose.place.x + 1));
        columns[2].push_back(fixed(pose.place.y + 1));
        columns[3].push_back(static_cast<int>(std::lround(std::remainder(pose.facing, 360) + 360) % 360));
      }
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
      part(names.at(i), pack_indices(columns.at(i)));
    }
  }

  void write_shape(const Shape& rects) {
    json().StartArray();
    for (const Rect& rect : rects) {
      for (const int value : {rect.x, rect.y, rect.width, rect.height}) {
        json().Int(value);
      }
    }
    json().EndArray();
  }

  void write_figure(const Figure& figure) {
    static constexpr std::array kinds{"agent", "mover", "timed", "spread", "gate", "badge"};
    text("kind", kinds.at(static_cast<std::size_t>(figure.kind)));
    text("name", figure.name);
    write_look(figure);
    shape("cells", figure.cells);
    text("topic", figure.topic);
    text("tag", figure.tag);
    number("key", figure.key);
    flag("inCrowd", figure.in_crowd);
    number("positions", static_cast<Tick>(figure.positions.size()));
    number("poses", static_cast<Tick>(figure.poses.size()));
    real("radius", figure.radius.value_or(absent));
    number("areas", static_cast<Tick>(figure.areas.size()));
    array("route", figure.route, [&](Place place) {
      json().Double(place.x);
      json().Double(place.y);
    });
  }

  void write_agent(const AgentFacts& facts) {
    write_caption(facts.caption);
    shapes("stops", facts.stops);
    shapes("collect", facts.collect);
    changes("keys", facts.keys);
    changes("collected", facts.collected);
    changes("headings", facts.headings);
    number("margin", facts.margin);
    real("clearance", facts.clearance);
    text("radiusText", facts.radius_text);
    number("done", facts.done);
    array("blames", facts.blames, [&](int figure) { json().Int(figure); });
  }

  void write_place(Place place) {
    real("x", place.x);
    real("y", place.y);
  }

  void write_callout(const Callout& callout) {
    text("label", callout.label);
    write_place(callout.place);
    number("frame", callout.frame);
    flag("fault", callout.fault);
    objects("discs", callout.discs, [&](const Disc& disc) {
      write_place(disc.centre);
      real("radius", disc.radius);
    });
  }

  void write_wave(const AgentLayers& layers) {
    std::vector<int> counts(scene_.raster.size());
    std::vector<int> positions(scene_.axis.frames());
    for (int frame = 0; frame < scene_.axis.frames(); ++frame) {
      positions[frame] = layers.wave->changes_by(scene_.axis.tick_of(frame));
    }
    std::string flips = pack_indices(flips_in_rounds(*layers.wave, counts));
    if (has_room(flips.size(), "wave", layers)) {
      json().Key("wave");
      json().StartObject();
      part("changes", std::move(flips));
      part("counts", pack_indices(counts));
      part("positions", pack_indices(positions));
      json().EndObject();
    }
  }

  void write_map(const HeatMap& map, const AgentLayers& layers) {
    std::string ranks = pack_indices(map.table.ranks);
    if (&map != asked_map(scene_) &&
        !has_room(ranks.size(), std::string{report::map_name(map.kind)} + " map", layers)) {
      return;
    }
    const std::vector<Colour> colours = heat_colours(map);
    const Legend legend = legend_of(map);
    json().StartObject();
    text("kind", report::map_name(map.kind));
    part("ranks", std::move(ranks));
    part("ticks", pack_ticks(map.table.values));
    part("colours", pack_indices(std::vector<int>(colours.begin(), colours.end())));
    write_caption(map.caption);
    text("title", legend.title);
    real("tickSeconds", map.unit.tick_seconds.value_or(0));
    number("decimals", map.unit.decimals());
    objects("swatches", legend.swatches, [&](const auto& swatch) {
      text("text", swatch.first);
      text("colour", css_colour(swatch.second));
    });
    array("bar", legend.bar, [&](Colour colour) { string(css_colour(colour)); });
    objects("labels", legend.labels, [&](const Legend::Label& label) {
      number("percent", static_cast<Tick>(100 * label.at));
      text("text", label.text);
    });
    json().EndObject();
  }

  void write_layers(const AgentLayers& layers) {
    number("agent", layers.agent);
    if (layers.wave) {
      write_wave(layers);
    }
    array("maps", layers.maps, [&](const HeatMap& map) { write_map(map, layers); });
  }

  const Scene& scene_;
  std::vector<std::string> notes_;
  std::size_t max_bytes_;
};

}  // namespace

std::vector<std::string> pack_scene(const Scene& scene, std::size_t max_bytes) {
  return SceneWriter{scene, max_bytes}.write();
}

}  // namespace sidestep::render
