#include "core/tile/agenda.hpp"

namespace sidestep {
namespace {

/// The cells from which a step in each direction can leave a tile for its neighbour that way.
constexpr auto border_towards = [] {
  std::array<Tile, 8> borders{};
  for (std::size_t direction = 0; direction < borders.size(); ++direction) {
    const auto at_edge = [](int step, int place) { return step == 0 || place == (step > 0 ? tile_side - 1 : 0); };
    Tile::full().for_each([&](Spot spot) {
      if (at_edge(directions[direction].x, spot % tile_side) && at_edge(directions[direction].y, spot / tile_side)) {
        borders[direction].set(spot);
      }
    });
  }
  return borders;
}();

}  // namespace

alignas(64) constexpr std::array<Tile, 256> borders_except = [] {
  std::array<Tile, 256> borders{};
  for (std::size_t awake = 0; awake < borders.size(); ++awake) {
    for (std::size_t direction = 0; direction < border_towards.size(); ++direction) {
      borders[awake] |= ((awake >> direction) & 1U) == 0 ? border_towards[direction] : Tile{};
    }
  }
  return borders;
}();

void Agenda::reset(const Layout& layout) {
  count_ = 0;
  list_.reset(layout.size());
  stamps_.reset(layout.size());
  awake_.reset(layout.size());
  stride_ = layout.stride();
  const auto mark_padding = [&](TileIndex tile, Cell origin) {
    for (std::size_t direction = 0; direction < directions.size(); ++direction) {
      const int column = origin.x / tile_side + directions[direction].x;
      const int row = origin.y / tile_side + directions[direction].y;
      if (column < 0 || row < 0 || column == layout.columns() || row == layout.rows()) {
        awake_[tile] |= static_cast<std::uint16_t>(1U << direction);
      }
    }
  };
  const int width = layout.columns() * tile_side;
  const int height = layout.rows() * tile_side;
  for (const Rect edge :
       {Rect{0, 0, width, 1}, {0, height - 1, width, 1}, {0, 0, 1, height}, {width - 1, 0, 1, height}}) {
    layout.for_each_tile(edge, mark_padding);
  }
}

void Agenda::restart(bool diagonal) {
  for (const TileIndex tile : tiles()) {
    flip(tile);
  }
  count_ = 0;
  reviewing_ = false;
  diagonal_ = diagonal;
}

/// From asleep to listed or back, as the tile and its neighbours know it.
void Agenda::flip(TileIndex tile) {
  const auto tell = [&](Direction first) {
    for (Direction direction = first; direction < first + 4; ++direction) {
      awake_[neighbour(tile, direction)] ^= static_cast<std::uint16_t>(1U << opposite(direction));
    }
  };
  awake_[tile] ^= listed_bit;
  tell(0);
  if (diagonal_) {
    tell(4);
  }
}

void Agenda::add(TileIndex tile) {
  stamps_[tile] = stamp_;
  if ((awake_[tile] & listed_bit) == 0) {
    list_[count_++] = tile;
    flip(tile);
  }
}

void Agenda::add_change(TileIndex tile, const Tile& changed) {
  add(tile);
  wake_neighbours(tile, changed);
  review().keep_around(tile, extent_of(changed), diagonal_);
}

void Agenda::wake_neighbours(TileIndex tile, const Tile& changed) {
  const unsigned reached = borders_reached(changed, diagonal_);
  for (unsigned asleep = reached & ~unsigned{awake_[tile]}; asleep != 0; asleep &= asleep - 1) {
    add(neighbour(tile, std::countr_zero(asleep)));
  }
}

void Agenda::end_review() {
  std::size_t kept = 0;
  // Partitions without a branch, since which tiles go is unpredictable. The kept ones stay in order.
  for (std::size_t i = 0; i < count_; ++i) {
    const bool keep = stamps_[list_[i]] == stamp_;
    std::swap(list_[i], list_[kept]);
    kept += static_cast<std::size_t>(keep);
  }
  for (const TileIndex tile : tiles().subspan(kept)) {
    flip(tile);
  }
  count_ = kept;
  reviewing_ = false;
}

}  // namespace sidestep
