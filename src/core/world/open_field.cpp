#include "core/world/open_field.hpp"

#include "core/model/pace.hpp"

namespace sidestep {
namespace {

/// How far the range from `least` to `most` lies outside the `size` places from `first`.
int axis_gap(int first, int size, int least, int most) {
  return std::max({first - most, least - (first + size - 1), 0});
}

}  // namespace

OpenField::OpenField(const Spread& spread, const std::map<int, Cells>& sources_by_lag, const Grid& grid)
    : start_(spread.start), speed_(spread.speed), diagonal_(spread.moves == 8), layout_(grid) {
  for (const auto& [lag, cells] : sources_by_lag) {
    for (const Rect rect : cells.rects()) {
      sources_.emplace_back(rect, lag);
    }
  }
}

int OpenField::distance(Cell least, Cell most) const {
  int nearest = INT32_MAX;
  for (const auto& [source, lag] : sources_) {
    const int dx = axis_gap(source.x, source.width, least.x, most.x);
    const int dy = axis_gap(source.y, source.height, least.y, most.y);
    nearest = std::min(nearest, lag + (diagonal_ ? std::max(dx, dy) : dx + dy));
  }
  return nearest;
}

Tick OpenField::tick_of(Tick distance) const { return start_ + ticks_for(speed_, distance); }

Tick OpenField::onset(Cell cell) const { return tick_of(distance(cell, cell)); }

Span OpenField::deadly_at(TileIndex tile, Tick tick) const {
  const Cell origin = layout_.origin(tile);
  const Cell corner{origin.x + tile_side - 1, origin.y + tile_side - 1};
  if (const Tick touched = tick_of(distance(origin, corner)); tick < touched) {
    return {{long_ago, touched}};
  }
  if (const Tick covered = tick_of(distance(corner, origin)); tick >= covered) {
    return {{covered, forever}, Tile::full()};
  }
  const auto radius = static_cast<int>(steps_within(speed_, tick - start_));
  Tile::Rows rows{};
  for (const auto& [source, lag] : sources_) {
    const int left = source.x - origin.x;
    const int top = source.y - origin.y;
    const int spare = radius - lag - (diagonal_ ? 0 : axis_gap(left, source.width, 0, tile_side - 1));
    const int end_row = std::min(top + source.height + spare, tile_side);
    for (int row = std::max(top - spare, 0); spare >= 0 && row < end_row; ++row) {
      const int half = radius - lag - (diagonal_ ? 0 : axis_gap(top, source.height, row, row));
      rows[row] |= Tile::run(left - half, left + source.width - 1 + half);
    }
  }
  return {{tick_of(radius), tick_of(radius + 1)}, Tile::of_rows(rows)};
}

void OpenField::append_changes(std::vector<Window>& changes) const {
  changes.push_back({start_, tick_of(sources_[0].second + Tick{layout_.columns() + layout_.rows()} * tile_side) + 1});
}

}  // namespace sidestep
