#include "reference/draft.hpp"

#include <algorithm>
#include <numeric>
#include <string>
#include <tuple>
#include <utility>

#include "reference/reference.hpp"

namespace sidestep::reference {
namespace {

/// States times the joint period: what one lap costs the brute force.
constexpr double most_work_a_period = 12'000;

}  // namespace

Draft::Draft(Choices& source, Question asked, Shape kind, RandomMap floor_plan)
    : choices(source),
      question(asked),
      shape(kind),
      map(std::move(floor_plan)),
      scenario{.grid = map.grid(), .floors = map.floors()},
      states_(static_cast<double>(map.floor().size())),
      most_states_(kind == Shape::dungeon
                       ? 20'000
                       : std::max(states_ * (choices.chance(15) ? 9 : 3), choices.chance(5) ? 4'000.0 : 600.0)) {}

bool Draft::fits(Tick period) {
  const Tick joint = std::lcm(period_, period);
  const double most_work = most_work_a_period * (shape == Shape::coprime ? 60 : shape == Shape::slow ? 4 : 1);
  if (joint > std::max<Tick>(shape == Shape::large ? 24 : 12, static_cast<Tick>(most_work / states_))) {
    return false;
  }
  period_ = joint;
  return true;
}

bool Draft::affords(double factor) {
  if (states_ * factor > most_states_ || states_ * factor * static_cast<double>(period_) > 100 * most_states_) {
    return false;
  }
  states_ *= factor;
  return true;
}

void Draft::attempt(bool winnable, const std::function<void()>& add) {
  const auto before = std::tuple{scenario, states_, period_};
  for (int tries = 0; tries < 3; ++tries) {
    add();
    if (std::ranges::any_of(scenario.terrain, [](const Terrain& terrain) { return terrain.slide.has_value(); })) {
      for (Agent& agent : scenario.agents) {
        agent.moves = 4;
        agent.turn_cost = Cost::zero();
      }
    }
    if (!winnable) {
      return;
    }
    if (Dangers dangers(scenario); solve(dangers, scenario.agents.front())) {
      return;
    }
    std::tie(scenario, states_, period_) = before;
  }
}

void Draft::add(Hazard hazard) {
  if (fits(period_of(hazard))) {
    std::visit([&](auto& kind) { kind.name = "hazard" + std::to_string(scenario.hazards.size()); }, hazard);
    scenario.hazards.push_back(std::move(hazard));
  }
}

Tick Draft::duration() {
  const int crossing = (map.room().width + map.room().height) / (shape == Shape::large ? 2 : 1);
  if (shape == Shape::slow && choices.chance(50)) {
    return choices.between(100, choices.pick({300, 300, 1000, 3000}));
  }
  return choices.between(0, choices.pick({3, crossing, 2 * crossing}));
}

Speed Draft::speed() {
  if (shape == Shape::large) {
    return choices.pick<Speed>({1, 1, 1, 1, 2, 3, {3, 2}, {2, 3}});
  }
  if (choices.chance(4)) {
    return choices.pick<Speed>({{37, 100}, {7, 5}, {5, 7}, {1, 9}, {11, 3}, 7, 17, 40});
  }
  return choices.chance(35) ? choices.pick<Speed>({2, 2, 3, {1, 2}, {1, 2}, {3, 2}, {2, 3}, {1, 3}}) : Speed{};
}

Cell Draft::on_the_way() {
  const Agent& agent = scenario.agents.front();
  const Rect goal = agent.goal.rects().front();
  const int share = choices.between(3, 10);
  return {agent.start.x + (goal.x - agent.start.x) * share / 10, agent.start.y + (goal.y - agent.start.y) * share / 10};
}

}  // namespace sidestep::reference
