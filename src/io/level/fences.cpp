#include "io/level/fences.hpp"

#include <algorithm>
#include <cmath>

#include "io/level/ground.hpp"

namespace sidestep::foreign {
namespace {

/// In cells: how far from a line of the grid a hand may draw a fence.
constexpr double fence_slack = 0.125;

/// The line of the grid that both coordinates are on.
std::optional<int> shared_line(double a, double b) {
  const int line = whole_cells(a + 0.5);
  return std::max(std::abs(a - line), std::abs(b - line)) <= fence_slack ? std::optional{line} : std::nullopt;
}

struct FencedCell {
  unsigned fenced;
  unsigned enter = all_ways;
  unsigned leave = all_ways;
};

/// By row and column.
using FencedCells = std::map<std::pair<int, int>, FencedCell>;

void take_directions(const Terrain& entry, FencedCells& cells, Loader& loader) {
  for (const Rect rect : entry.cells.rects()) {
    for (int y = rect.y; y < rect.y + rect.height; ++y) {
      const auto end = cells.lower_bound({y, rect.x + rect.width});
      loader.spend(10);
      for (auto cell = cells.lower_bound({y, rect.x}); cell != end; ++cell) {
        loader.spend(2);
        cell->second.enter = entry.enter ? bits_of(*entry.enter) : cell->second.enter;
        cell->second.leave = entry.leave ? bits_of(*entry.leave) : cell->second.leave;
      }
    }
  }
}

}  // namespace

bool Fences::add_segment(Point from, Point to) {
  const auto row = shared_line(from.y, to.y);
  const auto column = shared_line(from.x, to.x);
  if (row.has_value() == column.has_value()) {
    return row.has_value();
  }
  const auto [first, end] = row ? span_of(from.x, to.x) : span_of(from.y, to.y);
  const int last = std::min(end, row ? grid_->width() : grid_->height());
  for (int along = std::max(first, 0); along < last; ++along) {
    steps_->take(1);
    loader_->spend(20);
    loader_->charge(16 * sizeof(Rect));
    if (row) {
      sides_[{*row - 1, along}] |= bits_of({.down = true});
      sides_[{*row, along}] |= bits_of({.up = true});
    } else {
      sides_[{along, *column - 1}] |= bits_of({.right = true});
      sides_[{along, *column}] |= bits_of({.left = true});
    }
  }
  return true;
}

Cells Fences::add(const Shape& wall) {
  const auto [low, high] = extent_of(wall);
  const bool is_dot = high.x - low.x <= 2 * fence_slack && high.y - low.y <= 2 * fence_slack;
  if (is_dot || wall.kind != Shape::Kind::line) {
    const bool is_flat = !is_dot && (low.x == high.x || low.y == high.y);
    return is_flat && add_segment(low, high) ? Cells{} : cells_of(wall, *grid_, *steps_);
  }
  Cells cells;
  Shape rest{Shape::Kind::line, {wall.points.front()}};
  const auto finish_rest = [&] {
    if (rest.points.size() > 1) {
      cells.add(cells_of(rest, *grid_, *steps_));
    }
    rest.points.clear();
  };
  for (std::size_t i = 1; i < wall.points.size(); ++i) {
    if (add_segment(wall.points[i - 1], wall.points[i])) {
      finish_rest();
    }
    rest.points.push_back(wall.points[i]);
  }
  finish_rest();
  return cells;
}

bool Fences::add_to(std::vector<Terrain>& terrain) const {
  FencedCells cells;
  for (const auto& [at, sides] : sides_) {
    const auto [y, x] = at;
    unsigned fenced = 0;
    for (unsigned side = 0; side < side_steps.size(); ++side) {
      const Cell beyond{x + side_steps.at(side).x, y + side_steps.at(side).y};
      fenced |= grid_->is_floor({x, y}) && grid_->is_floor(beyond) ? sides & 1U << side : 0;
    }
    if (fenced != 0) {
      cells.emplace(at, FencedCell{fenced});
    }
  }
  for (const Terrain& entry : terrain) {
    if (!cells.empty() && has_directions(entry)) {
      take_directions(entry, cells, *loader_);
    }
  }
  std::map<std::pair<unsigned, unsigned>, Cells> alike;
  for (const auto& [at, ways] : cells) {
    // A step that enters through a side travels the opposite way.
    const unsigned inwards = ways.fenced << 2U | ways.fenced >> 2U;
    alike[{ways.enter & ~inwards, ways.leave & ~ways.fenced}].add(Cell{at.second, at.first});
  }
  for (auto& [ways, members] : alike) {
    terrain.push_back({.cells = std::move(members), .enter = ways_in(ways.first), .leave = ways_in(ways.second)});
  }
  return !cells.empty();
}

}  // namespace sidestep::foreign
