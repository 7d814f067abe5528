// For loops whose bodies could, by mistake, add to the list that they walk.
#pragma once

#include <cassert>
#include <cstddef>

namespace sidestep {

/// A range over a list, which asserts that the list kept its length. A sanitizer sees growth only if the items move.
template <class List>
class FixedList {
 public:
  explicit FixedList(const List& list) : list_(&list), size_(list.size()) {}
  FixedList(const FixedList&) = delete;
  FixedList& operator=(const FixedList&) = delete;
  ~FixedList() { assert(list_->size() == size_); }

  [[nodiscard]] auto begin() const { return list_->begin(); }
  [[nodiscard]] auto end() const { return list_->end(); }

 private:
  const List* list_;
  [[maybe_unused]] std::size_t size_;
};

}  // namespace sidestep
