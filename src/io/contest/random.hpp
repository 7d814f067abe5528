// Seeded choices that are the same with every standard library, which its distributions are not.
#pragma once

#include <cstdint>
#include <random>

#include "sidestep/grid.hpp"

namespace sidestep::contest {

class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  /// Both ends are included.
  [[nodiscard]] int between(int least, int most) {
    return least + static_cast<int>(engine_() % static_cast<std::uint64_t>(most - least + 1));
  }

  [[nodiscard]] bool percent(int chance) { return between(1, 100) <= chance; }

  [[nodiscard]] Cell cell(int width, int height) { return {between(0, width - 1), between(0, height - 1)}; }

  /// Requires at least one item.
  template <typename Items>
  [[nodiscard]] auto one_of(const Items& items) {
    return items[engine_() % items.size()];
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace sidestep::contest
