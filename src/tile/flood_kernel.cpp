// One step of a Flood. Highway includes this file again for each instruction set.
// clang-format off
#include "tile/targets.hpp"
#include "tile/flood.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tile/flood_kernel.cpp"
#include <hwy/foreach_target.h>
#include "tile/bits-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace sidestep::HWY_NAMESPACE {
namespace {

template <bool diagonal>
void flood_tiles(FloodState& flood) {
  const Terrain terrain = flood.terrain;
  const std::ptrdiff_t stride = terrain.layout.stride();
  const Tile* reached = flood.reached.data();
  Tile* next = flood.before.data();
  std::uint32_t* entered = flood.entered.data();
  const auto tiles = flood.agenda.take();
  Agenda::Writer agenda = flood.agenda.writer();
  ++flood.steps;
  for (const TileIndex tile : tiles) {
    const Bits self = load(reached[tile]);
    const Bits stepped =
        arrivals_at<diagonal>(reached + tile, stride, terrain.floor + tile, terrain.gait.corners).all();
    const Bits fresh = (stepped & load(terrain.open[tile])) - self;
    store(self | fresh, next[tile]);
    const Extent change = extent(fresh);
    agenda.add_if(change.any, tile);
    agenda.add_around<diagonal>(tile, change);
    if (HWY_UNLIKELY(entered[tile] == 0) && change.any) {
      entered[tile] = flood.steps + 1;
      flood.touched[flood.touched_count++] = tile;
    }
  }
  flood.agenda.keep(agenda);
  std::swap(flood.reached, flood.before);
}

void flood_step(FloodState& flood) {
  if (flood.terrain.gait.diagonal) {
    flood_tiles<true>(flood);
  } else {
    flood_tiles<false>(flood);
  }
}

}  // namespace
}  // namespace sidestep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sidestep {

FloodKernel flood_kernel([[maybe_unused]] InstructionSet set) { return SIDESTEP_KERNEL(set, flood_step); }

}  // namespace sidestep
#endif
