// An array whose copies share all that has not changed.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <memory>

namespace sidestep {

/// A trie. Copying costs O(1); a read or a change costs O(log size). Entries start absent.
template <class T>
class PersistentArray {
 public:
  explicit PersistentArray(std::size_t size) {
    for (std::size_t room = fanout; room < size; room *= fanout) {
      top_place_ = room;
    }
  }

  [[nodiscard]] bool empty() const { return root_ == nullptr; }

  /// Null if absent.
  [[nodiscard]] const T* find(std::size_t index) const {
    const void* node = root_.get();
    for (std::size_t place = top_place_; place > 0 && node != nullptr; place /= fanout) {
      node = (*static_cast<const Node*>(node))[digit(index, place)].get();
    }
    return static_cast<const T*>(node);
  }

  /// The entry, made if absent, and first copied if another array shares it.
  T& edit(std::size_t index) {
    std::shared_ptr<void>* slot = &root_;
    for (std::size_t place = top_place_; place > 0; place /= fanout) {
      slot = &owned<Node>(*slot)[digit(index, place)];
    }
    return owned<T>(*slot);
  }

  /// Visits the entries that are present, in order.
  template <class Visitor>
  void for_each(const Visitor& visit) const {
    visit_below(root_.get(), top_place_, visit);
  }

 private:
  static constexpr std::size_t fanout = 16;
  using Node = std::array<std::shared_ptr<void>, fanout>;

  static std::size_t digit(std::size_t index, std::size_t place) { return (index >> std::countr_zero(place)) % fanout; }

  /// While the array that this was copied from lives, all that they share has a second owner.
  template <class Value>
  static Value& owned(std::shared_ptr<void>& slot) {
    if (slot == nullptr) {
      slot = std::make_shared<Value>();
    } else if (slot.use_count() > 1) {
      slot = std::make_shared<Value>(*static_cast<const Value*>(slot.get()));
    }
    return *static_cast<Value*>(slot.get());
  }

  template <class Visitor>
  static void visit_below(const void* node, std::size_t place, const Visitor& visit) {
    if (node != nullptr && place == 0) {
      visit(*static_cast<const T*>(node));
    } else if (node != nullptr) {
      for (const auto& child : *static_cast<const Node*>(node)) {
        visit_below(child.get(), place / fanout, visit);
      }
    }
  }

  std::shared_ptr<void> root_;
  std::size_t top_place_ = 1;
};

}  // namespace sidestep
