// A priority queue for keys that never fall below the last one taken (Ahuja, Mehlhorn, Orlin and Tarjan, 1990).
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <vector>

namespace sidestep {

/// Of the values that are pushed with the key last taken, the newest comes first.
class RadixHeap {
 public:
  struct Entry {
    std::uint64_t key = 0;
    std::uint32_t value = 0;
  };

  void clear() {
    for (; filled_ != 0; filled_ &= filled_ - 1) {
      buckets_[std::countr_zero(filled_)].clear();
    }
    last_ = 0;
  }

  [[nodiscard]] bool empty() const { return filled_ == 0; }

  /// Requires a key below 2⁶³.
  void push(Entry entry) {
    assert(entry.key >= last_);
    const auto bucket = static_cast<unsigned>(std::bit_width(entry.key ^ last_));
    buckets_[bucket].push_back(entry);
    filled_ |= std::uint64_t{1} << bucket;
  }

  Entry pop() {
    assert(!empty());
    if (const int first = std::countr_zero(filled_); first > 0) {
      std::vector<Entry>& bucket = buckets_[first];
      last_ = std::ranges::min(bucket, {}, &Entry::key).key;
      filled_ &= filled_ - 1;
      for (const Entry entry : bucket) {
        push(entry);
      }
      bucket.clear();
    }
    const Entry entry = buckets_[0].back();
    buckets_[0].pop_back();
    filled_ ^= std::uint64_t{buckets_[0].empty()};
    return entry;
  }

 private:
  /// By the highest bit in which a key differs from the last one taken.
  std::array<std::vector<Entry>, 64> buckets_;
  std::uint64_t filled_ = 0;
  std::uint64_t last_ = 0;
};

}  // namespace sidestep
