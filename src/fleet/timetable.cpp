#include "fleet/timetable.hpp"

#include <cassert>

namespace sidestep {

bool Timetable::suits(std::span<const Robot> robots) {
  return std::ranges::all_of(robots, [](const Robot& robot) {
    const Agent& agent = robot.agent;
    return agent.wait && agent.moves == 4 && agent.clearance < 1 && agent.radius.value_or(0) <= 0.5 &&
           agent.margin <= UINT16_MAX && agent.start_tick < horizon / 2;
  });
}

Timetable::Timetable(std::span<const Driver> drivers)
    : drivers_(drivers),
      floor_index_(drivers[0].roadmap().floor_index()),
      has_bodies_(std::ranges::any_of(drivers, [](const Driver& driver) { return driver.agent().radius.has_value(); })),
      stays_(drivers[0].roadmap().floor_count()) {}

template <class Visitor>
void Timetable::for_each_stay(std::size_t robot, const RobotPlan& plan, Visitor visit) {
  assert(plan.arrival < horizon);
  const Driver& driver = drivers_[robot];
  const Roadmap& roadmap = driver.roadmap();
  const auto narrow = [](Tick tick) { return static_cast<std::int32_t>(std::min<Tick>(tick, for_good)); };
  DriveState state{.free = driver.motion().first_free(), .heading = driver.motion().first_heading()};
  Stay stay{.first = narrow(driver.first_tick_on_start()),
            .robot = static_cast<std::uint32_t>(robot),
            .margin = static_cast<std::uint16_t>(driver.agent().margin)};
  CellId cell = roadmap.id_of(plan.steps[0].cell);
  for (const auto [next, tick] : std::span{plan.steps}.subspan(1)) {
    const CellId from = std::exchange(cell, roadmap.id_of(next));
    const Direction step = roadmap.direction_of(from, cell);
    const Effort cost = driver.cost(from, cell, step);
    state = driver.after_step(state, step, cost, tick);
    const Window between = driver.ticks_between(state.free - cost, state.free, tick, has_bodies_);
    stay.end = narrow(between.end);
    stay.step_out = between.end - between.first <= 1 ? step : no_step;
    visit(stays_[floor_index_[from]], stay);
    stay.first = narrow(between.first);
    stay.step_in = stay.step_out;
  }
  stay.end = narrow(driver.robot().stay_after(plan, plan.steps.size() - 1).end);
  stay.step_out = no_step;
  visit(stays_[floor_index_[cell]], stay);
}

void Timetable::add(std::size_t robot, const RobotPlan& plan) {
  for_each_stay(robot, plan, [](std::vector<Stay>& stays, const Stay& stay) {
    stays.insert(std::ranges::upper_bound(stays, stay.first, {}, &Stay::first), stay);
  });
}

void Timetable::remove(std::size_t robot, const RobotPlan& plan) {
  for_each_stay(robot, plan, [](std::vector<Stay>& stays, const Stay& stay) {
    const auto from = std::ranges::lower_bound(stays, stay.first, {}, &Stay::first);
    const auto found = std::ranges::find(from, stays.end(), stay.robot, &Stay::robot);
    assert(found != stays.end() && found->first == stay.first);
    stays.erase(found);
  });
}

}  // namespace sidestep
