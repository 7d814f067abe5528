// The states that an agent can be in, advanced tick by tick. Only tiles that can change are worked on: one that has
// settled sleeps until a neighbour changes or its hazards do.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/model/limits.hpp"
#include "core/search/heuristic/horizon.hpp"
#include "core/world/lookup.hpp"
#include "sidestep/result.hpp"

namespace sidestep {

/// Later than any one-off event, and far from overflow. Backward waves start here, and forward ones stop.
inline constexpr Tick far_future = limits::last_tick;
/// Between the last one-off event of any valid scenario and the far future.
inline constexpr Tick after_all_events = far_future / 4;

/// How a wave moves, fixed for one search.
struct WaveMode {
  Gait gait;
  Speed speed;
  bool waits = true;
  /// From later ticks to earlier: it then holds the states from which the goal can be reached.
  bool backward = false;
  /// Danger only grows and the agent waits, so a burnt cell may be left in a sleeping tile: it leads nowhere new.
  bool lazy = false;
  /// An agent that must take its single steps flips between two patterns, so a tile is compared with two moves ago.
  bool alternates = false;
  /// The vector wave runs though the ground has links or slow cells. See SideSteps.
  bool side_steps = false;
  bool keeps_history = false;
  /// Whether anyone reads `cells` and `recent`.
  bool shows_cells = true;
  /// Whether they may leave out cells that the wave has shown before.
  bool shows_only_gains = false;
  /// The question is how long the agent lasts, so a lap that only uses up energy is no repeat.
  bool must_last = false;
  /// It may never fall asleep, though there are no cycles and the agent may wait.
  bool restless = false;
};

/// What a wave runs in. All must outlive its use.
struct WaveSetting {
  const Motion& motion;
  const Relaxation& relaxation;
  Shortcuts& shortcuts;
  Meter& meter;
};

/// The ticks in (from, to] were skipped: they repeat the `lap` ticks that end with `from`.
struct Jump {
  Tick from = 0;
  Tick to = 0;
  Tick lap = 0;
};

/// A wave's state at the end of some tick.
class Snapshot {
 public:
  virtual ~Snapshot() = default;

  /// If the wave is back in this state: the ticks in which nothing that it is waiting for comes to pass.
  [[nodiscard]] virtual std::optional<Window> is_back() = 0;

  /// False if the wave, though back, is the worse for the lap.
  [[nodiscard]] virtual bool may_jump() const { return true; }
  /// Skips the wave ahead. Requires that it is back, and that the ticks on the way repeat those since the snapshot.
  virtual void jump(const Jump& jump) = 0;
};

/// Some tiles' cells as they were, to be compared with what the same memory holds later.
class KeptTiles {
 public:
  explicit KeptTiles(Meter& meter) : meter_(&meter), memory_(meter.budget()) {}

  void keep(const Tile& cells) {
    memory_.make_room(kept_);
    kept_.push_back(cells);
  }
  [[nodiscard]] std::size_t size() const { return kept_.size(); }

  /// `now(i)` is what has become of the tile kept i-th. The last that differed is tried first.
  template <class Now>
  [[nodiscard]] bool are_back(Now now) {
    if (!kept_.empty() && now(last_difference_) != kept_[last_difference_]) {
      return false;
    }
    meter_->spend(kept_.size() / 4);
    for (std::size_t i = kept_.size(); i-- > 0;) {
      if (now(i) != kept_[i]) {
        last_difference_ = i;
        return false;
      }
    }
    return true;
  }

 private:
  Meter* meter_;
  Reservation memory_;
  std::vector<Tile> kept_;
  std::size_t last_difference_ = 0;
};

class Wave {
 public:
  Wave() = default;
  Wave(const Wave&) = delete;
  Wave& operator=(const Wave&) = delete;
  virtual ~Wave() = default;

  [[nodiscard]] const WaveMode& mode() const { return mode_; }
  [[nodiscard]] const Motion& motion() const { return *motion_; }
  [[nodiscard]] Tick tick() const { return tick_; }

  /// The cells on which the agent can rest now or, going backward, from which it can succeed if it appears now.
  [[nodiscard]] const Tile& cells(TileIndex tile) const { return cells_[tile]; }
  [[nodiscard]] bool has(Cell cell) const { return cells(motion_->layout().tile_of(cell)).has(Layout::spot_of(cell)); }
  /// Holds every tile that changed in the current tick, other than by alternating. Valid until `next_busy_tick`.
  [[nodiscard]] virtual std::span<const TileIndex> recent() const = 0;
  [[nodiscard]] virtual std::span<const TileIndex> touched() const = 0;
  /// Whether the agent is caught, whatever it has done.
  [[nodiscard]] virtual bool empty() = 0;

  /// Whether it has met what it cannot do, so that its cells are wrong from this tick on.
  [[nodiscard]] virtual bool gave_up() const { return false; }

  /// The next tick, in its direction, at which any tile may do something new.
  /// If none ever will, `forever`, or going backward `long_ago`.
  [[nodiscard]] virtual Tick next_busy_tick() = 0;
  /// The next tick, in its direction, that is reached by a step.
  [[nodiscard]] Tick next_step_tick() const {
    const WideTick steps = steps_within(mode_.speed, tick_);
    return mode_.backward ? ticks_for(mode_.speed, steps) - 1 : ticks_for(mode_.speed, steps + 1);
  }

  /// Goes to `tick`, which must not be past the next busy one. It then holds the cells on which a run may end.
  virtual void move_to(Tick tick) = 0;
  /// Completes the tick: under `agents_first` the hazards move, and then keys are taken.
  void settle() {
    if (std::exchange(unsettled_, false)) {
      finish_tick();
    }
  }

  // For the test of repetition.

  /// Rises as it works.
  [[nodiscard]] virtual std::uint64_t moves() const = 0;
  /// What a snapshot costs, in tiles.
  [[nodiscard]] virtual std::size_t size() const = 0;
  /// Visits the periodicity at `tick` of each tile that it has been in or beside since it had made `moves` moves.
  /// Returns false as soon as `visit` does.
  virtual bool all_periodicities(std::uint64_t moves, Tick tick, Tick longest_rest,
                                 const std::function<bool(const Periodicity&)>& visit) = 0;
  [[nodiscard]] virtual std::unique_ptr<Snapshot> snapshot() = 0;

 protected:
  virtual void finish_tick() = 0;
  [[nodiscard]] Tick next_tick() const { return mode_.backward ? tick_ - 1 : tick_ + 1; }

  WaveMode mode_;
  const Motion* motion_ = nullptr;
  const Tile* cells_ = nullptr;
  Tick tick_ = 0;
  bool unsettled_ = false;
};

/// What a forward wave can tell besides. Each plan needs a history, and uses it up.
class PlanSource {
 public:
  virtual ~PlanSource() = default;

  /// A cell on which the agent succeeds, given that it did on none before the current tick.
  /// For a `stay` goal the wave must be settled.
  [[nodiscard]] virtual std::optional<Cell> reached_goal() = 0;
  /// Rests now on a cell of the wave: that of `reached_goal`, if it gave one.
  [[nodiscard]] virtual std::vector<Step> plan_to(Cell cell) = 0;
  /// Lasts through the tick before. Requires that `empty` has been asked at every tick, and is true for the first time.
  [[nodiscard]] virtual std::vector<Step> last_plan() = 0;
};

/// A forward wave. Cheap to copy.
struct Forward {
  std::shared_ptr<Wave> wave;
  PlanSource* plans = nullptr;
};

}  // namespace sidestep
