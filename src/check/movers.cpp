// The trace against a mover: each visit of its lap against the cells near it, in closed form over all laps.
#include <algorithm>
#include <optional>
#include <vector>

#include "check/bodies.hpp"
#include "check/hazard_test.hpp"
#include "core/model/route.hpp"
#include "core/model/sight.hpp"

namespace sidestep::checking {
namespace {

/// The step counts from `first` to `last` and, unless `lap` is 0, the same in every later lap.
struct StepRange {
  WideTick first = 0;
  WideTick last = 0;
  Tick lap = 0;

  /// The least count in the range that is at least `steps`.
  [[nodiscard]] std::optional<WideTick> next(WideTick steps) const {
    if (steps <= last) {
      return std::max(steps, first);
    }
    if (lap == 0) {
      return std::nullopt;
    }
    return std::max(steps, first + (steps - last + lap - 1) / lap * lap);
  }
};

/// More steps than any speed makes in any number of ticks.
constexpr WideTick endless_steps = WideTick{1} << 100U;

class MoverTest {
 public:
  MoverTest(const HazardTest& hazard, const Mover& mover)
      : hazard_(hazard),
        context_(hazard.context()),
        mover_(mover),
        route_(mover),
        lap_(route_.repeats() ? route_.length() : 0) {
    if (mover.sight) {
      all_round_.range = mover.sight->range;
      for (const double direction : mover.sight->facing) {
        context_.meter.spend(16);
        cones_.emplace_back(direction, mover.sight->angle);
      }
    }
  }

  void run() {
    const auto visits = route_.visits();
    for (std::size_t i = 0; i < visits.size(); ++i) {
      const Visit visit = visits[i];
      const bool last = i + 1 == visits.size();
      StepRange steps{visit.step, (last ? route_.length() : visits[i + 1].step) - 1, lap_};
      if (last && mover_.ending == Ending::stay) {
        steps.last = endless_steps;
      }
      test_body(visit.cell, steps);
      if (mover_.sight) {
        test_sight(visit.cell, steps);
      }
      if (context_.scenario.rules.swaps == Swaps::deadly && (!last || lap_ > 0)) {
        test_swap(visit.cell, visits[last ? 0 : i + 1].cell, {steps.last + 1, steps.last + 1, lap_});
      }
    }
  }

 private:
  /// Whether the way that it looks goes by the clock. Requires a mover with sight.
  [[nodiscard]] bool turns() const { return !cones_.empty() || mover_.sight->sweep; }

  /// The first tick at or after `from` in which the mover is on, or passes, a place of the range.
  [[nodiscard]] Tick next_presence(const StepRange& steps, Tick from) const {
    from = std::max(from, mover_.start);
    const WideTick made = steps_made(mover_, from);
    const auto step = steps.next(from == mover_.start ? made : std::min(made, steps_made(mover_, from - 1) + 1));
    return step ? std::max(from, tick_of_step(mover_, *step)) : forever;
  }

  /// `HazardTest::for_each_exposure`, for the cells within `reach` of those that something of this size covers.
  template <typename Visitor>
  void for_each_exposure_near(Cell place, Size size, double reach, const Visitor& visit) const {
    const int span = static_cast<int>(reach);
    const Floors& floors = context_.ground.floors();
    const Rect cover = floors.covered(place, size);
    const Rect square{place.x - span, place.y - span, cover.width + 2 * span, cover.height + 2 * span};
    hazard_.for_each_exposure(square, [&](const Exposure& exposure, Cell cell) {
      const Cell part = nearest_in(cover, cell);
      return within_reach(cell.x - part.x, cell.y - part.y, reach) && floors.may_reach(place, cell) &&
             visit(exposure, cell);
    });
  }

  void test_body(Cell place, const StepRange& steps) const {
    for_each_exposure_near(place, mover_.size, mover_.radius, [&](const Exposure& exposure, Cell cell) {
      hazard_.report(exposure, cell, next_presence(steps, hazard_.ticks_of(exposure).first));
      return true;
    });
  }

  void test_sight(Cell eye, StepRange steps) const {
    if (!turns() && steps.first == 0 && lap_ > 0) {
      // Only later laps have a last step to look along.
      test_view(eye, {steps.first, steps.last, 0});
      steps = {steps.first + lap_, steps.last + lap_, lap_};
    }
    test_view(eye, steps);
  }

  void test_view(Cell eye, const StepRange& steps) const {
    const SightMap map = context_.ground.sight();
    const Sight& sight = *mover_.sight;
    for_each_exposure_near(eye, {}, sight.range, [&](const Exposure& exposure, Cell cell) {
      const Interval ticks = hazard_.ticks_of(exposure);
      const Tick tick = next_presence(steps, ticks.first);
      if (tick == forever || tick > ticks.last) {
        return true;
      }
      context_.meter.spend(16 + static_cast<std::size_t>(sight.range));
      if (!turns()) {
        if (sees(map, sight, eye, looking_direction(mover_, route_, tick, steps.first), cell)) {
          hazard_.report(exposure, cell, tick);
        }
      } else if (sees(map, all_round_, eye, 0, cell)) {
        hazard_.report(exposure, cell, next_glance(steps, {cell.x - eye.x, cell.y - eye.y}, {tick, ticks.last}));
      }
      return false;
    });
  }

  /// The first tick at or after `from` whose facing takes in the offset.
  [[nodiscard]] Tick next_facing(Cell offset, Tick from) const {
    const auto turn = static_cast<std::size_t>((from - mover_.start) % std::ssize(cones_));
    for (std::size_t wait = 0; wait < cones_.size(); ++wait) {
      context_.meter.spend(1);
      if (cones_[(turn + wait) % cones_.size()].contains(offset.x, offset.y)) {
        return saturated_sum(from, static_cast<Tick>(wait));
      }
    }
    return forever;
  }

  /// The same for a sweep, which is passed a stretch at a time, but only among `ticks`.
  [[nodiscard]] Tick next_sweep(Cell offset, Interval ticks) const {
    const Tick last = std::min(ticks.last, saturated_sum(ticks.first, turning_period(mover_)));
    for (Tick tick = ticks.first; tick <= last; tick = saturated_sum(steady_gaze(mover_, tick).last, 1)) {
      context_.meter.spend(64 + static_cast<std::size_t>(mover_.sight->range), tick);
      if (Cone(looking_direction(mover_, route_, tick, 0), mover_.sight->angle).contains(offset.x, offset.y)) {
        return tick;
      }
    }
    return forever;
  }

  /// The first of `ticks` that has both the place and the facing. Leaps from one to the other, for at most their
  /// joint period. Requires the mover to be present at `ticks.first`.
  [[nodiscard]] Tick next_glance(const StepRange& steps, Cell offset, Interval ticks) const {
    const Speed speed = mover_.speed;
    const Tick lap_period =
        lap_ == 0 ? forever : narrowed(WideTick{lap_ / std::gcd(lap_, speed.steps())} * speed.ticks());
    const Tick period = joint_period(lap_period, turning_period(mover_));
    const Tick last = std::min({ticks.last, saturated_sum(ticks.first, period), hazard_.horizon(), forever - 1});
    for (Tick tick = ticks.first; tick <= last;) {
      const Tick facing = cones_.empty() ? next_sweep(offset, {tick, last}) : next_facing(offset, tick);
      if (facing == tick || facing == forever) {
        return facing;
      }
      context_.meter.spend(8, tick);
      tick = next_presence(steps, facing);
    }
    return forever;
  }

  /// `steps` are the counts at which the mover steps from `a` to `b`.
  void test_swap(Cell a, Cell b, const StepRange& steps) const {
    if (!touching(a, b)) {
      return;
    }
    const Trace& trace = context_.trace;
    const Rect before = context_.ground.floors().covered(a, mover_.size);
    const Rect after = context_.ground.floors().covered(b, mover_.size);
    for_each_opposing_step(a, b, [&](Cell from, Cell to) {
      const Rect entered{to.x, to.y, std::min(before.width, after.width), std::min(before.height, after.height)};
      trace.entries.for_each_near(trace.own_cells_for(entered), 0, context_.meter, [&](const Entry& entry) {
        if (entry.cell.x - entry.from.x == to.x - from.x && entry.cell.y - entry.from.y == to.y - from.y &&
            common_part(entered, cover_of(*context_.claims[entry.where.claim].agent, entry.cell))) {
          test_swap(entry, steps);
        }
      });
    });
  }

  void test_swap(const Entry& entry, const StepRange& steps) const {
    const Interval ticks = hazard_.ticks_of(entry);
    const auto step = steps.next(steps_made(mover_, std::max(ticks.first - 1, mover_.start)) + 1);
    if (step && ticks.first <= ticks.last && ticks.last > mover_.start && *step <= steps_made(mover_, ticks.last)) {
      report_swap(context_, entry, hazard_.name(), tick_of_step(mover_, *step));
    }
  }

  const HazardTest& hazard_;
  const Context& context_;
  const Mover& mover_;
  Route route_;
  Tick lap_;
  Sight all_round_;
  /// One for each facing.
  std::vector<Cone> cones_;
};

}  // namespace

void test_hazard(const HazardTest& hazard, const Mover& mover) {
  MoverTest(hazard, mover).run();
  if (hazard.context().trace.has_robots()) {
    test_discs_on_mover(hazard, mover);
  }
}

}  // namespace sidestep::checking
