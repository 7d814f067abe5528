#include "os/pages.hpp"

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace sidestep::os {

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  if (std::align(huge_page, huge_page, memory, bytes) != nullptr) {
    ::madvise(memory, bytes - bytes % huge_page, MADV_HUGEPAGE);
  }
#endif
}

}  // namespace sidestep::os
