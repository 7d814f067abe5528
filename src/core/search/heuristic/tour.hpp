// The shortest way through a stop graph that makes every stop and fetches the keys that it needs.
#pragma once

#include "core/search/heuristic/stop_graph.hpp"

namespace sidestep {

/// A depth-first search that remembers each state: the choices made, and the node. While the states are few it visits
/// them all. Then it prunes by a spanning tree, and at last gives only that tree's bound.
class Tour {
 public:
  /// All must outlive it.
  Tour(const Motion& motion, Flood& flood, const MeasureEffort& measure_effort, Meter& meter);

  /// At most the agent's distance from its start; `no_distance` if the walls and locks leave it no way.
  [[nodiscard]] std::int64_t distance() const { return distance_; }
  /// The same from a tile. It works only until it knows that the distance is above `limit`.
  [[nodiscard]] std::int64_t distance(const Inventory& inventory, TileIndex tile, std::int64_t limit);

  /// The choices in the order of the shortest way that it knows of, then the goal. Empty if it knows none.
  [[nodiscard]] std::vector<const StopGraph::Node*> route();
  [[nodiscard]] Locks& locks() { return locks_; }

 private:
  using Choices = StopGraph::Choices;
  static constexpr std::uint8_t no_choice = UINT8_MAX;

  struct State {
    Choices held = 0;
    /// At most the distance to go.
    std::int64_t least = 0;
    /// One more than the node, so that 0 is an empty slot.
    std::uint16_t node = 0;
    /// Where to go first for that distance.
    std::uint8_t next = no_choice;
    bool is_final = false;
  };

  [[nodiscard]] bool can_finish();
  void sort_out_keys();
  [[nodiscard]] State& state_of(Choices held, std::uint32_t node);
  [[nodiscard]] std::int64_t to_go(Choices held, std::uint32_t node, std::int64_t limit);
  [[nodiscard]] std::int64_t spanning_bound(Choices held, std::uint32_t node);
  /// With every key.
  [[nodiscard]] std::int64_t between(std::uint32_t from, std::uint32_t to);

  Meter* meter_;
  Reservation memory_;
  Locks locks_;
  StopGraph graph_;
  /// The keys that shorten no way that matters. They count as held.
  Choices useless_ = 0;
  /// The stops, and the keys without which one of them or the goal is out of reach.
  Choices required_ = 0;
  std::int64_t distance_ = no_distance;
  /// Open addressing; at most half full.
  std::vector<State> states_;
  std::size_t state_count_ = 0;
  std::uint64_t work_ = 0;
  /// By node, once needed: the results of `between`.
  std::vector<std::vector<std::int64_t>> nearest_;
};

}  // namespace sidestep
