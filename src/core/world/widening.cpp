#include "core/world/widening.hpp"

#include <cstdlib>

#include "core/tile/geometry.hpp"

namespace sidestep {
namespace {

/// The farthest that a path strays from the centres of the cells that it touches.
double stray_of(std::span<const PathPoint> path) {
  const auto along_axis = [](double from, double to) {
    const double centre = std::round(from);
    return std::min(std::max(std::abs(from - centre), std::abs(to - centre)), 0.5);
  };
  double most = 0;
  for (std::size_t i = 0; i < path.size(); ++i) {
    const PathPoint& next = path[std::min(i + 1, path.size() - 1)];
    const double dx = along_axis(path[i].x, next.x);
    const double dy = along_axis(path[i].y, next.y);
    most = std::max(most, dx * dx + dy * dy);
  }
  return std::sqrt(most);
}

/// The own cells from which an agent covers a cell within `clearance` of the centre, once `offset` is added to them.
Footprint covering_footprint(const Ground& ground, double clearance, Cell offset = {}) {
  const Size size = ground.agent_size();
  const int reach = static_cast<int>(clearance) + std::max(size.width, size.height) - (offset == Cell{} ? 1 : 0);
  return {ground, reach, false, [&](Cell at) {
            const auto gap = [](int first, int side) { return std::max({first, 1 - side - first, 0}); };
            return within_reach(gap(at.x + offset.x, size.width), gap(at.y + offset.y, size.height), clearance);
          }};
}

}  // namespace

bool steps_diagonally(const Mover& mover) {
  const Route route(mover);
  Cell last = route.visits().back().cell;
  return std::any_of(route.visits().begin(), route.visits().end(), [&](const Visit& visit) {
    const Cell from = std::exchange(last, visit.cell);
    return std::abs(from.x - last.x) == 1 && std::abs(from.y - last.y) == 1 && (route.repeats() || visit.step > 0);
  });
}

// A cell is tested for the last time in the tick before the step that leaves it, and a cut in the step's own.
Margin Widening::for_areas(const Ground& ground, CostId cost) const {
  if (!body) {
    return {margin, margin};
  }
  const Tick held = cut == no_direction ? 1 + body->lag(ground.costs(), 0, 0) : body->lag(ground.costs(), cost, cut);
  return {margin + held, margin + lead_of(body->speed)};
}

// A mover, too, holds both cells of a step. The route of one with a path has all that it touches in each tick.
Margin Widening::for_mover(const Mover& mover, const Ground& ground, CostId cost) const {
  const Margin own = for_areas(ground, cost);
  return body && mover.path.empty() ? Margin{own.before + lead_of(mover.speed), own.after + 1} : own;
}

Footprint Widening::area_footprint(const Ground& ground, bool is_gate) const {
  if (!body) {
    return covering_footprint(ground, is_gate ? 0 : clearance);
  }
  const double radius = body->radius + (is_gate ? 0 : clearance);
  const bool is_step = cut != no_direction;
  return {ground, static_cast<int>(std::lround(radius)) + 1, !is_gate, [&](Cell at) {
            return overlap({is_step ? neighbour_of(at, opposite(cut)) : at, at}, Box::of({}), radius);
          }};
}

Footprint Widening::mover_footprint(const Ground& ground) const {
  return covering_footprint(ground, clearance, body && cut != no_direction ? directions[opposite(cut)] : Cell{});
}

// Two straight steps are nearest at their ends. The middle of a diagonal one is nearer, by up to 1/2 in the square of
// the distance, and two that cross have their ends a cell apart.
Mover Widening::with_body_added(Mover mover) const {
  assert(body);
  const int diagonals = (body->diagonal_cost ? 1 : 0) + (mover.path.empty() && steps_diagonally(mover) ? 1 : 0);
  const double distance = contact_distance(body->radius + mover.radius + stray_of(mover.path));
  mover.radius = std::max(
      {mover.radius, diagonals == 0 ? distance : std::sqrt(distance * distance + 0.5), diagonals == 2 ? 1.0 : 0.0});
  return mover;
}

}  // namespace sidestep
