// Notices when waves and their hazards have come back to an earlier state, by Brent's method.
// Only the hazards near the waves count, so cycles elsewhere do not lengthen the period.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/search/wave/wave.hpp"

namespace sidestep {

/// The last `lap` ticks go on repeating throughout `steady`.
struct Repeat {
  Tick lap = 1;
  Window steady = Window::always();
};

class Repetition {
 public:
  /// The waves go the same way, in step. See `periodicity_at` for `longest_rest`.
  Repetition(std::span<Wave* const> waves, Tick longest_rest, Meter& meter)
      : waves_(waves), longest_rest_(longest_rest), meter_(&meter) {}

  /// Call at the end of each tick that is run.
  std::optional<Repeat> observe(Tick tick) {
    if (watching_ && tick == check_tick_) {
      if (const auto repeat = check(tick)) {
        return repeat;
      }
    }
    if (++ticks_run_ >= ticks_to_watch_) {
      renew(tick);
    }
    return std::nullopt;
  }

  /// The next tick that must be run, given that nothing new happens before `busy_tick`.
  [[nodiscard]] Tick next_tick(Tick busy_tick) { return watching_ ? next_check(busy_tick) : busy_tick; }

  /// Whether it has a state to compare with, which it will next do at `check_tick`.
  [[nodiscard]] bool watching() const { return watching_; }
  [[nodiscard]] Tick check_tick() const { return check_tick_; }

  [[nodiscard]] bool may_jump() const {
    return std::ranges::all_of(snapshots_, [](const auto& snapshot) { return snapshot->may_jump(); });
  }
  /// Skips the waves ahead by laps of the repeat that it has just found.
  void jump(const Jump& jump) {
    for (const auto& snapshot : snapshots_) {
      snapshot->jump(jump);
    }
  }

  void forget() {
    watching_ = false;
    ticks_run_ = 0;
    ticks_to_watch_ = shortest_watch;
  }

 private:
  static constexpr std::uint64_t shortest_watch = 16;

  [[nodiscard]] Tick sign() const { return waves_[0]->mode().backward ? -1 : 1; }
  [[nodiscard]] Tick next_check(Tick busy_tick);
  void renew(Tick tick);
  [[nodiscard]] bool measure_period();
  [[nodiscard]] std::optional<Window> state_is_back();
  [[nodiscard]] std::optional<Repeat> check(Tick tick);

  std::span<Wave* const> waves_;
  Tick longest_rest_;
  Meter* meter_;

  bool watching_ = false;
  Tick since_ = 0;
  Tick check_tick_ = 0;
  Periodicity periodicity_;
  /// Each wave's count of moves and its state at `since_`.
  std::vector<std::uint64_t> moves_;
  std::vector<std::unique_ptr<Snapshot>> snapshots_;

  std::uint64_t ticks_run_ = 0;
  std::uint64_t ticks_to_watch_ = shortest_watch;
  std::uint64_t spent_when_renewed_ = 0;
};

}  // namespace sidestep
