#include "reference/random_scenario.hpp"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>

#include "reference/dangers.hpp"
#include "reference/random_map.hpp"

namespace sidestep::reference {
namespace {

/// Floor cells times the joint period: what one lap costs the brute force.
constexpr Tick most_work_a_period = 12'000;

class ScenarioMaker {
 public:
  ScenarioMaker(Choices& choices, Question question, Shape shape)
      : choices_(choices), question_(question), shape_(shape), map_(choices, shape), scenario_{.grid = map_.grid()} {}

  Scenario make() && {
    const bool fleet = question_ == Question::fleet;
    if (!fleet) {
      scenario_.rules.order = choices_.pick({Order::together, Order::hazards_first, Order::agents_first});
    }
    scenario_.rules.swaps = choices_.chance(30) ? Swaps::allowed : Swaps::deadly;
    for (int count = agent_count(); count > 0; --count) {
      add_agent();
    }
    const bool growing = choices_.chance(question_ == Question::slack ? 85 : 12);
    for (int count = shape_ == Shape::crowd && !growing ? choices_.between(5, 40) : 0; count > 0; --count) {
      add(robot());
    }
    if (shape_ == Shape::coprime) {
      for (const Tick period : {17, 13, 11, 7, 5, 3}) {
        add(cycle(period));
      }
    }
    if ((shape_ == Shape::slow && !growing) || (shape_ == Shape::coprime && choices_.chance(40))) {
      add(late_door());
    }
    for (int count = growing ? 0 : choices_.pick({0, 1, 1, 2}); count > 0; --count) {
      add(hindrance());
    }
    for (int count = choices_.pick({0, 0, 1, 1, 1, 2, 3, 5}) + (growing ? 1 : 0); count > 0; --count) {
      add(growing ? growing_hazard() : any_hazard());
    }
    return std::move(scenario_);
  }

 private:
  int agent_count() {
    if (question_ == Question::fleet) {
      return choices_.between(2, shape_ == Shape::small || shape_ == Shape::straddling ? 3 : 8);
    }
    if (question_ == Question::meet) {
      return choices_.pick({2, 2, 2, 2, 2, 3, 3, 4, 1});
    }
    return choices_.pick({1, 1, 1, 1, 2});
  }

  /// Whether the joint period can take in one more cycle; if so, it does.
  bool fits(Tick period) {
    const Tick joint = std::lcm(period_, period);
    const Tick most_work = most_work_a_period * (shape_ == Shape::coprime ? 60 : shape_ == Shape::slow ? 4 : 1);
    if (joint > std::max<Tick>(12, most_work / std::ssize(map_.floor()))) {
      return false;
    }
    period_ = joint;
    return true;
  }

  void add(Hazard hazard) {
    if (fits(period_of(hazard))) {
      std::visit([&](auto& kind) { kind.name = "hazard" + std::to_string(scenario_.hazards.size()); }, hazard);
      scenario_.hazards.push_back(std::move(hazard));
    }
  }

  /// A time on the scale of a walk across the map, or in a slow scenario often far more.
  Tick duration() {
    const int crossing = map_.room().width + map_.room().height;
    if (shape_ == Shape::slow && choices_.chance(50)) {
      return choices_.between(100, choices_.pick({300, 300, 1000, 3000}));
    }
    return choices_.between(0, choices_.pick({3, crossing, 2 * crossing}));
  }

  Tick delay(int percent) { return choices_.chance(percent) ? duration() : 0; }

  Speed speed() {
    if (choices_.chance(4)) {
      return choices_.pick<Speed>({{37, 100}, {7, 5}, {5, 7}, {1, 9}, {11, 3}, 7, 17, 40});
    }
    return choices_.chance(35) ? choices_.pick<Speed>({2, 2, 3, {1, 2}, {1, 2}, {3, 2}, {2, 3}, {1, 3}}) : Speed{};
  }

  void add_agent() {
    Agent agent{.name = "agent" + std::to_string(scenario_.agents.size()),
                .start = map_.floor_cell(),
                .start_tick = delay(15),
                .goal = map_.some_cells(),
                .at_goal = choices_.chance(shape_ == Shape::crowd ? 70 : 25) ? AtGoal::stay : AtGoal::touch,
                .wait = !choices_.chance(question_ == Question::slack ? 5 : 25),
                .moves = choices_.chance(30) ? 8 : 4,
                .corners = choices_.pick({Corners::never, Corners::one, Corners::always})};
    if (scenario_.agents.empty() && choices_.chance(40)) {
      agent.start = map_.floor().front();
      agent.goal = map_.floor().back();
    }
    for (int stops = choices_.chance(20) ? choices_.between(1, 3) : 0; stops > 0; --stops) {
      agent.via.push_back(map_.some_cells());
    }
    if (const Speed pace = speed(); question_ != Question::fleet && fits(pace.ticks())) {
      agent.speed = pace;
    }
    scenario_.agents.push_back(std::move(agent));
  }

  Hazard any_hazard() {
    const int kind = choices_.between(0, 9);
    if (kind < 5) {
      return mover();
    }
    return kind < 8 ? Hazard{timed()} : growing_hazard();
  }

  Hazard growing_hazard() {
    if (choices_.chance(25)) {
      return onset();
    }
    if (choices_.chance(15)) {
      return Timed{.cells = map_.some_cells(), .during = {{duration(), forever}}};
    }
    return Spread{.sources = choices_.chance(15) ? Cells(map_.any_cell()) : map_.some_cells(),
                  .start = delay(60),
                  .speed = choices_.chance(40) ? Speed{1, choices_.between(2, 5)} : speed(),
                  .moves = choices_.chance(30) ? 8 : 4,
                  .through_walls = choices_.chance(20),
                  .blocked_by = choices_.chance(30) ? area() : Cells{}};
  }

  Cells area() { return choices_.chance(50) ? Cells(map_.barrier()) : map_.some_cells(); }

  Onset onset() {
    Onset table{.ticks = std::vector<Tick>(scenario_.grid.width() * scenario_.grid.height(), forever)};
    const int percent = choices_.pick({5, 30, 100});
    const Tick least = duration();
    const int range = static_cast<int>(duration());
    for (const Cell cell : map_.floor()) {
      if (choices_.chance(percent)) {
        table.ticks[cell.y * scenario_.grid.width() + cell.x] = least + choices_.between(0, range);
      }
    }
    return table;
  }

  Timed timed() {
    Timed trap{.cells = area()};
    if (choices_.chance(50)) {
      trap.every = choices_.chance(15) ? duration() + 1 : choices_.pick({2, 2, 3, 4, 4, 5, 6, 8, 12, 1});
    }
    for (int count = choices_.pick({1, 1, 1, 2, 3}); count > 0; --count) {
      const Tick first = delay(70);
      const Tick length = trap.every ? choices_.between(0, static_cast<int>(*trap.every * 3 / 4)) : duration();
      trap.during.push_back({first, choices_.chance(8) ? forever : first + length});
    }
    return trap;
  }

  /// A door, a blinking gate or a patrol on the first agent's way: chance alone seldom delays it without stopping it.
  Hazard hindrance() {
    const Agent& agent = scenario_.agents.front();
    const Rect goal = agent.goal.rects().front();
    const int share = choices_.between(3, 10);
    const Cell spot{agent.start.x + (goal.x - agent.start.x) * share / 10,
                    agent.start.y + (goal.y - agent.start.y) * share / 10};
    const Rect line = map_.barrier_through(spot);
    const Tick due = agent.start_tick + std::abs(spot.x - agent.start.x) + std::abs(spot.y - agent.start.y);
    if (Cells(line).contains(agent.start)) {
      return Timed{.cells = Cell{goal.x, goal.y}, .during = {{due + 1, due + 2 + duration()}}};
    }
    const int kind = choices_.between(0, 2);
    if (kind == 0) {
      return Timed{.cells = line, .during = {{choices_.between(0, static_cast<int>(due)), due + duration()}}};
    }
    if (kind == 1) {
      const int every = choices_.pick({2, 3, 4, 6, 8});
      const int first = choices_.between(0, every);
      return Timed{.cells = line, .during = {{first, first + choices_.between(0, every - 2)}}, .every = every};
    }
    return Mover{.route = {spot, map_.cell_near(spot, 3)},
                 .ending = Ending::bounce,
                 .phase = choices_.between(0, 5),
                 .radius = choices_.pick({0.0, 0.0, 1.0})};
  }

  Hazard cycle(Tick period) {
    const Cell cell = map_.any_cell();
    if (choices_.chance(50)) {
      return Mover{.route = {{cell, period - 2}, map_.cell_near(cell, 1)}, .ending = Ending::loop, .start = delay(25)};
    }
    const Tick first = delay(80);
    const Tick length = choices_.pick<Tick>({0, 0, 1, period / 2, period - 2});
    return Timed{.cells = choices_.chance(30) ? Cells(map_.barrier_through(cell)) : Cells(cell),
                 .during = {{first, first + length}},
                 .every = period};
  }

  Hazard late_door() {
    const Tick opens = choices_.between(100, choices_.pick({300, 1000, 3000}));
    if (choices_.chance(70)) {
      const Cells cells = choices_.chance(75) ? Cells(map_.barrier()) : scenario_.agents.front().goal;
      return Timed{.cells = cells, .during = {{choices_.pick({0, 0, 3}), opens}}};
    }
    const Cell post = map_.floor_cell();
    return Mover{.route = {{post, opens}, map_.cell_near(post, 4)},
                 .ending = choices_.pick({Ending::vanish, Ending::stay, Ending::loop}),
                 .radius = choices_.pick({1.5, 3.0})};
  }

  Sight sight() {
    Sight eyes{.range = choices_.pick({1.0, 2.0, 2.5, 3.0, 5.0}),
               .angle = choices_.pick({90.0, 90.0, 360.0, 180.0, 60.0, 270.0, 0.0, 37.5})};
    for (int turns = choices_.pick({0, 0, 0, 1, 2, 3, 4}); turns > 0; --turns) {
      eyes.facing.push_back(choices_.chance(25) ? choices_.between(-400, 400) : 45 * choices_.between(0, 7));
    }
    return eyes;
  }

  Mover mover() {
    Mover guard{.ending = choices_.pick({Ending::bounce, Ending::bounce, Ending::loop, Ending::stay, Ending::vanish}),
                .speed = speed(),
                .start = delay(25),
                .phase = choices_.chance(25) ? choices_.between(0, 30) : 0,
                .jumps = choices_.chance(12),
                .moves = choices_.chance(35) ? 4 : 8,
                .radius = choices_.chance(15) ? choices_.pick({1.0, 1.5, 2.0, 0.5, 2.3}) : 0};
    const int stride = choices_.pick({1, 2, 3, 5, 20, 128});
    Cell at = map_.any_cell();
    for (int count = choices_.pick({2, 2, 2, 3, 4, 6, 1}); count > 0; --count) {
      guard.route.emplace_back(at, delay(12));
      at = choices_.chance(10) ? guard.route.front().at : map_.cell_near(at, stride);
    }
    if (choices_.chance(15)) {
      guard.sight = sight();
    }
    return guard;
  }

  /// Keeps to the floor, and mostly to its direction.
  Mover robot() {
    Mover walker{.route = {map_.floor_cell()}, .ending = choices_.chance(40) ? Ending::vanish : Ending::stay};
    Cell way{1, 0};
    for (int steps = choices_.between(0, 60); steps > 0; --steps) {
      way = choices_.chance(25) ? choices_.pick<Cell>({{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {0, 0}}) : way;
      const Cell at = walker.route.back().at;
      const Cell next{at.x + way.x, at.y + way.y};
      walker.route.emplace_back(scenario_.grid.is_floor(next) ? next : at);
    }
    return walker;
  }

  Choices& choices_;
  Question question_;
  Shape shape_;
  RandomMap map_;
  Scenario scenario_;
  Tick period_ = 1;
};

}  // namespace

Shape random_shape(Choices& choices) {
  const int draw = choices.between(0, 99);
  for (const auto& [shape, below] :
       {std::pair{Shape::small, 36}, std::pair{Shape::straddling, 70}, std::pair{Shape::boundary, 84},
        std::pair{Shape::corridor, 91}, std::pair{Shape::crowd, 96}}) {
    if (draw < below) {
      return shape;
    }
  }
  return choices.chance(3) ? Shape::coprime : Shape::slow;
}

Scenario random_scenario(Choices& choices, Question question, Shape shape) {
  return ScenarioMaker(choices, question, shape).make();
}

}  // namespace sidestep::reference
