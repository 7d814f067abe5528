#include "io/ros/regrid.hpp"

#include "core/model/pixels.hpp"
#include "io/import/reading.hpp"
#include "io/schema/pixels.hpp"

namespace sidestep::foreign {

Grid cells_over(const Grid& grid, double scale, Loader& loader) {
  loader.charge(grid_bytes(grid.width(), grid.height()));
  Grid coarse = coarsen(grid, scale, loader.meter());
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
