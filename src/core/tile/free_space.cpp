#include "core/tile/free_space.hpp"

#include "core/tile/geometry.hpp"
#include "core/tile/ground.hpp"

namespace sidestep {
namespace {

/// The walls under one floor, or under the whole map.
struct WallPixels {
  Rect area;
  double per_cell;
  const Grid* grid;
  /// The part of `grid` that they are.
  Rect part;

  /// Calls `visit(box)` for each run of them in a row.
  template <class Visitor>
  void for_each_run(Meter& meter, Visitor visit) const {
    for (int y = 0; y < part.height; ++y) {
      meter.spend(part.width / 4);
      for (int x = 0, first = 0; x <= part.width; ++x) {
        if (x == part.width || grid->is_floor({part.x + x, y})) {
          if (first < x) {
            visit(box_of({first, y, x - first, 1}));
          }
          first = x + 1;
        }
      }
    }
  }

  [[nodiscard]] Box box_of(Rect pixels) const {
    const double left = area.x - 0.5;
    const double bottom = area.height - 0.5;
    return {left + pixels.x / per_cell, bottom - (part.height - pixels.y) / per_cell,
            left + (pixels.x + pixels.width) / per_cell, bottom - (part.height - pixels.y - pixels.height) / per_cell};
  }

  /// The first and last column whose cells in row `y` are nearer to the box than `distance`. There may be none.
  [[nodiscard]] std::pair<int, int> columns_near(const Box& box, int y, double distance) const {
    const double dy = std::max({box.top - y, y - box.bottom, 0.0});
    if (dy >= distance) {
      return {area.x, area.x - 1};
    }
    const double half = std::sqrt(distance * distance - dy * dy);
    return {std::max(static_cast<int>(std::floor(box.left - half)) + 1, area.x),
            std::min(static_cast<int>(std::ceil(box.right + half)), area.x + area.width) - 1};
  }

  template <class Visitor>
  void for_each_row_near(const Box& box, double distance, Visitor visit) const {
    const int last = std::min(static_cast<int>(box.bottom + distance), area.height - 1);
    for (int y = std::max(static_cast<int>(box.top - distance), 0); y <= last; ++y) {
      visit(y);
    }
  }
};

std::vector<WallPixels> walls_by_floor(const Ground& map, std::span<const Pixels> pixels) {
  std::vector<Rect> areas;
  for (const Floor& floor : map.floor_list()) {
    areas.push_back(floor.area);
  }
  areas.resize(std::max<std::size_t>(areas.size(), 1), {0, 0, map.grid().width(), map.grid().height()});
  std::vector<WallPixels> walls;
  for (const Rect area : areas) {
    const auto own = std::ranges::find(pixels, area, &Pixels::area);
    walls.push_back(
        own == pixels.end()
            ? WallPixels{area, 1, &map.grid(), area}
            : WallPixels{area, own->per_cell, &own->walls, {0, 0, own->walls.width(), own->walls.height()}});
  }
  return walls;
}

void clear_rect(std::vector<Tile>& cells, const Layout& layout, Rect rect) {
  if (rect.width > 0 && rect.height > 0) {
    layout.for_each_tile(rect, [&](TileIndex tile, Cell origin) { cells[tile] &= ~rect_in_tile(rect, origin); });
  }
}

void drop_cells_near(const WallPixels& walls, double distance, const Layout& layout, std::vector<Tile>& cells,
                     Meter& meter) {
  // Coarse cells can overhang the pixels at the top and on the right.
  const Rect area = walls.area;
  const Box all = walls.box_of({0, 0, walls.part.width, walls.part.height});
  const int first_beyond = static_cast<int>(std::floor(all.right + contact_tolerance)) + 1;
  clear_rect(cells, layout, {first_beyond, 0, area.x + area.width - first_beyond, area.height});
  clear_rect(cells, layout, {area.x, 0, area.width, static_cast<int>(std::ceil(all.top - contact_tolerance))});
  walls.for_each_run(meter, [&](const Box& box) {
    walls.for_each_row_near(box, distance, [&](int y) {
      const auto [first, last] = walls.columns_near(box, y, distance);
      clear_rect(cells, layout, {first, y, last - first + 1, 1});
      meter.spend(2 + std::max(last - first, 0) / tile_side);
    });
  });
}

/// One end of a step that scrapes a wall is within half a step of touching it.
void find_scraping_steps(const WallPixels& walls, double radius, Direction count, const Layout& layout,
                         FreeSpace& space, Meter& meter) {
  const double distance = contact_distance(radius);
  const auto fits = [&](Cell cell) { return has(space.cells.data(), layout.place_of(cell)); };
  const auto test_steps_into = [&](Cell cell, const Box& box) {
    for (Direction direction = 0; direction < count && fits(cell); ++direction) {
      if (const Cell from = neighbour_of(cell, opposite(direction)); fits(from) && overlap({from, cell}, box, radius)) {
        for (const auto& [way, to] : {std::pair{direction, cell}, std::pair{opposite(direction), from}}) {
          space.scraping[way].resize(layout.size());
          set(space.scraping[way].data(), layout.place_of(to));
        }
      }
    }
    meter.spend(4);
  };
  walls.for_each_run(meter, [&](const Box& box) {
    walls.for_each_row_near(box, distance + 0.75, [&](int y) {
      const auto [first, last] = walls.columns_near(box, y, distance + 0.75);
      const auto [first_blocked, last_blocked] = walls.columns_near(box, y, distance);
      for (int x = first; x <= last; x = std::max(x, x >= first_blocked ? last_blocked : x) + 1) {
        test_steps_into({x, y}, box);
      }
    });
  });
}

}  // namespace

FreeSpace free_space(const Ground& map, std::span<const Pixels> pixels, double radius, bool diagonal, Meter& meter) {
  const Layout& layout = map.layout();
  FreeSpace space{{map.floor(), map.floor() + layout.size()}, {}};
  for (const WallPixels& walls : walls_by_floor(map, pixels)) {
    drop_cells_near(walls, contact_distance(radius), layout, space.cells, meter);
    // A straight step is nearest to a whole cell at one of its ends.
    if (diagonal || walls.grid != &map.grid()) {
      find_scraping_steps(walls, radius, diagonal ? 8 : 4, layout, space, meter);
    }
  }
  return space;
}

}  // namespace sidestep
