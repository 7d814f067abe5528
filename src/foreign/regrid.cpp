#include "foreign/regrid.hpp"

#include <vector>

#include "foreign/reading.hpp"
#include "schema/pixels.hpp"

namespace sidestep::foreign {
namespace {

/// The new cells that one old cell overlaps along an axis: the same twice, or two neighbours.
struct Overlap {
  int first = 0;
  int last = 0;
};

std::vector<Overlap> overlaps_along(int length, double scale) {
  std::vector<Overlap> overlaps;
  overlaps.reserve(length);
  for (int i = 0; i < length; ++i) {
    overlaps.push_back(
        {static_cast<int>((i + quotient_slack) / scale), static_cast<int>((i + 1 - quotient_slack) / scale)});
  }
  return overlaps;
}

}  // namespace

Grid coarsen(const Grid& grid, double scale, Loader& loader) {
  const std::vector<Overlap> columns = overlaps_along(grid.width(), scale);
  const std::vector<Overlap> rows_upwards = overlaps_along(grid.height(), scale);
  loader.charge(grid_bytes(columns.back().last + 1, rows_upwards.back().last + 1));
  Grid coarse(columns.back().last + 1, rows_upwards.back().last + 1);
  for (int y = 0; y < grid.height(); ++y) {
    loader.spend(grid.width());
    const Overlap rows = rows_upwards[grid.height() - 1 - y];
    for (int row = rows.first; row <= rows.last; ++row) {
      for (int x = 0; x < grid.width(); ++x) {
        if (!grid.is_floor({x, y})) {
          coarse.set_wall({columns[x].first, coarse.height() - 1 - row});
          coarse.set_wall({columns[x].last, coarse.height() - 1 - row});
        }
      }
    }
  }
  const bool top_is_off = !formats::centre_is_on_pixels(coarse.height() - 1, scale, grid.height());
  for (int x = 0; top_is_off && x < coarse.width(); ++x) {
    coarse.set_wall({x, 0});
  }
  const bool right_is_off = !formats::centre_is_on_pixels(coarse.width() - 1, scale, grid.width());
  for (int y = 0; right_is_off && y < coarse.height(); ++y) {
    coarse.set_wall({coarse.width() - 1, y});
  }
  return coarse;
}

}  // namespace sidestep::foreign
