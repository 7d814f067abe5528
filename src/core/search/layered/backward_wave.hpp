// A layered wave from the goal back: the states from which the agent can still succeed. The motion has no stops.
#pragma once

#include "core/search/layered/layered_wave.hpp"

namespace sidestep {

/// A debt comes before a step here. After its planes by heading, a node has:
/// - for each kind of step, the cells whose debt is covered if they are entered now;
/// - by direction, those of them that the hazards let a step enter;
/// - both of these for each rank of link.
class BackwardWave final : public LayeredWave {
 public:
  /// `key_sets` are the layers, the smaller sets first. It shows the cells of the first.
  BackwardWave(const WaveSetting& setting, const WaveMode& mode, std::span<const IndexSet> key_sets);

  void move_to(Tick tick) override;

 private:
  /// The cells of a key, in the layers before and after it is taken.
  struct KeyCells {
    Node* before = nullptr;
    Node* after = nullptr;
    Tile cells{};
  };

  void prepare(Node& /*node*/) override {}
  [[nodiscard]] std::uint32_t state_planes(const Node& node) const override {
    return mode_.waits ? node.plane_count : 1;
  }
  [[nodiscard]] bool may_idle(Node& node) override {
    return !node.has_goal && !node.has_stations && !node.approached && node.entries == nullptr &&
           std::none_of(node.planes, node.planes + node.plane_count, [](const Tile& plane) { return plane.any(); });
  }
  void finish_tick() override;

  [[nodiscard]] std::uint32_t covered_plane(Direction kind) const { return headings_ + kind; }
  [[nodiscard]] std::uint32_t enterable_plane(Direction step) const {
    return covered_plane(motion_->kind_count()) + step;
  }
  /// The enterable plane follows it.
  [[nodiscard]] std::uint32_t covered_plane(const LinkStep& link) const {
    return enterable_plane(motion_->direction_count()) + 2 * link.rank;
  }

  void spend_effort(Effort start, Effort end);
  void spend_all_effort(Effort start, Effort end);
  void release_debts(Effort now);
  void offer_steps();
  template <class Visitor>
  void step_back_into_stirred(Visitor gain);
  [[nodiscard]] Tile may_leave(Node& node);

  void set_free(Node& node, Direction heading, const Tile& cells, Effort now, bool by_turning = false);
  void add_debts(Node& node, Direction heading, const Tile& cells, const Tile& link_cells, Effort now);
  void add_debt(Node& node, Entry::Kind kind, const Tile& cells, Effort due, std::uint32_t gives);
  void add_goal(Tick safe_at);
  void give_back_keys();

  /// Those with more keys first.
  std::vector<KeyCells> key_cells_;
  /// For an agent that may not wait: the nodes whose planes hold debts covered at the current instant.
  std::vector<Node*> released_;
};

}  // namespace sidestep
