// The walls that a robot's disc must keep clear of.
#pragma once

#include <algorithm>

#include "base/cells.hpp"
#include "check/geometry.hpp"
#include "core/model/budget.hpp"
#include "core/model/floors.hpp"

namespace sidestep::checking {

/// The walls of the floor that a cell is on: its pixels, or else its cells.
class FloorWalls {
 public:
  FloorWalls(const Scenario& scenario, const Floors& floors, Cell cell)
      : area_(floors.area_in_reach(cell)), walls_(&scenario.grid), pixels_(area_) {
    const std::vector<Pixels>& all = scenario.pixels;
    const auto found = std::ranges::partition_point(all, [&](const Pixels& p) { return p.area.x < area_.x; });
    if (found != all.end() && found->area == area_) {
      walls_ = &found->walls;
      pixels_ = {0, 0, walls_->width(), walls_->height()};
      per_cell_ = found->per_cell;
      corner_ = {area_.x - 0.5, area_.y + area_.height - 0.5 - pixels_.height / per_cell_};
    }
  }

  [[nodiscard]] Box extent() const { return box_of(pixels_); }

  /// The floor's cell that is nearest to a point.
  [[nodiscard]] Cell cell_at(Point point) const {
    const Rect cell = cells_under({point, point});
    return {std::clamp(cell.x, area_.x, area_.x + area_.width - 1),
            std::clamp(cell.y, area_.y, area_.y + area_.height - 1)};
  }

  /// Calls `visit` with the box of each run of wall along a row, as far as it meets `bounds`.
  template <typename Visitor>
  void for_each_run(const Box& bounds, Meter& meter, const Visitor& visit) const {
    const auto in_pixels = [&](Point point) {
      return Point{(point.x - corner_.x) * per_cell_ - 0.5, (point.y - corner_.y) * per_cell_ - 0.5};
    };
    const Rect under = cells_under({in_pixels(bounds.low), in_pixels(bounds.high)});
    const Rect near = common_part(under, pixels_).value_or(Rect{0, 0, 0, 0});
    for (int y = near.y; y < near.y + near.height; ++y) {
      meter.spend(2 + near.width / 4);
      for (int x = near.x; x < near.x + near.width; ++x) {
        const int first = x;
        while (x < near.x + near.width && !walls_->is_floor({x, y})) {
          ++x;
        }
        if (x > first) {
          visit(box_of({first, y, x - first, 1}));
        }
      }
    }
  }

  /// Whether a disc can go that way, clear of the walls and with its centre on the map.
  [[nodiscard]] bool let_pass(const Segment& way, double radius, Meter& meter) const {
    const auto inside = part_inside(way, bounds_of({extent().low, extent().high}, contact_tolerance));
    bool is_clear = inside && inside->first <= 0 && inside->last >= 1;
    const double reach = overlap_distance(radius);
    for_each_run(bounds_of(way, reach), meter,
                 [&](const Box& run) { is_clear = is_clear && !part_near(way, run, reach); });
    return is_clear;
  }

 private:
  [[nodiscard]] Box box_of(Rect pixels) const {
    return {{corner_.x + pixels.x / per_cell_, corner_.y + pixels.y / per_cell_},
            {corner_.x + (pixels.x + pixels.width) / per_cell_, corner_.y + (pixels.y + pixels.height) / per_cell_}};
  }

  Rect area_;
  const Grid* walls_;
  /// The part of `walls_` that is this floor's.
  Rect pixels_;
  double per_cell_ = 1;
  /// The top left of pixel [0, 0].
  Point corner_{-0.5, -0.5};
};

}  // namespace sidestep::checking
