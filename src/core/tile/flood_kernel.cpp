// One step of a Flood. Highway includes this file again for each instruction set.
// clang-format off
#include "core/tile/targets.hpp"
#include "core/tile/flood.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/tile/flood_kernel.cpp"
#include <hwy/foreach_target.h>
#include "core/tile/bits-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace sidestep::HWY_NAMESPACE {
namespace {

/// Drops the steps that one-way cells forbid.
template <bool diagonal>
HWY_INLINE void obey_one_way(Arrivals<diagonal>& arrivals, const FloodArea& area, TileIndex tile,
                             std::ptrdiff_t stride) {
  for (Direction direction = 0; direction < arrivals.count; ++direction) {
    arrivals.by[direction] =
        arrivals.by[direction] &
        (area.kind == FloodArea::Kind::forward
             ? load(area.ground->one_way(direction)[tile])
             : shifted<diagonal>(area.ground->one_way(opposite(direction)) + tile, stride).by[direction]);
  }
}

/// What a flood does besides spreading. It never needs both.
enum class Task { none, one_way, bands };

template <bool diagonal, Task task, bool reviewing>
HWY_INLINE void flood_tiles(FloodState& flood, std::span<const TileIndex> tiles) {
  const FloodArea area = flood.area;
  const std::ptrdiff_t stride = flood.layout.stride();
  const Tile* corner_floor = area.ground->corner_floor();
  const Tile* reached = flood.planes[(flood.steps + 1) % 2].data();
  Tile* next = flood.planes[flood.steps % 2].data();
  Tile* band = flood.bands[flood.steps % 3].data();
  std::uint32_t* entered = flood.entered.data();
  const Agenda::Watch watch = flood.agenda.watch();
  const Agenda::Review review = flood.agenda.review();
  for (const TileIndex tile : tiles) {
    const Bits self = load(reached[tile]);
    auto arrivals = arrivals_at<diagonal>(reached + tile, stride, corner_floor + tile, area.gait.corners);
    if constexpr (task == Task::one_way) {
      obey_one_way(arrivals, area, tile, stride);
    }
    const Bits fresh = (arrivals.all() & load(area.open[tile])) - self;
    store(self | fresh, next[tile]);
    if constexpr (task == Task::bands) {
      store(load(band[tile]) | fresh, band[tile]);
    }
    if constexpr (reviewing) {
      review.keep_around(tile, extent_of(as_tile(fresh)), diagonal);
    }
    if (HWY_UNLIKELY(entered[tile] == 0) && any(fresh)) {
      entered[tile] = flood.steps + 1;
      flood.touched[flood.touched_count++] = tile;
    }
    if (HWY_UNLIKELY(any(fresh & load(watch.exposed<diagonal>(tile))))) {
      flood.agenda.wake_neighbours(tile, as_tile(fresh));
    }
  }
}

template <bool diagonal, Task task>
void flood_step(FloodState& flood, std::span<const TileIndex> tiles, bool reviews) {
  reviews ? flood_tiles<diagonal, task, true>(flood, tiles) : flood_tiles<diagonal, task, false>(flood, tiles);
}

template <bool diagonal>
FloodKernel kernel_for_task(const FloodArea& area) {
  if (area.ground->has_one_way() && (area.kind == FloodArea::Kind::forward || area.kind == FloodArea::Kind::backward)) {
    return flood_step<diagonal, Task::one_way>;
  }
  return area.banded ? flood_step<diagonal, Task::bands> : flood_step<diagonal, Task::none>;
}

FloodKernel kernel_for_area(const FloodArea& area) {
  return area.gait.diagonal ? kernel_for_task<true>(area) : kernel_for_task<false>(area);
}

}  // namespace
}  // namespace sidestep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sidestep {

FloodKernel flood_kernel([[maybe_unused]] InstructionSet set, const FloodArea& area) {
  return SIDESTEP_KERNEL(set, kernel_for_area)(area);
}

}  // namespace sidestep
#endif
