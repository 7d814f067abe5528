// Turns one agent's holds into deadly cells and forbidden steps for others, so that no plan of theirs conflicts.
// Nobody may stand near a cell from when the holder sets off for it until it sets off again. That covers standing; the
// steps that would overlap a hold without standing on such a cell are forbidden one by one.
#include <map>
#include <numeric>

#include "core/world/dangers.hpp"
#include "core/world/itinerary.hpp"
#include "fleet/holds.hpp"

namespace sidestep {
namespace {

/// A step that is forbidden for longer becomes a span, which only a layered wave can read.
constexpr Tick most_events_for_a_cut = 4;
/// A sum of two instants can be so far from the true one.
constexpr std::int64_t rounding_of_sums = 2;

/// A search knows the tick in which a step begins but not the moment, so where costs have fractions it keeps clear of
/// every moment that it could be.
class HoldCompiler {
 public:
  HoldCompiler(const Dangers& view, const Agent& holder, EventBatch& events, Meter& meter)
      : ground_(&view.ground()),
        body_(view.view().body),
        direction_count_(body_ ? body_->direction_count() : 8),
        radii_(holder.radius.value_or(0) + (body_ ? body_->radius : 0)),
        margin_(end_of_tick(std::max(view.view().margin, holder.margin))),
        events_(&events),
        meter_(&meter) {}

  std::map<Direction, EventBatch> compile(std::span<const Hold> holds) {
    const int reach = static_cast<int>(radii_) + 3;
    for (std::size_t i = 0; i < holds.size(); ++i) {
      const Hold& hold = holds[i];
      const auto [from, to] = hold.way;
      if (hold.kind != Hold::Kind::rest) {
        const bool rests = i + 1 < holds.size() && holds[i + 1].kind == Hold::Kind::rest;
        deadly_at_start_ = std::exchange(deadly_at_end_, ticks_standing(hold.begin, holds[i + (rests ? 1 : 0)].end));
      }
      const Rect square{to.x - reach, to.y - reach, 2 * reach + 1, 2 * reach + 1};
      ground_->layout().for_each_tile(square, [&](TileIndex tile, Cell origin) {
        const Tile near = stencil(direction_between(from, to), no_direction).round(to, origin);
        if (hold.kind != Hold::Kind::rest) {
          add_deadly(tile, zone(to, origin), deadly_at_end_);
          // Beside the middle of a diagonal step.
          add_deadly(tile, near & ~zone(to, origin) & ~zone(from, origin), ticks_standing(hold.begin, hold.end));
          forbid_links(hold, tile, near);
        }
        // A straight step is nearest to a cell at one of its ends.
        for (Direction step = hold.kind == Hold::Kind::rest ? 4 : 0; step < direction_count_; ++step) {
          forbid_steps(hold, tile, origin, step);
        }
        meter_->spend(64);
      });
    }
    return std::move(cuts_);
  }

 private:
  /// The least and the most time from the start of a tick's effort until a step begun in that tick begins, and ends.
  struct Duration {
    Instant latest_begin = 0;
    Instant earliest_end = 0;
    Instant latest_end = 0;
  };

  [[nodiscard]] Duration duration_of(CostId cost, Direction direction) const {
    if (!body_) {
      return {0, instants_per_tick, instants_per_tick};
    }
    // The debt with which it appears can cut them finer.
    const std::int64_t cuts =
        body_->debt_denominator / std::gcd(body_->debt_denominator, body_->parts(ground_->costs()));
    const std::int64_t parts = body_->parts(ground_->costs()) * cuts;
    const WideTick effort = body_->effort_of(ground_->costs(), cost, direction) * cuts;
    const auto time_of = [&](WideTick some) { return time_of_effort(body_->speed, some, parts); };
    return {time_of(parts - 1), time_of(effort), time_of(effort + parts - 1)};
  }

  /// The first tick whose effort lasts until after the instant.
  [[nodiscard]] Tick first_tick_after(Instant instant) const {
    if (instant < 0 || instant >= never_ends / 2) {
      return instant < 0 ? 0 : forever;
    }
    const Speed speed = body_ ? body_->speed : Speed{};
    const Instant unit = end_of_tick(speed.ticks());
    return ticks_for(speed, ((instant + 1) * speed.steps() + unit - 1) / unit);
  }

  [[nodiscard]] Window ticks_standing(Instant begin, Instant end) const {
    begin -= margin_;
    const bool lingers = body_ && body_->lingers && begin >= 0;
    return {lingers ? narrowed(begin / instants_per_tick) + 1 : first_tick_after(begin),
            saturated_sum(first_tick_after(end + margin_ - 1), 1)};
  }

  /// Those in which a step may begin that overlaps the hold in time.
  [[nodiscard]] Window ticks_stepping(const Hold& hold, const Duration& duration) const {
    return {saturated_sum(first_tick_after(hold.begin - margin_ - duration.latest_end + rounding_of_sums), 1),
            saturated_sum(first_tick_after(hold.end + margin_ - 1), 1)};
  }

  /// Round the end of a hold that goes in the direction `held`, the cells that a `step` which overlaps it enters.
  [[nodiscard]] const Footprint& stencil(Direction held, Direction step) {
    const auto way_into = [](Cell cell, Direction direction) {
      return Segment{direction == no_direction ? cell : neighbour_of(cell, opposite(direction)), cell};
    };
    const auto found = stencils_.find({held, step});
    if (found != stencils_.end()) {
      return found->second;
    }
    // Each of the two steps reaches one cell from its end.
    const int reach = static_cast<int>(radii_) + 2;
    meter_->spend(static_cast<std::size_t>(reach) * reach);
    const Segment hold = way_into({}, held);
    const auto covers = [&](Cell cell) {
      // Most cells fail the cheaper test of the two steps' bounds.
      const Segment way = way_into(cell, step);
      const auto gap = [](int a, int b, int c, int d) {
        return std::max({std::min(a, b) - std::max(c, d), std::min(c, d) - std::max(a, b), 0});
      };
      return within_reach(gap(way.from.x, way.to.x, hold.from.x, hold.to.x),
                          gap(way.from.y, way.to.y, hold.from.y, hold.to.y), radii_) &&
             overlap(way, hold, radii_);
    };
    return stencils_.try_emplace({held, step}, *ground_, reach, false, covers).first->second;
  }

  [[nodiscard]] Tile zone(Cell centre, Cell origin) {
    return stencil(no_direction, no_direction).round(centre, origin);
  }

  void add_deadly(TileIndex tile, const Tile& cells, Window ticks) {
    if (const Tile on_floor = cells & ground_->floor()[tile]; on_floor.any() && ticks.first < ticks.end) {
      events_->add(tile, {}, Span{ticks, on_floor});
    }
  }

  void forbid_steps(const Hold& hold, TileIndex tile, Cell origin, Direction step) {
    const Cell from = hold.way.from;
    const Cell to = hold.way.to;
    const Direction held = direction_between(from, to);
    Tile entered = stencil(held, step).round(to, origin) & ground_->floor()[tile];
    if (!entered.any()) {
      return;
    }
    // Whoever enters these during the hold is still there when they are deadly.
    entered &= ~zone(to, origin);
    const Tile leaving_end = entered & zone(neighbour_of(to, step), origin);
    const Tile entering_start = entered & zone(from, origin);
    if (hold.kind == Hold::Kind::rest) {
      entered &= ~leaving_end;
    }
    if (!entered.any()) {
      return;
    }
    ground_->costs().for_each_part(tile, entered, [&](CostId cost, const Tile& part) {
      const Duration duration = duration_of(cost, step);
      const Window ticks = ticks_stepping(hold, duration);
      // A step from near the hold's end that begins any later leaves a deadly cell.
      Window in_front{ticks.first, std::min(ticks.end, saturated_sum(deadly_at_end_.first, 1))};
      Window behind = ticks;
      if (step == held && margin_ == 0) {
        const Instant last_start =
            std::min(hold.begin - duration.latest_begin, hold.end - duration.latest_end + rounding_of_sums);
        const Instant first_start = std::max(hold.begin, hold.end - duration.earliest_end - rounding_of_sums);
        in_front.first = std::max(in_front.first, saturated_sum(first_tick_after(last_start), 1));
        behind.end = std::min(behind.end, saturated_sum(first_tick_after(first_start - 1), 1));
      }
      forbid(hold, {tile, part & leaving_end & ~entering_start}, origin, step, in_front);
      forbid(hold, {tile, part & entering_start}, origin, step, behind);
      forbid(hold, {tile, part & ~leaving_end & ~entering_start}, origin, step, ticks);
    });
  }

  void forbid(const Hold& hold, Patch entered, Cell origin, Direction step, Window ticks) {
    if (!entered.cells.any() || ticks.first >= ticks.end) {
      return;
    }
    if (ticks.end - ticks.first > most_events_for_a_cut) {
      cuts_.try_emplace(step, meter_->budget()).first->second.add(entered.tile, {}, Span{ticks, entered.cells});
      return;
    }
    auto emit = [this](TileIndex tile, const CellEvent& event) { events_->add(tile, {}, event); };
    const bool moves = hold.kind == Hold::Kind::step;
    for (Tick tick = ticks.first; tick < ticks.end; ++tick) {
      Tile cells = entered.cells;
      if (moves && deadly_at_start_.contains(tick)) {
        cells &= ~zone(hold.way.from, origin);
      }
      if (moves && deadly_at_start_.contains(tick - 1)) {
        cells &= ~zone(neighbour_of(hold.way.from, step), origin);
      }
      cells.for_each([&](Spot spot) {
        const Cell cell = Layout::cell_at(origin, spot);
        if (const Cell from = neighbour_of(cell, opposite(step)); ground_->grid().is_floor(from)) {
          emit_cut(ground_->layout(), tick, from, cell, no_spot, emit);
        }
      });
    }
  }

  void forbid_links(const Hold& hold, TileIndex tile, const Tile& near) {
    const auto forbid_link = [&](const LinkStep& link, Cell end) {
      if (!near.has(Layout::spot_of(end))) {
        return;
      }
      Window ticks = ticks_stepping(hold, duration_of(link.cost, 0));
      if (hold.kind == Hold::Kind::sudden) {
        ticks.end = std::min(ticks.end, saturated_sum(deadly_at_end_.first, 1));
      }
      for (Tick tick = ticks.first; tick < ticks.end; ++tick) {
        events_->add(link.to_tile, {}, CellEvent::cutting(link, tick));
        meter_->spend(1);
      }
    };
    for (const LinkStep& link : ground_->links_into(tile)) {
      forbid_link(link, link.to);
    }
    for (const LinkStep& link : ground_->links_from(tile)) {
      forbid_link(link, link.from);
    }
  }

  const Ground* ground_;
  std::optional<Body> body_;
  Direction direction_count_;
  double radii_;
  Instant margin_;
  EventBatch* events_;
  Meter* meter_;
  std::map<Direction, EventBatch> cuts_;
  std::map<std::pair<Direction, Direction>, Footprint> stencils_;
  /// When the cells near the start and near the end of the hold under way are deadly.
  Window deadly_at_start_;
  Window deadly_at_end_;
};

}  // namespace

std::map<Direction, EventBatch> compile_holds(std::span<const Hold> holds, const Agent& holder, const Dangers& view,
                                              EventBatch& events, Meter& meter) {
  return HoldCompiler(view, holder, events, meter).compile(holds);
}

}  // namespace sidestep
