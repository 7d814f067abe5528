#include "fleet/dispatch/spurs.hpp"

#include <algorithm>

namespace sidestep::dispatch {
namespace {

/// Of a spur that is more than a single lane: its nodes, and those of them that lie on a loop.
constexpr std::uint32_t most_nodes = 32;
constexpr std::uint32_t most_on_loops = 9;

/// A depth-first tree of each component of the roads, with its bridges (Tarjan, 1974).
class BridgeTree {
 public:
  explicit BridgeTree(const Roads& roads) : roads_(&roads), entries_(roads.nodes()) {}

  [[nodiscard]] bool has(Node node) const { return entries_[node].rank != none; }
  [[nodiscard]] Node parent(Node node) const { return entries_[node].parent; }
  /// Whether the arc to its parent is the only way to its subtree.
  [[nodiscard]] bool hangs_by_bridge(Node node) const {
    return parent(node) != none && entries_[node].lowest == entries_[node].rank;
  }

  /// Gives the component's nodes, each before its children.
  std::vector<Node> grow(Node root) {
    std::vector<Node> order;
    std::vector<Node> neighbours;
    for (std::vector<std::pair<Node, Node>> stack{{root, none}}; !stack.empty();) {
      const auto [node, from] = stack.back();
      stack.pop_back();
      if (has(node)) {
        continue;
      }
      const auto rank = static_cast<std::uint32_t>(order.size());
      Entry& entry = entries_[order.emplace_back(node)] = {from, rank, rank};
      roads_->neighbours_of(node, neighbours);
      for (const Node next : neighbours) {
        entry.lowest = next == from ? entry.lowest : std::min(entry.lowest, entries_[next].rank);
        stack.emplace_back(next, node);
      }
    }
    for (std::size_t i = order.size() - 1; i > 0; --i) {
      Entry& above = entries_[parent(order[i])];
      above.lowest = std::min(above.lowest, entries_[order[i]].lowest);
    }
    return order;
  }

 private:
  struct Entry {
    Node parent = none;
    std::uint32_t rank = none;
    /// The least rank to which an arc leads back from its subtree.
    std::uint32_t lowest = none;
  };

  const Roads* roads_;
  std::vector<Entry> entries_;
};

/// What a subtree holds.
struct Counts {
  std::uint32_t nodes = 1;
  std::uint32_t on_loops = 0;
  std::uint32_t dead_ends = 0;

  [[nodiscard]] bool is_spur() const {
    return (on_loops == 0 && dead_ends == 1) || (nodes <= most_nodes && on_loops <= most_on_loops);
  }
};

/// A block is a largest set of nodes without a bridge among them. It is named by its first node.
struct Blocks {
  std::vector<Node> of_node;
  std::vector<std::uint32_t> sizes;

  /// Notes those of a component, and returns the largest.
  Node add(BridgeTree& tree, Node first) {
    Node largest = first;
    for (const Node node : tree.grow(first)) {
      const bool is_first = node == first || tree.hangs_by_bridge(node);
      const Node block = of_node[node] = is_first ? node : of_node[tree.parent(node)];
      largest = ++sizes[block] > sizes[largest] ? block : largest;
    }
    return largest;
  }

  [[nodiscard]] bool is_on_loop(Node node) const { return sizes[of_node[node]] > 1; }
};

}  // namespace

std::vector<Node> find_spurs(const Roads& roads) {
  std::vector<Node> spurs(roads.nodes(), none);
  Blocks blocks{std::vector<Node>(roads.nodes()), std::vector<std::uint32_t>(roads.nodes())};
  std::vector<Counts> counts(roads.nodes());
  BridgeTree any_tree(roads);
  BridgeTree tree(roads);
  for (Node first = 0; first < roads.nodes(); ++first) {
    // Spurs hang from the largest block.
    const Node root = any_tree.has(first) ? none : blocks.add(any_tree, first);
    if (root == none || !blocks.is_on_loop(root)) {
      continue;
    }
    const std::vector<Node> order = tree.grow(root);
    for (std::size_t i = order.size() - 1; i > 0; --i) {
      Counts& own = counts[order[i]];
      own.on_loops += blocks.is_on_loop(order[i]) ? 1 : 0;
      own.dead_ends += own.nodes == 1 ? 1 : 0;
      Counts& above = counts[tree.parent(order[i])];
      above = {above.nodes + own.nodes, above.on_loops + own.on_loops, above.dead_ends + own.dead_ends};
    }
    for (const Node node : std::span{order}.subspan(1)) {
      const Node outer = spurs[tree.parent(node)];
      spurs[node] = outer == none && tree.hangs_by_bridge(node) && counts[node].is_spur() ? node : outer;
    }
  }
  return spurs;
}

}  // namespace sidestep::dispatch
