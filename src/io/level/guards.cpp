// A level's guards: the ways that they walk, the way that they face, and their bodies.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "io/level/steps.hpp"

namespace sidestep::foreign {
namespace {

class PatrolFinder {
 public:
  PatrolFinder(std::span<LevelObject> objects, LevelContext& level) : objects_(objects), level_(&level) {
    for (LevelObject& object : objects) {
      if (object.role.value_or(Role::ignore) == Role::ignore) {
        by_id_.emplace(object.id, &object);
        by_name_.emplace(folded(object.name), &object);
      }
    }
    by_id_.erase("");
    by_name_.erase("");
  }

  void adopt_all() {
    for (LevelObject& object : objects_) {
      if (object.role.value_or(Role::guard) == Role::guard && object.patrol.empty()) {
        std::erase_if(object.properties, [&](const auto& entry) { return adopt(object, entry.first, entry.second); });
      }
    }
  }

 private:
  [[nodiscard]] std::vector<LevelObject*> targets_of(const Property& property) const {
    std::vector<LevelObject*> targets;
    for (const std::string& id : property.references) {
      if (const auto found = by_id_.find(id); found != by_id_.end()) {
        targets.push_back(found->second);
      }
    }
    if (const auto named = by_name_.find(folded(property.text));
        property.references.empty() && named != by_name_.end()) {
      targets.push_back(named->second);
    }
    return targets;
  }

  /// False if the property does not give the guard a way.
  bool adopt(LevelObject& guard, const std::string& key, const Property& property) {
    const bool is_named = find_word(key, patrol_keys).has_value();
    const bool may_be_way = is_named || (guard.role && !property.references.empty());
    if (!guard.patrol.empty() || !may_be_way) {
      return false;
    }
    std::vector<LevelObject*> targets = targets_of(property);
    std::erase(targets, &guard);
    if (targets.size() == 1 && targets.front()->shape.can_be_walked()) {
      walk_line(guard, *targets.front());
      return true;
    }
    if (targets.empty() || !is_named) {
      return false;
    }
    walk_points(guard, std::move(targets));
    return true;
  }

  /// From the end of a line, or the corner of a polygon, that is nearest to the guard.
  void walk_line(LevelObject& guard, LevelObject& line) {
    std::vector<Point> points = line.shape.points;
    count(points.size(), guard);
    const auto is_nearer = [&](Point a, Point b) {
      return length_between(a, guard.spot) < length_between(b, guard.spot);
    };
    guard.loops = line.shape.kind == Shape::Kind::polygon;
    if (guard.loops) {
      std::ranges::rotate(points, std::ranges::min_element(points, is_nearer));
    } else if (is_nearer(points.back(), points.front())) {
      std::ranges::reverse(points);
    }
    if (guard.role && length_between(points.front(), guard.spot) >= 1) {
      level_->remarks.ask_to_accept("patrol-starts", "guards begin at an end of their line, not where they are drawn",
                                    guard.title());
    }
    guard.move_by(points.front() - guard.spot);
    guard.spot = points.front();
    guard.patrol.assign(std::next(points.begin()), points.end());
    line.role = Role::ignore;
  }

  /// A point may lead on to another by its property `next`. One that leads back to the first closes a loop.
  void walk_points(LevelObject& guard, std::vector<LevelObject*> points) {
    std::set<LevelObject*> seen(points.begin(), points.end());
    while (points.back()->properties.contains("next")) {
      const std::vector<LevelObject*> ahead = targets_of(points.back()->properties.at("next"));
      guard.loops = !ahead.empty() && ahead.front() == points.front();
      if (ahead.empty() || !seen.insert(ahead.front()).second) {
        break;
      }
      points.push_back(ahead.front());
    }
    count(points.size(), guard);
    for (LevelObject* point : points) {
      if (point != points.front() || point->spot != guard.spot) {
        guard.patrol.push_back(point->spot);
      }
      point->role = Role::ignore;
    }
  }

  void count(std::size_t points, const LevelObject& guard) {
    guard.place.blame("", [&] { points_.take(static_cast<std::int64_t>(points)); });
    level_->loader->charge(points * sizeof(Point));
    level_->loader->spend(10 * points);
  }

  std::span<LevelObject> objects_;
  LevelContext* level_;
  std::map<std::string, LevelObject*> by_id_;
  std::map<std::string, LevelObject*> by_name_;
  Allowance points_{bounds::ties, "points in the patrols that guards refer to"};
};

}  // namespace

void adopt_patrols(std::span<LevelObject> objects, LevelContext& level) { PatrolFinder(objects, level).adopt_all(); }

/// A repeated point is a pause. Different points in one cell count once: drawing a curve does not make a guard slow.
Mover guard_of(LevelObject& object, const Grid& grid, Loader& loader) {
  Mover guard{.route = {cell_at(object.spot, grid)}};
  Point last = object.spot;
  for (const Point point : object.patrol) {
    const Cell from = guard.route.back().at;
    if (const Cell to = cell_at(point, grid); to != from) {
      loader.spend(std::min(std::abs(to.x - from.x) + std::abs(to.y - from.y), limits::side));
      guard.route.emplace_back(to);
    } else if (point == last) {
      ++guard.route.back().pause;
    }
    last = point;
  }
  if (guard.route.size() > 1) {
    const bool closed =
        object.loops || object.shape.kind == Shape::Kind::polygon || guard.route.front().at == guard.route.back().at;
    guard.ending = closed ? Ending::loop : Ending::bounce;
  } else {
    guard.route.front().pause = 0;
  }
  take_properties(object.properties, guard);
  if (guard.sight && guard.sight->facing.empty() && !guard.sight->sweep && guard.route.size() == 1 &&
      object.facing != 0) {
    guard.sight->facing = {object.facing};
  }
  return guard;
}

std::optional<Rect> take_size(LevelObject& object, const Grid& grid) {
  const auto property = object.properties.find("size");
  const std::optional<Size> size = property == object.properties.end() ? std::nullopt : to_size(property->second.text);
  if (!size) {
    return std::nullopt;
  }
  object.properties.erase(property);
  const bool is_area = object.shape.kind == Shape::Kind::area && *size != Size{};
  const Point middle = is_area ? centre_of(object.shape) : object.spot;
  const Cell corner = cell_at({middle.x - (size->width - 1) / 2.0, middle.y - (size->height - 1) / 2.0}, grid);
  return Rect{corner.x, corner.y, size->width, size->height};
}

Cells body_of(LevelObject& object, const Grid& grid, Allowance& steps) {
  if (const std::optional<Rect> sized = take_size(object, grid)) {
    const std::optional<Rect> on_map = common_part(*sized, area_of(grid));
    return cell_count(*sized) > 1 && on_map ? Cells(object.patrol.empty() ? *on_map : *sized) : Cells{};
  }
  const auto [low, high] = extent_of(object.shape);
  const bool is_large = object.shape.kind == Shape::Kind::area && std::max(high.x - low.x, high.y - low.y) > two_cells;
  return is_large ? cells_of(object.shape, grid, steps) : Cells{};
}

std::vector<Hazard> rest_of_body(Mover& guard, const Cells& body, const Grid& grid, Allowance& steps) {
  if (body.empty()) {
    return {};
  }
  if (guard.route.size() == 1 && guard.radius == 0 && guard.ending != Ending::vanish) {
    return {Timed{.cells = body,
                  .during = {{guard.start, forever}},
                  .until = guard.until,
                  .while_ = guard.while_,
                  .unless = guard.unless}};
  }
  const Cell own = guard.route.front().at;
  std::vector<Hazard> parts;
  double reach = 0;
  bool fits = true;
  for (const Rect rect : body.rects()) {
    // Each part is a whole mover, which costs far more than a cell of an outline.
    steps.take(100 + std::ssize(guard.route) + std::ssize(guard.until.rects()));
    Mover part = guard;
    part.sight.reset();
    part.size = {rect.width, rect.height};
    fits = fits && std::max(rect.width, rect.height) <= limits::size;
    for (Waypoint& waypoint : part.route) {
      waypoint.at = {waypoint.at.x + rect.x - own.x, waypoint.at.y + rect.y - own.y};
      fits = fits && grid.contains(waypoint.at);
    }
    reach = std::max(reach, std::hypot(std::max(own.x - rect.x, rect.x + rect.width - 1 - own.x),
                                       std::max(own.y - rect.y, rect.y + rect.height - 1 - own.y)));
    parts.emplace_back(std::move(part));
  }
  if (!fits) {
    guard.radius += std::ceil(10 * reach) / 10;
    parts.clear();
  } else if (parts.size() == 1 && !guard.sight && body.contains(own)) {
    // One that sees stays as it is, since a mover with a size sees from its top left corner.
    guard = std::get<Mover>(parts.front());
    parts.clear();
  }
  return parts;
}

}  // namespace sidestep::foreign
