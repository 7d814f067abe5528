#include "core/model/floors.hpp"

#include "core/model/validate.hpp"

namespace sidestep {
namespace {

bool lie_side_by_side(std::span<const Floor> floors, const Grid& grid) {
  int next = 0;
  int height = 0;
  for (const auto& [name, area] : floors) {
    if (area.x != next || area.y != 0 || area.width < 1 || area.width > grid.width() - next || area.height < 1) {
      return false;
    }
    next += area.width + 1;
    height = std::max(height, area.height);
    for (int y = 0; y < grid.height(); ++y) {
      for (int x = y < area.height ? next - 1 : area.x; x < next; ++x) {
        if (grid.is_floor({x, y})) {
          return false;
        }
      }
    }
  }
  return next == grid.width() + 1 && height == grid.height();
}

}  // namespace

void validate_floors(std::span<const Floor> floors, const Grid& grid) {
  if (!floors.empty() && !lie_side_by_side(floors, grid)) {
    throw FieldError("map",
                     "floors must fill the map from left to right, with one column of wall between them and wall "
                     "below the shorter ones");
  }
}

}  // namespace sidestep
