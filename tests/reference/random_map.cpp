#include "reference/random_map.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace sidestep::reference {
namespace {

Rect random_room(Choices& choices, Shape shape) {
  const auto near_boundary = [&] { return choices.pick({15, 16, 17, 17, 18, 19, 31, 32, 33, 34}); };
  switch (shape) {
    case Shape::tiny:
    case Shape::small:
      return {0, 0, choices.between(2, 8), choices.between(1, 6)};
    case Shape::straddling:
      return {tile_side - choices.between(1, 4), tile_side - choices.between(1, 4), choices.between(3, 8),
              choices.between(2, 7)};
    case Shape::boundary:
      return {0, 0, near_boundary(), choices.chance(20) ? near_boundary() : choices.between(1, 5)};
    case Shape::corridor:
      return {0, choices.pick({0, 0, 0, tile_side - 1}), choices.between(2 * tile_side + 1, 8 * tile_side),
              choices.between(1, 4)};
    case Shape::crowd:
      return {0, 0, choices.between(10, 50), choices.pick({2, 3, 4, 6, 9, 18})};
    case Shape::coprime:
      return {choices.pick({0, 0, tile_side - 3}), 0, choices.between(4, 8), choices.between(1, 3)};
    case Shape::large: {
      const int most = choices.pick({70, 70, 70, 90, 90, 90, 130, 200});
      return {0, 0, choices.between(std::max(60, most - 20), most), choices.between(std::max(60, most - 20), most)};
    }
    case Shape::dungeon:
      return {0, 0, choices.between(2, 4) * tile_side + 2, choices.between(1, 4) * tile_side + 2};
    case Shape::rooms:
      return {choices.pick({0, 0, tile_side - 4}), choices.pick({0, 0, 0, tile_side - 2}), choices.between(5, 11),
              choices.between(2, 5)};
    case Shape::slow:
      break;
  }
  return {choices.pick({0, 0, tile_side - 3}), 0, choices.pick({5, 7, 9, 12, 18, 35, 52}), choices.between(1, 4)};
}

}  // namespace

RandomMap::RandomMap(Choices& choices, Shape shape, bool divided)
    : choices_(&choices), room_(random_room(choices, shape)), divided_(divided) {
  if (choices.chance(50)) {
    room_ = {room_.y, room_.x, room_.height, room_.width};
  }
  grid_ = Grid(room_.x + room_.width, room_.y + room_.height);
  fill({0, 0, grid_.width(), grid_.height()}, true);
  if (shape == Shape::rooms) {
    dig_rooms();
  } else {
    shape == Shape::dungeon ? dig_passages() : add_walls(shape);
  }
  if (divided && room_.width >= 3 && choices.chance(75)) {
    add_floors();
  } else {
    if (divided) {
      fill(barrier(), true);
    }
    grid_.set_wall(any_cell(), false);
  }
  list_floor();
}

RandomMap::RandomMap(Choices& choices, Grid grid, Rect room) : choices_(&choices), room_(room), grid_(std::move(grid)) {
  list_floor();
}

/// Two or more, each with some open cell. One has the map's whole height.
void RandomMap::add_floors() {
  const int end = grid_.width();
  for (int left = 0; left < end;) {
    const int first = std::max(left, room_.x);
    const bool last = left > 0 && (end - first < 3 || choices_->chance(65));
    const int right = last ? end : choices_->between(first + 1, end - 2);
    const int height = choices_->chance(30) ? choices_->between(room_.y + 1, grid_.height()) : grid_.height();
    floors_.push_back({"floor" + std::to_string(floors_.size()), {left, 0, right - left, height}});
    grid_.set_wall({choices_->between(first, right - 1), choices_->between(room_.y, height - 1)}, false);
    left = right + 1;
  }
  choices_->pick_from(floors_).area.height = grid_.height();
  for (const auto& [name, area] : floors_) {
    fill({area.x, area.height, area.width, grid_.height() - area.height}, true);
    fill({area.x + area.width, 0, area.x + area.width < end ? 1 : 0, grid_.height()}, true);
  }
}

void RandomMap::list_floor() {
  for (int i = 0; i < room_.width * room_.height; ++i) {
    if (const Cell cell{room_.x + i % room_.width, room_.y + i / room_.width}; grid_.is_floor(cell)) {
      floor_.push_back(cell);
    }
  }
}

void RandomMap::fill(Rect rect, bool wall) {
  for (int i = 0; i < rect.width * rect.height; ++i) {
    grid_.set_wall({rect.x + i % rect.width, rect.y + i / rect.width}, wall);
  }
}

/// Each is straight, and begins on an earlier one. Most end beside a tile's border, so that the next may follow it.
void RandomMap::dig_passages() {
  const auto near = [this](int from, int size) {
    const int border = (from / tile_side + choices_->between(-1, 2)) * tile_side - choices_->between(0, 1);
    return std::clamp(choices_->chance(80) ? border : from + choices_->between(-6, 6), 0, size - 1);
  };
  std::vector<Cell> ends{any_cell()};
  for (int cells = choices_->between(60, 220); cells > 0;) {
    const Cell from = choices_->chance(70) ? ends.back() : choices_->pick_from(ends);
    const Cell to =
        choices_->chance(50) ? Cell{near(from.x, room_.width), from.y} : Cell{from.x, near(from.y, room_.height)};
    const Rect passage{std::min(from.x, to.x), std::min(from.y, to.y), std::abs(from.x - to.x) + 1,
                       std::abs(from.y - to.y) + 1};
    fill(passage, false);
    ends.push_back(to);
    cells -= passage.width * passage.height;
  }
}

/// Parts the room with walls right across it, and opens most stretches of wall between two rooms.
void RandomMap::dig_rooms() {
  const auto cut = [this](int first, int size) {
    std::vector<std::pair<int, int>> parts;
    for (int at = first; at < first + size; at += parts.back().second + 1) {
      const int length = choices_->between(1, 3);
      parts.emplace_back(at, first + size - at - length < 2 ? first + size - at : length);
    }
    return parts;
  };
  const auto columns = cut(room_.x, room_.width);
  for (const auto& [y, height] : cut(room_.y, room_.height)) {
    for (const auto& [x, width] : columns) {
      fill({x, y, width, height}, false);
      if (x > room_.x && choices_->chance(85)) {
        fill(choices_->chance(20) ? Rect{x - 1, y, 1, height} : Rect{x - 1, y + choices_->between(0, height - 1)},
             false);
      }
      if (y > room_.y && choices_->chance(85)) {
        fill(choices_->chance(20) ? Rect{x, y - 1, width, 1} : Rect{x + choices_->between(0, width - 1), y - 1}, false);
      }
    }
  }
}

void RandomMap::add_walls(Shape shape) {
  fill(room_, false);
  // Few walls are enough to cut a long thin room in two.
  const int thickness = std::min(room_.width, room_.height);
  const bool compact = shape == Shape::small || shape == Shape::straddling || thickness > 8;
  const int percent = compact ? choices_->pick({0, 10, 20, 35}) : choices_->pick({0, 1, 3}) * (thickness - 1);
  for (int walls = room_.width * room_.height * percent / 100; walls > 0; --walls) {
    grid_.set_wall(any_cell());
  }
  for (int barriers = choices_->pick({0, 0, 0, 1, 2, 4}); barriers > 0; --barriers) {
    const Rect line = barrier();
    fill(line, true);
    grid_.set_wall({line.x + choices_->between(0, line.width - 1), line.y + choices_->between(0, line.height - 1)},
                   false);
  }
}

Cell RandomMap::floor_near(Cell cell) const {
  const auto distance = [cell](Cell other) { return std::abs(other.x - cell.x) + std::abs(other.y - cell.y); };
  return *std::min_element(floor_.begin(), floor_.end(), [&](Cell a, Cell b) { return distance(a) < distance(b); });
}

Cell RandomMap::any_cell() {
  return {room_.x + choices_->between(0, room_.width - 1), room_.y + choices_->between(0, room_.height - 1)};
}

Cell RandomMap::cell_near(Cell cell, int reach) {
  return {std::clamp(cell.x + choices_->between(-reach, reach), room_.x, room_.x + room_.width - 1),
          std::clamp(cell.y + choices_->between(-reach, reach), room_.y, room_.y + room_.height - 1)};
}

Rect RandomMap::barrier_through(Cell cell) const {
  return room_.width >= room_.height ? Rect{cell.x, room_.y, 1, room_.height} : Rect{room_.x, cell.y, room_.width, 1};
}

Cells RandomMap::some_cells() {
  Cells cells = floor_cell();
  for (int more = choices_->pick({0, 0, 0, 0, 1, 3}); more > 0; --more) {
    cells.add(any_cell());
  }
  if (choices_->chance(10)) {
    const Cell corner = any_cell();
    cells.add(rect_at(corner, choices_->pick({2, 2, 20})));
  }
  return cells;
}

Rect RandomMap::rect_at(Cell cell, int reach) {
  const Cell far = cell_near(cell, reach);
  return {std::min(cell.x, far.x), std::min(cell.y, far.y), std::abs(cell.x - far.x) + 1, std::abs(cell.y - far.y) + 1};
}

}  // namespace sidestep::reference
