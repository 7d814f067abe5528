#include "fleet/joint_space.hpp"

#include <queue>

#include "base/cells.hpp"
#include "core/search/states/state_space.hpp"

namespace sidestep {
namespace {

/// Deadlines shorten proofs, which are out of reach for more robots than this.
constexpr std::size_t most_robots_with_deadlines = 12;

/// Two steps of the robot are at least so many ticks apart.
Tick ticks_between_steps(const Agent& agent) { return agent.speed.ticks() / agent.speed.steps(); }

}  // namespace

JointSpace::JointSpace(std::span<const Driver> drivers, Pacing pacing, Meter& meter)
    : drivers_(drivers),
      roadmap_(&drivers[0].roadmap()),
      pacing_(pacing),
      meter_(&meter),
      memory_(meter.budget()),
      inventories_(meter.budget()),
      deadlines_(drivers.size()) {
  (void)inventories_.id_of({});
  for (std::size_t robot = 0; robot < drivers.size(); ++robot) {
    const Motion& motion = drivers[robot].motion();
    spacing_.include(motion.agent());
    first_tick_ = std::min(first_tick_, motion.agent().start_tick - 1);
    if (drivers.size() <= most_robots_with_deadlines && (has_any_danger(motion.dangers()) || !motion.is_reversible())) {
      find_deadlines(robot);
    }
  }
  settled_ = first_tick_;
  if (pacing == Pacing::exact) {
    start_clock();
  }
}

void JointSpace::start_clock() {
  for (const Driver& driver : drivers_) {
    const Motion& motion = driver.motion();
    settled_ = std::max(settled_, motion.agent().start_tick);
    period_ = joint_period(period_, motion.agent().speed.ticks());
    if (has_any_danger(motion.dangers()) && !hazards_.contains(&motion.dangers())) {
      hazards_[&motion.dangers()].start(motion, true_world_, *meter_);
      const Repeating repeating = Repeating::of(motion, *meter_);
      settled_ = std::max(settled_, repeating.from);
      period_ = joint_period(period_, repeating.period);
    }
  }
  if (spacing_.has_bodies || spacing_.margin > 1 || !std::ranges::all_of(drivers_, &Driver::steps_every_tick)) {
    histories_.emplace(drivers_, spacing_, inventories_, *meter_);
  }
}

// Backward from the goal, the latest first. Only the hazards that never pass count, and no stop does.
void JointSpace::find_deadlines(std::size_t robot) {
  const Motion& motion = drivers_[robot].motion();
  memory_.add(2 * roadmap_->cell_count() * sizeof(Tick));
  const std::vector<Tick> closes = roadmap_->closing_ticks(motion, motion.best_keys());
  if (motion.is_reversible() && std::ranges::count(closes, forever) == std::ssize(closes)) {
    return;
  }
  std::vector<Tick> deadlines(closes.size(), -1);
  std::priority_queue<std::pair<Tick, CellId>> open;
  const auto reach = [&](CellId cell, Tick tick) {
    tick = closes[cell] == forever ? tick : std::min(tick, closes[cell] - 1);
    if (tick > deadlines[cell]) {
      open.emplace(deadlines[cell] = tick, cell);
    }
  };
  for (const Patch& patch : motion.goal().cells()) {
    patch.cells.for_each(
        [&](Spot spot) { reach(roadmap_->id_of(motion.layout().cell_at(patch.tile, spot)), forever); });
  }
  const Roadmap::Ways& ways = roadmap_->ways(motion);
  while (!open.empty()) {
    const auto [tick, cell] = open.top();
    open.pop();
    const Tick before = tick == forever ? forever : tick - ticks_between_steps(motion.agent());
    for (unsigned steps = ways.entering[cell]; steps != 0; steps &= steps - 1) {
      reach(roadmap_->beside(cell, opposite(static_cast<Direction>(std::countr_zero(steps)))), before);
    }
    const Place place = roadmap_->place_of(cell);
    for (const LinkStep& link : motion.ground().links_into(place / no_spot, place % no_spot)) {
      reach(roadmap_->id_of(link.from), before);
    }
    meter_->spend(4);
  }
  deadlines_[robot] = std::move(deadlines);
}

std::optional<Tick> JointSpace::reach() const {
  if (spacing_.is_none() || (pacing_ == Pacing::in_turn && spacing_.is_narrow())) {
    return 0;
  }
  const auto is_slow_body = [](const Driver& driver) {
    return driver.agent().radius && driver.agent().speed != Speed{};
  };
  if (!roadmap_->ground().links().empty() || (histories_ && std::ranges::any_of(drivers_, is_slow_body))) {
    return std::nullopt;
  }
  return saturated_sum(histories_ ? spacing_.margin : 0,
                       static_cast<Tick>(std::max(spacing_.clearance, 2 * spacing_.radius)) + 3);
}

std::vector<Pose> JointSpace::first_poses() {
  std::vector<Pose> poses(drivers_.size());
  for (std::size_t robot = 0; robot < drivers_.size(); ++robot) {
    const Agent& agent = drivers_[robot].agent();
    if (pacing_ == Pacing::exact) {
      poses[robot].cell = agent.parked ? roadmap_->id_of(agent.start) : nowhere;
    } else if (agent.parked || agent.start_tick == first_tick_ + 1) {
      poses[robot] = after({robot, {}, roadmap_->id_of(agent.start)}, first_tick_);
    }
  }
  return poses;
}

bool JointSpace::is_on_goal(std::size_t robot, Pose pose, Tick tick) const {
  const Driver& driver = drivers_[robot];
  const Inventory& held = inventories_[held_in(pose)];
  if (pose.cell == nowhere || !driver.is_done_on(pose.cell, held) ||
      (histories_ && !(*histories_)[pose.state].state.rests())) {
    return false;
  }
  if (!has_any_danger(driver.motion().dangers())) {
    return true;
  }
  const Place place = roadmap_->place_of(pose.cell);
  return driver.motion()
      .goal_in(place / no_spot, held.keys, pacing_ == Pacing::exact ? tick : forever - 2)
      .has(place % no_spot);
}

bool JointSpace::has_arrived(std::size_t robot, Pose pose, Tick tick) const {
  return pose.finished != 0 ||
         ((pacing_ != Pacing::exact || tick >= drivers_[robot].agent().start_tick) && is_on_goal(robot, pose, tick));
}

bool JointSpace::can_stop(std::span<const Pose> poses) const {
  if (!histories_ || !spacing_.has_bodies) {
    return true;
  }
  std::vector<std::vector<Hold>> holds;
  for (std::size_t robot = 0; robot < poses.size(); ++robot) {
    const RobotHistory& history = (*histories_)[poses[robot].state];
    holds.push_back(history.holds);
    if (drivers_[robot].agent().at_goal == AtGoal::stay) {
      const Cell cell = roadmap_->cell_of(poses[robot].cell);
      holds.back().push_back({{cell, cell}, history.known, never_ends, Hold::Kind::rest});
    }
    for (std::size_t other = 0; other < robot; ++other) {
      const Agent& a = drivers_[robot].agent();
      const Agent& b = drivers_[other].agent();
      if (have_bodies(a, b) && holds_conflict(a, holds[robot], b, holds[other], roadmap_->ground().floors())) {
        return false;
      }
    }
    meter_->spend(2 * robot);
  }
  return true;
}

void JointSpace::append_moves(std::size_t robot, Pose pose, Tick tick, std::vector<CellId>& moves) {
  const Agent& agent = drivers_[robot].agent();
  if (pose.finished != 0) {
    moves.push_back(agent.at_goal == AtGoal::stay ? pose.cell : nowhere);
  } else if (pacing_ != Pacing::exact) {
    append_untimed_moves(robot, pose, moves);
  } else if (tick <= agent.start_tick) {
    // It has a plan alone, so its start is safe.
    moves.push_back(tick == agent.start_tick ? roadmap_->id_of(agent.start) : pose.cell);
  } else {
    append_timed_moves(robot, pose, tick, moves);
  }
}

void JointSpace::append_untimed_moves(std::size_t robot, Pose pose, std::vector<CellId>& moves) {
  const Driver& driver = drivers_[robot];
  moves.push_back(pose.cell);
  if (pose.cell == nowhere) {
    moves.push_back(roadmap_->id_of(driver.agent().start));
    return;
  }
  const Tile* open = has_any_danger(driver.motion().dangers())
                         ? roadmap_->open_floor(driver.motion(), inventories_[pose.state].keys)
                         : nullptr;
  driver.for_each_step(pose.cell, [&](CellId to, Direction) {
    if ((open == nullptr || has(open, roadmap_->place_of(to))) &&
        is_in_time(robot, to, driver.agent().start_tick + 1)) {
      moves.push_back(to);
    }
  });
}

bool JointSpace::is_excused(std::size_t robot, Pose pose, Tick tick) const {
  const Motion& motion = drivers_[robot].motion();
  return histories_ &&
         ((*histories_)[pose.state].state.due != forever || motion.end_of(tick) == motion.end_of(tick - 1));
}

void JointSpace::append_timed_moves(std::size_t robot, Pose pose, Tick tick, std::vector<CellId>& moves) {
  const Driver& driver = drivers_[robot];
  const Agent& agent = driver.agent();
  const auto hazards = hazards_.find(&driver.motion().dangers());
  const auto offer = [&](CellId to, Direction step) {
    if (hazards == hazards_.end() ||
        hazards->second.allows(inventories_[held_in(pose)], roadmap_->place_of(to), step, tick)) {
      moves.push_back(to);
    }
  };
  if ((agent.wait || is_excused(robot, pose, tick) || is_on_goal(robot, pose, tick - 1)) &&
      is_in_time(robot, pose.cell, tick + 1 - ticks_between_steps(agent))) {
    offer(pose.cell, no_direction);
  }
  const DriveState state = histories_ ? histories_->state_at(robot, pose.state, tick - 1) : DriveState{};
  driver.for_each_step(pose.cell, [&](CellId to, Direction step) {
    if ((!histories_ || driver.step_tick(state, step, tick) == tick) && is_in_time(robot, to, tick)) {
      offer(to, step);
    }
  });
  meter_->spend(hazards == hazards_.end() ? 0 : 8);
}

Pose JointSpace::after(Move move, Tick tick) {
  constexpr std::uint32_t state_bits = 0x7FFF'FFFF;
  const auto [robot, from, to] = move;
  const Driver& driver = drivers_[robot];
  const Agent& agent = driver.agent();
  const bool is_exact = pacing_ == Pacing::exact;
  Pose pose = from;
  pose.cell = to;
  if (histories_) {
    pose.state = histories_->after(robot, from.state, from.cell, to, tick).history & state_bits;
  }
  if (to == nowhere || pose.finished != 0 || (is_exact && tick < agent.start_tick)) {
    pose.state = histories_ || to != nowhere ? pose.state : 0;
    return pose;
  }
  const bool appears = is_exact ? tick == agent.start_tick : from.cell == nowhere;
  if (!histories_ && (appears || (from.cell != to && driver.motion().has_layers()))) {
    DriveState state{.due = 0, .held = appears ? driver.start(inventories_).held : from.state};
    driver.stand(state, to, forever, inventories_);
    pose.state = state.held & state_bits;
  }
  pose.finished = agent.at_goal == AtGoal::touch
                      ? is_on_goal(robot, pose, tick)
                      : is_exact && !agent.wait && !appears && from.cell == to && !is_excused(robot, from, tick);
  return pose;
}

/// Whether the robot has been within the clearance of the cell in the last ticks before that of its move.
bool JointSpace::was_near(Move move, CellId cell, Tick margin, double clearance) const {
  if (margin == 0 || cell == nowhere) {
    return false;
  }
  const auto is_near = [&](CellId other) {
    return other != nowhere &&
           roadmap_->ground().floors().within_reach(roadmap_->cell_of(cell), roadmap_->cell_of(other), clearance);
  };
  return is_near(move.from.cell) ||
         (histories_ && std::ranges::any_of((*histories_)[move.from.state].left, [&](const auto& left) {
            return left.second < margin && is_near(left.first);
          }));
}

bool JointSpace::come_too_near(Move a, Move b, Tick tick) {
  const Agent& one = drivers_[a.robot].agent();
  const Agent& other = drivers_[b.robot].agent();
  const Floors floors = roadmap_->ground().floors();
  const Tick margin = std::max(one.margin, other.margin);
  const double clearance = std::max(one.clearance, other.clearance);
  meter_->spend(3);
  if (was_near(a, b.to, margin, clearance) || was_near(b, a.to, margin, clearance) ||
      (a.to != nowhere && b.to != nowhere &&
       floors.within_reach(roadmap_->cell_of(a.to), roadmap_->cell_of(b.to), clearance))) {
    return true;
  }
  const auto holds = [&](Move move) -> const std::vector<Hold>& {
    return histories_->after(move.robot, move.from.state, move.from.cell, move.to, tick).holds;
  };
  if (!histories_ || !have_bodies(one, other)) {
    return false;
  }
  const std::vector<Hold>& ours = holds(a);
  return holds_conflict(one, ours, other, holds(b), floors);
}

bool JointSpace::is_in_way(std::size_t robot, CellId cell, Move move) const {
  if (cell == nowhere || move.to == nowhere || cell == move.to || spacing_.is_narrow()) {
    return cell == move.to && cell != nowhere;
  }
  const Agent& standing = drivers_[robot].agent();
  const Agent& moving = drivers_[move.robot].agent();
  const Floors floors = roadmap_->ground().floors();
  const Cell there = roadmap_->cell_of(cell);
  const Cell to = roadmap_->cell_of(move.to);
  const Cell from = move.from.cell == nowhere ? to : roadmap_->cell_of(move.from.cell);
  meter_->spend(2);
  return floors.within_reach(to, there, std::max(standing.clearance, moving.clearance)) ||
         bodies_overlap({is_jump(from, to) ? to : from, to}, {there, there}, sum_of_radii(standing, moving), floors);
}

}  // namespace sidestep
