// What validation and the readers of cells need of a map.
#pragma once

#include <type_traits>

#include "sidestep/grid.hpp"

namespace sidestep {

/// A map's size, and its walls a cell at a time, so that an edited World need not make its Grid.
class MapView {
 public:
  // NOLINTBEGIN(*-explicit-*): a Grid, a World or a Size is passed as it is
  /// All floor.
  MapView(Size size) : size_(size) {}

  /// Anything with `width`, `height` and `is_floor`. It must outlive the view.
  template <typename Map>
    requires requires(const Map& map) { map.is_floor(Cell{}); }
  MapView(const Map& map)
      : size_{map.width(), map.height()},
        map_(&map),
        is_floor_([](const void* self, Cell cell) -> bool { return static_cast<const Map*>(self)->is_floor(cell); }) {
    if constexpr (std::is_same_v<Map, Grid>) {
      grid_ = &map;
    }
  }
  // NOLINTEND(*-explicit-*)

  [[nodiscard]] int width() const { return size_.width; }
  [[nodiscard]] int height() const { return size_.height; }
  [[nodiscard]] Rect area() const { return {0, 0, width(), height()}; }

  [[nodiscard]] bool contains(Cell cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < width() && cell.y < height();
  }

  /// False off the map.
  [[nodiscard]] bool is_floor(Cell cell) const { return contains(cell) && (map_ == nullptr || is_floor_(map_, cell)); }

  /// Null unless it views a Grid.
  [[nodiscard]] const Grid* grid() const { return grid_; }

 private:
  Size size_;
  const void* map_ = nullptr;
  bool (*is_floor_)(const void*, Cell) = nullptr;
  const Grid* grid_ = nullptr;
};

}  // namespace sidestep
