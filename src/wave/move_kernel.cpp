// Highway includes this file again for each instruction set.
// clang-format off
#include "tile/targets.hpp"
#include "wave/move_kernel.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wave/move_kernel.cpp"
#include <hwy/foreach_target.h>
#include "tile/bits-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace sidestep::HWY_NAMESPACE {
namespace {

/// What the marks of one tile forbid in one move.
template <bool diagonal>
class Forbidden {
 public:
  HWY_INLINE Forbidden() {
    for (Bits& cut : cuts_) {
      cut = no_bits();
    }
  }

  HWY_INLINE void gather(Outlook& outlook, TileIndex tile, Feed& feed, const Move& move, bool backward) {
    Bits deadly = deadly_;
    if (!backward && move.mask_tick == move.cut_tick) {
      for (const Mark& mark : outlook.marks(tile, feed, move.cut_tick)) {
        deadly = deadly | load(spot_tiles[mark.deadly]);
        cut(mark.cut_direction, mark.cut_to);
      }
    } else {
      for (const Mark& mark : outlook.marks(tile, feed, move.cut_tick)) {
        cut(backward ? opposite(mark.cut_direction) : mark.cut_direction, backward ? mark.cut_from : mark.cut_to);
      }
      for (const Mark& mark : outlook.marks(tile, feed, move.mask_tick)) {
        deadly = deadly | load(spot_tiles[mark.deadly]);
      }
    }
    deadly_ = deadly;
  }

  /// What is left of `arrivals` and `stayed`. Clears itself for the next tile.
  HWY_INLINE Bits allowed(const Arrivals<diagonal>& arrivals, Bits stayed) {
    for (std::size_t direction = 0; direction < arrivals.count; ++direction) {
      stayed = stayed | (arrivals.by[direction] - cuts_[direction]);
      cuts_[direction] = no_bits();
    }
    stayed = stayed - deadly_;
    deadly_ = no_bits();
    return stayed;
  }

 private:
  HWY_INLINE void cut(Direction direction, Spot entered) {
    cuts_[direction] = cuts_[direction] | load(spot_tiles[entered]);
  }

  Bits deadly_ = no_bits();
  Bits cuts_[direction_slots];
};

/// Notes that neither the tile nor its borders hold any of the wave. Returns whether it must be looked at again.
HWY_INLINE bool go_idle(const WaveState& wave, TileView& view, bool alternates) {
  const bool newly = view.idle_since == TileView::not_idle;
  view.idle_since = newly ? wave.moves : view.idle_since;
  view.has_alarm = false;
  return newly && alternates;
}

template <bool diagonal, bool logged>
bool move_tiles(WaveState& wave, std::span<const TileIndex> tiles, const Move& move) {
  const Conduct conduct = wave.conduct;
  const bool alternates = conduct.alternates();
  Outlook& outlook = wave.outlook;
  const std::ptrdiff_t stride = outlook.timeline().layout().stride();
  const Tile* floor = outlook.timeline().floor();
  const Tile* from = wave.planes[wave.current].data();
  Tile* to = wave.planes[wave.current ^ 1].data();
  const Tile* earlier = alternates ? to : from;
  const Bits may_stay = move.optional ? load(Tile::full()) : no_bits();
  const Bits losses_count = conduct.lazy ? no_bits() : load(Tile::full());

  History::Writer history{};
  if constexpr (logged) {
    history = wave.history.writer(tiles.size(), alternates ? wave.current ^ 1 : 0, move.moment);
  }
  Agenda::Writer agenda = wave.agenda.writer();
  Forbidden<diagonal> forbidden;
  bool any_change = false;
  for (const TileIndex tile : tiles) {
    TileView& view = outlook.view(tile);
    const Bits self = load(from[tile]);
    const Bits before = load(earlier[tile]);
    const auto arrivals = arrivals_at<diagonal>(from + tile, stride, floor + tile, conduct.gait.corners);
    const Bits stepped = arrivals.all();
    if (!any((stepped & load(floor[tile])) | self | before) && !view.pinned) {
      store(no_bits(), to[tile]);
      agenda.add_if(go_idle(wave, view, alternates), tile);
      continue;
    }
    view.idle_since = TileView::not_idle;

    Bits next = stepped | (self & may_stay);
    if (view.feed_count != 0) {
      for (Feed& feed : outlook.feeds(view)) {
        forbidden.gather(outlook, tile, feed, move, conduct.backward);
      }
      next = forbidden.allowed(arrivals, self & may_stay);
    }
    next = next & load(outlook.open(tile, view, move.mask_tick));
    store(next, to[tile]);

    const Bits changed = next ^ before;
    if constexpr (logged) {
      store(next, history.next_cells());
      history.keep_if(any(changed), tile);
    }
    if (const Extent stir = extent(changed & (next | losses_count)); stir.any) {
      any_change = true;
      agenda.add_if(true, tile);
      agenda.add_around<diagonal>(tile, stir);
    } else {
      agenda.add_if(!try_to_sleep(wave, tile, view, move), tile);
    }
  }
  wave.agenda.keep(agenda);
  if constexpr (logged) {
    wave.history.keep(history);
  }
  return any_change;
}

bool move_wave(WaveState& wave, std::span<const TileIndex> tiles, const Move& move) {
  if (wave.conduct.gait.diagonal) {
    return wave.conduct.keeps_history ? move_tiles<true, true>(wave, tiles, move)
                                      : move_tiles<true, false>(wave, tiles, move);
  }
  return wave.conduct.keeps_history ? move_tiles<false, true>(wave, tiles, move)
                                    : move_tiles<false, false>(wave, tiles, move);
}

}  // namespace
}  // namespace sidestep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sidestep {

MoveKernel move_kernel([[maybe_unused]] InstructionSet set) { return SIDESTEP_KERNEL(set, move_wave); }

}  // namespace sidestep
#endif
