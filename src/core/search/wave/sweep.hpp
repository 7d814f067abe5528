// Runs waves in step through time, skipping the ticks in which they sleep or only repeat themselves.
#pragma once

#include <functional>
#include <span>

#include "core/search/wave/repetition.hpp"

namespace sidestep {

enum class SweepEnd {
  /// The visitor asked to stop.
  stopped,
  /// Nothing new will ever happen.
  repeats,
  /// The waves are at the last tick.
  limit,
};

class WaveSweep {
 public:
  struct Course {
    Tick last_tick = far_future;
    /// Go on to the last tick even if nothing new will ever happen. Backward sweeps always do.
    bool must_arrive = false;
    /// Also visit each tick in which a sleeping wave alternates.
    bool every_step = false;
    /// Told of each repeat that is skipped. `to` is `forever` for one that ends the sweep.
    std::function<void(const Jump&)> on_jump{};
  };

  /// The waves must be at one tick, settled, and going the same way.
  WaveSweep(std::span<Wave* const> waves, Course course, Shortcuts& shortcuts, Meter& meter);

  /// Calls `visit(tick)` at each tick in which anything new may happen, before the waves settle.
  /// It returns true to stop there.
  template <class Visitor>
  SweepEnd run(Visitor visit) {
    while (waves_[0]->tick() != course_.last_tick) {
      const Tick tick = next_tick();
      if (tick == forever) {
        return repeat_for_good(1);
      }
      for (Wave* wave : waves_) {
        wave->move_to(tick);
      }
      if (visit(tick)) {
        return SweepEnd::stopped;
      }
      for (Wave* wave : waves_) {
        wave->settle();
      }
      if (const auto endless_lap = may_repeat_ ? skip_repeats(tick) : std::nullopt) {
        return repeat_for_good(*endless_lap);
      }
    }
    return SweepEnd::limit;
  }

 private:
  [[nodiscard]] Tick sooner(Tick a, Tick b) const { return backward_ ? std::max(a, b) : std::min(a, b); }
  /// `forever` if nothing new will ever happen.
  [[nodiscard]] Tick next_tick();
  [[nodiscard]] std::optional<Tick> skip_repeats(Tick tick);
  void jump(Repetition& finder, Tick tick, Repeat repeat, Tick bound);
  [[nodiscard]] SweepEnd repeat_for_good(Tick lap) const;

  std::span<Wave* const> waves_;
  Course course_;
  Shortcuts* shortcuts_;
  bool backward_;
  /// Repeats of all the cycles nearby, and repeats of the quick ones while the slow ones rest.
  Repetition whole_;
  Repetition quick_;
  bool has_slow_cycles_ = false;
  bool may_repeat_ = false;
  Tick last_jump_ = long_ago;
};

}  // namespace sidestep
