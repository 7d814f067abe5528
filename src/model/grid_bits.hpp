// The bits behind a Grid, for code that reads many cells at once.
#pragma once

#include <cstdint>
#include <span>

#include "sidestep/grid.hpp"

namespace sidestep {

struct GridBits {
  /// Bit x % 8 of byte x / 8 is set for a wall. A row is a multiple of 8 bytes, and its spare bits are zero.
  [[nodiscard]] static std::span<const std::uint8_t> walls_of_row(const Grid& grid, int y) {
    return {&grid.walls_[grid.byte_of({0, y})], grid.row_bytes_};
  }
};

}  // namespace sidestep
