// One plane of cells, moved by a vector kernel. It is for a plain motion, or one that suits SideSteps.
#pragma once

#include "core/search/wave/move_kernel.hpp"
#include "core/search/wave/side_steps.hpp"

namespace sidestep {

class PlainWave final : public Wave, public PlanSource {
 public:
  explicit PlainWave(InstructionSet set) : set_(set) {}

  /// Starts on the agent's start or, going backward, on its goal in the far future. Costs the tiles last touched.
  void start(const WaveSetting& setting, const WaveMode& mode, const Horizon& horizon);
  /// Refunds what it has been charged, and returns that. It must then be started again.
  std::uint64_t release();

  [[nodiscard]] std::span<const TileIndex> recent() const override { return state_.agenda.tiles(); }
  [[nodiscard]] std::span<const TileIndex> touched() const override { return state_.hazards.touched(); }
  [[nodiscard]] bool empty() override;
  [[nodiscard]] Tick next_busy_tick() override {
    end_review();
    if (side_steps_.is_busy()) {
      return next_tick();
    }
    return !state_.agenda.empty() && awake_tick_ == next_tick() ? awake_tick_ : next_alarm_or_awake_tick();
  }
  void move_to(Tick tick) override;

  [[nodiscard]] std::uint64_t moves() const override { return state_.moves; }
  [[nodiscard]] std::size_t size() const override { return touched().size(); }
  bool all_periodicities(std::uint64_t moves, Tick tick, Tick longest_rest,
                         const std::function<bool(const Periodicity&)>& visit) override;
  [[nodiscard]] std::unique_ptr<Snapshot> snapshot() override;
  void skip(const Jump& jump);

  [[nodiscard]] std::optional<Cell> reached_goal() override;
  [[nodiscard]] std::vector<Step> plan_to(Cell cell) override;
  [[nodiscard]] std::vector<Step> last_plan() override;

  /// Makes the next tick busy, and the next two in which the agent steps.
  void wake(TileIndex tile);
  /// Adds cells from outside, at the end of the current tick.
  void add(TileIndex tile, const Tile& added);
  /// For a tile that is awake.
  void replace(TileIndex tile, const Tile& next, std::uint32_t phase);

  [[nodiscard]] bool gave_up() const override { return side_steps_.gave_up(); }
  [[nodiscard]] const SideSteps& side_steps() const { return side_steps_; }
  [[nodiscard]] HazardCache& hazards() { return state_.hazards; }
  [[nodiscard]] History& history() { return state_.history; }
  /// Which of a tile's chains in the history holds a moment.
  [[nodiscard]] int chain_at(Moment moment) const {
    return mode_.alternates ? parity_at(moment.phase == Moment::before_steps ? moment.tick - 1 : moment.tick) : 0;
  }

 private:
  void finish_tick() override;
  void clear(const Layout& layout, Budget& budget);
  void use_plane(int plane) {
    state_.current = plane;
    cells_ = state_.planes[plane].data();
  }
  template <class Visitor>
  void for_each_changed_goal(Visitor visit);
  void add_goal(Tick safe_at);
  void ring_alarms();
  void take_steps(Tick step_tick, std::int64_t count);
  [[nodiscard]] Window calm_needed(Tick step_tick) const;
  void cull(std::uint32_t phase);
  void rest();
  [[nodiscard]] Tick next_alarm_or_awake_tick();
  void end_review() {
    if (state_.agenda.reviewing()) {
      state_.agenda.end_review();
    }
  }
  [[nodiscard]] int parity_at(Tick tick) const { return static_cast<int>(steps_within(mode_.speed, tick)) & 1; }

  WaveState state_;
  SideSteps side_steps_;
  ScratchCharge charge_;
  MoveKernel kernel_ = nullptr;
  Layout layout_;
  Horizon horizon_;
  Meter* meter_ = nullptr;
  /// While tiles are awake, the next busy tick.
  Tick awake_tick_ = 0;
  /// The count of moves at which the agenda is next reviewed.
  std::uint64_t review_due_ = 0;
  /// A tile that held cells when last asked.
  TileIndex witness_ = 0;
  InstructionSet set_;
  TickOrder order_;
  /// Whether a tick has work left once a run may end.
  bool settles_ = false;
};

/// The steps of a plan that is on `cell` at `moment`. It uses the history up.
[[nodiscard]] std::vector<Step> trace(PlainWave& wave, Cell cell, Moment moment, Meter& meter);

}  // namespace sidestep
