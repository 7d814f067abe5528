// One step of a wave in all its waking tiles.
#pragma once

#include "core/search/wave/hazard_cache.hpp"
#include "core/search/wave/history.hpp"
#include "core/tile/agenda.hpp"
#include "core/tile/instruction_set.hpp"

namespace sidestep {

/// The part of a wave that its kernel works on.
struct WaveState {
  WaveMode mode;
  /// A move reads one plane and writes the other. A sleeping tile needs no writing.
  std::array<ZeroedArray<Tile>, 2> planes;
  int current = 0;
  std::uint64_t moves = 0;
  /// By direction, the cells that may not be entered that way in the tile being moved. Empty between tiles.
  alignas(32) std::array<Tile, direction_slots> cuts{};
  Agenda agenda;
  HazardCache hazards;
  History history;
  /// A heap, soonest first, of ticks (negated if backward) and tiles. Entries that their tile disowns are stale.
  std::vector<std::pair<Tick, TileIndex>> alarms;

  /// Also sheds the stale entries when they have become most of the heap.
  void set_alarm(Tick alarm, TileIndex tile);
};

struct Move {
  /// Cells that are deadly at this tick are dropped.
  Tick mask_tick = 0;
  /// Steps that would swap with a mover in this tick are not taken.
  Tick cut_tick = 0;
  /// Whether the agent may also stay where it is.
  bool optional = true;
  /// In a review, a tile that this leaves unchanged may sleep if its hazards do nothing throughout this window.
  Window calm;
  Moment moment;
};

/// Moves the agenda's tiles into the other plane, and wakes their neighbours. Returns whether any cell changed.
using MoveKernel = bool (*)(WaveState&, const Move&);
[[nodiscard]] MoveKernel move_kernel(InstructionSet set, const WaveMode& mode);

/// Lets an unchanged tile sleep if it is calm enough, with an alarm for when its hazards next change.
inline bool try_to_sleep(WaveState& wave, TileIndex tile, TileView& view, const Move& move) {
  const Window calm = wave.hazards.calm(view);
  if (!calm.covers(move.calm) || wave.moves < view.restless_until) {
    return false;
  }
  const Tick alarm = wave.mode.backward ? -calm.first : calm.end;
  if (alarm != forever && (!view.has_alarm || view.alarm != alarm)) {
    wave.set_alarm(alarm, tile);
  }
  view.alarm = alarm;
  view.has_alarm = alarm != forever;
  return true;
}

}  // namespace sidestep
