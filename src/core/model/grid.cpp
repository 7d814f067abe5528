#include "sidestep/grid.hpp"

#include <algorithm>
#include <string>

#include "core/model/grid_bits.hpp"
#include "core/model/limits.hpp"
#include "core/model/portability.hpp"
#include "sidestep/error.hpp"

namespace sidestep {
namespace {

/// Sets bit x of `bits` where row[x] is `wall`.
void mark_walls(std::string_view row, char wall, std::uint8_t* bits) {
  std::size_t x = 0;
  SIDESTEP_UNROLL_BY_FOUR
  for (; x + 16 <= row.size(); x += 16) {
    const std::uint16_t walls = matches_among_sixteen(&row[x], wall);
    std::memcpy(&bits[x / 8], &walls, sizeof walls);
  }
  for (; x < row.size(); ++x) {
    bits[x / 8] |= static_cast<std::uint8_t>(static_cast<unsigned>(row[x] == wall) << (x % 8));
  }
}

int clamped_side(std::size_t size) { return static_cast<int>(std::min<std::size_t>(size, INT32_MAX)); }

}  // namespace

Cells::Cells(std::initializer_list<Cell> cells) : Cells(std::vector<Cell>(cells)) {}

Cells::Cells(const std::vector<Cell>& cells) {
  rects_.reserve(cells.size());
  for (const Cell cell : cells) {
    add(cell);
  }
}

void Cells::add(const Cells& cells) {
  if (&cells != this) {
    rects_.insert(rects_.end(), cells.rects_.begin(), cells.rects_.end());
  }
}

bool Cells::contains(Cell cell) const {
  return std::any_of(rects_.begin(), rects_.end(), [cell](Rect rect) {
    return cell.x >= rect.x && cell.y >= rect.y && std::int64_t{cell.x} - rect.x < rect.width &&
           std::int64_t{cell.y} - rect.y < rect.height;
  });
}

Grid::Grid(int width, int height) : width_(width), height_(height) {
  const auto size = [&] { return "the map is " + std::to_string(width) + " by " + std::to_string(height) + " cells"; };
  if (width < 1 || height < 1) {
    throw InputError(size() + "; it needs at least one");
  }
  if (width > limits::side || height > limits::side || std::int64_t{width} * height > limits::cells) {
    throw InputError(size() + "; the limit is " + std::to_string(limits::side) + " a side and " +
                     std::to_string(limits::cells) + " in all");
  }
  row_bytes_ = (static_cast<std::size_t>(width) + 63) / 64 * 8;
  walls_.resize(row_bytes_ * static_cast<std::size_t>(height));
}

Grid Grid::from_rows(std::span<const std::string_view> rows, char wall) {
  Grid grid(rows.empty() ? 0 : clamped_side(rows.front().size()), clamped_side(rows.size()));
  for (int y = 0; y < grid.height_; ++y) {
    const std::string_view row = rows[static_cast<std::size_t>(y)];
    if (row.size() != rows.front().size()) {
      throw InputError("map row " + std::to_string(y) + " has " + std::to_string(row.size()) +
                       " cells, but row 0 has " + std::to_string(grid.width_));
    }
    mark_walls(row, wall, &grid.walls_[grid.byte_of({0, y})]);
  }
  return grid;
}

Grid Grid::from_rows(std::initializer_list<std::string_view> rows, char wall) {
  return from_rows(std::span{rows.begin(), rows.size()}, wall);
}

void Grid::set_wall(Cell cell, bool wall) {
  if (!contains(cell)) {
    throw InputError("[" + std::to_string(cell.x) + ", " + std::to_string(cell.y) + "] is off the map");
  }
  const unsigned bit = 1U << static_cast<unsigned>(cell.x % 8);
  std::uint8_t& byte = walls_[byte_of(cell)];
  byte = static_cast<std::uint8_t>(wall ? byte | bit : byte & ~bit);
}

void GridBits::fill(Grid& grid, Rect rect) {
  const int end = rect.x + rect.width;
  for (int y = rect.y; y < rect.y + rect.height; ++y) {
    for (int x = rect.x; x < end; x += 8 - x % 8) {
      grid.walls_[grid.byte_of({x, y})] |= static_cast<std::uint8_t>(((1U << std::min(end - x, 8)) - 1) << (x % 8));
    }
  }
}

}  // namespace sidestep
