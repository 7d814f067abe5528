#include "fleet/retime.hpp"

#include "fleet/conflict.hpp"

namespace sidestep {
namespace {

/// A robot may turn out to have entered a cell too early: a hazard comes before it can leave, or the robot before it is
/// still there. That step is then put off, and the steps after it are timed again. Ticks only ever rise.
class Retimer {
 public:
  Retimer(std::span<const Driver> drivers, const StepOrder& order, Tick last_tick, Meter& meter)
      : drivers_(drivers),
        roadmap_(&drivers[0].roadmap()),
        last_tick_(last_tick),
        meter_(&meter),
        memory_(meter.budget()),
        hazards_(meter),
        inventories_(meter.budget()),
        robots_(drivers.size()) {
    for (const Driver& driver : drivers) {
      spacing_.include(driver.agent());
      has_hazards_ = has_hazards_ || has_any_danger(driver.motion().dangers());
    }
    reach_ = spacing_.reach_of_steps();
    for (const std::vector<OrderedStep>& round : order) {
      memory_.add(round.size() * (sizeof(TimedStep) + sizeof(Step)));
      for (const OrderedStep& step : round) {
        steps_.push_back({step, 0, &step == round.data()});
      }
    }
    memory_.add(roadmap_->cell_count() * sizeof(Use));
    uses_.resize(roadmap_->cell_count());
  }

  std::optional<std::vector<RobotPlan>> run() {
    for (std::size_t next = 0; next < steps_.size() || is_unsafe_at_end();) {
      if (!delay_) {
        take(next++);
      }
      if (delay_) {
        if (delay_->tick > last_tick_) {
          return std::nullopt;
        }
        steps_[delay_->step].tick = delay_->tick;
        for (; next > delay_->step; --next) {
          undo(next - 1);
        }
        delay_.reset();
      }
    }
    std::vector<RobotPlan> plans(robots_.size());
    for (const TimedStep& each : steps_) {
      plans[each.step.robot].steps.push_back({roadmap_->cell_of(each.step.to), each.tick});
      plans[each.step.robot].arrival = robots_[each.step.robot].rested;
    }
    return plans;
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  struct TimedStep {
    OrderedStep step;
    /// It is taken no earlier.
    Tick tick = 0;
    bool begins_round = false;
  };
  struct Whereabouts {
    DriveState state;
    Tick rested = 0;
    Tick ready = 0;
    /// When a hazard comes to its cell.
    Tick caught = forever;
    CellId cell = nowhere;
    std::uint32_t step = none;
  };
  /// Of a cell: from when the last robot to leave has been clear of it, and the last step into it.
  struct Use {
    Tick clear = long_ago;
    std::uint32_t robot = none;
    std::uint32_t entry = none;
  };
  struct Undo {
    Whereabouts place;
    Use left;
    Use entered;
  };
  /// A step must be put off until a tick.
  struct Delay {
    std::size_t step = 0;
    Tick tick = 0;
  };

  /// The first tick at which the robots that have gone before let this one take up the cell.
  [[nodiscard]] Tick first_free(std::size_t robot, CellId to) const {
    const Cell centre = roadmap_->cell_of(to);
    const Grid& grid = roadmap_->ground().grid();
    const int span = static_cast<int>(reach_);
    Tick first = 0;
    for (int y = std::max(centre.y - span, 0); y <= std::min(centre.y + span, grid.height() - 1); ++y) {
      for (int x = std::max(centre.x - span, 0); x <= std::min(centre.x + span, grid.width() - 1); ++x) {
        const Use& use = uses_[roadmap_->id_of({x, y})];
        if (use.robot != none && use.robot != robot && within_reach(x - centre.x, y - centre.y, reach_)) {
          const Tick margin = std::max(drivers_[robot].agent().margin, drivers_[use.robot].agent().margin);
          first = std::max(first, saturated_sum(use.clear, margin));
        }
      }
    }
    meter_->spend(4 + static_cast<std::size_t>(span) * span);
    return first;
  }

  /// The same, so that a diagonal step crosses none that has gone before.
  [[nodiscard]] Tick first_uncrossed(CellId from, CellId to) const {
    const Cell a = roadmap_->cell_of(from);
    const Cell b = roadmap_->cell_of(to);
    const Tick clear = std::max(uses_[roadmap_->id_of({a.x, b.y})].clear, uses_[roadmap_->id_of({b.x, a.y})].clear);
    return saturated_sum(clear, spacing_.has_bodies ? spacing_.margin : 1);
  }

  void take(std::size_t index) {
    const auto [robot, to] = steps_[index].step;
    Whereabouts& place = robots_[robot];
    // Without hazards, a delay lies within the round.
    if (steps_[index].begins_round && !has_hazards_) {
      log_.clear();
    }
    memory_.make_room(log_);
    log_.push_back({place, uses_[place.cell == nowhere ? to : place.cell], uses_[to]});
    place.cell == nowhere ? appear(index) : move(index);
    if (delay_) {
      return;
    }
    const Driver& driver = drivers_[robot];
    const InventoryId before = place.state.held;
    place.cell = to;
    place.step = uses_[to].entry = static_cast<std::uint32_t>(index);
    place.rested = driver.stand(place.state, to, forever, inventories_);
    place.ready = place.state.held == before ? steps_[index].tick : place.rested;
    place.caught = hazards_.end_after(driver, inventories_[before], to, steps_[index].tick);
    if (place.rested > last_tick_) {
      delay_ = {index, forever};
    } else if (driver.agent().at_goal == AtGoal::touch && driver.is_done_on(to, inventories_[place.state.held])) {
      place.rested < place.caught ? leave(robot, place.rested + 1) : enter_after_hazard(robot);
    }
  }

  void appear(std::size_t index) {
    const auto [robot, to] = steps_[index].step;
    const Agent& agent = drivers_[robot].agent();
    if (steps_[index].tick > agent.start_tick || first_free(robot, to) > drivers_[robot].first_tick_on_start()) {
      delay_ = {index, forever};
    }
    steps_[index].tick = agent.start_tick;
    robots_[robot].state = drivers_[robot].start(inventories_);
  }

  void move(std::size_t index) {
    const auto [robot, to] = steps_[index].step;
    const Driver& driver = drivers_[robot];
    Whereabouts& place = robots_[robot];
    const Direction step = roadmap_->direction_of(place.cell, to);
    const bool is_diagonal = step >= 4 && step != no_direction;
    const Tick first = std::max(first_free(robot, to), is_diagonal ? first_uncrossed(place.cell, to) : 0);
    Tick tick = std::max({steps_[index].tick, place.ready + 1, driver.tick_to_begin(first)});
    for (SafeTimes::Stretch entry{.safe = false, .end = tick}; !entry.safe; meter_->spend(4)) {
      if (entry.end > last_tick_) {
        delay_ = {index, forever};
        return;
      }
      tick = driver.step_tick(place.state, step, entry.end);
      if (tick > place.caught) {
        enter_after_hazard(robot);
        return;
      }
      entry = hazards_.at(driver, inventories_[place.state.held], to, step, tick);
    }
    const Effort cost = driver.cost(place.cell, to, step);
    steps_[index].tick = tick;
    place.state = driver.after_step(place.state, step, cost, tick);
    leave(robot, driver.ticks_between(place.state.free - cost, place.state.free, tick, spacing_.has_bodies).end);
  }

  void leave(std::uint32_t robot, Tick clear) {
    Use& use = uses_[robots_[robot].cell];
    use.robot = clear >= use.clear ? robot : use.robot;
    use.clear = std::max(use.clear, clear);
    if (steps_[use.entry].tick < clear && use.entry != robots_[robot].step) {
      delay_ = {use.entry, clear};
    }
  }

  void enter_after_hazard(std::size_t robot) {
    const Whereabouts& place = robots_[robot];
    delay_ = {place.step, place.caught};
  }

  /// Whether a hazard comes to a robot on its goal.
  bool is_unsafe_at_end() {
    for (std::size_t robot = 0; robot < robots_.size() && !delay_; ++robot) {
      if (drivers_[robot].agent().at_goal == AtGoal::stay && robots_[robot].caught != forever) {
        enter_after_hazard(robot);
      }
    }
    return delay_.has_value();
  }

  void undo(std::size_t index) {
    const auto [robot, to] = steps_[index].step;
    const Undo& undo = log_.back();
    robots_[robot] = undo.place;
    uses_[undo.place.cell == nowhere ? to : undo.place.cell] = undo.left;
    uses_[to] = undo.entered;
    log_.pop_back();
  }

  std::span<const Driver> drivers_;
  const Roadmap* roadmap_;
  Tick last_tick_;
  Meter* meter_;
  Reservation memory_;
  SafeStretches hazards_;
  Inventories inventories_;
  bool has_hazards_ = false;
  Spacing spacing_;
  double reach_ = 0;
  std::vector<TimedStep> steps_;
  std::vector<Whereabouts> robots_;
  std::vector<Use> uses_;
  std::vector<Undo> log_;
  std::optional<Delay> delay_;
};

}  // namespace

std::optional<std::vector<RobotPlan>> retime(std::span<const Driver> drivers, const StepOrder& order, Tick last_tick,
                                             Meter& meter) {
  return Retimer(drivers, order, last_tick, meter).run();
}

}  // namespace sidestep
