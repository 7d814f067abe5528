// Where movers are and what they see, and when timed cells and gates are deadly, frame by frame.
#include <algorithm>
#include <map>
#include <numeric>

#include "core/model/floors.hpp"
#include "core/model/route.hpp"
#include "core/model/sight.hpp"
#include "show/scene/markup.hpp"
#include "show/scene/scene_source.hpp"

namespace sidestep::render {
namespace {

constexpr double shares_for_tracks = 20;

/// A place that a mover takes in one tick, and the direction in which it looks from there.
struct Viewpoint {
  int x;
  int y;
  double direction;

  friend auto operator<=>(const Viewpoint&, const Viewpoint&) = default;
};

/// Runs along rows. Reorders `cells`.
Shape runs_of(std::vector<Cell>& cells) {
  std::ranges::sort(cells, [](Cell a, Cell b) { return a.y != b.y ? a.y < b.y : a.x < b.x; });
  Shape runs;
  for (const Cell cell : cells) {
    if (!runs.empty() && runs.back().y == cell.y && cell.x <= runs.back().x + runs.back().width) {
      runs.back().width = cell.x - runs.back().x + 1;
    } else {
      runs.push_back({cell.x, cell.y, 1, 1});
    }
  }
  return runs;
}

void set_area(Figure& figure, int frame, int shape) {
  if (shape != (figure.areas.empty() ? absent : figure.areas.back().value)) {
    figure.areas.push_back({frame, shape});
  }
}

/// Follows hazards along the axis. Throws LimitReached when time or room runs out.
class Tracker {
 public:
  Tracker(const SceneSource& source, Scene& scene, Budget& budget)
      : grid_(source.scenario.grid),
        floors_(source.scenario),
        scene_(scene),
        meter_(budget),
        room_(source.capacity.entries),
        scenario_(source.scenario) {}

  void follow(const Mover& mover, Figure& figure) {
    route_.assign(mover);
    known_shapes_.clear();
    add_route(mover, figure);
    const TimeAxis& axis = scene_.axis;
    for (int frame = axis.frame_from(mover.start); frame < axis.frames();) {
      const Tick tick = axis.tick_of(frame);
      const std::vector<Viewpoint> viewpoints = viewpoints_in(mover, tick);
      add_positions(figure, frame, viewpoints);
      if (has_area(mover)) {
        set_area(figure, frame, viewpoints.empty() ? absent : shape_around(mover, viewpoints));
      }
      if (viewpoints.empty()) {
        break;
      }
      const auto next = route_.next_visit_after(steps_made(mover, tick));
      const Tick turns = turning_period(mover) > 1 ? steady_gaze(mover, tick).last + 1 : forever;
      // The places that it only passed through are safe again in the next tick.
      const bool passed = viewpoints.size() > 1 || !route_.place_after(steps_made(mover, tick));
      frame = passed ? frame + 1 : axis.frame_from(std::min(turns, next ? tick_of_step(mover, *next) : forever));
    }
    if (scene_.has_robots) {
      add_poses(mover, figure);
    }
  }

  void follow(const Timed& timed, Figure& figure) { follow(timed.during, timed.every, figure); }
  // Onset layers show these.
  void follow(const Spread& /*spread*/, Figure& /*figure*/) {}
  void follow(const Onset& /*onset*/, Figure& /*figure*/) {}

  void follow(std::span<const Interval> intervals, std::optional<Tick> every, Figure& figure) {
    const int shape = add_shape(figure.cells);
    std::vector<std::pair<int, int>> edges;
    for (const Interval interval : intervals) {
      add_edges(interval, every, edges);
    }
    std::ranges::sort(edges);
    int depth = 0;
    for (std::size_t i = 0; i < edges.size(); ++i) {
      const int frame = edges[i].first;
      depth += edges[i].second;
      if (frame < scene_.axis.frames() && (i + 1 == edges.size() || edges[i + 1].first != frame)) {
        set_area(figure, frame, depth > 0 ? shape : absent);
      }
    }
  }

 private:
  void take_room(std::size_t entries) {
    meter_.spend(8 * entries);
    if (entries > room_) {
      throw LimitReached(Limit::memory);
    }
    room_ -= entries;
  }

  int add_shape(Shape shape) {
    take_room(2 * shape.size());
    scene_.shapes.push_back(std::move(shape));
    return static_cast<int>(scene_.shapes.size()) - 1;
  }

  void add_route(const Mover& mover, Figure& figure) {
    if (scene_.has_robots && !mover.path.empty()) {
      take_room(2 * mover.path.size());
      for (std::size_t i = 0; i < mover.path.size(); ++i) {
        if (i > 0 && mover.path[i].time == mover.path[i - 1].time) {
          figure.route.emplace_back(nowhere);
        }
        figure.route.emplace_back(mover.path[i].x, mover.path[i].y);
      }
      return;
    }
    for (const Visit& visit : route_.visits()) {
      if (mover.ending != Ending::bounce || visit.step <= route_.length() / 2) {
        extend_route(figure.route, visit.cell);
      }
    }
    if (mover.ending == Ending::loop ||
        (mover.ending == Ending::wrap && !is_jump(route_.visits().back().cell, route_.visits().front().cell))) {
      extend_route(figure.route, route_.visits().front().cell);
    }
    take_room(figure.route.size());
  }

  void add_poses(const Mover& mover, Figure& figure) {
    figure.radius = mover.radius;
    for (const TimeAxis::Span& span : scene_.axis.spans()) {
      const std::vector<Pose> motion = motion_of(mover, route_, span, room_);
      take_room(motion.size());
      add_span(figure.poses, motion, span);
    }
  }

  /// Every place on which the mover is deadly in `tick`, in order.
  std::vector<Viewpoint> viewpoints_in(const Mover& mover, Tick tick) {
    const WideTick last = steps_made(mover, tick);
    std::optional<WideTick> step = tick == mover.start ? last : std::min(steps_made(mover, tick - 1) + 1, last);
    std::vector<Viewpoint> viewpoints;
    for (; step && *step <= last; step = route_.next_visit_after(*step)) {
      if (const auto cell = route_.place_after(*step)) {
        viewpoints.push_back({cell->x, cell->y, mover.sight ? looking_direction(mover, route_, tick, *step) : 0});
      }
    }
    take_room(viewpoints.size());
    return viewpoints;
  }

  static void add_positions(Figure& figure, int frame, const std::vector<Viewpoint>& viewpoints) {
    if (viewpoints.empty() && !figure.positions.empty()) {
      figure.positions.push_back({frame, nowhere});
    }
    for (const Viewpoint& viewpoint : viewpoints) {
      const Cell cell{viewpoint.x, viewpoint.y};
      if (viewpoints.size() > 1 || figure.positions.empty() || figure.positions.back().cell != cell) {
        figure.positions.push_back({frame, cell});
      }
    }
  }

  int shape_around(const Mover& mover, const std::vector<Viewpoint>& viewpoints) {
    if (const auto known = known_shapes_.find(viewpoints); known != known_shapes_.end()) {
      return known->second;
    }
    Shape shape;
    for (const Viewpoint& viewpoint : viewpoints) {
      std::vector<Cell> cells;
      add_disc({viewpoint.x, viewpoint.y}, mover, cells);
      if (mover.sight) {
        const SightGrids& grids =
            sight_ ? *sight_ : sight_.emplace(grid_, scenario_.floors, scenario_.gates, scenario_.terrain, meter_);
        append_seen_cells(grids.map(), *mover.sight, {viewpoint.x, viewpoint.y}, viewpoint.direction, cells);
      }
      meter_.spend(8 * cells.size());
      const Shape runs = runs_of(cells);
      shape.insert(shape.end(), runs.begin(), runs.end());
    }
    return known_shapes_[viewpoints] = add_shape(std::move(shape));
  }

  /// The cells that it covers, and those within its radius of them.
  void add_disc(Cell own, const Mover& mover, std::vector<Cell>& cells) const {
    const auto reach = static_cast<int>(mover.radius);
    const Rect covered = floors_.covered(own, mover.size);
    const Rect box{own.x - reach, own.y - reach, 2 * reach + covered.width, 2 * reach + covered.height};
    for (const Cell cell : CellsIn{common_part(box, area_of(grid_)).value_or(Rect{own.x, own.y})}) {
      const Cell nearest{std::clamp(cell.x, own.x, own.x + covered.width - 1),
                         std::clamp(cell.y, own.y, own.y + covered.height - 1)};
      if (grid_.is_floor(cell) && floors_.within_reach(nearest, cell, mover.radius)) {
        cells.push_back(cell);
      }
    }
  }

  /// Appends (frame, +1) where each showing of the interval begins, and (frame, -1) where it is over.
  void add_edges(Interval interval, std::optional<Tick> every, std::vector<std::pair<int, int>>& edges) {
    const TimeAxis& axis = scene_.axis;
    if (every && interval.last - interval.first >= *every - 1) {
      interval.last = forever;
    }
    for (int frame = axis.frame_from(interval.first); frame < axis.frames();) {
      const Tick shift = every ? (axis.tick_of(frame) - interval.first) / *every * *every : 0;
      const int over = axis.frame_after(saturated_sum(interval.last, shift));
      take_room(2);
      if (over > frame) {
        edges.insert(edges.end(), {{frame, 1}, {over, -1}});
      }
      if (!every || interval.last == forever) {
        break;
      }
      frame = axis.frame_from(saturated_sum(interval.first + shift, *every));
    }
  }

  const Grid& grid_;
  Floors floors_;
  Scene& scene_;
  Meter meter_;
  std::size_t room_;
  const Scenario& scenario_;
  /// Made for the first mover that sees.
  std::optional<SightGrids> sight_;
  Route route_;
  std::map<std::vector<Viewpoint>, int> known_shapes_;
};

}  // namespace

void add_tracks(const SceneSource& source, Scene& scene) {
  const Scenario& scenario = source.scenario;
  const std::span<Figure> figures = std::span{scene.figures}.subspan(scenario.agents.size());
  // Should room run out, it is the blamed ones that must be there.
  std::vector<std::size_t> order(scenario.hazards.size() + scenario.gates.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_partition(order.begin(), order.end(), [&](std::size_t i) { return figures[i].blamed; });

  const Options limits = source.limits();
  Budget budget{limits, source.work(shares_for_tracks)};
  Tracker tracker{source, scene, budget};
  Tick left_out = 0;
  for (const std::size_t i : order) {
    Figure& figure = figures[i];
    const auto follow = [&] {
      if (i < scenario.hazards.size()) {
        std::visit([&](const auto& hazard) { tracker.follow(hazard, figure); }, scenario.hazards[i]);
      } else {
        const Gate& gate = scenario.gates[i - scenario.hazards.size()];
        tracker.follow(gate.shut, gate.every, figure);
      }
    };
    if (figure.kind != Kind::spread && (left_out > 0 || !within_limits(follow))) {
      figure = {.kind = figure.kind, .name = figure.name, .blamed = figure.blamed};
      ++left_out;
    }
  }
  if (left_out > 0) {
    scene.notes.push_back("Movers, gates and timed hazards left out at a limit: " + grouped(left_out) + ".");
  }
}

}  // namespace sidestep::render
