// A random map, and random cells of it.
#pragma once

#include <vector>

#include "reference/random_scenario.hpp"

namespace sidestep::reference {

inline constexpr int tile_side = 16;

class RandomMap {
 public:
  /// A wall with no gap runs across one that is `divided`, and mostly parts it into floors.
  RandomMap(Choices& choices, Shape shape, bool divided);
  /// Requires some floor, and all of it within `room`.
  RandomMap(Choices& choices, Grid grid, Rect room);

  [[nodiscard]] bool divided() const { return divided_; }

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const std::vector<Floor>& floors() const { return floors_; }
  /// All floor lies in it.
  [[nodiscard]] Rect room() const { return room_; }
  /// Never empty.
  [[nodiscard]] const std::vector<Cell>& floor() const { return floor_; }

  Cell floor_cell() { return choices_->pick_from(floor_); }
  [[nodiscard]] Cell floor_near(Cell cell) const;
  /// Floor or wall.
  Cell any_cell();
  Cell cell_near(Cell cell, int reach);
  /// A line right across the room's shorter side.
  [[nodiscard]] Rect barrier_through(Cell cell) const;
  Rect barrier() { return barrier_through(any_cell()); }
  /// One floor cell, and sometimes more cells or a rectangle.
  Cells some_cells();
  /// With a corner on `cell`.
  Rect rect_at(Cell cell, int reach);

 private:
  void dig_passages();
  void dig_rooms();
  void add_walls(Shape shape);
  void fill(Rect rect, bool wall);
  void add_floors();
  void list_floor();

  Choices* choices_;
  Rect room_;
  Grid grid_;
  std::vector<Cell> floor_;
  std::vector<Floor> floors_;
  bool divided_ = false;
};

}  // namespace sidestep::reference
