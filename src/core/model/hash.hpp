#pragma once

#include <cstdint>

namespace sidestep {

/// Spreads a number's bits, the low ones of the result depending on all of them.
[[nodiscard]] constexpr std::uint64_t scrambled(std::uint64_t number) {
  const std::uint64_t product = number * 0x9E37'79B9'7F4A'7C15;
  return product ^ product >> 32U;
}

}  // namespace sidestep
