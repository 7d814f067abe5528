#include "heap.hpp"

#include <cstdlib>

#if defined(__GLIBC__) && defined(__linux__)
#include <malloc.h>
#include <sys/mman.h>

#include <memory>
#endif

namespace sidestep::cli {

void prepare_heap() {
#if defined(__GLIBC__) && defined(__linux__)
  constexpr std::size_t megabyte = 1U << 20U;
  constexpr std::size_t huge_page = 2 * megabyte;
  constexpr std::size_t size = 12 * megabyte;
  // A block that comes from the heap and is freed without trimming leaves the heap that much larger, and untouched.
  mallopt(M_MMAP_THRESHOLD, size + megabyte);
  mallopt(M_TRIM_THRESHOLD, 2 * size);
  void* block = std::malloc(size);
  mallopt(M_MMAP_THRESHOLD, megabyte);
  void* start = block;
  std::size_t room = size;
  if (block == nullptr || std::align(huge_page, size - huge_page, start, room) == nullptr) {
    std::free(block);
    return;
  }
  madvise(start, size - huge_page, MADV_HUGEPAGE);
  // What lies before the first huge page is kept, and never used.
  [[maybe_unused]] static void* volatile small_pages = std::realloc(block, size - room + 1);
#endif
}

}  // namespace sidestep::cli
