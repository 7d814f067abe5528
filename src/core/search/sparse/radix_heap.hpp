// A priority queue for keys that never fall below the last one taken (Ahuja, Mehlhorn, Orlin and Tarjan, 1990).
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <utility>
#include <vector>

namespace sidestep {

/// Of the values that are pushed with the key last taken, the newest comes first. A digit has six bits, so a value with
/// a near key is never moved.
template <class Value>
class RadixHeap {
 public:
  void clear() {
    entries_.clear();
    filled_ = {};
    free_ = none;
    last_ = 0;
  }

  [[nodiscard]] std::uint64_t last_key() const { return last_; }
  [[nodiscard]] std::size_t bytes() const { return entries_.size() * sizeof(Entry); }

  void push(std::uint64_t key, const Value& value) {
    assert(key >= last_);
    if (free_ == none) [[unlikely]] {
      free_ = static_cast<std::uint32_t>(entries_.size());
      entries_.emplace_back();
    }
    const std::uint32_t entry = std::exchange(free_, entries_[free_].next);
    entries_[entry].value = value;
    entries_[entry].key = key;
    file(entry, key);
  }

  /// A value with the least key, valid until the next push; null if there is none.
  const Value* pop() {
    if (filled_[0] == 0 && !refill()) {
      return nullptr;
    }
    const auto digit = static_cast<unsigned>(std::countr_zero(filled_[0]));
    const std::uint32_t entry = heads_[0][digit];
    heads_[0][digit] = entries_[entry].next;
    filled_[0] ^= std::uint64_t{entries_[entry].next == none} << digit;
    last_ = (last_ & ~std::uint64_t{63}) | digit;
    entries_[entry].next = std::exchange(free_, entry);
    return &entries_[entry].value;
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;
  static constexpr unsigned levels = 11;

  struct Entry {
    Value value{};
    std::uint64_t key = 0;
    /// In its bucket, or among the free entries.
    std::uint32_t next = none;
  };

  void file(std::uint32_t entry, std::uint64_t key) {
    const auto level = static_cast<unsigned>(std::bit_width((key ^ last_) | 1U) - 1) / 6;
    const unsigned digit = key >> 6 * level & 63U;
    entries_[entry].next = heads_[level][digit] | static_cast<std::uint32_t>((filled_[level] >> digit & 1U) - 1);
    heads_[level][digit] = entry;
    filled_[level] |= std::uint64_t{1} << digit;
  }

  /// Spreads the least buckets over the levels below until the lowest has an entry.
  bool refill() {
    while (filled_[0] == 0) {
      const auto level = static_cast<unsigned>(std::ranges::find_if(filled_, std::identity{}) - filled_.begin());
      if (level == levels) {
        return false;
      }
      std::uint32_t entry = heads_[level][std::countr_zero(filled_[level])];
      filled_[level] &= filled_[level] - 1;
      last_ = entries_[entry].key >> 6 * level << 6 * level;
      while (entry != none) {
        const std::uint32_t moved = std::exchange(entry, entries_[entry].next);
        file(moved, entries_[moved].key);
      }
    }
    return true;
  }

  std::vector<Entry> entries_;
  /// By the highest digit in which a key differs from `last_`, and by that digit. Only filled ones mean anything.
  std::array<std::array<std::uint32_t, 64>, levels> heads_{};
  std::array<std::uint64_t, levels> filled_{};
  std::uint32_t free_ = none;
  std::uint64_t last_ = 0;
};

}  // namespace sidestep
