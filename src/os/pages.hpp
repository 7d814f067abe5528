// The one part of this directory that the core uses, and is built with.
#pragma once

#include <cstddef>

namespace sidestep::os {

inline constexpr std::size_t huge_page = std::size_t{2} << 20U;

/// Asks for huge pages under large memory, in which small ones would cost more than the work: a fault for each, and on
/// a large map a miss in the address cache for each row of tiles.
void prefer_huge_pages(void* memory, std::size_t bytes);

template <class Vector>
void reserve_in_huge_pages(Vector& items, std::size_t count) {
  items.reserve(count);
  prefer_huge_pages(items.data(), items.capacity() * sizeof(typename Vector::value_type));
}

}  // namespace sidestep::os
