// What a joint search must know of a robot besides its cell: its heading, debt and dwell, and the space that it has
// taken up so lately that the others must still keep clear of it.
#pragma once

#include <deque>
#include <map>
#include <unordered_map>

#include "fleet/conflict.hpp"
#include "fleet/driver.hpp"
#include "fleet/holds.hpp"

namespace sidestep {

/// Its times count from the end of the present tick, so the same history comes again at other ticks.
struct RobotHistory {
  DriveState state;
  /// The cells that it has left, each with the ticks since it was last there.
  std::vector<std::pair<CellId, Tick>> left{};
  /// If any robot has a body. They run until `known`, since a slow robot's next step may turn out to have begun then.
  std::vector<Hold> holds{};
  Instant known = 0;
};

/// Numbers the histories that a search meets. 0 is that of a robot which is absent, and has been for long.
class Histories {
 public:
  /// What a tick makes of a history.
  struct Change {
    std::uint32_t history = 0;
    /// With those that only this tick's new ones can conflict with.
    std::vector<Hold> holds{};
  };

  /// All must outlive it.
  Histories(std::span<const Driver> drivers, const Spacing& spacing, Inventories& inventories, Meter& meter);

  [[nodiscard]] const RobotHistory& operator[](std::uint32_t history) const { return histories_[history]; }
  /// The state as `tick` ends, on the scenario's clock.
  [[nodiscard]] DriveState state_at(std::size_t robot, std::uint32_t history, Tick tick) const;
  /// The robot ends `tick` on `to`, which it must be able to. Either cell is `nowhere` if it is absent.
  [[nodiscard]] const Change& after(std::size_t robot, std::uint32_t history, CellId from, CellId to, Tick tick);

 private:
  using Cause = std::array<std::uint64_t, 3>;
  struct CauseHash {
    std::size_t operator()(const Cause& cause) const;
  };

  [[nodiscard]] Change work_out(std::size_t robot, std::uint32_t history, CellId from, CellId to, Tick tick);
  /// Adds the holds of a step that ends at `state.free`.
  void hold_step(RobotHistory& history, const Driver& driver, Segment way, Effort cost, Tick tick) const;
  void forget_the_past(RobotHistory& history, const Motion& motion, Tick tick) const;
  [[nodiscard]] std::uint32_t id_of(RobotHistory history);

  std::span<const Driver> drivers_;
  Spacing spacing_;
  Inventories* inventories_;
  Meter* meter_;
  Reservation memory_;
  /// No hold that ends by then can conflict with one that is still to come.
  Instant horizon_ = 0;
  std::deque<RobotHistory> histories_;
  std::map<std::vector<Int128>, std::uint32_t> ids_;
  std::unordered_map<Cause, Change, CauseHash> changes_;
};

}  // namespace sidestep
