// A layered wave from the agent's start on.
#pragma once

#include "core/search/layered/journal.hpp"
#include "core/search/layered/layered_wave.hpp"

namespace sidestep {

/// After its planes by heading, a node has:
/// - if the agent may wait, one for each kind of step and each rank of link, with the cells that such a step need not
///   enter, because a state at least as good is there;
/// - if not, one with the cells that step at the current instant.
class ForwardWave final : public LayeredWave, public PlanSource {
 public:
  ForwardWave(const WaveSetting& setting, const WaveMode& mode, const Horizon& horizon);

  [[nodiscard]] bool empty() override;
  void move_to(Tick tick) override;

  [[nodiscard]] std::optional<Cell> reached_goal() override;
  [[nodiscard]] std::vector<Step> plan_to(Cell cell) override;
  [[nodiscard]] std::vector<Step> last_plan() override;

 private:
  friend class JournalTracer;

  /// Cells that have come to rest in this tick.
  struct Arrival {
    Node* node = nullptr;
    Tile cells{};
    /// When their last step was paid for.
    Effort since = 0;
    Direction heading = any_heading;
    /// The agent has not yet left its start, and may stand there as long as it likes.
    bool standing = false;
    bool may_turn_back = true;
  };

  struct Place {
    Node* node = nullptr;
    Spot spot = no_spot;
  };

  void prepare(Node& node) override;
  [[nodiscard]] std::uint32_t state_planes(const Node& /*node*/) const override { return headings_; }
  [[nodiscard]] bool may_idle(Node& node) override;
  [[nodiscard]] bool is_safe_until_due(Node& node);
  void note_jump(const Jump& jump) override { journal_.add(jump); }
  void finish_tick() override;

  void spend_effort(Effort start, Effort end);
  void set_off_resting_cells();
  void set_off(Node& node, const Tile& cells);
  void step_stirred(Effort now);
  template <Direction count>
  void step_into(Node& node, Effort now);
  template <std::size_t count>
  void take_steps(Node& node, const std::array<Tile, count>& entered, const Tile& open, Effort now);
  void take_links(Node& node, const Tile& open, Effort now);

  void arrive(Arrival arrival, Effort now);
  [[nodiscard]] Tile set_free(Node& node, Direction heading, const Tile& cells);
  void begin_turns(const Arrival& arrival, Effort now);

  enum class Taking { stops, keys };
  void take_transitions(Taking taking);
  void begin_dwells();
  void drop_covered_cells();
  void drop_cells_of(const Node& higher, Node& lower);

  Journal journal_;
  /// Whether it can ever help to go back to the cell before: not if there is nothing to fetch and danger only grows.
  bool turns_back_;
  /// Only in nodes that have stations.
  std::vector<Arrival> arrivals_;
  /// Those with cells that step at the current instant.
  std::vector<Node*> setting_off_;
  Place reached_;
  /// Cells that were held when `empty` was last false.
  std::pair<Node*, Tile> survivors_{};

  /// Layers are compared a few more times after the last new node, and then left alone, so that they can repeat.
  int comparisons_left_ = 0;
  Tick compared_at_ = long_ago;
  std::uint64_t compare_after_work_ = 0;
};

/// The steps of a plan that rests on a node's spot as the wave's tick ends or, with `a_tick_ago`, was on it as the tick
/// before ended, owing or not. It uses the journal up.
[[nodiscard]] std::vector<Step> trace(ForwardWave& wave, Node& node, Spot spot, bool a_tick_ago);

}  // namespace sidestep
