// Cheaper first use of a large buffer.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>

namespace sidestep::formats {

inline constexpr std::size_t huge_page = std::size_t{2} << 20U;

/// Asks for huge pages under memory that is about to be filled: small page faults would cost more than the parsing.
inline void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  if (std::align(huge_page, huge_page, memory, bytes) != nullptr) {
    ::madvise(memory, bytes - bytes % huge_page, MADV_HUGEPAGE);
  }
#endif
}

}  // namespace sidestep::formats
