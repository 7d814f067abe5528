// The bits behind a Grid, for code that reads many cells at once.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

#include "core/model/portability.hpp"
#include "sidestep/grid.hpp"

namespace sidestep {

static_assert(std::endian::native == std::endian::little, "bytes, rows and words share one bit order");

/// Bit i is set if text[i] is `wanted`, for i below 16.
[[nodiscard]] inline std::uint16_t matches_among_sixteen(const char* text, char wanted) {
#ifdef SIDESTEP_X86_64  // Every one has SSE2, so it needs no dispatch; Highway 1.0 has no target for it.
  __m128i bytes;
  std::memcpy(&bytes, text, sizeof bytes);
  return static_cast<std::uint16_t>(_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(wanted))));
#else
  unsigned matches = 0;
  for (unsigned i = 0; i < 16; ++i) {
    matches |= static_cast<unsigned>(text[i] == wanted) << i;
  }
  return static_cast<std::uint16_t>(matches);
#endif
}

struct GridBits {
  /// Bit x % 8 of byte x / 8 is set for a wall. A row is a multiple of 8 bytes, and its spare bits are zero.
  [[nodiscard]] static std::span<const std::uint8_t> walls_of_row(const Grid& grid, int y) {
    return {&grid.walls_[grid.byte_of({0, y})], grid.row_bytes_};
  }

  /// Makes walls of a rectangle that lies on the map.
  static void fill(Grid& grid, Rect rect);

  /// Sets the walls of sixteen cells from `first`, whose column is a multiple of 16. Bits past the map must be zero.
  static void set_sixteen(Grid& grid, Cell first, std::uint16_t walls) {
    std::memcpy(&grid.walls_[grid.byte_of(first)], &walls, sizeof walls);
  }
};

}  // namespace sidestep
