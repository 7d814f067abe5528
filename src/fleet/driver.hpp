// One robot's Motion a step at a time. A fleet's robots take at most one step a tick, so the cell and the tick of each
// step say all: debts, turns and rests follow from them.
#pragma once

#include <map>

#include "core/search/states/safe_times.hpp"
#include "fleet/roadmap.hpp"
#include "fleet/robot.hpp"

namespace sidestep {

/// A robot since its last step.
struct DriveState {
  /// The instant from which it owes nothing. It has been turning since, as its next step needs.
  Effort free = 0;
  /// If it stands, the tick in which it comes to rest or serves its dwell; `forever` once both are behind it.
  Tick due = forever;
  InventoryId held = 0;
  Direction heading = any_heading;
  bool dwells = false;

  [[nodiscard]] bool rests() const { return dwells || due == forever; }
};

class Driver {
 public:
  /// The part of a robot's way up to the next place at which its plan alone changes its inventory, or to its goal.
  struct Leg {
    /// The leg is done with any inventory that dominates this.
    Inventory gives;
    /// Those that it holds on the way.
    IndexSet keys;
    /// `nowhere` for its goal.
    CellId end = nowhere;
    /// The ticks of dwelling at its end and later, and the plain steps that are left after it.
    Tick dwells_after = 0;
    std::int64_t steps_after = 0;
    const TargetDistances* distances = nullptr;
    const TargetDistances* guide = nullptr;
  };

  /// All must outlive it.
  Driver(const Robot& robot, Roadmap& roadmap, Meter& meter);

  [[nodiscard]] const Robot& robot() const { return *robot_; }
  [[nodiscard]] const Agent& agent() const { return robot_->agent; }
  [[nodiscard]] const Motion& motion() const { return motion_; }
  [[nodiscard]] Roadmap& roadmap() const { return *roadmap_; }
  /// `nowhere` unless just one cell of its goal can count.
  [[nodiscard]] CellId only_goal() const { return goal_; }
  /// Whether it can step in every tick, and rests as each ends.
  [[nodiscard]] bool steps_every_tick() const;

  /// Calls `visit(cell, direction)` for each cell that is a step or a link away, hazards aside.
  template <class Visitor>
  void for_each_step(CellId from, Visitor visit) const {
    for (unsigned ways = leaving_[from]; ways != 0; ways &= ways - 1) {
      const auto step = static_cast<Direction>(std::countr_zero(ways));
      visit(roadmap_->beside(from, step), step);
    }
    if (has_links_) {
      motion_.for_each_link(roadmap_->place_of(from),
                            [&](const Successor& next) { visit(roadmap_->id_of(next.link->to), no_direction); });
    }
  }
  [[nodiscard]] Effort cost(CellId from, CellId to, Direction step) const {
    return step < 4 && motion_.ground().costs().all_one() ? motion_.unit_cost() : look_up_cost(from, to, step);
  }

  /// As it appears, before its first tick has ended.
  [[nodiscard]] DriveState start(Inventories& inventories) const;
  /// From when it takes up its start. A resumed body may have set off before its `start_tick`.
  [[nodiscard]] Tick first_tick_on_start() const;
  /// When a step begins if it is taken in `tick`.
  [[nodiscard]] Effort begin_of(const DriveState& state, Direction step, Tick tick) const {
    return std::max(state.free + motion_.turn_cost(state.heading, step), motion_.end_of(tick - 1));
  }
  /// The first tick from `tick` on in which it can take the step.
  [[nodiscard]] Tick step_tick(const DriveState& state, Direction step, Tick tick) const {
    return motion_.tick_reaching(begin_of(state, step, tick) + 1);
  }
  [[nodiscard]] DriveState after_step(const DriveState& state, Direction step, Effort cost, Tick tick) const {
    const Effort free = begin_of(state, step, tick) + cost;
    return {free, motion_.tick_reaching(free), state.held, motion_.turns() ? step : any_heading};
  }
  /// Lets it stand on the cell through the tick. Returns the last tick in which it came to rest or served a dwell.
  Tick stand(DriveState& state, CellId cell, Tick through, Inventories& inventories) const;

  /// The ticks during which a step of `tick` takes up both of its cells, if bodies count; else none, from `tick`.
  [[nodiscard]] Window ticks_between(Effort begin, Effort end, Tick tick, bool bodies_count) const {
    return agent().radius ? ticks_of_effort(begin, end) : Window{tick, tick + (bodies_count ? 1 : 0)};
  }
  /// A tick from which a step takes up no tick before `first`.
  [[nodiscard]] Tick tick_to_begin(Tick first) const;

  /// Whether it has made its stops and the cell is one of its goal's. For `stay`, it may not count yet.
  [[nodiscard]] bool is_done_on(CellId cell, const Inventory& held) const;

  // These two need the robot's plan alone, if it has stops or keys.

  /// With its `distances`. After one call, it is safe on any thread.
  [[nodiscard]] const Leg& leg(const Inventory& held) const;
  /// To the end of the leg, or to the robot's bay, and round the roadmap's tolls.
  [[nodiscard]] const TargetDistances& guide(const Inventory& held) const;
  /// Needed whenever the roadmap forgets distances.
  void forget_legs() { legs_.clear(); }

 private:
  [[nodiscard]] Effort look_up_cost(CellId from, CellId to, Direction step) const;
  [[nodiscard]] Window ticks_of_effort(Effort begin, Effort end) const;
  void find_legs() const;
  [[nodiscard]] Leg& leg_for(const Inventory& held) const;
  [[nodiscard]] TileSet target_of(const Leg& leg) const;

  const Robot* robot_;
  Roadmap* roadmap_;
  Meter* meter_;
  Motion motion_;
  const std::uint8_t* leaving_;
  bool has_links_;
  CellId goal_ = nowhere;
  mutable std::vector<Leg> legs_;
};

[[nodiscard]] std::vector<Driver> drivers_of(std::span<const Robot> robots, Roadmap& roadmap, Meter& meter);

/// For how long cells are safe from the hazards, as each robot sees those.
class SafeStretches {
 public:
  explicit SafeStretches(Meter& meter) : meter_(&meter) {}

  /// For a robot that ends `tick` on the cell after `step`, which is no_direction if it stood or took a link.
  [[nodiscard]] SafeTimes::Stretch at(const Driver& driver, const Inventory& held, CellId cell, Direction step,
                                      Tick tick);
  /// The first tick after `tick` at which a robot that stands on the cell is caught.
  [[nodiscard]] Tick end_after(const Driver& driver, const Inventory& held, CellId cell, Tick tick) {
    const SafeTimes::Stretch next = at(driver, held, cell, no_direction, tick + 1);
    return next.safe ? next.end : tick + 1;
  }

 private:
  Meter* meter_;
  Relaxation true_world_;
  std::map<const Dangers*, SafeTimes> times_;
};

}  // namespace sidestep
