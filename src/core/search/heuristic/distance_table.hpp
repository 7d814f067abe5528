// Lower bounds on each tile's distance to some cells.
#pragma once

#include <functional>
#include <vector>

#include "core/tile/flood.hpp"

namespace sidestep {

/// A distance of at least this means that there is no way. A few of them can be added without overflow.
inline constexpr std::int64_t no_distance = INT64_MAX / 8;

struct DistanceTable {
  /// By tile, one more than its distance; 0 for `beyond`. It may be empty.
  std::vector<std::uint32_t> entered{};
  std::int64_t beyond = 0;

  [[nodiscard]] std::int64_t at(TileIndex tile) const {
    return entered.empty() || entered[tile] == 0 ? beyond : entered[tile] - 1;
  }

  [[nodiscard]] static DistanceTable blank(const Layout& layout, Reservation& memory, Meter& meter) {
    memory.add(layout.size() * sizeof(std::uint32_t));
    meter.spend(layout.size() / 16);
    return {std::vector<std::uint32_t>(layout.size())};
  }

  /// Takes the distances of a flood that has gone far enough for a plan without detours.
  void fill(Flood& flood) {
    constexpr std::uint32_t room_for_detours = 32;
    flood.extend_to(flood.steps() + room_for_detours);
    beyond = flood.finished() ? no_distance : std::int64_t{flood.steps()} + 1;
    for (const TileIndex tile : flood.touched()) {
      entered[tile] = *flood.distance(tile) + 1;
    }
  }
};

/// Fills in a blank table with the effort to some cells, and returns the effort to them from each origin.
using MeasureEffort =
    std::function<std::vector<std::int64_t>(const TileSet&, std::span<const TileSet* const> origins, DistanceTable&)>;

}  // namespace sidestep
