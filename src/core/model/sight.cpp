#include "core/model/sight.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/model/floors.hpp"
#include "core/model/grid_bits.hpp"

namespace sidestep {
namespace {

/// Whether the line between two centres crosses no wall on the way, and passes between no two that touch at a corner.
bool line_is_clear(const Grid& grid, Cell from, Cell to) {
  const int width = std::abs(to.x - from.x);
  const int height = std::abs(to.y - from.y);
  const Cell step{to.x < from.x ? -1 : 1, to.y < from.y ? -1 : 1};
  // Negative if the line next crosses into another column, positive if into another row, zero at a corner.
  int lead = height - width;
  for (Cell at = from; at != to;) {
    const Cell next{lead <= 0 ? at.x + step.x : at.x, lead >= 0 ? at.y + step.y : at.y};
    if ((next != to && !grid.is_floor(next)) ||
        (lead == 0 && !grid.is_floor({next.x, at.y}) && !grid.is_floor({at.x, next.y}))) {
      return false;
    }
    lead += (lead <= 0 ? 2 * height : 0) - (lead >= 0 ? 2 * width : 0);
    at = next;
  }
  return true;
}

struct Slope {
  int rise = 0;
  int run = 1;

  friend bool operator<(Slope a, Slope b) { return a.rise * b.run < b.rise * a.run; }
};

/// Lines that no wall has cut before `depth`, both ends included.
struct Beam {
  int depth = 1;
  Slope low{0, 1};
  Slope high{1, 1};
};

/// Shadow casting, an eighth of the circle at a time: the cost follows the cells seen, not the range.
class ShadowCaster {
 public:
  ShadowCaster(SightMap map, const Sight& sight, Cell eye, double direction, std::vector<Cell>& seen)
      : map_(map), range_(sight.range), cone_(direction, sight.angle), eye_(eye), seen_(&seen) {}

  void cast(int octant) {
    if (!cone_.meets_octant(octant)) {
      return;
    }
    steep_ = (octant + 1) % 4 >= 2;
    sign_ = {octant >= 2 && octant < 6 ? -1 : 1, octant >= 4 ? -1 : 1};
    for (beams_.assign(1, Beam{}); !beams_.empty();) {
      const Beam beam = beams_.back();
      beams_.pop_back();
      if (beam.depth <= range_) {
        light(beam);
        split(beam);
      }
    }
  }

 private:
  [[nodiscard]] Cell cell_at(int depth, int side) const {
    return {eye_.x + sign_.x * (steep_ ? side : depth), eye_.y + sign_.y * (steep_ ? depth : side)};
  }

  void light(const Beam& beam) {
    // Only the diagonal and a beam of no width can run between two walls that touch at a corner.
    const bool thin = !(beam.low < beam.high);
    const int first = (beam.low.rise * beam.depth + beam.low.run - 1) / beam.low.run;
    const int last = beam.high.rise * beam.depth / beam.high.run;
    for (int side = first; side <= last && within_reach(beam.depth, side, range_); ++side) {
      const Cell cell = cell_at(beam.depth, side);
      if (map_.floor->is_floor(cell) && cone_.contains(cell.x - eye_.x, cell.y - eye_.y) &&
          ((!thin && side != beam.depth) || line_is_clear(*map_.clear, eye_, cell))) {
        seen_->push_back(cell);
      }
    }
  }

  /// Passes on what the walls at this depth leave of the beam.
  void split(Beam beam) {
    const int depth = beam.depth++;
    const int last = std::min(depth, beam.high.rise * depth / beam.high.run + 1);
    for (int side = beam.low.rise * depth / beam.low.run; side <= last; ++side) {
      if (map_.clear->is_floor(cell_at(depth, side))) {
        continue;
      }
      const Slope shadow_begins{2 * side - 1, 2 * depth + 1};
      if (!(shadow_begins < beam.low)) {
        beams_.push_back({beam.depth, beam.low, std::min(shadow_begins, beam.high)});
      }
      beam.low = std::max(beam.low, Slope{2 * side + 1, 2 * depth - 1});
      if (beam.high < beam.low) {
        return;
      }
    }
    beams_.push_back(beam);
  }

  SightMap map_;
  double range_;
  Cone cone_;
  Cell eye_;
  std::vector<Cell>* seen_;
  bool steep_ = false;
  Cell sign_;
  std::vector<Beam> beams_;
};

}  // namespace

Grid with_opaque_gates(Grid grid, std::span<const Gate> gates) {
  for (const Gate& gate : gates) {
    for (const Rect rect : gate.opaque ? gate.cells.rects() : std::span<const Rect>{}) {
      GridBits::fill(grid, rect);
    }
  }
  return grid;
}

SightGrids::SightGrids(const Grid& grid, std::span<const Floor> floors, std::span<const Gate> gates,
                       std::span<const Terrain> terrain, Meter& meter)
    : visible_(grid), unobstructed_(with_opaque_gates(grid, gates)) {
  const Floors storeys(floors, grid);
  for (const Terrain& entry : terrain) {
    for (const Rect rect : entry.sight ? entry.cells.rects() : std::span<const Rect>{}) {
      for (Cell cell{rect.x, rect.y}; cell.y < rect.y + rect.height; ++cell.y) {
        for (cell.x = rect.x; cell.x < rect.x + rect.width; ++cell.x) {
          (grid.is_floor(cell) ? visible_ : unobstructed_)
              .set_wall(cell, entry.sight == Visibility::cover || storeys.is_between(cell));
        }
        meter.spend(static_cast<std::size_t>(rect.width));
      }
    }
  }
}

bool sees(SightMap map, const Sight& sight, Cell eye, double direction, Cell target) {
  const int dx = target.x - eye.x;
  const int dy = target.y - eye.y;
  return within_reach(dx, dy, sight.range) && map.floor->is_floor(target) && line_is_clear(*map.clear, eye, target) &&
         Cone(direction, sight.angle).contains(dx, dy);
}

void append_seen_cells(SightMap map, const Sight& sight, Cell eye, double direction, std::vector<Cell>& seen) {
  if (map.floor->is_floor(eye)) {
    seen.push_back(eye);
  }
  ShadowCaster caster(map, sight, eye, direction, seen);
  for (int octant = 0; octant < 8; ++octant) {
    caster.cast(octant);
  }
}

}  // namespace sidestep
