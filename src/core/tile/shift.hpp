// Moves all the cells of a tile one step, in plain words. bits-inl.hpp does the same in vector registers.
#pragma once

#include "core/tile/gait.hpp"
#include "core/tile/layout.hpp"

namespace sidestep {

/// Takes in the column that crosses over from the tile `behind`.
template <int dx>
[[nodiscard]] constexpr Tile shifted_across(const Tile& here, const Tile& behind) {
  Tile moved{};
  for (std::size_t i = 0; i < moved.words.size(); ++i) {
    moved.words[i] = dx > 0
                         ? (here.words[i] & ~Tile::last_column) << 1U | (behind.words[i] & Tile::last_column) >> 15U
                         : (here.words[i] & ~Tile::first_column) >> 1U | (behind.words[i] & Tile::first_column) << 15U;
  }
  return moved;
}

/// Takes in the row that crosses over from the tile `behind`.
template <int dy>
[[nodiscard]] constexpr Tile shifted_along(const Tile& here, const Tile& behind) {
  const auto& [a, b, c, d] = here.words;
  if constexpr (dy > 0) {
    return {{a << 16U | behind.words[3] >> 48U, b << 16U | a >> 48U, c << 16U | b >> 48U, d << 16U | c >> 48U}};
  }
  return {{a >> 16U | b << 48U, b >> 16U | c << 48U, c >> 16U | d << 48U, d >> 16U | behind.words[0] << 48U}};
}

/// For each spot, those of its tile that are a straight step away.
alignas(64) inline constexpr auto spots_beside = [] {
  std::array<Tile, no_spot> tiles{};
  for (Spot spot = 0; spot < no_spot; ++spot) {
    const Tile cell = Tile::only(spot);
    tiles[spot] = shifted_across<1>(cell, {}) | shifted_across<-1>(cell, {}) | shifted_along<1>(cell, {}) |
                  shifted_along<-1>(cell, {});
  }
  return tiles;
}();

/// The cells of a tile that a step in `direction` enters. `from(d)` gives the cells that take the step in the
/// neighbour in direction d, or for no_direction in the tile itself.
template <Direction direction, class From>
[[nodiscard]] constexpr Tile stepped(From from) {
  constexpr Cell way = directions[direction];
  const auto behind = [&from](int dx, int dy) -> decltype(auto) { return from(direction_between({dx, dy}, {})); };
  if constexpr (way.y == 0) {
    return shifted_across<way.x>(behind(0, 0), behind(way.x, 0));
  } else if constexpr (way.x == 0) {
    return shifted_along<way.y>(behind(0, 0), behind(0, way.y));
  } else {
    return shifted_along<way.y>(shifted_across<way.x>(behind(0, 0), behind(way.x, 0)),
                                shifted_across<way.x>(behind(0, way.y), behind(way.x, way.y)));
  }
}

/// Calls `visit.operator()<direction>()` for each of the first `count` directions.
template <Direction count, class Visitor>
constexpr void for_each_direction(Visitor visit) {
  [&]<Direction... direction>(std::integer_sequence<Direction, direction...>) {
    (visit.template operator()<direction>(), ...);
  }(std::make_integer_sequence<Direction, count>{});
}

/// `stepped` for a whole plane of tiles.
[[nodiscard]] inline Tile stepped(const Tile* plane, const Layout& layout, TileIndex tile, Direction direction) {
  Tile cells{};
  for_each_direction<8>([&]<Direction each>() {
    if (each == direction) {
      cells = stepped<each>([&](Direction side) -> const Tile& { return plane[layout.neighbour(tile, side)]; });
    }
  });
  return cells;
}

/// Calls `visit(tile, cells)` for the cells that are a step from those of one tile, in it and in its neighbours.
template <class Visitor>
void for_each_part_beside(const Layout& layout, TileIndex tile, const Tile& cells, bool diagonal, Visitor visit) {
  const Tile in_rows = shifted_across<1>(cells, {}) | shifted_across<-1>(cells, {});
  const auto with_columns = [&](TileIndex column, const Tile& sideways, const Tile& upright) {
    const Extent extent = extent_of(upright);
    visit(column, sideways | shifted_along<1>(upright, {}) | shifted_along<-1>(upright, {}));
    if (extent.south) {
      visit(column + layout.stride(), shifted_along<1>({}, upright));
    }
    if (extent.north) {
      visit(column - layout.stride(), shifted_along<-1>({}, upright));
    }
  };
  with_columns(tile, in_rows, diagonal ? cells | in_rows : cells);
  if (const Tile east = shifted_across<1>({}, cells); east.any()) {
    with_columns(tile + 1, east, diagonal ? east : Tile{});
  }
  if (const Tile west = shifted_across<-1>({}, cells); west.any()) {
    with_columns(tile - 1, west, diagonal ? west : Tile{});
  }
}

/// Adds what eastward steps reach within `open`, from the cells and from those of the tile to the west. The carries of
/// a sum run along each row.
[[nodiscard]] constexpr Tile run_east(Tile cells, const Tile& west, const Tile& open) {
  constexpr std::uint64_t inner = ~Tile::last_column;
  for (std::size_t i = 0; i < cells.words.size(); ++i) {
    const std::uint64_t entered = ((cells.words[i] & inner) << 1U | (west.words[i] & ~inner) >> 15U) & open.words[i];
    const std::uint64_t carries = ((open.words[i] & inner) + (entered & inner)) ^ ((open.words[i] ^ entered) & inner);
    cells.words[i] |= entered | (carries & open.words[i]);
  }
  return cells;
}

[[nodiscard]] constexpr Tile run_south(Tile cells, const Tile& north, const Tile& open) {
  std::uint64_t above = north.words[3];
  for (std::size_t i = 0; i < cells.words.size(); ++i) {
    std::uint64_t word = cells.words[i] | (above >> 48U & open.words[i]);
    word |= word << 16U & open.words[i];
    above = cells.words[i] = word | (word << 32U & open.words[i] & open.words[i] << 16U);
  }
  return cells;
}

/// With its columns, its rows or both in reverse order.
[[nodiscard]] constexpr Tile mirrored(Tile cells, bool columns, bool rows) {
  const auto swap = [&cells](unsigned width) {
    const std::uint64_t lower = UINT64_MAX / ((std::uint64_t{1} << width) + 1);
    for (std::uint64_t& word : cells.words) {
      word = (word & lower) << width | (word >> width & lower);
    }
  };
  if (columns) {
    swap(1), swap(2), swap(4), swap(8);
  }
  if (rows) {
    swap(16), swap(32);
    std::ranges::reverse(cells.words);
  }
  return cells;
}

}  // namespace sidestep
