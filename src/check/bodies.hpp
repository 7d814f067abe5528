// Robots' discs at every instant: against walls, hazards and one another. docs/robots.md defines their motion.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "check/hazard_test.hpp"

namespace sidestep::checking {

/// Adds the plans' motion to the trace, as far as their steps are allowed. Does nothing if there is no robot.
void trace_motion(const Context& context, bool fleet);

/// The rest require that motion.
void test_discs_on_walls(const Context& context);
void test_discs_on_mover(const HazardTest& hazard, const Mover& mover);
void test_discs_on_one_another(const Context& context);

/// The first tick at or after `from` in which the cell is deadly, or `forever`.
using NextDeadly = std::function<Tick(Cell cell, Tick from)>;
void test_discs_on_cells(const HazardTest& hazard, Rect area, const NextDeadly& next_deadly);

/// That agents which obey only these rows all arrive and never collide. Requires a fleet's plans without a fault.
/// Throws InputError for a row that names no step.
void test_waits(const Context& context, std::span<const Wait> rows);

/// Calls `visit` with each move of a robot whose disc may reach the cells of `area`, unless it begins too late to be
/// the first fault.
template <typename Visitor>
void for_each_move_near(const Context& context, Rect area, const Visitor& visit) {
  const int span = static_cast<int>(context.trace.most_radius) + 2;
  context.trace.moves.for_each_near(area, span, context.meter, [&](const Move& move) {
    if (move.meets_hazards && move.first <= context.faults.horizon()) {
      visit(move);
    }
  });
}

/// Squares of the map in which to look for shapes that overlap. Their side suits the mean disc, so that one large robot
/// does not put all the others into one square.
class Buckets {
 public:
  /// Requires the motion.
  explicit Buckets(const Context& context);

  /// Calls `visit` with the number of each that a disc may meet on its way.
  template <typename Visitor>
  void for_each(const Segment& way, double radius, const Visitor& visit) const {
    const Rect cells = cells_under(bounds_of(way, radius + least_radius));
    for (int row = std::max(cells.y, 0) / side_; row <= (cells.y + cells.height - 1) / side_; ++row) {
      for (int column = std::max(cells.x, 0) / side_; column <= (cells.x + cells.width - 1) / side_; ++column) {
        visit(static_cast<std::uint32_t>(row) << 16U | static_cast<std::uint32_t>(column));
      }
    }
  }

 private:
  int side_;
};

/// "comes within 0.2 m of OTHER, and needs 0.3 m"; in cells if there is no frame.
[[nodiscard]] std::string nearness_text(const Context& context, double distance, const std::string& other,
                                        double needed);

}  // namespace sidestep::checking
