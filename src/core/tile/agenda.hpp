// The tiles that a wave works on.
#pragma once

#include <array>
#include <span>

#include "core/tile/gait.hpp"
#include "core/tile/layout.hpp"
#include "core/tile/zeroed_array.hpp"

namespace sidestep {

/// Entry i holds a tile's borders towards each direction whose bit is not set in i.
alignas(64) extern const std::array<Tile, 256> borders_except;

/// A tile stays listed for dozens of steps, so the list is kept rather than rebuilt. Most steps only test each change
/// against the borders behind which a neighbour sleeps; now and then a review drops the tiles that have settled.
class Agenda {
 public:
  /// Notes which tiles a step needs. It only writes: reading the stamps back would chain each tile to the last.
  struct Review {
    std::uint32_t* stamps;
    std::uint32_t stamp;
    TileIndex stride;

    /// Tile 0 is padding, and takes the unwanted stamps.
    void keep_if(bool wanted, TileIndex tile) const { stamps[tile & -static_cast<TileIndex>(wanted)] = stamp; }

    /// Keeps the tiles that a change of this extent can affect.
    void keep_around(TileIndex tile, Extent change, bool diagonal) const {
      keep_if(change.any, tile);
      keep_if(change.north, tile - stride);
      keep_if(change.west, tile - 1);
      keep_if(change.east, tile + 1);
      keep_if(change.south, tile + stride);
      if (diagonal) {
        keep_if(change.north && change.west, tile - stride - 1);
        keep_if(change.north && change.east, tile - stride + 1);
        keep_if(change.south && change.west, tile + stride - 1);
        keep_if(change.south && change.east, tile + stride + 1);
      }
    }
  };

  static constexpr std::size_t bytes_per_tile = sizeof(TileIndex) + sizeof(std::uint32_t) + sizeof(std::uint16_t);

  /// For a new layout; `restart` must follow.
  void reset(const Layout& layout);
  /// Empties it, for a wave that does or does not cross corners.
  void restart(bool diagonal);

  /// Tiles that are added go at the end, and the memory never moves.
  [[nodiscard]] std::span<const TileIndex> tiles() const { return {list_.data(), count_}; }
  [[nodiscard]] bool empty() const { return count_ == 0; }

  /// Tells a kernel which changes need `wake_neighbours`.
  struct Watch {
    const std::uint16_t* awake;

    /// The cells of the tile that border on a sleeping neighbour.
    template <bool diagonal>
    [[nodiscard]] const Tile& exposed(TileIndex tile) const {
      return borders_except[(awake[tile] | (diagonal ? 0U : 0xF0U)) & 0xFFU];
    }
  };
  [[nodiscard]] Watch watch() const { return {awake_.data()}; }

  /// Each also keeps what it adds through the review under way.
  void add(TileIndex tile);
  /// Adds a tile in which the cells `changed` changed, and the neighbours that this can affect.
  void add_change(TileIndex tile, const Tile& changed);
  /// Adds only those neighbours, and only if they sleep.
  void wake_neighbours(TileIndex tile, const Tile& changed);

  void begin_review() {
    ++stamp_;
    reviewing_ = true;
  }
  [[nodiscard]] bool reviewing() const { return reviewing_; }
  [[nodiscard]] Review review() const { return {stamps_.data(), stamp_, stride_}; }
  /// Drops the tiles that have not been kept since the review began.
  void end_review();

 private:
  static constexpr std::uint16_t listed_bit = 0x100;

  [[nodiscard]] TileIndex neighbour(TileIndex tile, std::size_t direction) const {
    return tile + directions[direction].y * stride_ + directions[direction].x;
  }
  void flip(TileIndex tile);

  ZeroedArray<TileIndex> list_;
  ZeroedArray<std::uint32_t> stamps_;
  /// For each tile, a bit for each direction in which the neighbour is listed or is padding, and `listed_bit`.
  ZeroedArray<std::uint16_t> awake_;
  std::size_t count_ = 0;
  TileIndex stride_ = 0;
  std::uint32_t stamp_ = 0;
  bool reviewing_ = false;
  bool diagonal_ = false;
};

}  // namespace sidestep
