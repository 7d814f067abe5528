// A signed 128-bit integer in standard C++, for compilers that have none.
#pragma once

#include <bit>
#include <cassert>
#include <cmath>
#include <compare>
#include <concepts>
#include <cstdint>
#include <utility>

namespace sidestep {

/// Behaves as `__int128` does, except that narrowing must be explicit and overflow wraps.
class PortableInt128 {
 public:
  constexpr PortableInt128() = default;

  template <std::integral T>
  constexpr PortableInt128(T value) : low_(static_cast<std::uint64_t>(value)) {
    if constexpr (std::signed_integral<T>) {
      high_ = value < 0 ? UINT64_MAX : 0;
    }
  }

  /// Rounds toward zero. Requires a value that fits.
  explicit PortableInt128(double value)
      : high_(static_cast<std::uint64_t>(std::abs(value) / 0x1p64)),
        low_(static_cast<std::uint64_t>(std::fmod(std::abs(value), 0x1p64))) {
    *this = negated_if(value < 0);
  }

  /// Keeps the low bits.
  template <std::integral T>
    requires(!std::same_as<T, bool>)
  constexpr explicit operator T() const {
    return static_cast<T>(low_);
  }

  friend constexpr bool operator==(PortableInt128 a, PortableInt128 b) {
    return a.high_ == b.high_ && a.low_ == b.low_;
  }
  friend constexpr std::strong_ordering operator<=>(PortableInt128 a, PortableInt128 b) {
    return a.high_ == b.high_ ? a.low_ <=> b.low_
                              : static_cast<std::int64_t>(a.high_) <=> static_cast<std::int64_t>(b.high_);
  }

  constexpr PortableInt128 operator-() const { return PortableInt128{} - *this; }

  friend constexpr PortableInt128 operator+(PortableInt128 a, PortableInt128 b) {
    const std::uint64_t low = a.low_ + b.low_;
    return {a.high_ + b.high_ + (low < a.low_ ? 1 : 0), low};
  }
  friend constexpr PortableInt128 operator-(PortableInt128 a, PortableInt128 b) {
    return {a.high_ - b.high_ - (a.low_ < b.low_ ? 1 : 0), a.low_ - b.low_};
  }
  friend constexpr PortableInt128 operator*(PortableInt128 a, PortableInt128 b) {
    return {high_half_of_product(a.low_, b.low_) + a.high_ * b.low_ + a.low_ * b.high_, a.low_ * b.low_};
  }
  friend constexpr PortableInt128 operator/(PortableInt128 a, PortableInt128 b) {
    return divide(a.magnitude(), b.magnitude()).first.negated_if(a.is_negative() != b.is_negative());
  }
  friend constexpr PortableInt128 operator%(PortableInt128 a, PortableInt128 b) {
    return divide(a.magnitude(), b.magnitude()).second.negated_if(a.is_negative());
  }

  /// Each shift requires a count below 128.
  friend constexpr PortableInt128 operator<<(PortableInt128 a, unsigned count) {
    if (count >= 64) {
      return {a.low_ << (count - 64), 0};
    }
    return count == 0 ? a : PortableInt128{a.high_ << count | a.low_ >> (64 - count), a.low_ << count};
  }
  friend constexpr PortableInt128 operator>>(PortableInt128 a, unsigned count) {
    const auto high = static_cast<std::int64_t>(a.high_);
    if (count >= 64) {
      return high >> (count - 64);
    }
    return count == 0
               ? a
               : PortableInt128{static_cast<std::uint64_t>(high >> count), a.low_ >> count | a.high_ << (64 - count)};
  }

  constexpr PortableInt128& operator+=(PortableInt128 other) { return *this = *this + other; }
  constexpr PortableInt128& operator-=(PortableInt128 other) { return *this = *this - other; }
  constexpr PortableInt128& operator++() { return *this += 1; }

 private:
  constexpr PortableInt128(std::uint64_t high, std::uint64_t low) : high_(high), low_(low) {}

  [[nodiscard]] constexpr bool is_negative() const { return static_cast<std::int64_t>(high_) < 0; }
  [[nodiscard]] constexpr PortableInt128 negated_if(bool wanted) const { return wanted ? -*this : *this; }
  /// To be read as unsigned, which is how the functions below take their numbers.
  [[nodiscard]] constexpr PortableInt128 magnitude() const { return negated_if(is_negative()); }

  [[nodiscard]] constexpr int bit_width() const {
    return high_ != 0 ? 128 - std::countl_zero(high_) : 64 - std::countl_zero(low_);
  }

  static constexpr std::uint64_t high_half_of_product(std::uint64_t a, std::uint64_t b) {
    constexpr std::uint64_t half = UINT32_MAX;
    const std::uint64_t first = (a >> 32U) * (b & half) + ((a & half) * (b & half) >> 32U);
    const std::uint64_t second = (a & half) * (b >> 32U) + (first & half);
    return (a >> 32U) * (b >> 32U) + (first >> 32U) + (second >> 32U);
  }

  /// The quotient and the remainder. Past 64 bits, it takes a step for each bit of the quotient.
  static constexpr std::pair<PortableInt128, PortableInt128> divide(PortableInt128 rest, PortableInt128 divisor) {
    assert(divisor != 0);
    if (rest.high_ == 0 && divisor.high_ == 0) {
      return {rest.low_ / divisor.low_, rest.low_ % divisor.low_};
    }
    PortableInt128 quotient;
    for (int shift = rest.bit_width() - divisor.bit_width(); shift >= 0; --shift) {
      const PortableInt128 part = divisor << static_cast<unsigned>(shift);
      quotient += quotient;
      if (std::pair{part.high_, part.low_} <= std::pair{rest.high_, rest.low_}) {
        rest -= part;
        ++quotient;
      }
    }
    return {quotient, rest};
  }

  std::uint64_t high_ = 0;
  std::uint64_t low_ = 0;
};

}  // namespace sidestep
