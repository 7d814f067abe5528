// Robots' discs against squares: the pixels of walls, and deadly cells.
#include <algorithm>

#include "check/bodies.hpp"
#include "check/floor_walls.hpp"
#include "core/model/cell_text.hpp"

namespace sidestep::checking {
namespace {

void test_edge(const Context& context, const FloorWalls& walls, const Move& move) {
  const Box extent = walls.extent();
  const auto inside = part_inside(move.leg.way, bounds_of({extent.low, extent.high}, contact_tolerance));
  if (!inside || inside->first > 0 || inside->last < 1) {
    const Time leaves = move.leg.time_at(inside && inside->first == 0 ? inside->last : 0);
    context.faults.offer(leaves.tick(), Rule::wall, move.where, move.cell,
                         [&] { return "has its centre off the map's pixels at " + cell_text(move.cell); });
  }
}

void test_walls(const Context& context, const FloorWalls& walls, const Move& move) {
  const Segment& way = move.leg.way;
  const double reach = overlap_distance(move.radius);
  std::optional<double> first;
  double least = 0;
  Point nearest;
  walls.for_each_run(bounds_of(way, reach), context.meter, [&](const Box& run) {
    if (const std::optional<Shares> part = part_near(way, run, reach)) {
      if (const double distance = least_distance(way, run); !first || distance < least) {
        least = distance;
        const double inset = (run.high.y - run.low.y) / 4;
        nearest = {std::clamp(way.to.x, run.low.x + inset, run.high.x - inset), run.low.y + 2 * inset};
      }
      first = std::min(first.value_or(1), part->first);
    }
  });
  if (first) {
    context.faults.offer(move.leg.time_at(*first).tick(), Rule::wall, move.where, move.cell, [&] {
      return nearness_text(context, least, "the wall at " + cell_text(walls.cell_at(nearest)), move.radius);
    });
  }
}

/// `leg` is the part of the move that the hazard concerns.
void test_square(const HazardTest& hazard, const Move& move, const Leg& leg, Cell cell, const NextDeadly& next_deadly) {
  const std::optional<Shares> part = part_near(leg.way, square_of(cell), overlap_distance(move.radius));
  if (!part) {
    return;
  }
  const Tick tick = next_deadly(cell, leg.time_at(part->first).tick());
  if (tick == forever || tick > leg.time_at(part->last).tick()) {
    return;
  }
  const Context& context = hazard.context();
  const auto deed = [&] {
    const double distance = least_distance(leg.between({tick - 1}, {tick}).value_or(leg).way, square_of(cell));
    const std::string other = hazard.rule() == Rule::gate
                                  ? hazard.name() + ", which is shut on " + cell_text(cell)
                                  : cell_text(cell) + ", which " + hazard.name() + " makes deadly";
    return nearness_text(context, distance, other, move.radius);
  };
  context.faults.offer(tick, hazard.rule(), move.where, move.cell, deed, hazard.name());
}

}  // namespace

void test_discs_on_walls(const Context& context) {
  for (const Move& move : context.trace.moves.all()) {
    if (move.meets_hazards && move.first <= context.faults.horizon()) {
      const FloorWalls walls(context.scenario, context.ground.floors(), move.cell);
      test_edge(context, walls, move);
      test_walls(context, walls, move);
    }
  }
}

void test_discs_on_cells(const HazardTest& hazard, Rect area, const NextDeadly& next_deadly) {
  const Context& context = hazard.context();
  for_each_move_near(context, area, [&](const Move& move) {
    const Rect under = cells_under(bounds_of(move.leg.way, overlap_distance(move.radius)));
    auto near = common_part(area, under);
    near = near ? common_part(*near, context.ground.floors().area_in_reach(move.cell)) : near;
    if (const std::optional<Leg> leg = near ? hazard.exposed_part(move) : std::nullopt) {
      for (const Cell cell : CellsIn{*near}) {
        context.meter.spend(8);
        if (hazard.rule() != Rule::gate || context.scenario.grid.is_floor(cell)) {
          test_square(hazard, move, *leg, cell, next_deadly);
        }
      }
    }
  });
}

}  // namespace sidestep::checking
