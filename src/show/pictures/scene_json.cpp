// A scene as the page reads it. apps/viewer/scene.js gives the types.
#include <algorithm>
#include <array>
#include <cmath>

#include "show/pictures/heat_legend.hpp"
#include "show/pictures/json.hpp"
#include "show/pictures/pack.hpp"
#include "show/scene/marks.hpp"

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
    std::ranges::sort(round);
    for (const auto& flip : round) {
      changes.push_back(flip.second);
    }
  }
  return changes;
}

Json shape_json(const Shape& shape) {
  std::vector<int> numbers;
  for (const Rect& rect : shape) {
    numbers.insert(numbers.end(), {rect.x, rect.y, rect.width, rect.height});
  }
  return list(numbers);
}

Json icon_json(std::string_view icon) { return path_data(lines_of(icon)); }
Json caption_json(const Caption& it) { return list(std::array{it.verdict, it.headline, it.detail}); }

/// As the frames, and their values.
Json changes_json(const std::vector<Change>& changes) {
  return list(std::array{list(changes, &Change::frame), list(changes, &Change::value)});
}

Json figure_json(const Figure& it) {
  constexpr std::array kinds{"agent", "mover", "timed", "spread", "gate", "badge"};
  std::vector<double> route;
  for (const Place place : it.route) {
    route.insert(route.end(), {place.x, place.y});
  }
  return object({{"kind", kinds.at(static_cast<std::size_t>(it.kind))},
                 {"name", it.name},
                 {"ink", ink_name(it.ink)},
                 {"icon", icon_json(it.icon)},
                 {"legend", it.legend},
                 {"cells", shape_json(it.cells)},
                 {"topic", it.topic},
                 {"tag", it.tag},
                 {"trigger", it.trigger},
                 {"wordWhenMet", it.word_when_met},
                 {"iconWhenMet", icon_json(it.icon_when_met)},
                 {"terms", it.terms},
                 {"labelled", it.labelled},
                 {"size", list(std::array{it.size.width, it.size.height})},
                 {"inCrowd", it.in_crowd},
                 {"positions", it.positions.size()},
                 {"poses", it.poses.size()},
                 {"radius", it.radius.value_or(absent)},
                 {"areas", it.areas.size()},
                 {"route", list(route)}});
}

Json held_json(const Held& it) {
  return object({{"name", it.name},
                 {"ink", ink_name(it.ink)},
                 {"icon", icon_json(it.icon)},
                 {"counted", it.counted},
                 {"amounts", changes_json(it.amounts)}});
}

Json look_json(const Mark& it) {
  return object({{"ink", ink_name(it.figure.ink)},
                 {"icon", icon_json(it.figure.icon)},
                 {"legend", it.figure.legend},
                 {"tint", it.tint}});
}

Json agent_json(const AgentFacts& it) {
  return object({{"caption", caption_json(it.caption)},
                 {"goalAside", !it.seeks_goal},
                 {"stops", list(it.stops, shape_json)},
                 {"collect", list(it.collect, shape_json)},
                 {"held", list(it.held, held_json)},
                 {"flips", changes_json(it.flips)},
                 {"collected", changes_json(it.collected)},
                 {"headings", changes_json(it.headings)},
                 {"margin", it.margin},
                 {"clearance", it.clearance},
                 {"radiusText", it.radius_text},
                 {"done", it.done},
                 {"blames", list(it.blames)}});
}

Json callout_json(const Callout& it) {
  const auto disc = [](Disc one) { return object({{"x", one.centre.x}, {"y", one.centre.y}, {"radius", one.radius}}); };
  return object({{"label", it.label},
                 {"x", it.place.x},
                 {"y", it.place.y},
                 {"frame", it.frame},
                 {"fault", it.fault},
                 {"agent", it.agent},
                 {"discs", list(it.discs, disc)}});
}

Json floor_json(const Floor& it) { return object({{"name", it.name}, {"area", shape_json({it.area})}}); }

Json walls_json(const PixelShape& it) {
  return object({{"left", it.left}, {"top", it.top}, {"size", it.size}, {"rects", shape_json(it.rects)}});
}

/// Bulky members become parts in the order of the text, so the layers that may be left out come last.
struct ScenePacker {
  const Scene& scene;
  std::size_t max_bytes;
  std::vector<std::string> notes = scene.notes;
  std::vector<std::string> parts{};
  std::size_t bytes = 0;

  Json part(std::string packed) {
    bytes += packed.size();
    parts.push_back(std::move(packed));
    return parts.size() - 1;
  }

  Json indices(std::span<const int> values) { return part(pack_indices(values)); }

  /// One number of each entry in a list that every figure has, end to end.
  template <typename Entry, typename Number>
  Json column(std::vector<Entry> Figure::*entries, Number number) {
    std::vector<int> values;
    for (const Figure& figure : scene.figures) {
      std::ranges::transform(figure.*entries, std::back_inserter(values), number);
    }
    return indices(values);
  }

  bool has_room(const std::string& packed, std::string_view what, int agent) {
    if (bytes + packed.size() > max_bytes) {
      notes.push_back(fmt::format("The {} of {} is left out for size.", what, scene.figures[agent].name));
    }
    return bytes + packed.size() <= max_bytes;
  }

  Json terrain_json(const TerrainLayer& it) {
    return object({{"ticks", part(pack_ticks(it.costs.values))},
                   {"ranks", indices(it.costs.ranks)},
                   {"denominator", it.denominator},
                   {"slowness", indices(it.slowness)},
                   {"ways", indices(it.ways)},
                   {"marks", indices(it.marks)},
                   {"effects", indices(it.effects)},
                   {"effectWords", list(it.effect_words)},
                   {"looks", list(ground_marks(), look_json)}});
  }

  Json onsets_json(const OnsetLayer& it) {
    return object({{"trigger", it.trigger},
                   {"ticks", part(pack_ticks(it.ticks.values))},
                   {"ranks", indices(it.ticks.ranks)},
                   {"owners", indices(it.owners)},
                   {"clears", indices(it.clears)}});
  }

  Json jobs_json(const JobLayer& it) {
    using Run = JobLayer::Run;
    const auto errand = [](const JobLayer::Errand& one) {
      return object({{"name", one.name}, {"stops", list(one.stops, shape_json)}});
    };
    const auto of_runs = [&](int Run::*member) { return indices(mapped(it.runs, member)); };
    return object(
        {{"errands", list(it.errands, errand)},
         {"runs", list(std::array{&Run::errand, &Run::agent, &Run::known, &Run::taken, &Run::finished}, of_runs)}});
  }

  Json wave_json(const WaveLog& wave, int agent) {
    std::vector<int> counts(scene.raster.size());
    std::vector<int> positions(scene.axis.frames());
    for (int frame = 0; frame < scene.axis.frames(); ++frame) {
      positions[frame] = wave.changes_by(scene.axis.tick_of(frame));
    }
    std::string flips = pack_indices(flips_in_rounds(wave, counts));
    if (!has_room(flips, "wave", agent)) {
      return {};
    }
    return object(
        {{"changes", part(std::move(flips))}, {"counts", indices(counts)}, {"positions", indices(positions)}});
  }

  Json map_json(const HeatMap& map, int agent) {
    std::string ranks = pack_indices(map.table.ranks);
    if (&map != asked_map(scene) && !has_room(ranks, fmt::format("{} map", map.words().name), agent)) {
      return {};
    }
    const std::vector<Colour> colours = heat_colours(map);
    const Legend legend = legend_of(map);
    const auto swatch = [](const auto& it) { return object({{"text", it.first}, {"colour", css_colour(it.second)}}); };
    const auto label = [](const auto& it) { return object({{"percent", std::trunc(100 * it.at)}, {"text", it.text}}); };
    return object({{"kind", map.words().name},
                   {"ranks", part(std::move(ranks))},
                   {"ticks", part(pack_ticks(map.table.values))},
                   {"colours", indices(std::vector<int>(colours.begin(), colours.end()))},
                   {"caption", caption_json(map.caption)},
                   {"title", legend.title},
                   {"tickSeconds", map.unit.tick_seconds.value_or(0)},
                   {"decimals", map.unit.decimals()},
                   {"swatches", list(legend.swatches, swatch)},
                   {"bar", list(legend.bar, css_colour)},
                   {"labels", list(legend.labels, label)}});
  }

  Json layers_json(const AgentLayers& it) {
    return object({{"agent", it.agent},
                   {"wave", it.wave ? wave_json(*it.wave, it.agent) : Json{}},
                   {"maps", list(it.maps, [&](const HeatMap& map) { return map_json(map, it.agent); })}});
  }

  /// Coordinates are raised by 1, which makes `nowhere` `absent`. Poses are in 1024ths, and in degrees below 360.
  Json scene_json() {
    const auto fixed = [](double value) { return static_cast<int>(std::lround(value * 1024)); };
    const auto degrees = [](Pose it) {
      return static_cast<int>(std::lround(std::remainder(it.facing, 360) + 360) % 360);
    };
    return object({
        {"caption", caption_json(scene.caption)},
        {"width", scene.width},
        {"height", scene.height},
        {"block", scene.raster.block},
        {"opening", scene.opening_time},
        {"hasRobots", scene.has_robots},
        {"featuredWaves", featured_waves(scene).size()},
        {"featuredMap", asked_map(scene) == nullptr ? "" : asked_map(scene)->words().name},
        {"isFleet", is_fleet(scene.question)},
        {"jobs", scene.jobs ? jobs_json(*scene.jobs) : Json{}},
        {"wallPercent", std::trunc(100 * wall_opacity(scene))},
        {"walls", indices(scene.walls)},
        {"wallSamplePercent", std::trunc(100 * wall_sample_opacity(scene))},
        {"trueWalls", list(scene.true_walls, walls_json)},
        {"terrain", terrain_json(scene.terrain)},
        {"arrows", list(std::array{1U, 2U, 4U, 8U}, [](unsigned way) { return icon_json(arrow_icon(way)); })},
        {"collectIcon", icon_json(collect_icon)},
        {"collectedIcon", icon_json(collected_icon)},
        {"inks", list(palette, &Swatch::name)},
        {"frames", scene.axis.frames()},
        {"spanTicks", part(pack_ticks(mapped(scene.axis.spans(), &TimeAxis::Span::first)))},
        {"spanFrames", indices(mapped(scene.axis.spans(), &TimeAxis::Span::frame))},
        {"stepFrames", column(&Figure::positions, [](Position it) { return it.frame; })},
        {"stepXs", column(&Figure::positions, [](Position it) { return it.cell.x + 1; })},
        {"stepYs", column(&Figure::positions, [](Position it) { return it.cell.y + 1; })},
        {"areaFrames", column(&Figure::areas, &Change::frame)},
        {"areaShapes", column(&Figure::areas, &Change::value)},
        {"poseTimes", column(&Figure::poses, [&](Pose it) { return fixed(it.time); })},
        {"poseXs", column(&Figure::poses, [&](Pose it) { return fixed(it.place.x + 1); })},
        {"poseYs", column(&Figure::poses, [&](Pose it) { return fixed(it.place.y + 1); })},
        {"poseFacings", column(&Figure::poses, degrees)},
        {"floors", list(scene.floors, floor_json)},
        {"onsets", list(scene.onsets, [&](const OnsetLayer& it) { return onsets_json(it); })},
        {"figures", list(scene.figures, figure_json)},
        {"agents", list(scene.agents, agent_json)},
        {"metAtFirst", list(scene.met_at_first)},
        {"shapes", list(scene.shapes, shape_json)},
        {"callouts", list(scene.callouts, callout_json)},
        {"layers", list(scene.layers, [&](const AgentLayers& it) { return layers_json(it); })},
        {"notes", list(notes)},
    });
  }
};

}  // namespace

std::vector<std::string> pack_scene(const Scene& scene, std::size_t max_bytes) {
  ScenePacker packer{scene, max_bytes};
  packer.part(pack_text(packer.scene_json().text));
  return std::move(packer.parts);
}

}  // namespace sidestep::render
