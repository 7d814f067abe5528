// Scratch memory that costs only the pages that are used.
#pragma once

#include <cstdlib>
#include <memory>
#include <new>
#include <type_traits>

#include "os/pages.hpp"

namespace sidestep {

struct FreeMemory {
  void operator()(void* memory) const { std::free(memory); }
};

/// An array of plain values that starts on a cache line and as all zero bytes.
template <class T>
class ZeroedArray {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  /// Discards the contents. The owner charges for them.
  void reset(std::size_t size) {
    const std::size_t bytes = size * sizeof(T);
    items_ = nullptr;
    memory_.reset();
    std::size_t room = bytes + cache_line;
    void* start = std::calloc(room, 1);
    if (start == nullptr) {
      throw std::bad_alloc();
    }
    memory_.reset(start);
    os::prefer_huge_pages(start, room);
    items_ = static_cast<T*>(std::align(cache_line, bytes, start, room));
  }

  [[nodiscard]] T* data() const { return items_; }
  T& operator[](std::size_t index) const { return items_[index]; }

 private:
  static constexpr std::size_t cache_line = 64;

  std::unique_ptr<void, FreeMemory> memory_;
  T* items_ = nullptr;
};

}  // namespace sidestep
