// A mover that follows a track in metres and seconds.

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>
#include <vector>

#include "io/document/limits.hpp"
#include "io/schema/seconds.hpp"
#include "io/text/text.hpp"
#include "sidestep/error.hpp"

namespace sidestep::formats {
namespace {

/// A point of the track in the map's cells, with y down, and in ticks.
struct Fix {
  Cell cell;
  double x;
  double y;
  double time;
};

/// The track's time in one cell, rounded outwards.
struct Crossing {
  Cell cell;
  Tick first;
  Tick last;
  /// The first tick that ends with the mover here or beyond.
  Tick reached;
};

std::vector<Fix> fixes_of(std::span<const TrackPoint> track, const Frame& frame, Rect area) {
  std::vector<Fix> fixes;
  for (const TrackPoint& point : track) {
    const Metres at = point.at;
    const double seconds = point.seconds;
    const auto refuse = [&](std::string_view cause) {
      throw InputError(concat("point ", fixes.size() + 1, ", [", at.x, ", ", at.y, ", ", seconds, "], ", cause));
    };
    const auto cell = cell_at(at, frame, area);
    const double time = seconds / frame.tick_seconds;
    if (!cell) {
      refuse("is off the map");
    }
    if (std::isnan(time) || time < 0 || time > static_cast<double>(limits::tick)) {
      refuse(concat("needs a time from 0 to the limit of ", limits::tick, " ticks"));
    }
    if (!fixes.empty() && time < fixes.back().time) {
      refuse("is earlier than the point before it; each is [x, y, seconds]");
    }
    const auto [right, up] = cells_from_origin(at, frame);
    fixes.push_back({*cell, area.x + right, area.y + area.height - up, time});
  }
  return fixes;
}

/// The fewest laps that take a whole number of ticks.
int laps_in_period(double lap_ticks) {
  for (int laps = 1; lap_ticks >= 1 && laps <= limits::track_laps; ++laps) {
    if (tick_at_or_before(laps * lap_ticks) == tick_at_or_after(laps * lap_ticks)) {
      return laps;
    }
  }
  throw InputError(concat("a lap takes ", lap_ticks, " ticks; to repeat, it must take at least one, and at most ",
                          limits::track_laps, " laps must take a whole number"));
}

/// Follows straight lines from cell to cell.
class Tracer {
 public:
  Tracer(const Fix& from, Loader& loader) : at_(from), loader_(&loader) { enter(from.cell, from.time); }

  void jump_to(const Fix& to) {
    count_cells(1);
    if (to.cell != at_.cell) {
      enter(to.cell, to.time);
    }
    arrive(to);
  }

  /// A line through a corner of cells touches all four.
  void walk_to(const Fix& to) {
    const Cell way{to.cell.x < at_.cell.x ? -1 : 1, to.cell.y < at_.cell.y ? -1 : 1};
    count_cells(1 + std::abs(to.cell.x - at_.cell.x) + std::abs(to.cell.y - at_.cell.y));
    // The share of the line at which it leaves a column or a row; 2 if it does not.
    const auto exit = [](int now, int goal, double from, double end) {
      return now == goal ? 2 : std::clamp((now + (goal > now ? 1 : 0) - from) / (end - from), 0.0, 1.0);
    };
    for (Cell cell = at_.cell; cell != to.cell; cell = crossings_.back().cell) {
      const double across = exit(cell.x, to.cell.x, at_.x, to.x);
      const double along = exit(cell.y, to.cell.y, at_.y, to.y);
      const double time = at_.time + std::min(across, along) * (to.time - at_.time);
      if (std::abs(across - along) < 1e-9) {
        enter({cell.x + way.x, cell.y}, time);
        enter({cell.x, cell.y + way.y}, time);
        enter({cell.x + way.x, cell.y + way.y}, time);
      } else {
        enter(across < along ? Cell{cell.x + way.x, cell.y} : Cell{cell.x, cell.y + way.y}, time);
      }
    }
    arrive(to);
  }

  /// `first`, `last` and `reached` never fall from one to the next.
  [[nodiscard]] const std::vector<Crossing>& crossings() const { return crossings_; }

 private:
  void count_cells(int count) {
    cells_ += count;
    if (cells_ > limits::track_cells) {
      throw InputError(concat("its points and the cells that it crosses are over the limit of ", limits::track_cells));
    }
    loader_->spend(10 * static_cast<std::size_t>(count));
    // A crossing, and its waypoints in three ticks.
    loader_->charge(count * (sizeof(Crossing) + 4 * sizeof(Waypoint)));
  }

  void enter(Cell cell, double time) {
    Crossing next{cell, tick_at_or_before(time), tick_at_or_after(time), tick_at_or_after(time)};
    if (!crossings_.empty()) {
      Crossing& left = crossings_.back();
      next.first = std::max(next.first, left.first);
      left.last = next.last = next.reached = std::max(next.last, left.last);
    }
    crossings_.push_back(next);
  }

  void arrive(const Fix& to) {
    crossings_.back().last = std::max(crossings_.back().last, tick_at_or_after(to.time));
    at_ = to;
  }

  Fix at_;
  Loader* loader_;
  std::int64_t cells_ = 0;
  std::vector<Crossing> crossings_;
};

/// Lap 0 has the fixes' own times.
Tracer trace(const std::vector<Fix>& fixes, int first_lap, int last_lap, bool jumps, Loader& loader) {
  const auto in_lap = [&](Fix fix, int lap) {
    fix.time += lap * (fixes.back().time - fixes.front().time);
    return fix;
  };
  Tracer tracer(in_lap(fixes.front(), first_lap), loader);
  for (int lap = first_lap; lap <= last_lap; ++lap) {
    for (const Fix& fix : fixes) {
      jumps ? tracer.jump_to(in_lap(fix, lap)) : tracer.walk_to(in_lap(fix, lap));
    }
  }
  return tracer;
}

/// The most that are deadly at one tick.
std::int64_t most_at_once(const std::vector<Crossing>& crossings) {
  std::int64_t most = 0;
  auto oldest = crossings.begin();
  for (auto newest = oldest; newest != crossings.end(); ++newest) {
    oldest = std::find_if(oldest, newest, [&](const Crossing& crossing) { return crossing.last >= newest->first; });
    most = std::max<std::int64_t>(most, newest - oldest + 1);
  }
  return most;
}

void add_steps(std::vector<Waypoint>& route, Cell cell, Tick steps) {
  if (!route.empty() && route.back().at == cell) {
    route.back().pause += steps;
  } else {
    route.emplace_back(cell, steps - 1);
  }
}

/// In each tick after `start`, it steps on every cell that is deadly then, and spends its other steps, at least one,
/// on the cell where the tick ends.
void set_route(Mover& mover, const std::vector<Crossing>& crossings, Tick start, Tick end) {
  const std::int64_t steps = most_at_once(crossings) + 1;
  if (steps > limits::speed || end - start > limits::tick / steps) {
    throw InputError(concat("it takes ", steps, " steps a tick for ", end - start, " ticks, over the limit of ",
                            limits::speed, " a tick or ", limits::tick, " in all"));
  }
  const auto after = [&](Tick Crossing::*member, Tick tick) {
    return std::ranges::partition_point(crossings, [&](const Crossing& crossing) { return crossing.*member <= tick; });
  };
  const auto cell_at_end = [&](Tick tick) {
    return std::prev(std::max(after(&Crossing::reached, tick), crossings.begin() + 1))->cell;
  };
  mover.route = {cell_at_end(start)};
  for (Tick tick = start + 1; tick <= end; ++tick) {
    const auto later = after(&Crossing::first, tick);
    const std::span deadly{after(&Crossing::last, tick - 1), later};
    assert(!deadly.empty() && std::ssize(deadly) < steps);
    for (const Crossing& crossing : deadly) {
      add_steps(mover.route, crossing.cell, 1);
    }
    const Tick still = deadly.size() > 1 ? 0 : std::min(later == crossings.end() ? end : later->first - 1, end) - tick;
    add_steps(mover.route, cell_at_end(tick), (still + 1) * steps - std::ssize(deadly));
    tick += still;
  }
  mover.speed = steps;
  mover.start = start;
}

/// A mover that jumps stands on each point until the time of the next.
void set_path(Mover& mover, const std::vector<Fix>& fixes, Loader& loader) {
  loader.charge(2 * fixes.size() * sizeof(PathPoint));
  for (const Fix& fix : fixes) {
    if (mover.jumps && !mover.path.empty()) {
      mover.path.push_back({mover.path.back().x, mover.path.back().y, tidy(fix.time)});
    }
    mover.path.push_back({tidy(fix.x - 0.5), tidy(fix.y - 0.5), tidy(fix.time)});
  }
}

void follow_once(Mover& mover, const std::vector<Fix>& fixes, Loader& loader) {
  const Tracer tracer = trace(fixes, 0, 0, mover.jumps, loader);
  const std::vector<Crossing>& crossings = tracer.crossings();
  // A mover appears on one cell, so it comes a tick early if more are deadly at once.
  const Tick first = crossings.front().first;
  const bool is_early = first > 0 && crossings.size() > 1 && crossings[1].first == first;
  set_route(mover, crossings, first - (is_early ? 1 : 0), crossings.back().last);
  set_path(mover, fixes, loader);
}

void follow_for_ever(Mover& mover, std::vector<Fix> fixes, Loader& loader) {
  const double turn = fixes.back().time;
  for (std::size_t i = mover.ending == Ending::bounce ? fixes.size() - 1 : 0; i-- > 0;) {
    fixes.push_back({fixes[i].cell, fixes[i].x, fixes[i].y, 2 * turn - fixes[i].time});
  }
  if (fixes.back().cell != fixes.front().cell) {
    throw InputError("with the ending 'loop' it must end in the cell where it begins");
  }
  const double lap_ticks = fixes.back().time - fixes.front().time;
  const int laps = laps_in_period(lap_ticks);
  // Every period must be alike, so the first has the laps before it too.
  const int spare = static_cast<int>(3 / lap_ticks) + 1;
  const Tick start = std::max<Tick>(tick_at_or_before(fixes.front().time) - 1, 0);
  set_route(mover, trace(fixes, -spare, laps - 1 + spare, mover.jumps, loader).crossings(), start,
            start + tick_at_or_before(laps * lap_ticks));
  // The last step is the next period's first place, whichever way a border between cells was rounded.
  if (mover.route.back().pause-- == 0) {
    mover.route.pop_back();
  }
  add_steps(mover.route, mover.route.front().at, 1);
  mover.ending = Ending::loop;
  set_path(mover, fixes, loader);
}

}  // namespace

void follow_track(Mover& mover, std::span<const TrackPoint> track, const Frame& frame, Rect area, Loader& loader) {
  if (!mover.route.empty() || mover.speed != Speed{} || mover.start != 0 || mover.phase != 0) {
    throw InputError("it says where the mover is and when, so leave out 'route', 'speed', 'start' and 'phase'");
  }
  if (!mover.path.empty()) {
    throw InputError("it gives the mover its 'path', so leave that out");
  }
  if (track.empty()) {
    throw InputError("it needs at least one point, [x, y, seconds]");
  }
  if (mover.sight && mover.sight->angle < 360 && mover.sight->facing.empty()) {
    throw InputError("its steps do not tell which way the mover looks, so give the sight a 'facing'");
  }
  loader.charge(2 * track.size() * sizeof(Fix));
  std::vector<Fix> fixes = fixes_of(track, frame, area);
  const Tick appears = tick_at_or_before(fixes.front().time);
  if (mover.ending == Ending::loop || mover.ending == Ending::bounce) {
    follow_for_ever(mover, std::move(fixes), loader);
  } else {
    follow_once(mover, fixes, loader);
  }
  mover.jumps = true;
  if (mover.sight && !mover.sight->facing.empty() && mover.start < appears) {
    std::vector<double>& facing = mover.sight->facing;
    std::rotate(facing.begin(), facing.end() - 1, facing.end());
  }
}

void follow_path(Mover& mover, const MapView& map, Loader& loader) {
  std::vector<TrackPoint> track;
  loader.charge(mover.path.size() * sizeof(TrackPoint));
  for (const PathPoint& point : std::exchange(mover.path, {})) {
    track.push_back({{point.x, -point.y}, point.time});
  }
  follow_track(mover, track, {.origin_x = -0.5, .origin_y = 0.5 - map.height()}, map.area(), loader);
}

}  // namespace sidestep::formats
