#include "core/model/pixels.hpp"

#include <cmath>
#include <vector>

namespace sidestep {
namespace {

/// The cells that one pixel overlaps along an axis: the same twice, or two neighbours.
struct PixelCells {
  int first = 0;
  int last = 0;
};

std::vector<PixelCells> cells_along(int pixels, double per_cell) {
  std::vector<PixelCells> cells;
  cells.reserve(pixels);
  for (int i = 0; i < pixels; ++i) {
    cells.push_back(
        {static_cast<int>((i + pixel_slack) / per_cell), static_cast<int>((i + 1 - pixel_slack) / per_cell)});
  }
  return cells;
}

}  // namespace

Grid coarsen(const Grid& pixels, double per_cell, Meter& meter) {
  const std::vector<PixelCells> columns = cells_along(pixels.width(), per_cell);
  const std::vector<PixelCells> rows_upwards = cells_along(pixels.height(), per_cell);
  Grid coarse(columns.back().last + 1, rows_upwards.back().last + 1);
  for (int y = 0; y < pixels.height(); ++y) {
    meter.spend(pixels.width());
    const PixelCells rows = rows_upwards[pixels.height() - 1 - y];
    for (int row = rows.first; row <= rows.last; ++row) {
      for (int x = 0; x < pixels.width(); ++x) {
        if (!pixels.is_floor({x, y})) {
          coarse.set_wall({columns[x].first, coarse.height() - 1 - row});
          coarse.set_wall({columns[x].last, coarse.height() - 1 - row});
        }
      }
    }
  }
  return coarse;
}

void set_cell(Pixels& pixels, Cell cell, bool wall) {
  const auto range_of = [&](int index, int count) {
    const double first = index * pixels.per_cell;
    const double end = first + pixels.per_cell;
    return std::pair{static_cast<int>(wall ? std::floor(first + pixel_slack) : std::ceil(first - pixel_slack)),
                     std::min(static_cast<int>(wall ? std::ceil(end - pixel_slack) : end + pixel_slack), count)};
  };
  const auto [left, right] = range_of(cell.x - pixels.area.x, pixels.walls.width());
  const auto [bottom, top] = range_of(pixels.area.height - 1 - cell.y, pixels.walls.height());
  for (int y = bottom; y < top; ++y) {
    for (int x = left; x < right; ++x) {
      pixels.walls.set_wall({x, pixels.walls.height() - 1 - y}, wall);
    }
  }
}

}  // namespace sidestep
