// The bits behind a Grid, for code that reads many cells at once.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

#include "sidestep/grid.hpp"

namespace sidestep {

static_assert(std::endian::native == std::endian::little, "bytes, rows and words share one bit order");

/// Bit i is set if text[i] is `wanted`.
[[nodiscard]] inline std::uint8_t matches_among_eight(const char* text, char wanted) {
  constexpr std::uint64_t each_byte = 0x0101'0101'0101'0101;
  constexpr std::uint64_t low_bits = 0x7F * each_byte;
  constexpr std::uint64_t gather_top_bits = 0x0002'0408'1020'4081;
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, text, sizeof bytes);
  const std::uint64_t unlike = bytes ^ (static_cast<std::uint8_t>(wanted) * each_byte);
  const std::uint64_t top_bit_where_zero = ~(((unlike & low_bits) + low_bits) | unlike | low_bits);
  return static_cast<std::uint8_t>((top_bit_where_zero * gather_top_bits) >> 56U);
}

struct GridBits {
  /// Bit x % 8 of byte x / 8 is set for a wall. A row is a multiple of 8 bytes, and its spare bits are zero.
  [[nodiscard]] static std::span<const std::uint8_t> walls_of_row(const Grid& grid, int y) {
    return {&grid.walls_[grid.byte_of({0, y})], grid.row_bytes_};
  }
};

}  // namespace sidestep
