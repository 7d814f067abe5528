#include "fleet/driver.hpp"

#include "base/lists.hpp"
#include "core/model/timing.hpp"

namespace sidestep {

Driver::Driver(const Robot& robot, Roadmap& roadmap, Meter& meter)
    : robot_(&robot),
      roadmap_(&roadmap),
      meter_(&meter),
      motion_(roadmap.dangers_for(robot.agent), robot.agent, Aim::stops_and_goal, meter),
      leaving_(roadmap.ways(motion_).leaving.data()),
      has_links_(!motion_.ground().links().empty()) {
  if (const TileSet& goal = motion_.goal().cells(); goal.size() == 1 && goal[0].cells.count() == 1) {
    goal_ = roadmap.id_of(motion_.layout().cell_at(goal[0].tile, goal[0].cells.first()));
  }
}

bool Driver::steps_every_tick() const {
  return motion_.steps_once_a_tick() && motion_.ground().costs().all_one() &&
         std::ranges::none_of(agent().dwell, [](Tick dwell) { return dwell > 0; });
}

Effort Driver::look_up_cost(CellId from, CellId to, Direction step) const {
  const Place place = roadmap_->place_of(to);
  if (step != no_direction) {
    return motion_.cost({place, step, motion_.cost_of(place)});
  }
  Effort cost = 0;
  motion_.for_each_link(roadmap_->place_of(from),
                        [&](const Successor& link) { cost = link.to == place ? motion_.cost(link) : cost; });
  return cost;
}

DriveState Driver::start(Inventories& inventories) const {
  const Tick dwelt = motion_.via().empty() ? 0 : agent().state.dwelt;
  return {motion_.first_free(), dwelt > 0 ? agent().start_tick - dwelt + motion_.dwell(0) : first_rest_of(agent()),
          inventories.id_of(dwelt > 0 ? motion_.after_first_rest() : motion_.first_inventory()),
          motion_.first_heading(), dwelt > 0};
}

Tick Driver::first_tick_on_start() const {
  const Effort free = motion_.first_free();
  const Tick appears = agent().radius ? ticks_of_effort(free, free).end - 1 : forever;
  return agent().parked ? 0 : std::min(appears, agent().start_tick);
}

Tick Driver::stand(DriveState& state, CellId cell, Tick through, Inventories& inventories) const {
  Tick last = long_ago;
  while (state.due != forever && state.due <= through) {
    last = std::exchange(state.due, forever);
    if (!motion_.has_layers()) {
      break;
    }
    const Inventory& before = inventories[state.held];
    const Cell here = roadmap_->cell_of(cell);
    const Inventory held = motion_.after_rest(state.dwells ? before.with_next_stage() : before, here);
    const std::optional<Transition> dwell = motion_.dwell_on(held, patch_of(here, motion_.layout()));
    state.held = held == before ? state.held : inventories.id_of(held);
    state.dwells = dwell.has_value();
    state.due = dwell ? std::min(saturated_sum(last, dwell->dwell), forever - 1) : forever;
  }
  return last;
}

Window Driver::ticks_of_effort(Effort begin, Effort end) const {
  const Speed speed = agent().speed;
  if (speed == Speed{} && motion_.keeps_to_ticks()) {
    return {narrowed(begin + 1), narrowed(end + 1)};
  }
  const auto time_of = [&](Effort effort) { return time_of_effort(speed, effort, narrowed(motion_.unit_cost())); };
  return {narrowed(quotient(time_of(begin), instants_per_tick) + 1),
          narrowed(quotient(time_of(end) + instants_per_tick - 1, instants_per_tick) + 1)};
}

Tick Driver::tick_to_begin(Tick first) const {
  const Speed speed = agent().speed;
  if (!agent().radius || first < 1) {
    return first;
  }
  const WideTick wholes = quotient(WideTick{first - 1} * speed.steps() + speed.ticks() - 1, speed.ticks());
  return saturated_sum(ticks_for(speed, wholes), 1);
}

bool Driver::is_done_on(CellId cell, const Inventory& held) const {
  const bool on_goal =
      goal_ != nowhere
          ? cell == goal_
          : shared_cells(motion_.goal().cells(), patch_of(roadmap_->cell_of(cell), motion_.layout())).any();
  return on_goal && motion_.has_made_all_stops(held);
}

void Driver::find_legs() const {
  std::vector<Leg> legs;
  Inventories inventories(meter_->budget());
  DriveState state = start(inventories);
  for (std::size_t i = 0; motion_.has_layers() && i < robot_->alone.steps.size(); ++i) {
    const CellId cell = roadmap_->id_of(robot_->alone.steps[i].cell);
    const InventoryId before = state.held;
    state.due = 0;
    const Tick dwelt = stand(state, cell, forever, inventories);
    if (state.held != before) {
      legs.push_back({inventories[state.held], inventories[before].keys, cell, dwelt});
    }
  }
  legs.push_back({{}, inventories[state.held].keys});
  for (std::size_t i = legs.size() - 1; i-- > 0;) {
    legs[i].dwells_after = saturated_sum(legs[i].dwells_after, legs[i + 1].dwells_after);
  }
  legs_ = std::move(legs);
}

Driver::Leg& Driver::leg_for(const Inventory& held) const {
  if (legs_.empty()) {
    find_legs();
  }
  return *std::find_if(legs_.begin(), legs_.end() - 1, [&](const Leg& each) { return !held.dominates(each.gives); });
}

TileSet Driver::target_of(const Leg& leg) const {
  return leg.end == nowhere ? motion_.goal().cells() : TileSet{patch_of(roadmap_->cell_of(leg.end), motion_.layout())};
}

const Driver::Leg& Driver::leg(const Inventory& held) const {
  const Leg& current = leg_for(held);
  for (std::size_t i = legs_.front().distances == nullptr ? legs_.size() : 0; i-- > 0;) {
    Leg& each = legs_[i];
    if (each.end != nowhere) {
      each.steps_after = legs_[i + 1].steps_after + legs_[i + 1].distances->at(each.end);
    }
    each.distances = &roadmap_->distances(motion_, each.keys, target_of(each), Measure::effort);
  }
  return current;
}

const TargetDistances& Driver::guide(const Inventory& held) const {
  Leg& current = leg_for(held);
  if (current.guide == nullptr) {
    const bool ends_in_bay = current.end == nowhere && robot_->bay;
    const TileSet target = ends_in_bay ? TileSet{patch_of(*robot_->bay, motion_.layout())} : target_of(current);
    current.guide = &roadmap_->distances(motion_, current.keys, target, Measure::guide);
  }
  return *current.guide;
}

std::vector<Driver> drivers_of(std::span<const Robot> robots, Roadmap& roadmap, Meter& meter) {
  return mapped(robots, [&](const Robot& robot) { return Driver(robot, roadmap, meter); });
}

SafeTimes::Stretch SafeStretches::at(const Driver& driver, const Inventory& held, CellId cell, Direction step,
                                     Tick tick) {
  const Motion& motion = driver.motion();
  if (!has_any_danger(motion.dangers())) {
    return {};
  }
  SafeTimes& times = times_.try_emplace(&motion.dangers(), motion, true_world_, *meter_).first->second;
  const Place place = driver.roadmap().place_of(cell);
  const SafeTimes::Stretch stretch = times.at(held, place, tick);
  const bool swaps = stretch.safe && step != no_direction && times.swaps(held, place, step, tick);
  return swaps ? SafeTimes::Stretch{.safe = false, .end = tick + 1} : stretch;
}

}  // namespace sidestep
