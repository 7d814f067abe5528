#include "io/schema/pixels.hpp"

#include <algorithm>
#include <cmath>

#include "core/model/limits.hpp"
#include "io/schema/areas.hpp"

namespace sidestep::formats {
namespace {

Grid walls_from_runs(const Node& size, const Node& runs, Loader& loader) {
  size.expect_items(2, 2, "[width, height]");
  const std::int64_t width = size.item(0).integer(1, limits::side);
  const std::int64_t height = size.item(1).integer(1, limits::side);
  if (width * height > limits::cells) {
    size.fail(concat("there are ", width * height, " pixels, over the limit of ", limits::cells));
  }
  loader.charge_grid(static_cast<int>(width), static_cast<int>(height));
  Grid walls(static_cast<int>(width), static_cast<int>(height));
  std::int64_t done = 0;
  bool is_wall = false;
  for (const Node run : runs) {
    const std::int64_t end = done + run.integer(0, width * height - done);
    for (std::int64_t pixel = done; is_wall && pixel < end; ++pixel) {
      loader.spend(1);
      walls.set_wall({static_cast<int>(pixel % width), static_cast<int>(pixel / width)});
    }
    done = end;
    is_wall = !is_wall;
  }
  if (done != width * height) {
    runs.fail(concat("the runs add up to ", done, ", but there are ", width, " by ", height, " pixels"));
  }
  return walls;
}

Rect area_under(const Node& entry, const Scenario& scenario) {
  const auto name = entry.find("floor");
  if (!name) {
    return area_of(scenario.grid);
  }
  const auto floor = std::ranges::find(scenario.floors, name->text(), &Floor::name);
  if (floor == scenario.floors.end()) {
    name->fail(concat("no floor has the name ", in_quotes(name->text())));
  }
  return floor->area;
}

/// The pixels that a cell overlaps. The cell is counted from the area's bottom left corner.
Rect pixels_under(const Pixels& pixels, int right, int up) {
  const auto first = [&](int cell) { return static_cast<int>(cell * pixels.per_cell + 1e-9); };
  const auto end = [&](int cell, int count) {
    return static_cast<int>(std::min<double>(std::ceil((cell + 1) * pixels.per_cell - 1e-9), count));
  };
  const int top = end(up, pixels.walls.height());
  return {first(right), pixels.walls.height() - top, end(right, pixels.walls.width()) - first(right), top - first(up)};
}

void add_drawn_walls(Pixels& pixels, const Grid& grid, Loader& loader) {
  const Rect area = pixels.area;
  const Grid scanned = pixels.walls;
  for (int up = 0; up < area.height && centre_is_on_pixels(up, pixels.per_cell, scanned.height()); ++up) {
    loader.spend(static_cast<std::size_t>(scanned.width() * pixels.per_cell));
    for (int right = 0; right < area.width && centre_is_on_pixels(right, pixels.per_cell, scanned.width()); ++right) {
      if (!grid.is_floor({area.x + right, area.y + area.height - 1 - up}) &&
          !has_any(scanned, pixels_under(pixels, right, up), false)) {
        set_walls(pixels.walls, pixels_under(pixels, right, up), loader);
      }
    }
  }
}

}  // namespace

std::vector<std::int64_t> runs_of(const Grid& walls) {
  std::vector<std::int64_t> runs{0};
  for (const Cell cell : CellsIn{area_of(walls)}) {
    if (walls.is_floor(cell) != (runs.size() % 2 == 1)) {
      runs.push_back(0);
    }
    ++runs.back();
  }
  return runs;
}

std::vector<Pixels> read_pixels(const Node& list, const Scenario& scenario, Loader& loader) {
  list.expect_items(0, std::max<std::size_t>(scenario.floors.size(), 1),
                    "a list with at most one entry for each floor");
  std::vector<Pixels> all;
  for (const Node entry : list) {
    entry.expect_keys({"floor", "per_cell", "size", "runs"});
    Pixels& pixels = all.emplace_back(Pixels{area_under(entry, scenario), entry.at("per_cell").number(),
                                             walls_from_runs(entry.at("size"), entry.at("runs"), loader)});
    if (pixels.per_cell < 1 || pixels.per_cell > limits::side) {
      entry.at("per_cell").fail_expecting(concat("a number from 1 to ", limits::side));
    }
    add_drawn_walls(pixels, scenario.grid, loader);
  }
  return all;
}

}  // namespace sidestep::formats
