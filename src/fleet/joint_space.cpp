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
      width_(dangers.ground().grid().width()) {
  for (const Robot& robot : robots) {
    const Motion& motion = motions_.emplace_back(dangers, robot.agent, Aim::stops_and_goal, search.meter);
    add_ways(motion);
    add_legs(motion, robot.alone);
    first_tick_ = std::min(first_tick_, robot.agent.start_tick - 1);
    settled_ = std::max(settled_, robot.agent.start_tick);
  }
  if (dangers.sources().size() > 1 || dangers.base().size() > 0) {
    find_period();
    for (const Dangers::Source& source : dangers.sources()) {
      hazards_.emplace_back().start(source.timeline, true_world_, no_horizon_, search.meter);
    }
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
    for (Direction direction = 0; direction < motion.direction_count(); ++direction) {
      motion.entering(tile, direction).for_each([&](Spot spot) {
        const auto [x, y] = Layout::cell_at(origin, spot);
        ways[id_of({x - directions[direction].x, y - directions[direction].y})] |=
            static_cast<std::uint8_t>(1U << direction);
      });
      search_->meter.spend(32);
    }
  });
}

Layer JointSpace::after_rest(const Motion& motion, Layer layer, Cell cell) const {
  const Patch resting = patch_of(cell, dangers_->layout());
  while (const auto stop = motion.stop_on(layer, resting)) {
    layer = stop->to;
  }
  layer.keys |= motion.keys_on(cell);
  return layer;
}

void JointSpace::add_legs(const Motion& motion, const RobotPlan& alone) {
  std::vector<Leg>& legs = legs_.emplace_back();
  Layer layer;
  for (std::size_t i = 0; motion.has_layers() && i < alone.steps.size(); ++i) {
    if (const Layer next = after_rest(motion, layer, alone.steps[i].cell); std::exchange(layer, next) != next) {
      legs.push_back({layer, {patch_of(alone.steps[i].cell, motion.layout())}});
    }
  }
  legs.push_back({{.stage = UINT32_MAX}, motion.goal().cells()});
}

const std::uint32_t* JointSpace::distances(std::size_t robot, Pose pose) {
  Leg& leg =
      *std::ranges::find_if(legs_[robot], [&](const Leg& each) { return !layers_[pose.layer].covers(each.gives); });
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

bool JointSpace::is_safe(KeySet keys, CellId from, CellId to, Tick tick) {
  for (std::size_t source = 0; source < hazards_.size(); ++source) {
    if ((dangers_->sources()[source].lifted_by & keys) != 0) {
      continue;
    }
    const Cell left = cell_of(from);
    const Cell entered = cell_of(to);
    const bool steps = std::max(std::abs(left.x - entered.x), std::abs(left.y - entered.y)) == 1;
    if (!hazards_[source].safe(dangers_->layout().tile_of(entered), tick).has(Layout::spot_of(entered)) ||
        (steps && hazards_[source].is_cut(entered, direction_between(left, entered), tick))) {
      return false;
    }
    search_->meter.spend(2);
  }
  return true;
}

bool JointSpace::is_on_goal(std::size_t robot, Pose pose, Tick tick) const {
  const Cell cell = cell_of(pose.cell);
  const Layer& layer = layers_[pose.layer];
  return motions_[robot].has_made_all_stops(layer) &&
         motions_[robot].goal_in(dangers_->layout().tile_of(cell), layer.keys, tick).has(Layout::spot_of(cell));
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
  const auto offer = [&, keys = layers_[pose.layer].keys](CellId to) {
    if (hazards_.empty() || is_safe(keys, pose.cell, to, tick)) {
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
    const auto [entry, added] = layer_ids_.try_emplace(after_rest(motions_[robot], layers_[pose.layer], cell_of(to)),
                                                       static_cast<std::uint32_t>(layers_.size()));
    if (added) {
      layers_.push_back(entry->first);
    }
    pose.layer = entry->second & 0x7FFF'FFFFU;
  }
  pose.finished = agent.at_goal == AtGoal::touch ? is_on_goal(robot, pose, tick) : stood && !agent.wait;
  return pose;
}

}  // namespace sidestep
