// The map cut down to its keys, locks and stops of `collect`, with the ways between them. Only the locks are dangerous,
// and a place of many cells can be left from any of them, so no true way is shorter.
#pragma once

#include <span>
#include <vector>

#include "core/search/heuristic/distance_table.hpp"
#include "core/search/heuristic/locks.hpp"

namespace sidestep {

class StopGraph {
 public:
  /// The keys and stops that the graph tells apart, as bits. It takes the other keys as given, and skips the other
  /// stops.
  using Choices = std::uint64_t;
  static constexpr std::uint32_t most_choices = 64;

  /// The choices come first, in the order of their bits. Then come the goal, the start and the locks.
  struct Node {
    TileSet cells;
    /// A choice's place in the motion's `keys` if it is a key, else in `collect`. It can be both.
    std::uint32_t index = 0;
    bool is_key = false;
    /// A choice of one cell with two exits. The other nodes' `steps` end there, as they do at a lock.
    bool is_in_passage = false;
    /// Of a lock: the key that opens it.
    Choices needs = 0;
    DistanceTable steps{};
    /// The same with costs and without locks, where that is worth measuring.
    DistanceTable effort{};
  };

  /// A way to a choice or the goal; from the start, also to a lock.
  struct Way {
    std::int64_t length = 0;
    Choices needs = 0;
    /// Choices that lie on a way as short. One of these that is still to be made is at least as good a next stop.
    Choices passes = 0;
    std::uint32_t to = 0;
  };

  /// All must outlive it. It leaves `flood` free for other uses.
  StopGraph(const Motion& motion, Locks& locks, Flood& flood, const MeasureEffort& measure_effort, Meter& meter);

  [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }
  [[nodiscard]] std::uint32_t goal() const { return goal_; }
  [[nodiscard]] std::uint32_t start() const { return goal_ + 1; }
  [[nodiscard]] Choices stops() const { return stops_; }
  [[nodiscard]] Choices choices_of(const Inventory& held) const;

  /// The shortest first. None is both as long as another to the same node and in need of all its keys.
  [[nodiscard]] std::span<const Way> ways_from(std::uint32_t node) {
    return ways_[node].empty() ? find_ways(node) : ways_[node];
  }

 private:
  struct Edge {
    std::uint32_t to;
    std::int64_t length;
  };

  void add_nodes(Locks& locks);
  bool add_edge(std::uint32_t from, Edge edge);
  void add_edges(const Tile* open, Flood& flood);
  void measure_efforts(const MeasureEffort& measure_effort);
  /// The cells that are a step from those of `cells` that are not open.
  [[nodiscard]] TileSet exits_of(const TileSet& cells, const Tile* open) const;
  [[nodiscard]] const std::vector<Way>& find_ways(std::uint32_t from);
  [[nodiscard]] Way with_effort(Way way, std::uint32_t from) const;

  const Motion* motion_;
  Meter* meter_;
  Reservation memory_;
  std::vector<Node> nodes_;
  std::uint32_t goal_ = 0;
  Choices stops_ = 0;
  /// The choices that are a single cell.
  Choices points_ = 0;
  /// Those that the agent has from the start, and those that are no choices.
  IndexSet given_keys_;
  /// By node. No lock lies on the way.
  std::vector<std::vector<Edge>> edges_;
  std::vector<std::vector<Way>> ways_;
  /// If measured: by a choice or the goal, the effort to it from each node up to the start.
  std::vector<std::vector<std::int64_t>> efforts_;
};

}  // namespace sidestep
