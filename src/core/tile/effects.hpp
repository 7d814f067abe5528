// What terrain does to an agent besides slowing it: it drains, refills or forces a step.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "core/tile/tile_set.hpp"
#include "sidestep/terrain.hpp"

namespace sidestep {

class Effects {
 public:
  struct OfCell {
    std::int32_t drain = 0;
    std::int32_t refill = 0;
    Slide slide = Slide::none;

    friend auto operator<=>(const OfCell&, const OfCell&) = default;
  };

  /// Only tiles that have any effect take memory.
  Effects(std::span<const Terrain> terrain, const Layout& layout, Reservation& memory, Meter& meter);

  [[nodiscard]] const OfCell& at(Place place) const { return kinds_[page_in(place / no_spot).kinds[place % no_spot]]; }
  [[nodiscard]] const Tile& draining(TileIndex tile) const { return page_in(tile).draining; }
  [[nodiscard]] const Tile& refilling(TileIndex tile) const { return page_in(tile).refilling; }
  [[nodiscard]] bool has_slides() const { return has_slides_; }
  [[nodiscard]] bool has_drains() const { return least_drain_ != INT64_MAX; }
  /// At most that of any cell that drains.
  [[nodiscard]] std::int64_t least_drain() const { return least_drain_; }
  [[nodiscard]] bool has_refills() const { return has_refills_; }

  /// Whether `paint` can take the entry's settings, and all of the above stay true.
  [[nodiscard]] bool has_room_for(const Terrain& entry) const;
  /// Takes a tile back to the effects that this was copied from.
  void reset(TileIndex tile, const Effects& original);
  void paint(const Patch& patch, const Terrain& entry);

 private:
  struct Page {
    /// Each cell's place in `kinds_`.
    std::array<std::uint32_t, no_spot> kinds{};
    Tile draining{};
    Tile refilling{};
  };

  [[nodiscard]] const Page& page_in(TileIndex tile) const {
    static constexpr Page blank{{}, {}, {}};
    return page_of_.empty() || page_of_[tile] == 0 ? blank : pages_[page_of_[tile] - 1];
  }

  /// The first has no effect.
  std::vector<OfCell> kinds_{OfCell{}};
  std::map<OfCell, std::uint32_t> kind_ids_{{OfCell{}, 0}};
  /// By tile, 0 or one more than its place in `pages_`.
  std::vector<std::uint32_t> page_of_;
  std::vector<Page> pages_;
  bool has_slides_ = false;
  std::int64_t least_drain_ = INT64_MAX;
  bool has_refills_ = false;
};

}  // namespace sidestep
