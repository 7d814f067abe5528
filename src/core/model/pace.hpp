// Arithmetic on ticks, speeds and periods that saturates at `forever` and so never overflows.
#pragma once

#include <numeric>

#include "core/model/portability.hpp"
#include "sidestep/time.hpp"

namespace sidestep {

using WideTick = Int128;

[[nodiscard]] constexpr Tick narrowed(WideTick value) { return value >= forever ? forever : static_cast<Tick>(value); }

[[nodiscard]] constexpr Tick saturated_sum(Tick a, Tick b) { return narrowed(WideTick{a} + b); }

/// The joint period of two cycles, or `forever` if it does not fit.
[[nodiscard]] constexpr Tick joint_period(Tick a, Tick b) {
  return a == forever || b == forever ? forever : narrowed(WideTick{a / std::gcd(a, b)} * b);
}

/// For values of at least 0. Dividing 128 bits is slow, and seldom needed.
[[nodiscard]] constexpr WideTick quotient(WideTick dividend, std::int64_t divisor) {
  if (divisor == 1) {
    return dividend;
  }
  return dividend <= forever ? static_cast<Tick>(dividend) / divisor : dividend / divisor;
}

/// floor(ticks · speed), for ticks ≥ 0.
[[nodiscard]] constexpr WideTick steps_within(Speed speed, Tick ticks) {
  return quotient(WideTick{ticks} * speed.steps(), speed.ticks());
}

/// The least t with floor(t · speed) ≥ steps, for steps ≥ 0.
[[nodiscard]] constexpr Tick ticks_for(Speed speed, WideTick steps) {
  return narrowed(quotient(steps * speed.ticks() + speed.steps() - 1, speed.steps()));
}

/// How many steps the speed allows in `tick` ≥ 1.
[[nodiscard]] constexpr std::int64_t steps_in_tick(Speed speed, Tick tick) {
  if (speed.ticks() == 1) {
    return speed.steps();
  }
  return static_cast<std::int64_t>(steps_within(speed, tick) - steps_within(speed, tick - 1));
}

}  // namespace sidestep
