// Memory for many small things that never move and all end together.
#pragma once

#include <memory>
#include <vector>

#include "core/model/budget.hpp"

namespace sidestep {

template <class T>
class Arena {
 public:
  explicit Arena(Budget& budget) : memory_(budget) {}

  /// So many in a row, each default-initialised.
  [[nodiscard]] T* take(std::size_t count = 1) {
    if (count > left_) [[unlikely]] {
      left_ = std::max(count, block_bytes_ / sizeof(T));
      block_bytes_ = std::min(2 * block_bytes_, most_block_bytes);
      memory_.add(left_ * sizeof(T));
      next_ = blocks_.emplace_back(std::make_unique_for_overwrite<T[]>(left_)).get();
    }
    left_ -= count;
    return std::exchange(next_, next_ + count);
  }

 private:
  static constexpr std::size_t most_block_bytes = std::size_t{1} << 16U;

  Reservation memory_;
  std::vector<std::unique_ptr<T[]>> blocks_;
  std::size_t block_bytes_ = std::size_t{1} << 12U;
  T* next_ = nullptr;
  std::size_t left_ = 0;
};

}  // namespace sidestep
