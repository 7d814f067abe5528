// The tiles that a wave must look at in its next step.
#pragma once

#include <span>
#include <utility>

#include "tile/layout.hpp"
#include "tile/zeroed_array.hpp"

namespace sidestep {

class Agenda {
 public:
  /// Adds tiles without branching. A kernel keeps its own copy in registers.
  struct Writer {
    TileIndex* end;
    std::uint16_t* listed;
    TileIndex stride;

    void add_if(bool wanted, TileIndex tile) {
      const std::uint16_t was_listed = listed[tile];
      *end = tile;
      end += static_cast<std::size_t>(static_cast<std::uint16_t>(wanted) > was_listed);
      listed[tile] = was_listed | static_cast<std::uint16_t>(wanted);
    }

    /// Adds the neighbours that a change of this extent can affect.
    template <bool diagonal>
    void add_around(TileIndex tile, Extent change) {
      add_if(change.north, tile - stride);
      add_if(change.west, tile - 1);
      add_if(change.east, tile + 1);
      add_if(change.south, tile + stride);
      if constexpr (diagonal) {
        add_if(change.north && change.west, tile - stride - 1);
        add_if(change.north && change.east, tile - stride + 1);
        add_if(change.south && change.west, tile + stride - 1);
        add_if(change.south && change.east, tile + stride + 1);
      }
    }
  };

  void reset(const Layout& layout, Budget& budget) {
    list_.reset(layout.size(), budget);
    taken_.reset(layout.size(), budget);
    listed_.reset(layout.size(), budget);
    // Padding counts as listed for ever, so it is never added.
    std::fill_n(listed_.data(), layout.size(), 1);
    layout.for_each_tile([this](TileIndex tile, Cell) { listed_[tile] = 0; });
    writer_ = {list_.data(), listed_.data(), layout.stride()};
  }

  [[nodiscard]] std::span<const TileIndex> tiles() const { return {list_.data(), writer_.end}; }
  [[nodiscard]] std::size_t bytes() const { return 2 * list_.bytes() + listed_.bytes(); }
  [[nodiscard]] bool empty() const { return writer_.end == list_.data(); }

  void add(TileIndex tile) { writer_.add_if(true, tile); }

  /// Adds a tile in which the cells `changed` changed, and the neighbours that this can affect.
  void add_change(TileIndex tile, const Tile& changed, bool diagonal) {
    add(tile);
    if (diagonal) {
      writer_.add_around<true>(tile, extent_of(changed));
    } else {
      writer_.add_around<false>(tile, extent_of(changed));
    }
  }

  /// Empties the agenda. What it held stays valid until the next call.
  std::span<const TileIndex> take() {
    const auto taken = tiles();
    for (const TileIndex tile : taken) {
      listed_[tile] = 0;
    }
    std::swap(list_, taken_);
    writer_.end = list_.data();
    return taken;
  }

  [[nodiscard]] Writer writer() const { return writer_; }
  void keep(const Writer& writer) { writer_.end = writer.end; }

 private:
  ZeroedArray<TileIndex> list_;
  ZeroedArray<TileIndex> taken_;
  ZeroedArray<std::uint16_t> listed_;
  Writer writer_{};
};

}  // namespace sidestep
