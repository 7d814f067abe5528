// The one source of chance for random scenarios: a seed, or a fuzzer's bytes.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <optional>
#include <span>

namespace sidestep::reference {

/// Gives the same choices on every platform, which the standard distributions do not.
class Choices {
 public:
  explicit Choices(std::uint64_t seed) : state_(seed) {}
  /// Once the bytes run out, every choice is the first.
  explicit Choices(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

  /// Both ends are included.
  int between(int low, int high) {
    const auto count = static_cast<std::uint32_t>(high - low + 1);
    return low + static_cast<int>((bytes_ ? from_bytes(count) : from_seed()) % count);
  }

  bool chance(int percent) { return between(0, 99) >= 100 - percent; }

  template <typename Value>
  Value pick(std::initializer_list<Value> values) {
    return std::data(values)[between(0, static_cast<int>(values.size()) - 1)];
  }

  template <typename Container>
  auto& pick_from(Container& values) {
    return values[between(0, static_cast<int>(values.size()) - 1)];
  }

 private:
  /// SplitMix64.
  std::uint32_t from_seed() {
    std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ (mixed >> 30U)) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ (mixed >> 27U)) * 0x94D049BB133111EB;
    return static_cast<std::uint32_t>((mixed ^ (mixed >> 31U)) >> 32U);
  }

  std::uint32_t from_bytes(std::uint32_t count) {
    std::uint32_t value = 0;
    for (std::uint32_t rest = count - 1; rest > 0 && !bytes_->empty(); rest >>= 8U) {
      value = value << 8U | bytes_->front();
      bytes_ = bytes_->subspan(1);
    }
    return value;
  }

  std::uint64_t state_ = 0;
  std::optional<std::span<const std::uint8_t>> bytes_;
};

}  // namespace sidestep::reference
