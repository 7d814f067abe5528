// What a robot's disc must keep clear of, as plain lists of shapes, and the distances to them.
#pragma once

#include <optional>
#include <vector>

#include "reference/ground.hpp"
#include "sidestep/result.hpp"

namespace sidestep::reference {

/// In cells. A cell's centre is a whole point.
struct Spot {
  double x = 0;
  double y = 0;
};

[[nodiscard]] inline Spot spot_of(Cell cell) { return {1.0 * cell.x, 1.0 * cell.y}; }

/// With sides along the axes.
struct Block {
  Spot low;
  Spot high;
};

[[nodiscard]] inline Block block_of(Cell cell) { return {{cell.x - 0.5, cell.y - 0.5}, {cell.x + 0.5, cell.y + 0.5}}; }

/// Whether a disc that goes from `from` to `to` overlaps the block. Shapes may touch, but points that meet overlap.
[[nodiscard]] bool sweeps(Spot from, Spot to, double radius, const Block& block);

/// The agent with a robot's defaults. It has a `radius` only if it is a robot.
[[nodiscard]] Agent as_driven(Agent agent, const Scenario& scenario);

/// The walls of one floor, or of the whole map.
struct Room {
  Rect area;
  /// Of the pixels.
  Block extent;
  std::vector<Block> walls;

  [[nodiscard]] bool holds(Cell cell) const { return Cells(area).contains(cell); }
  /// Whether the disc keeps off the walls, and its centre on the pixels.
  [[nodiscard]] bool lets_pass(Spot from, Spot to, double radius) const;
};

[[nodiscard]] std::vector<Room> rooms_of(const Scenario& scenario);
/// Requires a cell of one of them.
[[nodiscard]] const Room& room_of(const std::vector<Room>& rooms, Cell cell);

/// A gate, or a hazard other than a mover. Unlike a table of dangers, it keeps the walls among a hazard's cells.
struct DeadlySquares {
  /// The timetable holds for the cell during `ticks`.
  struct Square {
    Cell cell;
    Interval ticks;

    [[nodiscard]] bool holds_at(Tick tick) const { return ticks.first <= tick && tick <= ticks.last; }
  };

  Keys lifters = 0;
  bool is_gate = false;
  std::vector<Square> cells{};
  std::vector<Interval> during{Interval{}};
  std::optional<Tick> every{};

  [[nodiscard]] bool in_timetable(Tick tick) const;
  /// From this tick on, it repeats with `every`.
  [[nodiscard]] Tick settled() const;
};

[[nodiscard]] std::vector<DeadlySquares> deadly_squares_of(const Scenario& scenario, const Ground& ground);

}  // namespace sidestep::reference
