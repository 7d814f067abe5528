// Highway includes this file again for each instruction set.
// clang-format off
#include "core/tile/targets.hpp"
#include "core/model/portability.hpp"
#include "core/search/wave/move_kernel.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/search/wave/move_kernel.cpp"
#include <hwy/foreach_target.h>
#include "core/tile/bits-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace sidestep::HWY_NAMESPACE {
namespace {

/// What the cell events of one tile leave of a move's arrivals.
template <bool diagonal>
class Allowed {
 public:
  HWY_INLINE Allowed(WaveState& wave, const Arrivals<diagonal>& arrivals)
      : cuts_(wave.cuts.data()), arrivals_(arrivals) {}

  /// For a forward move whose cells and steps are those of one tick, which the reader's cursor must be able to seek.
  HWY_INLINE void obey(EventReader& reader, Tick tick) {
    if (const EventFrame* frame = diagonal ? nullptr : reader.frame(tick)) {
      // Dozens of tiles are read in turn, which is more than the processor's own prefetching follows.
      for (const Tile* ahead : {&frame[2].deadly, &frame[2].cut[1], &frame[2].cut[3]}) {
        prefetch(ahead);
      }
      deadly_ = deadly_ | load(frame->deadly);
      for (std::size_t direction = 0; direction < frame->cut.size(); ++direction) {
        arrivals_.by[direction] = arrivals_.by[direction] - load(frame->cut[direction]);
      }
    } else {
      prefetch(reader.cursor.next + 12);
      reader.for_each_event(tick, [&](const CellEvent& event) HWY_ATTR {
        kill(event);
        cut(event.cut_direction, event.cut_to);
      });
    }
  }

  HWY_INLINE void kill(const CellEvent& event) { deadly_ = deadly_ | load(spot_tiles[event.deadly]); }
  HWY_INLINE void cut(Direction direction, Spot entered) {
    store(load(cuts_[direction]) | load(spot_tiles[entered]), cuts_[direction]);
    has_cuts_ = true;
  }

  HWY_INLINE Bits cells(const Bits& stayed) {
    if (has_cuts_) {
      for (std::size_t direction = 0; direction < arrivals_.count; ++direction) {
        arrivals_.by[direction] = arrivals_.by[direction] - load(cuts_[direction]);
        store(no_bits(), cuts_[direction]);
      }
    }
    return (stayed | arrivals_.all()) - deadly_;
  }

 private:
  Tile* cuts_;
  Arrivals<diagonal> arrivals_;
  Bits deadly_ = no_bits();
  bool has_cuts_ = false;
};

HWY_INLINE bool is_of_one_tick(const WaveState& wave, const Move& move) {
  return !wave.mode.backward && move.mask_tick == move.cut_tick;
}

/// Looks a tile's hazards up anew, and leaves in `next` what its cell events allow. Kept out of the kernel's loop,
/// whose registers would not last through its calls.
template <bool diagonal, bool lazy>
HWY_NOINLINE HWY_FLATTEN void look_up(WaveState& wave, const Move& move, TileIndex tile, Tile& next) {
  HazardCache& hazards = wave.hazards;
  TileView& view = hazards.view(tile);
  view.idle_since = TileView::not_idle;
  hazards.open(tile, view, move.mask_tick);
  view.mark_plain();
  // Where danger only grows there are no cell events.
  if (lazy || view.reader_count == 0) {
    return;
  }
  const Ground& ground = hazards.timeline().ground();
  const Tile* here = &wave.planes[wave.current][tile];
  Allowed allowed(wave, arrivals_at<diagonal>(here, ground.layout().stride(), ground.corner_floor() + tile,
                                              wave.mode.gait.corners));
  const bool backward = wave.mode.backward;
  for (EventReader& reader : hazards.readers(view)) {
    if (is_of_one_tick(wave, move)) {
      allowed.obey(hazards.ready(tile, reader, move.cut_tick), move.cut_tick);
    } else {
      hazards.for_each_event(tile, reader, move.cut_tick, [&](const CellEvent& event) HWY_ATTR {
        allowed.cut(backward ? opposite(event.cut_direction) : event.cut_direction,
                    backward ? event.cut_from : event.cut_to);
      });
      hazards.for_each_event(tile, reader, move.mask_tick,
                             [&](const CellEvent& event) HWY_ATTR { allowed.kill(event); });
    }
  }
  store(allowed.cells(move.optional ? load(*here) : no_bits()), next);
}

/// Notes that neither the tile nor its borders hold any of the wave. Returns whether it must be looked at again.
HWY_INLINE bool go_idle(const WaveState& wave, TileView& view, bool alternates) {
  const bool newly = view.idle_since == TileView::not_idle;
  view.idle_since = newly ? wave.moves : view.idle_since;
  view.has_alarm = false;
  view.plain_ticks = 0;
  return newly && alternates;
}

/// The part of a change that can lead to another. Where danger only grows, a loss cannot.
template <bool lazy>
HWY_INLINE Bits change_of(const Bits& before, const Bits& next) {
  return lazy ? next - before : next ^ before;
}

/// The extent of a tile's change, where a tile that may not sleep counts as changed.
template <bool lazy>
HWY_INLINE Extent extent_to_review(WaveState& wave, TileIndex tile, const Bits& change, const Move& move) {
  Extent extent = extent_of(as_tile(change));
  extent.any = extent.any || (!lazy && !try_to_sleep(wave, tile, wave.hazards.view(tile), move));
  return extent;
}

template <bool lazy>
HWY_INLINE Bits cells_that_may_stay(const Move& move) {
  return lazy || move.optional ? load(Tile::full()) : no_bits();
}

template <bool diagonal, bool lazy, bool reviewing>
HWY_FLATTEN bool move_tiles(WaveState& wave, const Move& move) {
  const WaveMode& mode = wave.mode;
  const bool alternates = !lazy && mode.alternates;
  const bool logged = mode.keeps_history;
  HazardCache& hazards = wave.hazards;
  const std::ptrdiff_t stride = hazards.timeline().layout().stride();
  const Tile* floor = hazards.timeline().ground().floor();
  const Tile* corner_floor = hazards.timeline().ground().corner_floor();
  const Tile* from = wave.planes[wave.current].data();
  Tile* to = wave.planes[wave.current ^ 1].data();
  const int earlier_plane = wave.current ^ static_cast<int>(alternates);
  const Tile* earlier = wave.planes[earlier_plane].data();
  const Bits may_stay = cells_that_may_stay<lazy>(move);

  const auto tiles = wave.agenda.tiles();
  const TileView* views = hazards.views();
  const Tick mask_tick = move.mask_tick;
  const Agenda::Review review = wave.agenda.review();
  const Agenda::Watch watch = wave.agenda.watch();
  History::Writer history{};
  if (logged) {
    history = wave.history.writer(tiles.size(), alternates ? earlier_plane : 0, move.moment);
  }
  const bool one_tick = !lazy && is_of_one_tick(wave, move);
  Bits all_changes = no_bits();
  for (const TileIndex tile : tiles) {
    const Bits self = load(from[tile]);
    const Bits before = load(earlier[tile]);
    const auto arrivals = arrivals_at<diagonal>(from + tile, stride, corner_floor + tile, mode.gait.corners);
    const Bits stepped = arrivals.all();
    Bits next = stepped | (self & may_stay);
    if (!views[tile].is_plain(mask_tick) || (reviewing && !any(self))) {
      if (!any((stepped & load(floor[tile])) | self | before) && !views[tile].pinned) {
        store(no_bits(), to[tile]);
        review.keep_if(go_idle(wave, hazards.view(tile), alternates), tile);
        continue;
      }
      if (EventReader* reader = one_tick ? hazards.only_reader_if_ready(tile, mask_tick) : nullptr) {
        Allowed allowed(wave, arrivals);
        allowed.obey(*reader, mask_tick);
        next = allowed.cells(self & may_stay);
      } else {
        store(next, to[tile]);
        look_up<diagonal, lazy>(wave, move, tile, to[tile]);
        next = load(to[tile]);
      }
    }
    next = next & load(views[tile].open);
    store(next, to[tile]);

    if (logged) {
      store(next, history.next_cells());
      history.keep_if(any(next ^ before), tile);
    }
    const Bits change = change_of<lazy>(before, next);
    all_changes = all_changes | change;
    if (HWY_UNLIKELY(any(change & load(watch.exposed<diagonal>(tile))))) {
      wave.agenda.wake_neighbours(tile, as_tile(change));
    }
    if constexpr (reviewing) {
      review.keep_around(tile, extent_to_review<lazy>(wave, tile, change, move), diagonal);
    }
  }
  if (logged) {
    wave.history.keep(history);
  }
  return any(all_changes);
}

template <bool diagonal, bool lazy>
bool move_wave(WaveState& wave, const Move& move) {
  return wave.agenda.reviewing() ? move_tiles<diagonal, lazy, true>(wave, move)
                                 : move_tiles<diagonal, lazy, false>(wave, move);
}

MoveKernel kernel_for(const WaveMode& mode) {
  if (mode.gait.diagonal) {
    return mode.lazy ? move_wave<true, true> : move_wave<true, false>;
  }
  return mode.lazy ? move_wave<false, true> : move_wave<false, false>;
}

}  // namespace
}  // namespace sidestep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sidestep {

MoveKernel move_kernel([[maybe_unused]] InstructionSet set, const WaveMode& mode) {
  return SIDESTEP_KERNEL(set, kernel_for)(mode);
}

}  // namespace sidestep
#endif
