// The planner's rule between the bodies of a fleet, as docs/robots.md states it, in exact times and tick by tick.
#pragma once

#include <compare>
#include <optional>
#include <vector>

#include "reference/ground.hpp"

namespace sidestep::reference {

/// What one agent has held of late. Times are in the clock's units, from the end of the present tick.
struct Sweeps {
  struct Sweep {
    Cell from;
    Cell to;
    std::int64_t begin = 0;
    std::int64_t end = 0;
  };

  std::vector<Sweep> all;
  /// The way that it faces after its last step, and the effort that it has had since it paid for that.
  Heading heading = Heading::any;
  Effort idle = 0;

  void append_to(std::vector<std::int64_t>& key) const;
};

class SweepClock {
 public:
  /// The agents must be from `as_driven`.
  explicit SweepClock(const Ground& ground);

  /// After a tick that the agent begins and ends on these cells, or absent. `leaves` says that it is gone afterwards.
  [[nodiscard]] Sweeps after_tick(Sweeps sweeps, const Agent& agent, Tick tick, std::optional<Cell> from,
                                  std::optional<Cell> to, bool leaves) const;
  /// Without what no sweep of a later tick can meet.
  [[nodiscard]] Sweeps recent(Sweeps sweeps) const;
  [[nodiscard]] bool collide(const Agent& a, const Sweeps& ours, const Agent& b, const Sweeps& theirs) const;

 private:
  /// When the agent has had so much more effort than it has as `tick` ends.
  [[nodiscard]] std::int64_t time_of(const Agent& agent, Tick tick, Effort more) const;
  void take_step(Sweeps& sweeps, const Agent& agent, Tick tick, Cell from, Cell to) const;

  const Ground* ground_;
  /// The units in a tick. Every step begins and ends on an even one, so an odd one is just before.
  std::int64_t units_ = 2;
  std::int64_t memory_ = 0;
};

}  // namespace sidestep::reference
