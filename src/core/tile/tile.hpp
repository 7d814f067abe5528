// A square of 16 × 16 cells as bits, and the scalar bit tricks on it. bits-inl.hpp has the vector ones.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace sidestep {

inline constexpr int tile_side = 16;

/// A cell's place within its tile: 16 · row + column.
using Spot = std::uint16_t;
inline constexpr Spot no_spot = tile_side * tile_side;

/// Each word holds four rows, the upper rows and the left columns in the lower bits.
struct Tile {
  std::array<std::uint64_t, 4> words;

  static constexpr std::uint64_t first_column = 0x0001'0001'0001'0001;
  static constexpr std::uint64_t last_column = first_column << 15U;
  static constexpr std::uint64_t first_row = 0xFFFF;

  [[nodiscard]] static constexpr Tile full() { return ~Tile{}; }

  [[nodiscard]] static constexpr Tile only(Spot spot) {
    Tile tile{};
    tile.set(spot);
    return tile;
  }

  [[nodiscard]] constexpr bool any() const { return (words[0] | words[1] | words[2] | words[3]) != 0; }
  [[nodiscard]] constexpr bool has(Spot spot) const { return ((words[spot / 64U] >> (spot % 64U)) & 1U) != 0; }
  constexpr void set(Spot spot) { words[spot / 64U] |= std::uint64_t{1} << (spot % 64U); }

  constexpr void flip(Spot spot) { words[spot / 64U] ^= std::uint64_t{1} << (spot % 64U); }

  /// One row's bits for columns `first` to `last`, as far as they lie within a tile. Requires first ≤ last + 1.
  [[nodiscard]] static constexpr std::uint16_t run(int first, int last) {
    return static_cast<std::uint16_t>((1U << std::clamp(last + 1, 0, tile_side)) -
                                      (1U << std::clamp(first, 0, tile_side)));
  }

  using Rows = std::array<std::uint16_t, tile_side>;
  [[nodiscard]] static constexpr Tile of_rows(const Rows& rows) { return std::bit_cast<Tile>(rows); }

  [[nodiscard]] constexpr Rows rows() const { return std::bit_cast<Rows>(*this); }

  [[nodiscard]] constexpr int count() const {
    return std::popcount(words[0]) + std::popcount(words[1]) + std::popcount(words[2]) + std::popcount(words[3]);
  }

  /// Of its cells, those at lower spots.
  [[nodiscard]] constexpr int count_before(Spot spot) const {
    int count = std::popcount(words[spot / 64U] & ((std::uint64_t{1} << (spot % 64U)) - 1));
    for (std::size_t i = 0; i < spot / 64U; ++i) {
      count += std::popcount(words[i]);
    }
    return count;
  }

  /// The leftmost cell of the uppermost row that has one, or no_spot.
  [[nodiscard]] constexpr Spot first() const {
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (words[i] != 0) {
        return static_cast<Spot>(i * 64 + std::countr_zero(words[i]));
      }
    }
    return no_spot;
  }

  template <class Visitor>
  constexpr void for_each(Visitor visit) const {
    for (std::size_t i = 0; i < words.size(); ++i) {
      for (std::uint64_t rest = words[i]; rest != 0; rest &= rest - 1) {
        visit(static_cast<Spot>(i * 64 + std::countr_zero(rest)));
      }
    }
  }

  /// Calls `visit(row, first column, last column)` for each unbroken run of cells.
  template <class Visitor>
  constexpr void for_each_run(Visitor visit) const {
    for (int row = 0; row < tile_side; ++row) {
      auto rest = static_cast<unsigned>((words[row / 4] >> (row % 4 * tile_side)) & first_row);
      while (rest != 0) {
        const int first = std::countr_zero(rest);
        const int end = first + std::countr_one(rest >> first);
        visit(row, first, end - 1);
        rest = rest >> end << end;
      }
    }
  }

  /// Makes it have all of `cells`, or none of them.
  constexpr void assign(const Tile& cells, bool has_them) { *this = has_them ? *this | cells : *this & ~cells; }

  constexpr Tile& operator&=(const Tile& other) { return *this = *this & other; }
  constexpr Tile& operator|=(const Tile& other) { return *this = *this | other; }

  friend constexpr Tile operator~(const Tile& a) { return {{~a.words[0], ~a.words[1], ~a.words[2], ~a.words[3]}}; }
  friend constexpr Tile operator&(const Tile& a, const Tile& b) {
    return {{a.words[0] & b.words[0], a.words[1] & b.words[1], a.words[2] & b.words[2], a.words[3] & b.words[3]}};
  }
  friend constexpr Tile operator|(const Tile& a, const Tile& b) {
    return {{a.words[0] | b.words[0], a.words[1] | b.words[1], a.words[2] | b.words[2], a.words[3] | b.words[3]}};
  }
  friend constexpr Tile operator^(const Tile& a, const Tile& b) {
    return {{a.words[0] ^ b.words[0], a.words[1] ^ b.words[1], a.words[2] ^ b.words[2], a.words[3] ^ b.words[3]}};
  }
  friend constexpr bool operator==(const Tile& a, const Tile& b) { return !(a ^ b).any(); }
};

/// A cell as the number of its bit in an array of tiles, for code that goes a cell at a time.
using Place = std::uint32_t;

[[nodiscard]] inline std::uint64_t word_at(const Tile* plane, Place place) {
  std::uint64_t word = 0;
  std::memcpy(&word, static_cast<const char*>(static_cast<const void*>(plane)) + place / 64 * sizeof word, sizeof word);
  return word;
}
[[nodiscard]] inline bool has(const Tile* plane, Place place) {
  return (word_at(plane, place) >> place % 64 & 1U) != 0;
}
inline void set(Tile* plane, Place place) {
  const std::uint64_t word = word_at(plane, place) | std::uint64_t{1} << place % 64;
  std::memcpy(static_cast<char*>(static_cast<void*>(plane)) + place / 64 * sizeof word, &word, sizeof word);
}

/// Whether a tile has any cell, and on which of its four borders.
struct Extent {
  bool any;
  bool west;
  bool east;
  bool north;
  bool south;
};

[[nodiscard]] constexpr Extent extent_of(const Tile& tile) {
  const std::uint64_t columns = tile.words[0] | tile.words[1] | tile.words[2] | tile.words[3];
  return {.any = columns != 0,
          .west = (columns & Tile::first_column) != 0,
          .east = (columns & Tile::last_column) != 0,
          .north = (tile.words[0] & Tile::first_row) != 0,
          .south = (tile.words[3] >> 48U) != 0};
}

/// The tile of each single spot; that of no_spot is empty.
alignas(64) inline constexpr auto spot_tiles = [] {
  std::array<Tile, no_spot + 1> tiles{};
  for (Spot spot = 0; spot < no_spot; ++spot) {
    tiles[spot] = Tile::only(spot);
  }
  return tiles;
}();

/// A number from 0 to 255 for each cell of a tile, stored one binary digit a tile.
class TileOfBytes {
 public:
  /// Requires that `cells` have had no number yet.
  constexpr void assign(const Tile& cells, std::size_t number) {
    for (; number != 0; number &= number - 1) {
      digits_[std::countr_zero(number)] |= cells;
    }
  }

  [[nodiscard]] constexpr std::size_t at(Spot spot) const {
    std::size_t number = 0;
    for (std::size_t digit = 0; digit < digits_.size(); ++digit) {
      number |= static_cast<std::size_t>(digits_[digit].has(spot)) << digit;
    }
    return number;
  }

  [[nodiscard]] constexpr Tile at_most(std::size_t number) const {
    Tile above{};
    for (std::size_t digit = 0; digit < digits_.size(); ++digit) {
      above = ((number >> digit) & 1U) != 0 ? above & digits_[digit] : above | digits_[digit];
    }
    return ~above;
  }

 private:
  std::array<Tile, 8> digits_{};
};

/// Bit i becomes the lowest bit of byte i.
[[nodiscard]] constexpr std::uint64_t bits_as_bytes(std::uint8_t bits) {
  constexpr std::uint64_t ones = 0x0101'0101'0101'0101;
  return ((bits * ones & 0x8040'2010'0804'0201) + 0x7F * ones) >> 7U & ones;
}

}  // namespace sidestep
