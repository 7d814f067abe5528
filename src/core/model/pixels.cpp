#include "core/model/pixels.hpp"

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

}  // namespace sidestep
