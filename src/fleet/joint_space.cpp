#include "fleet/joint_space.hpp"

namespace sidestep {

bool has_joint_space(const Dangers& dangers, std::span<const Robot> robots) {
  return dangers.ground().costs().all_one() && std::ranges::all_of(robots, [](const Robot& robot) {
           const Agent& agent = robot.agent;
           return agent.speed == Speed{} && agent.turn_cost == Cost::zero() &&
                  (agent.moves == 4 || agent.diagonal_cost == Cost{}) &&
                  std::ranges::none_of(agent.dwell, [](Tick dwell) { return dwell > 0; }) &&
                  Dangers::View::of(agent) == Dangers::View{};
         });
}

JointSpace::JointSpace(const Dangers& dangers, std::span<const Robot> robots, const Search& search)
    : dangers_(&dangers),
      robots_(robots),
      search_(&search),
      memory_(search.meter.budget()),
      width_(dangers.ground().grid().width()),
      inventories_(search.meter.budget()) {
  (void)inventories_.id_of({});
  for (const Robot& robot : robots) {
    const Motion& motion = motions_.emplace_back(dangers, robot.agent, Aim::stops_and_goal, search.meter);
    add_ways(motion);
    add_legs(motion, robot.alone);
    first_tick_ = std::min(first_tick_, robot.agent.start_tick - 1);
    settled_ = std::max(settled_, robot.agent.start_tick);
  }
  if (dangers.sources().size() > 1 || dangers.base().size() > 0) {
    find_period();
    hazards_.emplace().start(motions_.front(), true_world_, search.meter);
  }
}

void JointSpace::find_period() {
  std::vector<Window> changes;
  for (const Dangers::Source& source : dangers_->sources()) {
    append_one_off_changes(source.timeline, changes, search_->meter);
    for (const auto& [period, count] : source.timeline.periods()) {
      period_ = joint_period(period_, period);
    }
  }
  for (const Window change : changes) {
    settled_ = std::max(settled_, change.end);
  }
}

void JointSpace::add_ways(const Motion& motion) {
  const auto [entry, added] = ways_.try_emplace({motion.agent().moves, motion.agent().corners});
  std::vector<std::uint8_t>& ways = entry->second;
  ways_of_.push_back(&ways);
  if (!added) {
    return;
  }
  memory_.add(cell_count());
  ways.resize(cell_count());
  motion.layout().for_each_tile([&](TileIndex tile, Cell origin) {
    const TileSteps steps = motion.steps_into(tile);
    for (Direction direction = 0; direction < motion.direction_count(); ++direction) {
      steps.entering[direction].for_each([&](Spot spot) {
        const auto [x, y] = Layout::cell_at(origin, spot);
        ways[id_of({x - directions[direction].x, y - directions[direction].y})] |=
            static_cast<std::uint8_t>(1U << direction);
      });
      search_->meter.spend(32);
    }
  });
}

void JointSpace::add_legs(const Motion& motion, const RobotPlan& alone) {
  std::vector<Leg>& legs = legs_.emplace_back();
  Inventory held;
  for (std::size_t i = 0; motion.has_layers() && i < alone.steps.size(); ++i) {
    if (const Inventory next = motion.after_rest(held, alone.steps[i].cell); std::exchange(held, next) != next) {
      legs.push_back({held, {patch_of(alone.steps[i].cell, motion.layout())}});
    }
  }
  legs.push_back({{.stage = UINT32_MAX}, motion.goal().cells()});
}

const std::uint32_t* JointSpace::distances(std::size_t robot, Pose pose) {
  Leg& leg = *std::ranges::find_if(
      legs_[robot], [&](const Leg& each) { return !inventories_[pose.inventory].dominates(each.gives); });
  if (leg.distances.empty()) {
    memory_.add(cell_count() * sizeof(std::uint32_t));
    std::vector<std::uint32_t> distances(cell_count(), INT32_MAX);
    for (Flood& flood = search_->flood_from(leg.target, motions_[robot], FloodArea::Kind::backward); !flood.finished();
         flood.step()) {
      flood.for_each_fresh([&](TileIndex tile, const Tile& fresh) {
        const Cell origin = dangers_->layout().origin(tile);
        fresh.for_each([&](Spot spot) { distances[id_of(Layout::cell_at(origin, spot))] = flood.steps(); });
      });
    }
    leg.distances = std::move(distances);
  }
  return leg.distances.data();
}

std::vector<Pose> JointSpace::first_poses() const {
  std::vector<Pose> poses;
  for (const Robot& robot : robots_) {
    poses.push_back({.cell = robot.agent.parked ? id_of(robot.agent.start) : nowhere});
  }
  return poses;
}

bool JointSpace::is_safe(Pose pose, CellId to, Tick tick) {
  const Cell left = cell_of(pose.cell);
  const Cell entered = cell_of(to);
  const bool steps = std::max(std::abs(left.x - entered.x), std::abs(left.y - entered.y)) == 1;
  const Layout& layout = dangers_->layout();
  search_->meter.spend(2);
  return hazards_->lasts_tick(inventories_[pose.inventory], layout.place_of(left), layout.place_of(entered),
                              steps ? direction_between(left, entered) : no_direction, tick);
}

bool JointSpace::is_on_goal(std::size_t robot, Pose pose, Tick tick) const {
  const Cell cell = cell_of(pose.cell);
  const Inventory& held = inventories_[pose.inventory];
  return motions_[robot].has_made_all_stops(held) &&
         motions_[robot].goal_in(dangers_->layout().tile_of(cell), held.keys, tick).has(Layout::spot_of(cell));
}

bool JointSpace::has_arrived(std::size_t robot, Pose pose, Tick tick) const {
  return pose.finished != 0 || (tick >= robots_[robot].agent.start_tick && is_on_goal(robot, pose, tick));
}

void JointSpace::append_moves(std::size_t robot, Pose pose, Tick tick, std::vector<CellId>& moves) {
  const Agent& agent = robots_[robot].agent;
  if (tick <= agent.start_tick) {
    // It has a plan alone, so its start is safe.
    moves.push_back(tick == agent.start_tick ? id_of(agent.start) : pose.cell);
    return;
  }
  if (pose.finished != 0) {
    moves.push_back(agent.at_goal == AtGoal::stay ? pose.cell : nowhere);
    return;
  }
  const auto offer = [&](CellId to) {
    if (!hazards_ || is_safe(pose, to, tick)) {
      moves.push_back(to);
    }
  };
  if (agent.wait || is_on_goal(robot, pose, tick - 1)) {
    offer(pose.cell);
  }
  for_each_step(robot, pose.cell, offer);
}

Pose JointSpace::after_move(std::size_t robot, Pose pose, CellId to, Tick tick) {
  const Agent& agent = robots_[robot].agent;
  const bool stood = std::exchange(pose.cell, to) == to && tick > agent.start_tick;
  if (tick < agent.start_tick || pose.finished != 0) {
    return to == nowhere ? Pose{.finished = pose.finished} : pose;
  }
  if (motions_[robot].has_layers()) {
    pose.inventory =
        inventories_.id_of(motions_[robot].after_rest(inventories_[pose.inventory], cell_of(to))) & 0x7FFF'FFFFU;
  }
  pose.finished = agent.at_goal == AtGoal::touch ? is_on_goal(robot, pose, tick) : stood && !agent.wait;
  return pose;
}

}  // namespace sidestep
