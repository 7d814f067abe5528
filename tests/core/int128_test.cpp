// The arithmetic that MSVC gets, against the compiler's own.
#include <gtest/gtest.h>

#include <random>
#include <vector>

#include "core/model/portable_int128.hpp"

#ifdef __SIZEOF_INT128__

namespace sidestep {
namespace {

__extension__ using Native = __int128;
__extension__ using UnsignedNative = unsigned __int128;

constexpr auto least_native = static_cast<Native>(UnsignedNative{1} << 127U);

PortableInt128 portable(UnsignedNative value) {
  return (PortableInt128{static_cast<std::uint64_t>(value >> 64U)} << 64U) + static_cast<std::uint64_t>(value);
}

/// Each power of two with its neighbours, and a random number of each width, with both signs.
std::vector<Native> int128_samples() {
  std::mt19937_64 random(1);
  std::vector<Native> samples;
  for (unsigned bits = 0; bits < 128; ++bits) {
    const UnsignedNative power = UnsignedNative{1} << bits;
    const UnsignedNative high = random();
    for (const UnsignedNative value : {power - 1, power, power + 1, (high << 64U | random()) >> bits}) {
      samples.push_back(static_cast<Native>(value));
      samples.push_back(static_cast<Native>(-value));
    }
  }
  return samples;
}

TEST(PortableInt128, CalculatesAndComparesAsTheNativeOne) {
  const std::vector<Native> samples = int128_samples();
  for (std::size_t i = 0; i < samples.size(); ++i) {
    for (std::size_t j = i % 7; j < samples.size(); j += 7) {
      const Native a = samples[i];
      const Native b = samples[j];
      const auto wrapping = static_cast<UnsignedNative>(a);
      const PortableInt128 x = portable(a);
      const PortableInt128 y = portable(b);
      ASSERT_TRUE((x <=> y) == (a <=> b) && (x == y) == (a == b)) << i << ", " << j;
      ASSERT_TRUE(x + y == portable(wrapping + b) && x - y == portable(wrapping - b)) << i << ", " << j;
      ASSERT_TRUE(x * y == portable(wrapping * b)) << i << ", " << j;
      if (b != 0 && (a != least_native || b != -1)) {
        ASSERT_TRUE(x / y == portable(a / b) && x % y == portable(a % b)) << i << ", " << j;
      }
    }
  }
}

TEST(PortableInt128, ShiftsAsTheNativeOne) {
  for (const Native value : int128_samples()) {
    for (unsigned count = 0; count < 128; ++count) {
      ASSERT_TRUE((portable(value) << count) == portable(value << count)) << count;
      ASSERT_EQ(static_cast<std::int64_t>(portable(value) >> count), static_cast<std::int64_t>(value >> count));
      ASSERT_TRUE((portable(value) >> count) == portable(value >> count)) << count;
    }
  }
}

TEST(PortableInt128, ConvertsAsTheNativeOne) {
  for (const Native value : int128_samples()) {
    const auto narrow = static_cast<std::int32_t>(value);
    const auto word = static_cast<std::uint64_t>(value);
    const double real = static_cast<double>(value) / 3;
    ASSERT_EQ(static_cast<std::int32_t>(portable(value)), narrow);
    ASSERT_TRUE(PortableInt128{narrow} == portable(Native{narrow})) << narrow;
    ASSERT_TRUE(PortableInt128{word} == portable(Native{word})) << word;
    ASSERT_TRUE(PortableInt128{real} == portable(static_cast<Native>(real))) << real;
  }
}

}  // namespace
}  // namespace sidestep

#endif
