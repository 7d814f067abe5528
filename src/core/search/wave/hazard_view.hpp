// One search's view of all the dangers: an inventory meets the sources whose condition it fulfils.
#pragma once

#include <memory>
#include <vector>

#include "core/search/wave/hazard_cache.hpp"

namespace sidestep {

/// What the hazards allow in a tile, throughout a window.
struct SafeCells {
  Tile safe{};
  Window during;
  /// Whether some steps may be forbidden as swaps.
  bool has_cuts = false;
};

/// Reusable: starting again costs only the tiles that were looked at.
class HazardView {
 public:
  /// All must outlive its use.
  void start(const Motion& motion, const Relaxation& relaxation, Meter& meter);
  /// Refunds what it has been charged.
  void release();

  /// The indices of the sources that have anything in the tile, whose caches are then ready.
  [[nodiscard]] std::span<const std::uint32_t> sources_in(TileIndex tile);
  [[nodiscard]] HazardCache& cache(std::uint32_t source) { return source == 0 ? base_ : *others_[source].cache; }
  /// The dangers that every inventory meets.
  [[nodiscard]] HazardCache& base() { return base_; }

  // A tile at a time.

  /// False if nothing ever happens in the tile.
  [[nodiscard]] bool has_hazards(const Inventory& held, TileIndex tile);
  /// As `threatened_cells` of a timeline.
  [[nodiscard]] Tile threatened(const Inventory& held, TileIndex tile, Tick from);
  [[nodiscard]] SafeCells safe_cells(const Inventory& held, TileIndex tile, Tick tick);
  /// From the cells that steps enter, by direction, drops those whose step would be a swap.
  void drop_swaps(const Inventory& held, TileIndex tile, Tick tick, std::span<Tile> entered);
  [[nodiscard]] Periodicity periodicity(const Inventory& held, TileIndex tile, Tick tick, Tick longest_rest);

  // A cell at a time.

  /// Whether `to` is not deadly at `tick`, and the step into it, unless it is no_direction, would not swap.
  [[nodiscard]] bool allows(const Inventory& held, Place to, Direction direction, Tick tick) {
    return sources_.size() == 1 ? base_.allows(to, direction, tick) : all_allow(held, to, direction, tick);
  }
  /// Whether the step into `to` would swap, deadly or not.
  [[nodiscard]] bool swaps(const Inventory& held, Place to, Direction direction, Tick tick);
  /// Whether a robot takes the link the other way.
  [[nodiscard]] bool is_cut(const Inventory& held, const LinkStep& link, Tick tick);
  /// Whether an agent is uncaught in a tick in which it takes one step, or with no_direction a link or none.
  /// `ends_run` says that it succeeds on `to` before the tick is over.
  [[nodiscard]] bool lasts_tick(const Inventory& held, Place from, Place to, Direction direction, Tick tick,
                                bool ends_run = false) {
    return order_.is_simultaneous() ? allows(held, to, direction, tick)
                                    : lasts_in_turns(held, from, to, direction, tick, ends_run);
  }

  /// Adds the keys that lift a hazard which could ever matter to an agent on the cell.
  void add_keys_that_matter(Place place, IndexSet& keys);

 private:
  [[nodiscard]] bool all_allow(const Inventory& held, Place to, Direction direction, Tick tick);
  [[nodiscard]] bool lasts_in_turns(const Inventory& held, Place from, Place to, Direction direction, Tick tick,
                                    bool ends_run);

  /// Calls `visit(cache, cut)` for each of them that the inventory meets.
  template <class Visitor>
  void for_each_source(const Inventory& held, TileIndex tile, Visitor visit) {
    for (const std::uint32_t index : sources_in(tile)) {
      if (sources_[index].exists_for(held.keys)) {
        visit(cache(index), sources_[index].cut());
      }
    }
  }

  struct Other {
    std::unique_ptr<HazardCache> cache;
    bool started = false;
  };

  std::span<const Dangers::Source> sources_;
  const Ground* ground_ = nullptr;
  TickOrder order_;
  const Relaxation* relaxation_ = nullptr;
  Meter* meter_ = nullptr;
  Horizon no_horizon_;
  HazardCache base_;
  /// By source.
  std::vector<Other> others_;
  /// By tile, 0 or where its list of sources begins in `lists_`. A list's length comes just before it.
  ZeroedArray<std::uint32_t> list_of_;
  Layout layout_;
  std::vector<std::uint32_t> lists_;
  std::vector<TileIndex> listed_;
  ScratchCharge charge_;
};

}  // namespace sidestep
