// A set of small numbers, such as the keys that an agent holds.
#pragma once

#include <algorithm>
#include <bit>
#include <compare>
#include <cstdint>
#include <vector>

namespace sidestep {

/// Numbers below 64 need no allocation.
class IndexSet {
 public:
  /// The numbers below `count`.
  [[nodiscard]] static IndexSet first(std::size_t count) {
    IndexSet set;
    for (std::size_t index = 0; index < count; ++index) {
      set.add(index);
    }
    return set;
  }

  [[nodiscard]] bool empty() const { return low_ == 0 && high_.empty(); }
  [[nodiscard]] bool has(std::size_t index) const { return (word(index / 64) >> index % 64 & 1U) != 0; }

  void add(std::size_t index) {
    high_.resize(std::max(high_.size(), index / 64));
    (index < 64 ? low_ : high_[index / 64 - 1]) |= std::uint64_t{1} << index % 64;
  }
  void remove(std::size_t index) {
    if (has(index)) {
      (index < 64 ? low_ : high_[index / 64 - 1]) ^= std::uint64_t{1} << index % 64;
    }
    while (!high_.empty() && high_.back() == 0) {
      high_.pop_back();
    }
  }
  void set(std::size_t index, bool is_in) { is_in ? add(index) : remove(index); }
  [[nodiscard]] IndexSet with(std::size_t index) const {
    IndexSet more = *this;
    more.add(index);
    return more;
  }

  [[nodiscard]] bool includes(const IndexSet& other) const {
    bool all = (other.low_ & ~low_) == 0;
    for (std::size_t i = 1; all && i <= other.high_.size(); ++i) {
      all = (other.word(i) & ~word(i)) == 0;
    }
    return all;
  }

  [[nodiscard]] std::size_t size() const {
    std::size_t count = 0;
    for (std::size_t i = 0; i <= high_.size(); ++i) {
      count += static_cast<std::size_t>(std::popcount(word(i)));
    }
    return count;
  }
  template <class Visitor>
  void for_each(Visitor visit) const {
    for (std::size_t i = 0; i <= high_.size(); ++i) {
      for (std::uint64_t rest = word(i); rest != 0; rest &= rest - 1) {
        visit(static_cast<std::uint32_t>(64 * i) + static_cast<std::uint32_t>(std::countr_zero(rest)));
      }
    }
  }
  [[nodiscard]] std::size_t bytes() const { return high_.size() * sizeof low_; }

  friend auto operator<=>(const IndexSet&, const IndexSet&) = default;

 private:
  [[nodiscard]] std::uint64_t word(std::size_t i) const { return i == 0 ? low_ : i <= high_.size() ? high_[i - 1] : 0; }

  std::uint64_t low_ = 0;
  /// The last is never 0.
  std::vector<std::uint64_t> high_;
};

}  // namespace sidestep
