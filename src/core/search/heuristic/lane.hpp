// A narrow band of tiles along a shortest way, for a first try on a wide map.
#pragma once

#include <vector>

#include "core/search/heuristic/heuristic.hpp"

namespace sidestep {

/// The tiles from `start` down to the sources of `heuristic`, and those beside them, in order of index. It is found
/// tile by tile, so it may hold no plan. Empty unless the heuristic has reached `least_saving` tiles for each of its
/// length.
[[nodiscard]] std::vector<TileIndex> lane_from(TileIndex start, const Heuristic& heuristic, const Layout& layout,
                                               std::size_t least_saving);

}  // namespace sidestep
