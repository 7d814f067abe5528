// Walls that are drawn along the grid's lines, and so stand between cells.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "io/import/common.hpp"
#include "io/level/shape.hpp"

namespace sidestep::foreign {

class Fences {
 public:
  /// All three must outlive it.
  Fences(const Grid& grid, Allowance& steps, Loader& loader) : grid_(&grid), steps_(&steps), loader_(&loader) {}

  /// Keeps the parts of a wall that are fences, and returns the cells of the rest.
  [[nodiscard]] Cells add(const Shape& wall);

  /// Appends entries that let no step cross a fence between floor cells, and keep what the earlier ones forbid.
  /// False if there is no such fence.
  bool add_to(std::vector<Terrain>& terrain) const;

 private:
  /// False if the segment is not on a line of the grid.
  bool add_segment(Point from, Point to);

  const Grid* grid_;
  Allowance* steps_;
  Loader* loader_;
  /// By row and column: a bit for each fenced side, in the order of Directions.
  std::map<std::pair<int, int>, unsigned> sides_;
};

}  // namespace sidestep::foreign
