// Random hazards of every kind.
#include <cstdlib>

#include "reference/draft.hpp"

namespace sidestep::reference {
namespace {

Onset random_onset(Draft& draft) {
  Choices& choices = draft.choices;
  Onset table{.ticks = std::vector<Tick>(draft.scenario.grid.width() * draft.scenario.grid.height(), forever)};
  const int percent = choices.pick({5, 30, 100});
  const Tick least = draft.duration();
  const int range = static_cast<int>(draft.duration());
  for (const Cell cell : draft.map.floor()) {
    if (choices.chance(percent)) {
      table.ticks[cell.y * draft.scenario.grid.width() + cell.x] = least + choices.between(0, range);
    }
  }
  return table;
}

Hazard growing_hazard(Draft& draft) {
  Choices& choices = draft.choices;
  if (choices.chance(25)) {
    return random_onset(draft);
  }
  if (choices.chance(15)) {
    return Timed{.cells = draft.map.some_cells(), .during = {{draft.duration(), forever}}};
  }
  return Spread{
      .sources = choices.chance(15) ? Cells(draft.map.any_cell()) : draft.map.some_cells(),
      .start = draft.delay(60),
      .speed = choices.chance(40) ? Speed{1, choices.between(2, draft.shape == Shape::large ? 2 : 5)} : draft.speed(),
      .moves = choices.chance(30) ? 8 : 4,
      .through_walls = choices.chance(draft.map.floors().empty() ? 20 : 60),
      .blocked_by = choices.chance(30) ? draft.area() : Cells{}};
}

/// A door, a blinking gate or a patrol on the first agent's way: chance alone seldom delays it without stopping it.
Hazard hindrance(Draft& draft) {
  Choices& choices = draft.choices;
  const Agent& agent = draft.scenario.agents.front();
  const Rect goal = agent.goal.rects().front();
  const Cell spot = draft.on_the_way();
  const Rect line = draft.map.barrier_through(spot);
  const Tick due = agent.start_tick + std::abs(spot.x - agent.start.x) + std::abs(spot.y - agent.start.y);
  if (Cells(line).contains(agent.start)) {
    return Timed{.cells = Cell{goal.x, goal.y}, .during = {{due + 1, due + 2 + draft.duration()}}};
  }
  const int kind = choices.between(0, 2);
  if (kind == 0) {
    return Timed{.cells = line, .during = {{choices.between(0, static_cast<int>(due)), due + draft.duration()}}};
  }
  if (kind == 1) {
    const int every = choices.pick({2, 3, 4, 6, 8});
    const int first = choices.between(0, every);
    return Timed{.cells = line, .during = {{first, first + choices.between(0, every - 2)}}, .every = every};
  }
  return Mover{.route = {spot, draft.map.cell_near(spot, 3)},
               .ending = Ending::bounce,
               .phase = choices.between(0, 5),
               .radius = choices.pick({0.0, 0.0, 1.0})};
}

Hazard short_cycle(Draft& draft, Tick period) {
  Choices& choices = draft.choices;
  const Cell cell = draft.map.any_cell();
  if (choices.chance(50)) {
    return Mover{
        .route = {{cell, period - 2}, draft.map.cell_near(cell, 1)}, .ending = Ending::loop, .start = draft.delay(25)};
  }
  const Tick first = draft.delay(80);
  const Tick length = choices.pick<Tick>({0, 0, 1, period / 2, period - 2});
  return Timed{.cells = choices.chance(30) ? Cells(draft.map.barrier_through(cell)) : Cells(cell),
               .during = {{first, first + length}},
               .every = period};
}

Hazard late_door(Draft& draft) {
  Choices& choices = draft.choices;
  const Tick opens = choices.between(100, choices.pick({300, 1000, 3000}));
  if (choices.chance(70)) {
    const Cells cells = choices.chance(75) ? Cells(draft.map.barrier()) : draft.scenario.agents.front().goal;
    return Timed{.cells = cells, .during = {{choices.pick({0, 0, 3}), opens}}};
  }
  const Cell post = draft.map.floor_cell();
  return Mover{.route = {{post, opens}, draft.map.cell_near(post, 4)},
               .ending = choices.pick({Ending::vanish, Ending::stay, Ending::loop}),
               .radius = choices.pick({1.5, 3.0})};
}

Sight random_sight(Draft& draft) {
  Choices& choices = draft.choices;
  Sight eyes{.range = choices.pick({1.0, 2.0, 2.5, 3.0, 5.0}),
             .angle = choices.pick({90.0, 90.0, 360.0, 180.0, 60.0, 270.0, 0.0, 37.5})};
  for (int turns = choices.pick({0, 0, 0, 1, 2, 3, 4}); turns > 0; --turns) {
    eyes.facing.push_back(choices.chance(25) ? choices.between(-400, 400) : 45 * choices.between(0, 7));
  }
  return eyes;
}

Mover random_mover(Draft& draft) {
  Choices& choices = draft.choices;
  Mover guard{.ending = choices.pick({Ending::bounce, Ending::bounce, Ending::loop, Ending::stay, Ending::vanish}),
              .speed = draft.speed(),
              .start = draft.delay(25),
              .phase = choices.chance(25) ? choices.between(0, 30) : 0,
              .jumps = choices.chance(12),
              .moves = choices.chance(35) ? 4 : 8,
              .radius = choices.chance(15) ? choices.pick({1.0, 1.5, 2.0, 0.5, 2.3}) : 0};
  if (!draft.map.floors().empty() && choices.chance(50)) {
    guard.radius = choices.pick({2.0, 2.3, 3.0, 5.0});
  }
  const int stride = choices.pick({1, 2, 3, 5, 20, 128});
  Cell at = draft.map.any_cell();
  for (int count = choices.pick({2, 2, 2, 3, 4, 6, 1}); count > 0; --count) {
    guard.route.emplace_back(at, draft.delay(12));
    at = choices.chance(10) ? guard.route.front().at : draft.map.cell_near(at, stride);
  }
  if (choices.chance(15)) {
    guard.sight = random_sight(draft);
  }
  return guard;
}

/// Keeps to the floor, and mostly to its direction.
Mover random_robot(Draft& draft) {
  Choices& choices = draft.choices;
  Mover walker{.route = {draft.map.floor_cell()}, .ending = choices.chance(40) ? Ending::vanish : Ending::stay};
  Cell way{1, 0};
  for (int steps = choices.between(0, 60); steps > 0; --steps) {
    way = choices.chance(25) ? choices.pick<Cell>({{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {0, 0}}) : way;
    const Cell at = walker.route.back().at;
    const Cell next{at.x + way.x, at.y + way.y};
    walker.route.emplace_back(draft.scenario.grid.is_floor(next) ? next : at);
  }
  return walker;
}

Hazard any_hazard(Draft& draft) {
  const int kind = draft.choices.between(0, 9);
  if (kind < 5) {
    return random_mover(draft);
  }
  return kind < 8 ? Hazard{random_timed(draft)} : growing_hazard(draft);
}

}  // namespace

Timed random_timed(Draft& draft) {
  Choices& choices = draft.choices;
  Timed trap{.cells = draft.area()};
  if (choices.chance(50)) {
    trap.every = choices.chance(15) ? draft.duration() + 1 : choices.pick({2, 2, 3, 4, 4, 5, 6, 8, 12, 1});
  }
  for (int count = choices.pick({1, 1, 1, 2, 3}); count > 0; --count) {
    const Tick first = draft.delay(70);
    const Tick length = trap.every ? choices.between(0, static_cast<int>(*trap.every * 3 / 4)) : draft.duration();
    trap.during.push_back({first, choices.chance(8) ? forever : first + length});
  }
  return trap;
}

void add_hazards(Draft& draft, bool mild) {
  Choices& choices = draft.choices;
  const bool growing = choices.chance(draft.question == Question::slack ? 85 : 12);
  for (int count = draft.shape == Shape::crowd && !growing ? choices.between(5, mild ? 8 : 40) : 0; count > 0;
       --count) {
    draft.add(random_robot(draft));
  }
  if (draft.shape == Shape::coprime) {
    for (const Tick period : {17, 13, 11, 7, 5, 3}) {
      draft.add(short_cycle(draft, period));
    }
  }
  if ((draft.shape == Shape::slow && !growing) || (draft.shape == Shape::coprime && choices.chance(40))) {
    draft.add(late_door(draft));
  }
  for (int count = growing ? 0 : choices.pick({0, 1, 1, 2}); count > 0; --count) {
    draft.add(hindrance(draft));
  }
  for (int count = (mild ? 0 : choices.pick({0, 0, 1, 1, 1, 2, 3, 5})) + (growing ? 1 : 0); count > 0; --count) {
    draft.add(growing ? growing_hazard(draft) : any_hazard(draft));
  }
}

}  // namespace sidestep::reference
