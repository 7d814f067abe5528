#include "fleet/neighbourhoods.hpp"

#include <algorithm>

#include "core/tile/gait.hpp"

namespace sidestep {

Neighbourhoods::Neighbourhoods(std::span<const Robot> robots, std::span<const RobotPlan> plans)
    : robots_(robots), plans_(plans) {
  for (std::size_t robot = 0; robot < robots.size(); ++robot) {
    note(robot);
  }
}

void Neighbourhoods::forget(std::size_t robot) {
  for (const Step& step : plans_[robot].steps) {
    std::erase_if(visits_[key_of(step.cell)], [robot](const Visit& visit) { return visit.robot == robot; });
  }
}

void Neighbourhoods::note(std::size_t robot) {
  const RobotPlan& plan = plans_[robot];
  for (std::size_t i = 0; i < plan.steps.size(); ++i) {
    visits_[key_of(plan.steps[i].cell)].push_back(
        {robots_[robot].stay_after(plan, i), static_cast<std::uint32_t>(robot)});
  }
}

/// The latest of a few, or of more if none of them is late.
std::uint32_t Neighbourhoods::late_robot(Chance& chance) const {
  const auto delay = [this](std::size_t robot) { return plans_[robot].arrival - robots_[robot].alone.arrival; };
  std::size_t latest = chance.below(robots_.size());
  for (std::size_t tries = 0, least = chance.below(8); tries < least || (delay(latest) == 0 && tries < robots_.size());
       ++tries) {
    const std::size_t other = chance.below(robots_.size());
    latest = delay(other) > delay(latest) ? other : latest;
  }
  return static_cast<std::uint32_t>(latest);
}

void Neighbourhoods::append_visitors(Cell cell, Window during, std::vector<std::uint32_t>& robots) const {
  if (const auto visits = visits_.find(key_of(cell)); visits != visits_.end()) {
    for (const Visit& visit : visits->second) {
      if (visit.during.first < during.end && during.first < visit.during.end) {
        robots.push_back(visit.robot);
      }
    }
  }
}

/// Those on its plan alone if that ran late by some part of its delay, and those that cross its goal last.
void Neighbourhoods::append_in_the_way(std::uint32_t robot, Chance& chance, std::vector<std::uint32_t>& robots) const {
  const Robot& own = robots_[robot];
  const Tick delay = std::min<Tick>(plans_[robot].arrival - own.alone.arrival, 1U << 30U);
  const auto late = static_cast<Tick>(chance.below(static_cast<std::size_t>(std::max<Tick>(delay, 1))));
  for (std::size_t i = 0; i < own.alone.steps.size(); ++i) {
    const Window during = own.stay_after(own.alone, i).later_by(late);
    append_visitors(own.alone.steps[i].cell,
                    {during.first - 1 - own.agent.margin, during.later_by(own.agent.margin).end}, robots);
  }
}

/// On a short random walk from the place.
void Neighbourhoods::append_near(Step place, Chance& chance, std::vector<std::uint32_t>& robots) const {
  constexpr Tick about = 2;
  for (int step = 0; step < 6; ++step) {
    append_visitors(place.cell, {place.tick - about, place.tick + about + 1}, robots);
    const Cell way = directions.at(chance.below(4));
    place.cell = {place.cell.x + way.x, place.cell.y + way.y};
  }
}

/// A step after which it waits, if one of a few is; or its last.
Step Neighbourhoods::hold_up_of(std::uint32_t robot, Chance& chance) const {
  const std::vector<Step>& steps = plans_[robot].steps;
  for (int tries = 0; tries < 8 && steps.size() > 1; ++tries) {
    if (const std::size_t i = chance.below(steps.size() - 1); steps[i + 1].tick > steps[i].tick + 1) {
      return {steps[i + 1].cell, steps[i + 1].tick - 1};
    }
  }
  return steps.back();
}

std::vector<std::uint32_t> Neighbourhoods::choose(Kind kind, std::size_t size, Chance& chance) const {
  const bool seeks_late = kind == Kind::in_the_way || kind == Kind::held_up;
  std::vector<std::uint32_t> chosen{seeks_late ? late_robot(chance)
                                               : static_cast<std::uint32_t>(chance.below(robots_.size()))};
  const std::vector<Step>& steps = plans_[chosen[0]].steps;
  const Step place = steps[chance.below(steps.size())];
  std::vector<std::uint32_t> found;
  for (std::size_t tries = 0; chosen.size() < size && tries < size; ++tries) {
    const std::uint32_t member = chosen[chance.below(chosen.size())];
    found.clear();
    switch (kind) {
      case Kind::in_the_way:
        append_in_the_way(member, chance, found);
        break;
      case Kind::held_up:
        append_near(hold_up_of(member, chance), chance, found);
        break;
      case Kind::passing:
        append_near(place, chance, found);
        break;
      case Kind::at_random:
        found.push_back(static_cast<std::uint32_t>(chance.below(robots_.size())));
        break;
    }
    chance.shuffle(found);
    for (const std::uint32_t robot : found) {
      if (chosen.size() < size && std::ranges::find(chosen, robot) == chosen.end()) {
        chosen.push_back(robot);
      }
    }
  }
  return chosen;
}

}  // namespace sidestep
