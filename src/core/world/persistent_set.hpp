// An ordered set whose copies share all that has not changed.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "core/model/hash.hpp"

namespace sidestep {

/// A treap whose nodes are never written again. Copying costs O(1), and a change O(log size).
template <class T>
class PersistentSet {
 public:
  /// Requires a value that is new.
  void insert(T value) {
    auto [before, after] = split(root_, value);
    auto node = std::make_shared<const Node>(Node{std::make_shared<const T>(std::move(value)), scrambled(++inserted_)});
    root_ = join(join(before, node), after);
  }

  void erase(const T& value) {
    const auto [before, after] = split(root_, value);
    root_ = join(before, after);
  }

  /// The one that is neither before nor after `value`, or null. Valid until the set changes.
  [[nodiscard]] const T* find(const T& value) const {
    const Node* node = root_.get();
    while (node != nullptr && (*node->value < value || value < *node->value)) {
      node = (value < *node->value ? node->left : node->right).get();
    }
    return node == nullptr ? nullptr : node->value.get();
  }

  /// The least, or null.
  [[nodiscard]] const T* first() const {
    const Node* node = root_.get();
    while (node != nullptr && node->left != nullptr) {
      node = node->left.get();
    }
    return node == nullptr ? nullptr : node->value.get();
  }

  /// In order.
  template <class Visitor>
  void for_each(const Visitor& visit) const {
    visit_below(root_.get(), visit);
  }

 private:
  struct Node;
  using Tree = std::shared_ptr<const Node>;
  struct Node {
    std::shared_ptr<const T> value;
    std::uint64_t priority = 0;
    Tree left{};
    Tree right{};
  };

  static Tree with_children(const Tree& node, Tree left, Tree right) {
    return std::make_shared<const Node>(Node{node->value, node->priority, std::move(left), std::move(right)});
  }

  // NOLINTBEGIN(misc-no-recursion): the depth is logarithmic

  /// The values before `value`, and those after it.
  static std::pair<Tree, Tree> split(const Tree& tree, const T& value) {
    if (tree == nullptr) {
      return {};
    }
    if (*tree->value < value) {
      auto [before, after] = split(tree->right, value);
      return {with_children(tree, tree->left, std::move(before)), std::move(after)};
    }
    if (value < *tree->value) {
      auto [before, after] = split(tree->left, value);
      return {std::move(before), with_children(tree, std::move(after), tree->right)};
    }
    return {tree->left, tree->right};
  }

  static Tree join(const Tree& before, const Tree& after) {
    if (before == nullptr || after == nullptr) {
      return before == nullptr ? after : before;
    }
    return before->priority > after->priority ? with_children(before, before->left, join(before->right, after))
                                              : with_children(after, join(before, after->left), after->right);
  }

  template <class Visitor>
  static void visit_below(const Node* node, const Visitor& visit) {
    for (; node != nullptr; node = node->right.get()) {
      visit_below(node->left.get(), visit);
      visit(*node->value);
    }
  }

  // NOLINTEND(misc-no-recursion)

  Tree root_;
  std::uint64_t inserted_ = 0;
};

}  // namespace sidestep
