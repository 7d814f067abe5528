// The wave of any motion: tiles of layers, each made when first reached, with the cells that owe kept in a calendar.
// This part knows when a node needs work; ForwardWave and BackwardWave know what the work is.
#pragma once

#include <deque>
#include <unordered_map>

#include "core/search/layered/calendar.hpp"
#include "core/search/layered/node.hpp"
#include "core/search/wave/wave.hpp"

namespace sidestep {

class LayeredWave : public Wave {
 public:
  [[nodiscard]] std::span<const TileIndex> recent() const final { return recent_; }
  [[nodiscard]] std::span<const TileIndex> touched() const final { return touched_; }
  [[nodiscard]] bool empty() override { return find_holder() == nullptr; }
  [[nodiscard]] Tick next_busy_tick() final;

  [[nodiscard]] std::uint64_t moves() const final { return moves_; }
  [[nodiscard]] std::size_t size() const final { return nodes_.size(); }
  bool all_periodicities(std::uint64_t moves, Tick tick, Tick longest_rest,
                         const std::function<bool(const Periodicity&)>& visit) final;
  [[nodiscard]] std::unique_ptr<Snapshot> snapshot() final;

 protected:
  /// A node has `fixed` planes, and `for_each_rank` more for each rank of link that enters its tile.
  struct PlaneCount {
    std::uint32_t fixed = 0;
    std::uint32_t for_each_rank = 0;
  };

  LayeredWave(const WaveSetting& setting, const WaveMode& mode, const Horizon& horizon, PlaneCount planes);

  /// Sets up a node that has just been made, and is open.
  virtual void prepare(Node& node) = 0;
  /// How many of the node's first planes, with its entries, settle its future.
  [[nodiscard]] virtual std::uint32_t state_planes(const Node& node) const = 0;
  /// Whether the node's hazards cannot matter until it is next stirred or has an entry due.
  [[nodiscard]] virtual bool may_idle(Node& node) = 0;
  /// Told before the wave skips the jump's ticks.
  virtual void note_jump(const Jump& /*jump*/) {}

  /// Requires a tile that has been touched.
  [[nodiscard]] const MapTile& map_tile_of(TileIndex tile) const { return *map_tile_index_[tile]; }
  /// Makes it if need be.
  Node& node_at(std::uint32_t layer_id, TileIndex tile);
  /// If there is none, the empty node.
  [[nodiscard]] Node& find_node(std::uint32_t layer_id, TileIndex tile);
  [[nodiscard]] Node* find_holder();

  void activate(Node& node) {
    node.idle_since = Node::not_idle;
    if (!std::exchange(node.active, true)) {
      active_.push_back(&node);
    }
  }
  void stir(Node& node, std::uint8_t ways = Node::every_direction) {
    if (node.closing > tick_) {
      if (node.stirred == 0) {
        stirred_.push_back(&node);
      }
      node.stirred |= ways;
    }
  }
  /// May make nodes, and touch tiles. Stirs each node that a link or a step in one of `ways` can take these cells of
  /// the node to; going backward, from.
  void stir_around(Node& node, const Tile& cells, std::uint8_t ways = Node::every_direction);

  /// Reviews the last tick's nodes, and activates those whose alarms ring.
  void begin_tick(Tick tick);
  /// Stirs the active nodes whose hazards are not as when their steps were last worked out.
  void stir_changed(Tick step_tick);

  const SafeCells& read(Node& node, Tick tick) {
    if (!node.safety.during.contains(tick)) {
      node.safety = look_up(node, tick);
    }
    return node.safety;
  }
  /// Returns the cells that a step in `step_tick` may enter, and drops the swaps from `entered`, by direction.
  Tile test_steps(Node& node, Tick step_tick, std::span<Tile> entered);
  /// Drops from the active nodes what is deadly in the current tick.
  void cull();
  static void keep_only(Node& node, const Tile& cells);

  /// Brings `cells` and `recent` up to date.
  void show_cells();

  Meter* meter_;
  Shortcuts* shortcuts_;
  TickOrder order_;
  Direction headings_;
  /// Steps and turns, by effort.
  Calendar debts_;
  /// Dwells and pauses, by tick.
  Calendar stays_;
  std::vector<Node*> stirred_;
  std::vector<Node*> active_;
  std::vector<Node*> nodes_;
  Reservation memory_;
  HazardView hazards_;
  /// Each is a layer.
  Inventories inventories_;

 private:
  friend class LayeredSnapshot;

  [[nodiscard]] Tick sign() const { return mode_.backward ? -1 : 1; }
  MapTile& map_tile_at(TileIndex tile);
  Node& make_node(std::uint32_t layer_id, TileIndex tile);
  [[nodiscard]] bool holds_any(const Node& node) const {
    return node.entries != nullptr || node.resting(headings_).any();
  }
  /// Takes in the node's closing.
  [[nodiscard]] SafeCells look_up(const Node& node, Tick tick);
  void review();
  void set_alarm(Node& node, Tick alarm);
  /// The tick to move to for an entry to be released, or one beyond those that can be run.
  [[nodiscard]] Tick tick_of(Effort due, bool counts_ticks) const;
  void skip(const Jump& jump, std::uint64_t first_debt, std::uint64_t first_stay);

  Horizon horizon_;
  PlaneCount plane_count_;
  Arena<Node> node_arena_;
  Arena<Tile> plane_arena_;
  std::unordered_map<std::uint64_t, Node*> node_index_;
  /// It grows whenever a node is made, so nothing walks it.
  std::deque<MapTile> map_tiles_;
  ZeroedArray<MapTile*> map_tile_index_;
  /// Holds nothing, in every plane that a step reads.
  Node empty_node_;
  Node* holder_ = &empty_node_;

  /// A heap, soonest first. An entry that its node disowns is stale.
  std::vector<std::pair<Tick, Node*>> alarms_;
  std::uint64_t moves_ = 0;
  bool reviewed_ = false;

  ZeroedArray<Tile> shown_;
  std::uint64_t showings_ = 0;
  std::vector<TileIndex> recent_;
  std::vector<TileIndex> touched_;
};

/// A wave from the goal back. `key_sets` are its layers, the smaller sets first. It shows the cells of the first.
[[nodiscard]] std::shared_ptr<Wave> backward_wave(const WaveSetting& setting, const WaveMode& mode,
                                                  std::span<const IndexSet> key_sets);

}  // namespace sidestep
