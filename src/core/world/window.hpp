// Stretches of time, and the clocks that hazards run on.
#pragma once

#include <algorithm>
#include <compare>
#include <vector>

#include "sidestep/time.hpp"

namespace sidestep {

/// Earlier than any tick.
inline constexpr Tick long_ago = -forever;

/// The ticks from `first` up to but not including `end`. All zero, it is empty.
struct Window {
  Tick first = 0;
  Tick end = 0;

  [[nodiscard]] static constexpr Window always() { return {long_ago, forever}; }
  [[nodiscard]] static constexpr Window only(Tick tick) { return {tick, tick + 1}; }

  [[nodiscard]] constexpr bool contains(Tick tick) const { return first <= tick && tick < end; }
  [[nodiscard]] constexpr bool covers(Window other) const { return first <= other.first && other.end <= end; }

  /// An end that is open stays so.
  [[nodiscard]] constexpr Window later_by(Tick ticks) const {
    const auto moved = [ticks](Tick tick) { return tick == long_ago || tick == forever ? tick : tick + ticks; };
    return {moved(first), moved(end)};
  }

  constexpr Window& operator&=(Window other) { return *this = *this & other; }
  friend constexpr Window operator&(Window a, Window b) { return {std::max(a.first, b.first), std::min(a.end, b.end)}; }
  friend constexpr bool operator==(Window, Window) = default;
};

/// Covers `tick` by a window of `changes`, widening the last one if that ends shortly before.
inline void append_change(std::vector<Window>& changes, Tick tick) {
  constexpr Tick shortly = 64;
  if (!changes.empty() && tick >= changes.back().first && tick - shortly < changes.back().end) {
    changes.back().end = std::max(changes.back().end, tick + 1);
  } else if (tick != forever) {
    changes.push_back(Window::only(tick));
  }
}

/// Maps the scenario's ticks to the local ticks in which a hazard's events are stored.
struct Clock {
  /// 0 for events that happen once, whose local ticks are the scenario's.
  Tick period = 0;
  /// The start of the first lap.
  Tick since = 0;

  [[nodiscard]] constexpr bool repeats() const { return period != 0; }

  /// The start of the lap under way. Requires tick ≥ since.
  [[nodiscard]] constexpr Tick base_at(Tick tick) const { return repeats() ? tick - (tick - since) % period : 0; }

  /// A window of local ticks in the lap that starts at `base`, as the scenario's ticks.
  [[nodiscard]] constexpr Window absolute(Window local, Tick base) const {
    return repeats() ? Window{base + std::max<Tick>(local.first, 0), base + std::min(local.end, period)} : local;
  }

  friend constexpr auto operator<=>(Clock, Clock) = default;
};

}  // namespace sidestep
