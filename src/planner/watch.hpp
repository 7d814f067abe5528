// What the engine computes tick by tick, for pictures.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "sidestep/options.hpp"
#include "sidestep/scenario.hpp"
#include "sidestep/world.hpp"

namespace sidestep {

struct WaveWatcher {
  /// The cells that joined or left the wave in `tick`, for each tick that changed it, in order.
  /// Returning false stops the watch.
  std::function<bool(Tick tick, std::span<const Cell> flipped)> on_change;

  /// At each tick in (from, to] the wave is as it was `lap` ticks before, so those ticks are not reported.
  /// `to` is `forever` if the wave repeats for good; else to - from is a multiple of `lap`.
  std::function<void(Tick from, Tick to, Tick lap)> on_repeat;
};

/// Follows the set of cells on which the agent can end each tick uncaught, whatever its goal, until that set is
/// empty, repeats for good, or has passed `through` (which may be `forever`). Throws LimitReached, which is for
/// seconds if it has taken `work` units of some 10 ns.
void watch_wave(const World& world, const Agent& agent, Tick through, const WaveWatcher& watcher,
                const Options& options = {}, std::uint64_t work = UINT64_MAX);

/// One agent's question, which is undecided, as if out of seconds, once it has taken `work` units of some 10 ns.
[[nodiscard]] Result ask_within(const World& world, const Agent& agent, Question question, std::uint64_t work,
                                const Options& options = {});

/// Row after row, the tick from which the spread would make each cell of the world deadly, or `forever`.
/// The world's own hazards play no part. Throws LimitReached.
[[nodiscard]] std::vector<Tick> onset_ticks(const World& world, const Spread& spread, const Options& options = {},
                                            std::uint64_t work = UINT64_MAX);

}  // namespace sidestep
