// A contest input in a form that is easy to invent and to shrink.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "sidestep/grid.hpp"

namespace sidestep::contest {

struct Direction {
  std::string_view word;
  int dx;
  int dy;

  [[nodiscard]] constexpr Cell from(Cell cell, int steps = 1) const {
    return {cell.x + steps * dx, cell.y + steps * dy};
  }
};

inline constexpr std::array<Direction, 4> directions{{{"UP", 0, -1}, {"DOWN", 0, 1}, {"LEFT", -1, 0}, {"RIGHT", 1, 0}}};

struct Zombie {
  Cell start;
  Direction direction;
};

/// One case.
struct Puzzle {
  /// In the problem's own letters.
  std::vector<std::string> rows{};
  /// Arcade only: the zombies, and the cells in the track of each.
  std::vector<Zombie> zombies{};
  int track_length = 0;

  [[nodiscard]] int width() const { return rows.empty() ? 0 : static_cast<int>(rows.front().size()); }
  [[nodiscard]] int height() const { return static_cast<int>(rows.size()); }

  [[nodiscard]] bool contains(Cell cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < width() && cell.y < height();
  }
  /// False off the map.
  [[nodiscard]] bool holds(Cell cell, char letter) const { return contains(cell) && rows[cell.y][cell.x] == letter; }
  void set(Cell cell, char letter) { rows[cell.y][cell.x] = letter; }

  [[nodiscard]] std::vector<Cell> cells_of(char letter) const {
    std::vector<Cell> cells;
    for (int y = 0; y < height(); ++y) {
      for (auto x = rows[y].find(letter); x != std::string::npos; x = rows[y].find(letter, x + 1)) {
        cells.push_back({static_cast<int>(x), y});
      }
    }
    return cells;
  }

  [[nodiscard]] bool has_sides_within(int least, int greatest) const {
    return std::min(width(), height()) >= least && std::max(width(), height()) <= greatest;
  }

  /// Whether every cell of the zombie's track is `letter`.
  [[nodiscard]] bool track_holds(const Zombie& zombie, char letter) const {
    for (int step = 0; step < track_length; ++step) {
      if (!holds(zombie.direction.from(zombie.start, step), letter)) {
        return false;
      }
    }
    return true;
  }

  /// The rows, a line each.
  [[nodiscard]] std::string map_text() const {
    std::string text;
    for (const std::string& row : rows) {
      text += row + '\n';
    }
    return text;
  }
};

using Input = std::vector<Puzzle>;

}  // namespace sidestep::contest
