// Scratch memory that costs only the pages that are used.
#pragma once

#include <cstdlib>
#include <memory>
#include <new>
#include <type_traits>

#include "model/budget.hpp"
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
  /// Discards the contents. Growth is charged to the budget.
  void reset(std::size_t size, Budget& budget) {
    const std::size_t bytes = size * sizeof(T);
    budget.charge(bytes > bytes_ ? bytes - bytes_ : 0);
    bytes_ = 0;
    memory_.reset();
    std::size_t room = bytes + cache_line;
    void* start = std::calloc(room, 1);
    if (start == nullptr) {
      throw std::bad_alloc();
    }
    memory_.reset(start);
    os::prefer_huge_pages(start, room);
    items_ = static_cast<T*>(std::align(cache_line, bytes, start, room));
    bytes_ = bytes;
  }

  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  [[nodiscard]] T* data() const { return items_; }
  T& operator[](std::size_t index) const { return items_[index]; }

 private:
  static constexpr std::size_t cache_line = 64;

  std::unique_ptr<void, FreeMemory> memory_;
  T* items_ = nullptr;
  std::size_t bytes_ = 0;
};

}  // namespace sidestep
