// An array whose copies share all that has not changed.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

namespace sidestep {

/// A trie. Copying costs O(1); a read or a change costs O(log size). Entries start absent.
///
/// What has once been shared is never written again, so each copy may go to a thread of its own. A count of owners
/// could not ensure that: when it falls to one, nothing orders the last reads of the other thread before this one's
/// writes.
template <class T>
class PersistentArray {
 public:
  explicit PersistentArray(std::size_t size) {
    for (std::size_t room = fanout; room < size; room *= fanout) {
      top_place_ = room;
    }
  }

  PersistentArray(const PersistentArray& other)
      : root_(other.root_), top_place_(other.top_place_), version_(++other.version_) {}
  PersistentArray(PersistentArray&& other) noexcept
      : root_(std::move(other.root_)), top_place_(other.top_place_), version_(other.version_.load()) {}
  PersistentArray& operator=(PersistentArray other) noexcept {
    root_ = std::move(other.root_);
    top_place_ = other.top_place_;
    version_ = other.version_.load();
    return *this;
  }
  ~PersistentArray() = default;

  [[nodiscard]] bool empty() const { return root_ == nullptr; }

  /// Null if absent.
  [[nodiscard]] const T* find(std::size_t index) const {
    const void* node = root_.get();
    for (std::size_t place = top_place_; place > 0 && node != nullptr; place /= fanout) {
      node = value_of<Node>(node)[digit(index, place)].get();
    }
    return node == nullptr ? nullptr : &value_of<T>(node);
  }

  /// The entry, made if absent, and first copied if another array has shared it.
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

  /// Visits each index whose entry it does not share with `other`, which has the same size. Costs in proportion to
  /// those.
  template <class Visitor>
  void for_each_difference(const PersistentArray& other, const Visitor& visit) const {
    visit_differences(root_.get(), other.root_.get(), 0, top_place_, visit);
  }

 private:
  static constexpr std::size_t fanout = 16;
  using Node = std::array<std::shared_ptr<void>, fanout>;

  static std::size_t digit(std::size_t index, std::size_t place) { return (index >> std::countr_zero(place)) % fanout; }

  /// A node or an entry, and the version of the array that made it.
  template <class Value>
  struct Versioned {
    Versioned(std::uint64_t made_in, Value contents) : version(made_in), value(std::move(contents)) {}

    std::uint64_t version;
    Value value;
  };

  template <class Value>
  static const Value& value_of(const void* node) {
    return static_cast<const Versioned<Value>*>(node)->value;
  }

  template <class Value>
  Value& owned(std::shared_ptr<void>& slot) {
    auto* node = static_cast<Versioned<Value>*>(slot.get());
    if (const std::uint64_t version = version_; node == nullptr || node->version != version) {
      slot = std::make_shared<Versioned<Value>>(version, node == nullptr ? Value{} : node->value);
    }
    assert(slot.use_count() == 1);
    return static_cast<Versioned<Value>*>(slot.get())->value;
  }

  template <class Visitor>
  static void visit_below(const void* node, std::size_t place, const Visitor& visit) {
    if (node != nullptr && place == 0) {
      visit(value_of<T>(node));
    } else if (node != nullptr) {
      for (const auto& child : value_of<Node>(node)) {
        visit_below(child.get(), place / fanout, visit);
      }
    }
  }

  template <class Visitor>
  static void visit_differences(const void* a, const void* b, std::size_t first, std::size_t place,
                                const Visitor& visit) {
    if (a != b && place == 0) {
      visit(first);
    }
    for (std::size_t i = 0; a != b && place > 0 && i < fanout; ++i) {
      const auto child = [i](const void* node) { return node == nullptr ? nullptr : value_of<Node>(node)[i].get(); };
      visit_differences(child(a), child(b), first + i * place, place / fanout, visit);
    }
  }

  std::shared_ptr<void> root_;
  std::size_t top_place_ = 1;
  /// Copying raises it in both arrays, above that of all that they share.
  mutable std::atomic<std::uint64_t> version_ = 0;
};

}  // namespace sidestep
