#include "core/search/heuristic/lane.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace sidestep {
namespace {

/// A way across open floor comes a tile's side nearer with each tile. A much nearer neighbour is likely behind a wall.
TileIndex next_in_lane(TileIndex tile, const Flood& heuristic, TileIndex stride) {
  TileIndex best = tile;
  std::int64_t least_surprise = INT64_MAX;
  for (const Cell direction : directions) {
    const TileIndex neighbour = tile + direction.y * stride + direction.x;
    const std::int64_t gain =
        std::int64_t{*heuristic.distance(tile)} - heuristic.distance(neighbour).value_or(UINT32_MAX);
    const std::int64_t surprise = std::abs(gain - tile_side * (std::abs(direction.x) + std::abs(direction.y)));
    if (gain > 0 && surprise < least_surprise) {
      best = neighbour;
      least_surprise = surprise;
    }
  }
  return best;
}

}  // namespace

std::vector<TileIndex> lane_from(TileIndex start, const Heuristic& heuristic, const Layout& layout,
                                 std::size_t least_saving) {
  const std::uint64_t length = heuristic.known_steps() / tile_side + 2;
  std::vector<TileIndex> lane;
  if (heuristic.known_tiles() < least_saving * length) {
    return lane;
  }
  for (TileIndex tile = start, last = 0; tile != last;
       last = std::exchange(tile, next_in_lane(tile, heuristic.goal_flood(), layout.stride()))) {
    lane.insert(lane.end(), {tile - layout.stride(), tile - 1, tile, tile + 1, tile + layout.stride()});
  }
  std::sort(lane.begin(), lane.end());
  return lane;
}

}  // namespace sidestep
