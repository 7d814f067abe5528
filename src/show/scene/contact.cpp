// What a robot's body must keep clear of: the walls as they were scanned, and the place at which a fault touches them
// or anything else.
#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

#include "core/model/floors.hpp"
#include "show/scene/scene_source.hpp"

namespace sidestep::render {
namespace {

/// The walls under a floor or the whole map. Nothing if they take more rectangles than there is room for.
std::optional<PixelShape> true_walls_of(const SceneSource& source, Rect area) {
  const std::vector<Pixels>& all = source.scenario.pixels;
  const auto pixels = std::ranges::find_if(
      all, [&](const Pixels& other) { return other.area.x <= area.x && area.x < other.area.x + other.area.width; });
  const Grid& grid = pixels == all.end() ? source.scenario.grid : pixels->walls;
  PixelShape walls;
  if (pixels != all.end()) {
    walls.size = 1 / pixels->per_cell;
    walls.left = pixels->area.x;
    walls.top = pixels->area.y + pixels->area.height - grid.height() * walls.size;
    area = {0, 0, grid.width(), grid.height()};
  }
  // In strips, to bound the memory.
  constexpr int strip = 64;
  for (int top = area.y; top < area.y + area.height; top += strip) {
    const Shape rects =
        rects_where(grid, {area.x, top, area.width, std::min(strip, area.y + area.height - top)}, false);
    walls.rects.insert(walls.rects.end(), rects.begin(), rects.end());
    if (walls.rects.size() > source.capacity.entries / 10) {
      return std::nullopt;
    }
  }
  return walls;
}

/// The cells that a spread or an onset table has taken by the opening frame.
PixelShape taken_by(int figure, const Scene& scene) {
  std::vector<int> groups(scene.raster.size(), absent);
  const Tick tick = scene.axis.tick_of(scene.opening_frame);
  for (const OnsetLayer& layer : scene.onsets) {
    for (std::size_t i = 0; i < groups.size(); ++i) {
      groups[i] = layer.owners[i] == figure && layer.holds(i, tick) ? 0 : groups[i];
    }
  }
  return {.size = static_cast<double>(scene.raster.block),
          .rects = rects_by_group(groups, scene.raster.width, 1).front()};
}

/// Its nearest point, as a disc of no size.
std::optional<Disc> nearest_point(const PixelShape& shape, Place from) {
  const double x = (from.x + 0.5 - shape.left) / shape.size;
  const double y = (from.y + 0.5 - shape.top) / shape.size;
  std::optional<Disc> nearest;
  double least = std::numeric_limits<double>::infinity();
  for (const Rect& rect : shape.rects) {
    const double dx = std::clamp<double>(x, rect.x, rect.x + rect.width) - x;
    const double dy = std::clamp<double>(y, rect.y, rect.y + rect.height) - y;
    if (dx * dx + dy * dy < least) {
      least = dx * dx + dy * dy;
      nearest = Disc{{from.x + dx * shape.size, from.y + dy * shape.size}};
    }
  }
  return nearest;
}

/// The part of something that is nearest to a pose, at that pose's time.
using Obstacle = std::function<std::optional<Disc>(const Pose&)>;

Obstacle still_obstacle(PixelShape shape) {
  return [cells = std::move(shape)](const Pose& pose) { return nearest_point(cells, pose.place); };
}

/// Empty unless the fault can be one of a robot's body.
Obstacle obstacle_of(const SceneSource& source, const Fault& fault, const Scene& scene) {
  const bool has_body = scene.figures[source.followed].radius.has_value();
  if (fault.rule == Rule::wall && has_body && source.scenario.grid.contains(fault.cell)) {
    const Rect floor = Floors{source.scenario}.area_in_reach(fault.cell);
    return still_obstacle(true_walls_of(source, floor).value_or(PixelShape{}));
  }
  const std::vector<int>& parties = scene.agents[source.followed].blames;
  if (parties.size() < 2) {
    return {};
  }
  const Figure& other = scene.figures[parties.back()];
  if (!has_body && (other.kind != Kind::agent || !other.radius)) {
    return {};
  }
  if (other.poses.empty()) {
    return still_obstacle(other.kind == Kind::spread ? taken_by(parties.back(), scene)
                                                     : PixelShape{.rects = other.cells});
  }
  return [&other](const Pose& pose) {
    const std::optional<Pose> theirs = pose_at(other.poses, pose.time);
    if (!theirs) {
      return std::optional<Disc>{};
    }
    // A large mover is a disc for each cell that it covers.
    const auto nearest = [](double to, double own, int side) {
      return own + std::clamp(std::round(to - own), 0.0, side - 1.0);
    };
    return std::optional{Disc{{nearest(pose.place.x, theirs->place.x, other.size.width),
                               nearest(pose.place.y, theirs->place.y, other.size.height)},
                              other.radius.value_or(0)}};
  };
}

}  // namespace

void add_true_walls(const SceneSource& source, Scene& scene) {
  if (!scene.has_robots || (source.scenario.pixels.empty() && scene.raster.block == 1)) {
    return;
  }
  const std::vector<Floor> whole{{.area = {0, 0, scene.width, scene.height}}};
  std::size_t rects = 0;
  for (const Floor& floor : scene.floors.empty() ? whole : scene.floors) {
    std::optional<PixelShape> walls = true_walls_of(source, floor.area);
    rects += walls ? walls->rects.size() : 0;
    if (!walls || rects > source.capacity.entries / 10) {
      scene.true_walls.clear();
      scene.notes.emplace_back(
          "The walls' true outline is left out for size: a robot may clear what it seems to touch.");
      return;
    }
    scene.true_walls.push_back(std::move(*walls));
  }
}

void mark_contact(const SceneSource& source, Scene& scene) {
  const auto& fault = source.options.fault;
  const Obstacle obstacle = fault && !scene.agents.empty() ? obstacle_of(source, *fault, scene) : Obstacle{};
  if (!obstacle) {
    return;
  }
  // `check` gives only the tick. This takes its first instant with an overlap that is plain to see, or else its
  // deepest. Shapes that never come as near as a graze between two samples broke a rule on cells, which has no contact
  // to show.
  constexpr int samples = 512;
  constexpr double graze = 0.05;
  const Figure& figure = scene.figures[source.followed];
  const double radius = figure.radius.value_or(0);
  Callout& callout = scene.callouts.front();
  double least = graze;
  for (int sample = 1; sample <= samples && least > -radius / 5; ++sample) {
    const auto pose = pose_at(figure.poses, scene.opening_frame - 1 + static_cast<double>(sample) / samples);
    const std::optional<Disc> other = pose ? obstacle(*pose) : std::nullopt;
    if (!pose || !other) {
      continue;
    }
    const double distance = std::hypot(pose->place.x - other->centre.x, pose->place.y - other->centre.y);
    if (const double gap = distance - radius - other->radius; gap < least) {
      least = gap;
      const double share = distance > 0 ? std::clamp((other->radius + gap / 2) / distance, 0.0, 1.0) : 0;
      callout.label = "contact";
      callout.place = {std::lerp(other->centre.x, pose->place.x, share),
                       std::lerp(other->centre.y, pose->place.y, share)};
      callout.discs = {{pose->place, radius}, *other};
      scene.opening_time = pose->time;
    }
  }
}

}  // namespace sidestep::render
