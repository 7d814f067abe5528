#include "core/search/wave/sweep.hpp"

namespace sidestep {
namespace {

/// A cycle that can rest for longer than this is slow.
constexpr Tick longest_quick_rest = 256;

}  // namespace

WaveSweep::WaveSweep(std::span<Wave* const> waves, Course course, Shortcuts& shortcuts, Meter& meter)
    : waves_(waves),
      course_(std::move(course)),
      shortcuts_(&shortcuts),
      backward_(waves[0]->mode().backward),
      whole_(waves, forever, meter),
      quick_(waves, longest_quick_rest, meter) {
  course_.must_arrive = course_.must_arrive || backward_;
  for (const Wave* wave : waves) {
    const Tick longest_period = wave->motion().dangers().longest_period();
    has_slow_cycles_ = has_slow_cycles_ || longest_period > longest_quick_rest;
    // Without cycles, the wave of an agent that may wait falls asleep by itself.
    may_repeat_ =
        may_repeat_ || (longest_period > 0 && !wave->mode().side_steps) || !wave->mode().waits || wave->mode().restless;
  }
}

Tick WaveSweep::next_tick() {
  const Tick never = backward_ ? long_ago : forever;
  Tick next = course_.must_arrive ? course_.last_tick : never;
  for (Wave* wave : waves_) {
    next = sooner(next, wave->next_busy_tick());
    if (course_.every_step && wave->mode().alternates) {
      next = sooner(next, wave->next_step_tick());
    }
  }
  if (next == never) {
    return forever;
  }
  return quick_.next_tick(whole_.next_tick(sooner(next, course_.last_tick)));
}

/// Returns the lap if the waves repeat for good and the sweep may end.
std::optional<Tick> WaveSweep::skip_repeats(Tick tick) {
  const WaveMode& mode = waves_[0]->mode();
  const auto is_final = [this](const Repeat& repeat) { return !course_.must_arrive && repeat.steady.end == forever; };
  if (const auto repeat = whole_.observe(tick)) {
    if (is_final(*repeat)) {
      return repeat->lap;
    }
    // A history cannot replay a lap that has a jump in it.
    if (!mode.keeps_history || last_jump_ < tick - repeat->lap) {
      jump(whole_, tick, *repeat, course_.last_tick);
    }
    whole_.forget();
    quick_.forget();
  } else if (const auto quick = has_slow_cycles_ ? quick_.observe(tick) : std::nullopt) {
    if (is_final(*quick)) {
      return quick->lap;
    }
    jump(quick_, tick, *quick, whole_.watching() ? sooner(whole_.check_tick(), course_.last_tick) : course_.last_tick);
    quick_.forget();
  }
  return std::nullopt;
}

/// Skips whole laps, landing short of `bound` and of the end of the steady window.
void WaveSweep::jump(Repetition& finder, Tick tick, Repeat repeat, Tick bound) {
  constexpr Tick margin = 3;
  const Tick room = backward_ ? tick - std::max(bound, repeat.steady.first) : std::min(bound, repeat.steady.end) - tick;
  const Tick skipped = std::max<Tick>(room - margin, 0) / repeat.lap * repeat.lap;
  if (skipped == 0 || !finder.may_jump() || !shortcuts_->is_on(Shortcut::jump)) {
    return;
  }
  const Jump jump{tick, backward_ ? tick - skipped : tick + skipped, repeat.lap};
  finder.jump(jump);
  shortcuts_->count(Shortcut::jump);
  last_jump_ = tick;
  if (course_.on_jump) {
    course_.on_jump(jump);
  }
}

SweepEnd WaveSweep::repeat_for_good(Tick lap) const {
  if (course_.on_jump) {
    course_.on_jump({waves_[0]->tick(), forever, lap});
  }
  return SweepEnd::repeats;
}

}  // namespace sidestep
