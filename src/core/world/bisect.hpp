// Binary search for the engine's inner loops.
#pragma once

#include <cstddef>
#include <span>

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

}  // namespace sidestep
