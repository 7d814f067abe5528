// Cells, sets of cells, and the map of walls.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

namespace sidestep {

/// Column and row, from 0, with the origin at the top left.
struct Cell {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(Cell, Cell) = default;
};

struct Rect {
  int x = 0;
  int y = 0;
  int width = 1;
  int height = 1;

  friend constexpr bool operator==(Rect, Rect) = default;
};

/// How many cells an agent or a mover covers. Its own cell is the top left one.
struct Size {
  int width = 1;
  int height = 1;

  friend constexpr bool operator==(Size, Size) = default;
};

/// A set of cells, kept as rectangles (which may overlap) so that a large area costs no more than one cell.
class Cells {
 public:
  Cells() = default;
  // NOLINTBEGIN(*-explicit-*): `.goal = Cell{7, 3}` reads well
  Cells(Cell cell) { add(cell); }
  Cells(Rect rect) { add(rect); }
  Cells(std::initializer_list<Cell> cells);
  Cells(const std::vector<Cell>& cells);
  // NOLINTEND(*-explicit-*)

  void add(Cell cell) { rects_.push_back({cell.x, cell.y, 1, 1}); }
  void add(Rect rect) { rects_.push_back(rect); }
  void add(const Cells& cells);

  [[nodiscard]] bool empty() const { return rects_.empty(); }
  /// Costs O(rectangles).
  [[nodiscard]] bool contains(Cell cell) const;
  [[nodiscard]] std::span<const Rect> rects() const { return rects_; }

  /// Compares the rectangles as they were added, not the sets that they cover.
  friend bool operator==(const Cells&, const Cells&) = default;

 private:
  std::vector<Rect> rects_;
};

/// Which cells are floor and which are wall: one bit a cell.
class Grid {
 public:
  Grid() = default;

  /// All floor. Throws InputError unless both sides are at least 1 and within the limits.
  Grid(int width, int height);

  /// Rows of equal length in which `wall` is a wall and any other character is floor. Throws InputError.
  [[nodiscard]] static Grid from_rows(std::span<const std::string_view> rows, char wall = '#');
  [[nodiscard]] static Grid from_rows(std::initializer_list<std::string_view> rows, char wall = '#');

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }

  [[nodiscard]] bool contains(Cell cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < width_ && cell.y < height_;
  }

  /// False off the map.
  [[nodiscard]] bool is_floor(Cell cell) const {
    return contains(cell) && ((walls_[byte_of(cell)] >> (cell.x % 8)) & 1) == 0;
  }

  /// Throws InputError off the map.
  void set_wall(Cell cell, bool wall = true);

  friend bool operator==(const Grid&, const Grid&) = default;

 private:
  friend struct GridBits;

  [[nodiscard]] std::size_t byte_of(Cell cell) const {
    return static_cast<std::size_t>(cell.y) * row_bytes_ + static_cast<std::size_t>(cell.x) / 8;
  }

  int width_ = 0;
  int height_ = 0;
  std::size_t row_bytes_ = 0;
  std::vector<std::uint8_t> walls_;
};

}  // namespace sidestep
