// Hazards as figures: movers' tracks and what they see, and timed cells.
#include <algorithm>
#include <map>
#include <numeric>

#include "model/budget.hpp"
#include "model/route.hpp"
#include "model/sight.hpp"
#include "render/allowance.hpp"
#include "render/markup.hpp"
#include "render/subject.hpp"

namespace sidestep::render {
namespace {

/// A place that a mover takes in one tick, and the direction in which it looks from there.
struct Stance {
  int x;
  int y;
  double direction;

  friend auto operator<=>(const Stance&, const Stance&) = default;
};

/// Runs along rows. Reorders `cells`.
Shape runs_of(std::vector<Cell>& cells) {
  std::sort(cells.begin(), cells.end(), [](Cell a, Cell b) { return a.y != b.y ? a.y < b.y : a.x < b.x; });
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

void set_cover(Figure& figure, int frame, int shape) {
  if (shape != (figure.covers.empty() ? absent : figure.covers.back().shape)) {
    figure.covers.push_back({frame, shape});
  }
}

/// Follows hazards along the reel. Throws LimitReached when time or room runs out.
class Tracker {
 public:
  Tracker(const Subject& subject, Film& film, Budget& budget)
      : grid_(subject.scenario.grid), film_(film), meter_(budget), room_(subject.room.keys) {}

  void follow(const Mover& mover, Figure& figure) {
    route_.assign(mover);
    known_shapes_.clear();
    add_route(mover, figure);
    const Reel& reel = film_.reel;
    for (int frame = reel.frame_from(mover.start); frame < reel.frames();) {
      const Tick tick = reel.tick_of(frame);
      const std::vector<Stance> stances = stances_in(mover, tick);
      add_keys(figure, frame, stances);
      if (mover.sight || mover.radius >= 1) {
        set_cover(figure, frame, stances.empty() ? absent : shape_around(mover, stances));
      }
      if (stances.empty()) {
        break;
      }
      const auto next = route_.next_visit_after(steps_made(mover, tick));
      const bool turns = mover.sight && mover.sight->facing.size() > 1;
      // The places that it only passed through are safe again in the next tick.
      const bool passed = stances.size() > 1 || !route_.place_after(steps_made(mover, tick));
      frame = turns || passed ? frame + 1 : reel.frame_from(next ? tick_of_step(mover, *next) : forever);
    }
  }

  void follow(const Timed& timed, Figure& figure) {
    const int shape = add_shape(figure.home);
    std::vector<std::pair<int, int>> edges;
    for (const Interval interval : timed.during) {
      add_edges(interval, timed.every, edges);
    }
    std::sort(edges.begin(), edges.end());
    int depth = 0;
    for (std::size_t i = 0; i < edges.size(); ++i) {
      const int frame = edges[i].first;
      depth += edges[i].second;
      if (frame < film_.reel.frames() && (i + 1 == edges.size() || edges[i + 1].first != frame)) {
        set_cover(figure, frame, depth > 0 ? shape : absent);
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
    film_.shapes.push_back(std::move(shape));
    return static_cast<int>(film_.shapes.size()) - 1;
  }

  void add_route(const Mover& mover, Figure& figure) {
    for (const Visit& visit : route_.visits()) {
      if (mover.ending != Ending::bounce || visit.step <= route_.length() / 2) {
        extend_route(figure.route, visit.cell);
      }
    }
    if (mover.ending == Ending::loop) {
      extend_route(figure.route, route_.visits().front().cell);
    }
    take_room(figure.route.size());
  }

  /// Every place on which the mover is deadly in `tick`, in order.
  std::vector<Stance> stances_in(const Mover& mover, Tick tick) {
    const WideTick last = steps_made(mover, tick);
    std::optional<WideTick> step = tick == mover.start ? last : std::min(steps_made(mover, tick - 1) + 1, last);
    std::vector<Stance> stances;
    for (; step && *step <= last; step = route_.next_visit_after(*step)) {
      if (const auto cell = route_.place_after(*step)) {
        stances.push_back({cell->x, cell->y, mover.sight ? looking_direction(mover, route_, tick, *step) : 0});
      }
    }
    take_room(stances.size());
    return stances;
  }

  static void add_keys(Figure& figure, int frame, const std::vector<Stance>& stances) {
    if (stances.empty() && !figure.keys.empty()) {
      figure.keys.push_back({frame, nowhere});
    }
    for (const Stance& stance : stances) {
      const Cell cell{stance.x, stance.y};
      if (stances.size() > 1 || figure.keys.empty() || figure.keys.back().cell != cell) {
        figure.keys.push_back({frame, cell});
      }
    }
  }

  int shape_around(const Mover& mover, const std::vector<Stance>& stances) {
    if (const auto known = known_shapes_.find(stances); known != known_shapes_.end()) {
      return known->second;
    }
    Shape shape;
    for (const Stance& stance : stances) {
      std::vector<Cell> cells;
      add_disc({stance.x, stance.y}, mover.radius, cells);
      if (mover.sight) {
        append_seen_cells(grid_, *mover.sight, {stance.x, stance.y}, stance.direction, cells);
      }
      meter_.spend(8 * cells.size());
      const Shape runs = runs_of(cells);
      shape.insert(shape.end(), runs.begin(), runs.end());
    }
    return known_shapes_[stances] = add_shape(std::move(shape));
  }

  void add_disc(Cell centre, double radius, std::vector<Cell>& cells) const {
    const auto reach = static_cast<int>(radius);
    for (int y = std::max(centre.y - reach, 0); y <= std::min(centre.y + reach, grid_.height() - 1); ++y) {
      for (int x = std::max(centre.x - reach, 0); x <= std::min(centre.x + reach, grid_.width() - 1); ++x) {
        if (grid_.is_floor({x, y}) && within_reach(x - centre.x, y - centre.y, radius)) {
          cells.push_back({x, y});
        }
      }
    }
  }

  /// Appends (frame, +1) where each showing of the interval begins, and (frame, -1) where it is over.
  void add_edges(Interval interval, std::optional<Tick> every, std::vector<std::pair<int, int>>& edges) {
    const Reel& reel = film_.reel;
    if (every && interval.last - interval.first >= *every - 1) {
      interval.last = forever;
    }
    for (int frame = reel.frame_from(interval.first); frame < reel.frames();) {
      const Tick shift = every ? (reel.tick_of(frame) - interval.first) / *every * *every : 0;
      const int over = reel.frame_after(saturated_sum(interval.last, shift));
      take_room(2);
      if (over > frame) {
        edges.insert(edges.end(), {{frame, 1}, {over, -1}});
      }
      if (!every || interval.last == forever) {
        break;
      }
      frame = reel.frame_from(saturated_sum(interval.first + shift, *every));
    }
  }

  const Grid& grid_;
  Film& film_;
  Meter meter_;
  std::size_t room_;
  Route route_;
  std::map<std::vector<Stance>, int> known_shapes_;
};

bool is_blamed(const Subject& subject, const std::string& name) {
  if (subject.options.fault) {
    return subject.options.fault->hazard == name;
  }
  return subject.why && std::count(subject.why->blocking.begin(), subject.why->blocking.end(), name) > 0;
}

Figure still_figure(const Subject& subject, const Hazard& hazard) {
  Figure figure{.kind = Kind::spread, .name = name_of(hazard), .marked = is_blamed(subject, name_of(hazard))};
  if (const auto* spread = std::get_if<Spread>(&hazard)) {
    figure.home = {spread->sources.rects().begin(), spread->sources.rects().end()};
  } else if (const auto* timed = std::get_if<Timed>(&hazard)) {
    figure.kind = Kind::timed;
    figure.home = {timed->cells.rects().begin(), timed->cells.rects().end()};
  } else if (std::holds_alternative<Mover>(hazard)) {
    figure.kind = Kind::mover;
  }
  return figure;
}

}  // namespace

void add_hazards(const Subject& subject, Film& film) {
  const std::vector<Hazard>& hazards = subject.scenario.hazards;
  const std::size_t first = film.figures.size();
  for (const Hazard& hazard : hazards) {
    film.figures.push_back(still_figure(subject, hazard));
  }
  // Should room run out, it is the marked ones that must be there.
  std::vector<std::size_t> order(hazards.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_partition(order.begin(), order.end(), [&](std::size_t i) { return film.figures[first + i].marked; });

  const Options limits = allowance(subject.options.limits, 0.3);
  Budget budget{limits};
  Tracker tracker{subject, film, budget};
  Tick left_out = 0;
  for (const std::size_t i : order) {
    Figure& figure = film.figures[first + i];
    const auto follow = [&] {
      if (const auto* mover = std::get_if<Mover>(&hazards[i])) {
        tracker.follow(*mover, figure);
      } else {
        tracker.follow(std::get<Timed>(hazards[i]), figure);
      }
    };
    if (figure.kind != Kind::spread && (left_out > 0 || !within_limits(follow))) {
      figure = {.kind = figure.kind, .name = figure.name, .marked = figure.marked};
      ++left_out;
    }
  }
  if (left_out > 0) {
    film.notes.push_back("Movers and timed hazards left out for size or time: " + grouped(left_out) + ".");
  }
}

}  // namespace sidestep::render
