#include "core/search/wave/repetition.hpp"

namespace sidestep {

/// Of the check ticks up to the busy one, only the last is run: all of them would spoil a long sleep.
Tick Repetition::next_check(Tick busy_tick) {
  if (!periodicity_.steady.contains(busy_tick)) {
    forget();
    return busy_tick;
  }
  if (const Tick behind = sign() * (busy_tick - check_tick_); behind > 0) {
    check_tick_ += sign() * (behind / periodicity_.period * periodicity_.period);
    return check_tick_;
  }
  return busy_tick;
}

/// Sets the periodicity of all that the waves have been near since `since_`. False if it leaves no room for a repeat.
bool Repetition::measure_period() {
  periodicity_ = {};
  const std::function<bool(const Periodicity&)> include = [this](const Periodicity& periodicity) {
    periodicity_.include(periodicity);
    return periodicity_.period <= far_future / 8 && periodicity_.steady.contains(since_) &&
           periodicity_.steady.contains(since_ + sign() * (2 * periodicity_.period + 4));
  };
  for (std::size_t i = 0; i < waves_.size(); ++i) {
    const WaveMode& mode = waves_[i]->mode();
    if (!include({.period = mode.speed.ticks() * (mode.alternates ? 2 : 1)}) ||
        !waves_[i]->all_periodicities(moves_[i], since_, longest_rest_, include)) {
      return false;
    }
  }
  return true;
}

void Repetition::renew(Tick tick) {
  // Looking at every tile must stay a small part of the work.
  std::size_t tiles = 0;
  for (const Wave* wave : waves_) {
    tiles += wave->size();
  }
  if (meter_->spent() - spent_when_renewed_ < 16 * tiles) {
    return;
  }
  ticks_to_watch_ = watching_ ? 2 * ticks_run_ : shortest_watch;
  ticks_run_ = 0;
  since_ = tick;
  moves_.clear();
  for (const Wave* wave : waves_) {
    moves_.push_back(wave->moves());
  }
  watching_ = measure_period();
  snapshots_.clear();
  for (std::size_t i = 0; watching_ && i < waves_.size(); ++i) {
    snapshots_.push_back(waves_[i]->snapshot());
  }
  check_tick_ = watching_ ? tick + sign() * periodicity_.period : tick;
  spent_when_renewed_ = meter_->spent();
}

std::optional<Window> Repetition::state_is_back() {
  Window undisturbed = Window::always();
  for (const auto& snapshot : snapshots_) {
    const auto window = snapshot->is_back();
    if (!window) {
      return std::nullopt;
    }
    undisturbed &= *window;
  }
  return undisturbed;
}

std::optional<Repeat> Repetition::check(Tick tick) {
  const Tick lap = sign() * (tick - since_);
  if (const auto undisturbed = state_is_back()) {
    // The waves may have strayed near other hazards on the way.
    if (!measure_period() || !periodicity_.steady.contains(tick)) {
      forget();
      return std::nullopt;
    }
    if (lap % periodicity_.period == 0 && (may_jump() || periodicity_.steady.end == forever)) {
      return Repeat{lap, periodicity_.steady & *undisturbed};
    }
  }
  check_tick_ = since_ + sign() * (lap / periodicity_.period + 1) * periodicity_.period;
  return std::nullopt;
}

}  // namespace sidestep
