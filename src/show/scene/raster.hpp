// Layers that hold a value for each cell, or for each block of cells where the map is too large for that.
#pragma once

#include <cstddef>
#include <vector>

#include "base/cells.hpp"
#include "base/lists.hpp"
#include "sidestep/grid.hpp"
#include "sidestep/time.hpp"

namespace sidestep::render {

/// An entry that is missing, in any list of indices.
inline constexpr int absent = -1;

/// A sample stands for a square of `block` × `block` cells, and takes its values from the top left one.
struct Raster {
  int block = 1;
  int width = 0;
  int height = 0;

  /// The finest raster of at most `max_samples`.
  [[nodiscard]] static Raster of(const Grid& grid, std::size_t max_samples);

  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(width) * height; }
  [[nodiscard]] bool samples(Cell cell) const { return cell.x % block == 0 && cell.y % block == 0; }
  [[nodiscard]] int index_of(Cell cell) const { return cell.y / block * width + cell.x / block; }

  /// The samples of a table that has one entry a cell.
  [[nodiscard]] std::vector<Tick> sample(const std::vector<Tick>& ticks, const Grid& grid) const;
};

inline constexpr int solid_wall = 8;

/// For each sample, how much of its block is wall: from 0 to `solid_wall`.
[[nodiscard]] std::vector<int> wall_shares(const Grid& grid, const Raster& raster);

/// Ticks as ranks, which are small whatever the ticks and give no colours to values that never occur.
struct Table {
  /// Distinct and ascending; the last may be `forever`.
  std::vector<Tick> values{};
  /// For each sample, an index into `values`, or `absent`.
  std::vector<int> ranks{};

  [[nodiscard]] static Table of(const std::vector<Tick>& samples, Tick missing);
};

/// Covers the samples of each group with rectangles. `groups` gives each sample one below `count`, or `absent`.
[[nodiscard]] std::vector<std::vector<Rect>> rects_by_group(const std::vector<int>& groups, int width,
                                                            std::size_t count);

/// Covers the floor, or else the walls, in an area of a grid.
[[nodiscard]] std::vector<Rect> rects_where(const Grid& grid, Rect area, bool is_floor);

}  // namespace sidestep::render
