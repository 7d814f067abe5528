#include "io/schema/seconds.hpp"

#include <utility>

#include "core/model/limits.hpp"
#include "core/model/pace.hpp"
#include "io/text/text.hpp"
#include "sidestep/error.hpp"

namespace sidestep::formats {
namespace {

/// By continued fractions: the last convergent within the limit, or the best semiconvergent after it.
template <typename Number>
Number nearest_fraction(double value) {
  static_assert(limits::speed_ticks == limits::cost_denominator);
  constexpr int bits = 90;  // Every speed and cost within the limits is a whole number of 2^-90.
  auto above = static_cast<WideTick>(std::ldexp(value, bits));
  WideTick below = WideTick{1} << bits;
  struct Fraction {
    WideTick steps;
    WideTick ticks;
  };
  Fraction older{0, 1};
  Fraction last{1, 0};
  const auto next = [&](WideTick term) {
    return Fraction{older.steps + term * last.steps, older.ticks + term * last.ticks};
  };
  while (below != 0) {
    const WideTick term = above / below;
    if (next(term).ticks > limits::speed_ticks) {
      const Fraction other = next((limits::speed_ticks - older.ticks) / last.ticks);
      // `last` is below / last.ticks units off, and the two are 1 / (last.ticks · other.ticks) apart.
      last = 2 * below * other.ticks > WideTick{1} << bits ? other : last;
      break;
    }
    older = std::exchange(last, next(term));
    above = std::exchange(below, above % below);
  }
  return {static_cast<std::int64_t>(last.steps), static_cast<std::int64_t>(last.ticks)};
}

template <typename Number>
Number parse_or_round(std::string_view text, std::int64_t most) {
  try {
    return Number::parse(text);
  } catch (const InputError&) {
    const double value = to_number(trimmed(text)).value_or(0);
    if (value < 1.0 / limits::speed_ticks || value > static_cast<double>(most)) {
      throw;
    }
    return nearest_fraction<Number>(value);
  }
}

}  // namespace

Tick onset_tick(double seconds, double tick_seconds) {
  if (std::isnan(seconds) || seconds < 0) {
    throw InputError(seconds < 0 ? "is negative" : "is not a number");
  }
  if (seconds / tick_seconds > static_cast<double>(limits::tick)) {
    throw InputError(concat("is over the limit of ", limits::tick, " on ticks"));
  }
  return tick_at_or_before(seconds / tick_seconds);
}

Tick clearing_tick(double seconds, double tick_seconds) {
  const Tick before = onset_tick(seconds, tick_seconds);
  return seconds == 0 ? before : std::min(tick_at_or_after(seconds / tick_seconds) + 1, limits::tick);
}

Speed nearest_speed(std::string_view text) { return parse_or_round<Speed>(text, limits::speed); }

Cost nearest_cost(std::string_view text) { return parse_or_round<Cost>(text, limits::cost); }

}  // namespace sidestep::formats
