// Links and steps into slow cells, beside the vector wave, whose kernel takes every step to cost 1. They cost work only
// where the wave meets them.
#pragma once

#include <vector>

#include "core/search/wave/wave.hpp"

namespace sidestep {

class PlainWave;

class SideSteps {
 public:
  /// Cells of a tile that were entered in one tick, and rest from another on.
  struct Debt {
    Patch patch;
    Tick step_tick = 0;
    Tick rest_tick = 0;
    /// Null for steps.
    const LinkStep* link = nullptr;
  };

  /// For a forward wave with a bound on the arrival, since it cannot tell when it repeats.
  [[nodiscard]] static bool suits(const Motion& motion) {
    return motion.meets_only_base() && motion.steps_once_a_tick() && motion.agent().wait &&
           !motion.ground().has_one_way();
  }

  void start();
  std::uint64_t release() { return charge_.release(); }

  /// Mends the move that the wave has just made from the plane `before`.
  void follow_move(PlainWave& wave, const Tile* before, Meter& meter);

  /// Whether it has work in the next tick.
  [[nodiscard]] bool is_busy() const { return is_busy_; }
  [[nodiscard]] bool has_debts() const { return !debts_.empty(); }
  /// It has met a cost that is not whole, or more debts than the wave has tiles. The wave is then of no use.
  [[nodiscard]] bool gave_up() const { return allowance_ < 0; }

  /// How a cell that the wave gained at the end of `tick` was entered; null for the agent's start.
  [[nodiscard]] const Debt* paid(Place place, Tick tick) const;

 private:
  void hold_back_slow_cells(PlainWave& wave, const Tile* before);
  void take_links(PlainWave& wave, const Tile* before);
  void add_debt(const PlainWave& wave, Patch patch, CostId cost, const LinkStep* link);
  void pay_debts(PlainWave& wave, Budget& budget);

  std::vector<Debt> debts_;
  /// In order of `rest_tick`.
  std::vector<Debt> paid_;
  /// Those that leave the first `tiles_seen_` tiles that the wave has touched, with the place that each leaves.
  std::vector<std::pair<Place, const LinkStep*>> links_;
  std::size_t tiles_seen_ = 0;
  std::int64_t allowance_ = 0;
  bool is_busy_ = false;
  ScratchCharge charge_;
};

}  // namespace sidestep
