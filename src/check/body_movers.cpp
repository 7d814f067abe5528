// Robots' discs against a mover's: each leg of its lap against the moves near it, in closed form over all laps.
#include <algorithm>
#include <cmath>

#include "check/bodies.hpp"
#include "core/model/route.hpp"

namespace sidestep::checking {
namespace {

/// A robot that is near a leg's line while the mover runs all of it is hit. So only a few laps need a test: one that
/// rounding may add, the one under way when the robot comes near, and the next.
constexpr int laps_to_test = 3;

class MoverDisc {
 public:
  MoverDisc(const HazardTest& hazard, const Mover& mover)
      : hazard_(hazard), context_(hazard.context()), mover_(mover) {}

  void follow_route() const {
    const Route route(mover_);
    const Tick lap = route.repeats() ? route.length() : 0;
    const auto visits = route.visits();
    for (std::size_t i = 0; i < visits.size(); ++i) {
      const Visit visit = visits[i];
      const Point here = centre_of(visit.cell);
      const bool last = i + 1 == visits.size();
      if (last && lap == 0) {
        test_end_of_route(here, visit.step, route.length());
        return;
      }
      const Cell next = visits[last ? 0 : i + 1].cell;
      const Tick arrives = last ? route.length() : visits[i + 1].step;
      if (!touching(visit.cell, next)) {
        test_steps({here, here}, visit.step, arrives, lap, just_before);
        continue;
      }
      if (arrives - 1 > visit.step) {
        test_steps({here, here}, visit.step, arrives - 1, lap);
      }
      test_steps({here, centre_of(next)}, arrives - 1, arrives, lap);
    }
  }

  void follow_path() const {
    const std::vector<PathPoint>& path = mover_.path;
    const double end = path.back().time;
    const int ways =
        mover_.ending == Ending::bounce ? 2 : (mover_.ending == Ending::loop || mover_.ending == Ending::wrap ? 1 : 0);
    const double lap = ways * (end - path.front().time);
    for (std::size_t i = 0; i < path.size(); ++i) {
      const PathPoint from = path[i];
      const PathPoint to = i + 1 < path.size() && path[i + 1].time > from.time ? path[i + 1] : from;
      test_path(from, to, lap);
      if (mover_.ending == Ending::bounce) {
        test_path({to.x, to.y, 2 * end - to.time}, {from.x, from.y, 2 * end - from.time}, lap);
      }
    }
    if (lap == 0 && mover_.ending != Ending::vanish) {
      const Point last{path.back().x, path.back().y};
      test_once({{last, last}, Time{} + end, {forever}});
    }
  }

 private:
  /// Its start, for a step that its phase has made.
  [[nodiscard]] Time time_of_step(WideTick step) const {
    return time_at_effort(mover_.speed, mover_.start, std::max<WideTick>(step - mover_.phase, 0));
  }

  /// One that vanishes is there through the last tick that it ends there, if there is one.
  void test_end_of_route(Point place, Tick arrives, Tick length) const {
    if (mover_.ending == Ending::stay) {
      test_once({{place, place}, time_of_step(arrives), {forever}});
    } else if (mover_.phase < length) {
      const Time leaves = std::max(time_of_step(length - 1), Time{tick_of_step(mover_, length) - 1});
      test_once({{place, place}, time_of_step(arrives), leaves});
    }
  }

  /// It runs `way` from step `first` to step `last` and, unless `lap` is 0, in every later lap.
  void test_steps(const Segment& way, Tick first, Tick last, Tick lap, double shift = 0) const {
    const Speed speed = mover_.speed;
    test(way, lap == 0 ? 1 : laps_to_test, [&](Time from, int later) -> std::optional<Leg> {
      WideTick ahead = 0;
      if (lap > 0) {
        from = std::max(from, Time{mover_.start});
        const double more = from.fraction * static_cast<double>(speed.steps()) / static_cast<double>(speed.ticks());
        const WideTick made = steps_made(mover_, from.whole) + static_cast<Tick>(more);
        ahead = (quotient(std::max<WideTick>(made - last, 0), lap) + later) * lap;
      }
      if (ahead + last <= mover_.phase) {
        return std::nullopt;
      }
      return Leg{way, time_of_step(ahead + first), time_of_step(ahead + last) + shift};
    });
  }

  void test_path(PathPoint from, PathPoint to, double lap) const {
    const Segment way{{from.x, from.y}, {to.x, to.y}};
    const Leg first{way, Time{} + from.time, Time{} + to.time};
    test(way, lap == 0 ? 1 : laps_to_test, [&](Time near, int later) {
      Time end = first.end;
      if (lap > 0 && near > end) {
        end = near + -std::fmod(std::fmod(static_cast<double>(near.whole - end.whole), lap) + lap +
                                    std::fmod(near.fraction - end.fraction, lap),
                                lap);
      } else if (later == 0) {
        return std::optional{first};
      }
      end = end + later * lap;
      return std::optional{Leg{way, end + (from.time - to.time), end}};
    });
  }

  void test_once(const Leg& leg) const {
    test(leg.way, 1, [&](Time, int) { return std::optional{leg}; });
  }

  /// `leg_of(time, later)` is the run along `way` that comes so many laps after the last to end by that time, or else
  /// after the first.
  template <typename LegOf>
  void test(const Segment& way, int laps, const LegOf& leg_of) const {
    const Floors& floors = context_.ground.floors();
    const Rect from = floors.covered(cell_at(way.from), mover_.size);
    const Rect to = floors.covered(cell_at(way.to), mover_.size);
    for (const Cell part : CellsIn{{0, 0, std::min(from.width, to.width), std::min(from.height, to.height)}}) {
      test_part({way.from + centre_of(part), way.to + centre_of(part)}, laps, leg_of);
    }
  }

  /// A large mover has a disc on each cell that it covers.
  template <typename LegOf>
  void test_part(const Segment& way, int laps, const LegOf& leg_of) const {
    for_each_move_near(context_, cells_under(bounds_of(way, mover_.radius)), [&](const Move& move) {
      context_.meter.spend(8);
      const double radii = move.radius + mover_.radius;
      const std::optional<Leg> own = hazard_.exposed_part(move);
      const std::optional<Shares> near = own ? part_near(own->way, way, overlap_distance(radii)) : std::nullopt;
      for (int later = 0; near && later < laps && reaches(way, move.cell); ++later) {
        const std::optional<Leg> leg = leg_of(own->time_at(near->first), later);
        if (const std::optional<Contact> contact =
                leg ? contact_of(*own, {way, leg->begin, leg->end}, radii) : std::nullopt) {
          const auto deed = [&] { return nearness_text(context_, contact->distance, hazard_.name(), radii); };
          context_.faults.offer(contact->time.tick(), Rule::hazard, move.where, move.cell, deed, hazard_.name());
        }
      }
    });
  }

  [[nodiscard]] Cell cell_at(Point point) const {
    const Rect under = cells_under({point, point});
    return nearest_in(area_of(context_.scenario.grid), {under.x, under.y});
  }

  /// False if the whole way lies on another floor than the cell.
  [[nodiscard]] bool reaches(const Segment& way, Cell cell) const {
    const Floors& floors = context_.ground.floors();
    return floors.may_reach(cell_at(way.from), cell) ||
           floors.area_in_reach(cell_at(way.from)) != floors.area_in_reach(cell_at(way.to));
  }

  const HazardTest& hazard_;
  const Context& context_;
  const Mover& mover_;
};

}  // namespace

void test_discs_on_mover(const HazardTest& hazard, const Mover& mover) {
  const MoverDisc disc(hazard, mover);
  mover.path.empty() ? disc.follow_route() : disc.follow_path();
}

}  // namespace sidestep::checking
