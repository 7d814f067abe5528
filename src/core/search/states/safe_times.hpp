// For how long one cell stays safe, or deadly.
#pragma once

#include <unordered_map>

#include "core/search/wave/hazard_view.hpp"

namespace sidestep {

class SafeTimes {
 public:
  /// The cell is like this from the tick asked about until before `end`.
  struct Stretch {
    bool safe = true;
    /// If not, it may stay so for longer. A safe stretch of the true world always is.
    bool is_whole = true;
    Tick end = forever;
  };

  /// All must outlive it.
  SafeTimes(const Motion& motion, const Relaxation& relaxation, Meter& meter);

  [[nodiscard]] Stretch at(const Inventory& held, Place place, Tick tick) {
    const Sources sources = by_tile_[place / no_spot];
    return sources.first != 0 && sources.count == 0 ? Stretch{} : look_up(held, place, tick);
  }
  /// Whether a step into a cell that is safe to enter would swap with a mover.
  [[nodiscard]] bool swaps(const Inventory& held, Place to, Direction direction, Tick tick);
  /// Whether a robot of the fleet is in the way of the link.
  [[nodiscard]] bool is_cut(const Inventory& held, const LinkStep& link, Tick tick) {
    return hazards_.is_cut(held, link, tick);
  }

  /// Of each tile and source that has been asked about. Returns false as soon as `visit` does.
  bool all_periodicities(Tick tick, Tick longest_rest, const std::function<bool(const Periodicity&)>& visit);

 private:
  static constexpr Tick block_ticks = 64;
  /// For each cell of a tile, a bit for each tick of a block in which it is deadly.
  using Block = std::array<std::uint64_t, no_spot>;

  /// One source in one tile.
  struct SourceInTile {
    std::uint32_t source = 0;
    TileIndex tile = 0;
    /// The cells that are ever deadly, and those that are so for a while.
    Tile touched{};
    Tile passing{};
    /// From when each cell is deadly for good, and when its passing dangers are over.
    std::array<Tick, no_spot> closes;
    std::array<Tick, no_spot> clears;
    /// By the block's number. The last that was used is also at hand.
    std::unordered_map<Tick, Block> blocks{};
    const Block* block = nullptr;
    Tick block_number = -1;
  };
  struct Sources {
    /// One more than its place in `sources_`, and 0 until the tile has been asked about.
    std::uint32_t first;
    std::uint32_t count;
  };

  [[nodiscard]] Stretch look_up(const Inventory& held, Place place, Tick tick);
  void add_tile(TileIndex tile);
  [[nodiscard]] Stretch stretch_in(SourceInTile& part, Spot spot, Tick tick);
  [[nodiscard]] const Block& block_of(SourceInTile& part, Tick number);

  const Motion* motion_;
  const Relaxation* relaxation_;
  Meter* meter_;
  Reservation memory_;
  HazardView hazards_;
  ZeroedArray<Sources> by_tile_;
  std::vector<std::unique_ptr<SourceInTile>> sources_;
  std::size_t block_count_ = 0;
  std::size_t most_blocks_ = 0;
};

}  // namespace sidestep
