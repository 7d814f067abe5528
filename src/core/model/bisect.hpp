// Binary searches.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "core/model/limits.hpp"

namespace sidestep {

/// As std::partition_point, but without branches that depend on the data, which would be mispredicted half the time.
template <class T, class Before>
[[nodiscard]] const T* bisect(std::span<const T> items, Before before) {
  const T* first = items.data();
  if (items.empty()) {
    return first;
  }
  for (std::size_t count = items.size(); count > 1; count -= count / 2) {
    first += (count / 2) & -static_cast<std::size_t>(before(first[count / 2 - 1]));
  }
  return first + (before(*first) ? 1 : 0);
}

/// The last tick of which `holds`, given that it does of `good`, does not of `bad`, and changes once between them.
/// Its cost grows with the logarithm of the answer's distance from `good`.
template <class Holds>
Tick last_that_holds(Tick good, Tick bad, Holds holds) {
  for (Tick stride = 1; bad - good > 1; stride = std::min(2 * stride, limits::last_tick)) {
    const Tick tick = good + std::min(stride, (bad - good) / 2);
    (holds(tick) ? good : bad) = tick;
  }
  return good;
}

}  // namespace sidestep
