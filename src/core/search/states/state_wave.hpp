// A search of states in order of time, as a wave. So the questions, and the proofs by repetition, serve every motion.
#pragma once

#include "core/search/states/state_search.hpp"
#include "core/search/wave/wave.hpp"

namespace sidestep {

class StateWave final : public Wave, public PlanSource {
 public:
  /// Where it starts, if not as the agent appears. All must outlive the wave.
  struct Start {
    Transitions* transitions = nullptr;
    const State* state = nullptr;
    StationGraph* guide = nullptr;
    bool must_outlive = false;
  };

  StateWave(const WaveSetting& setting, const WaveMode& mode, const Start& start);

  [[nodiscard]] std::span<const TileIndex> recent() const override { return recent_; }
  [[nodiscard]] std::span<const TileIndex> touched() const override { return touched_; }
  [[nodiscard]] bool empty() override { return survivor_ == no_label || search_[survivor_].last() < tick_; }
  [[nodiscard]] Tick next_busy_tick() override;
  void move_to(Tick tick) override;

  [[nodiscard]] std::uint64_t moves() const override { return 0; }
  [[nodiscard]] std::size_t size() const override { return live_.size(); }
  bool all_periodicities(std::uint64_t moves, Tick tick, Tick longest_rest,
                         const std::function<bool(const Periodicity&)>& visit) override;
  [[nodiscard]] std::unique_ptr<Snapshot> snapshot() override;

  [[nodiscard]] std::optional<Cell> reached_goal() override;
  [[nodiscard]] std::vector<Step> plan_to(Cell cell) override;
  [[nodiscard]] std::vector<Step> last_plan() override { return trace(survivor_); }

 private:
  friend class StateSnapshot;

  /// A state as it is compared between laps: all but its energy, with its times counted from the wave's tick.
  using Likeness = std::tuple<InventoryId, Place, Direction, Fixtures::Levers, State::Phase, bool, Effort, Tick>;
  struct LiveState {
    Likeness likeness;
    std::int32_t energy = 0;
    LabelId label = 0;
  };
  /// The labels from `first` on stand for those of `after`, which were the same as those of `before` a lap earlier.
  struct Skip {
    Jump jump;
    LabelId first = 0;
    std::vector<LiveState> before;
    std::vector<LiveState> after;
  };

  void finish_tick() override;
  bool note(LabelId id);
  void show(Place place, bool is_held);
  [[nodiscard]] Tick& shown_through(Place place);

  [[nodiscard]] LiveState live_state(LabelId id, Tick tick) const;
  void prune_live();
  /// In order, each once.
  [[nodiscard]] std::vector<LiveState> live_states();
  /// Goes on from these states, so many ticks later.
  void restart(const std::vector<LiveState>& states, Tick ticks);
  [[nodiscard]] std::vector<Step> trace(LabelId id) const;

  Meter* meter_;
  Reservation memory_;
  std::unique_ptr<Transitions> own_transitions_;
  StateSpace space_;
  /// Set if a state is reached only once in all laps. The wave then ends by itself, and never repeats.
  Repeating folding_;
  StateSearch search_;
  /// At least the labels that last through the wave's tick.
  std::vector<LabelId> live_;
  /// How many did when they were last counted.
  std::size_t live_count_ = 0;
  /// The label that lasts longest, and the one that succeeds first.
  LabelId survivor_ = no_label;
  LabelId winner_ = no_label;
  Tick wins_at_ = forever;
  std::vector<Skip> skips_;
  LabelId tidied_at_size_ = 0;

  ZeroedArray<Tile> shown_;
  /// By tile, for each cell the last tick that a label rests there.
  std::vector<std::unique_ptr<std::array<Tick, no_spot>>> shown_through_;
  /// A heap of the ticks after those, and the cells on which a run may only end in this tick.
  std::vector<std::pair<Tick, Place>> leaving_;
  std::vector<Place> caught_;
  std::vector<TileIndex> recent_;
  std::vector<bool> is_recent_;
  std::vector<TileIndex> touched_;
};

}  // namespace sidestep
