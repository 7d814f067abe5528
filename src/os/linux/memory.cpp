// Other Unix systems get this too, and give no figure for resident memory.
#include "os/memory.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <memory>
#include <utility>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "os/file.hpp"
#include "os/pages.hpp"

namespace sidestep::os {

void prepare_heap() {
#if defined(__GLIBC__) && defined(__linux__)
  constexpr std::size_t megabyte = 1U << 20U;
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

std::size_t resident_bytes() {
  std::array<char, 128> text{};
  const int file = ::open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  if (file < 0) {
    return 0;
  }
  const char* const end = text.data() + read_some(file, text).value_or(0);
  ::close(file);
  const char* const gap = std::find(std::as_const(text).data(), end, ' ');
  std::size_t pages = 0;
  std::from_chars(std::min(gap + 1, end), end, pages);
  return pages * static_cast<std::size_t>(::getpagesize());
}

}  // namespace sidestep::os
