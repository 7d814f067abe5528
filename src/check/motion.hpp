// Times between ticks, and motion in straight lines.
#pragma once

#include <cstdint>
#include <optional>

#include "check/geometry.hpp"
#include "core/model/pace.hpp"

namespace sidestep::checking {

/// Tick t lasts from the time t - 1 to the time t. The fraction is apart so that late times are as exact as early ones.
struct Time {
  Tick whole = 0;
  /// At least 0, and under 1.
  double fraction = 0;

  /// The tick that this time ends, or lies in.
  [[nodiscard]] constexpr Tick tick() const { return fraction > 0 ? saturated_sum(whole, 1) : whole; }

  friend constexpr auto operator<=>(const Time&, const Time&) = default;
  friend constexpr double operator-(Time a, Time b) {
    return static_cast<double>(a.whole - b.whole) + (a.fraction - b.fraction);
  }
  /// Stays from 0 to `forever`.
  friend Time operator+(Time time, double ticks);
};

/// What jumps leaves its place this many ticks early, so that another may take it at the time of the jump.
inline constexpr double just_before = -1e-9;

/// When `speed` has given an effort of `wholes` + `fraction` / `parts`, if it begins at the tick `start`.
[[nodiscard]] Time time_at_effort(Speed speed, Tick start, WideTick wholes, WideTick fraction = 0,
                                  std::int64_t parts = 1);

/// A point goes along `way` at a steady speed, or stands. Both ends of the time are included.
struct Leg {
  Segment way;
  Time begin;
  Time end;

  [[nodiscard]] Time time_at(double share) const;
  /// The part of it from `first` to `last`, if any.
  [[nodiscard]] std::optional<Leg> between(Time first, Time last) const;
};

struct Contact {
  /// When the overlap begins.
  Time time;
  /// The least between the centres, while both legs last.
  double distance = 0;
};

/// Of two discs whose radii add up to `radii`.
[[nodiscard]] std::optional<Contact> contact_of(const Leg& a, const Leg& b, double radii);

}  // namespace sidestep::checking
