// Ticks and exact speeds.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

namespace sidestep {

using Tick = std::int64_t;

/// Later than any tick.
inline constexpr Tick forever = std::numeric_limits<Tick>::max();

/// Steps per tick, held as a fraction in lowest terms.
class Speed {
 public:
  constexpr Speed() = default;

  /// `steps` steps in every `ticks` ticks. Throws InputError unless both are positive and within the limits.
  Speed(std::int64_t steps, std::int64_t ticks = 1);  // NOLINT(*-explicit-*): `.speed = 2` reads well

  /// A binary fraction is rarely the speed that was meant: write Speed{1, 2} or Speed::parse("0.5").
  Speed(double) = delete;
  Speed(int steps) : Speed(std::int64_t{steps}) {}  // NOLINT(*-explicit-*)

  /// Reads "3", "0.25" or "2/3" exactly. Throws InputError.
  [[nodiscard]] static Speed parse(std::string_view text);

  [[nodiscard]] constexpr std::int64_t steps() const { return steps_; }
  [[nodiscard]] constexpr std::int64_t ticks() const { return ticks_; }

  /// "3" or "2/3".
  [[nodiscard]] std::string to_string() const;

  friend constexpr bool operator==(Speed, Speed) = default;

 private:
  std::int64_t steps_ = 1;
  std::int64_t ticks_ = 1;
};

}  // namespace sidestep
