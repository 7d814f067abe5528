// Random items, locks, levers, energy, slides and sizes, laid where they are likely to matter.
#include <algorithm>
#include <string>
#include <utility>

#include "reference/draft.hpp"
#include "reference/ground.hpp"
#include "reference/movers.hpp"

namespace sidestep::reference {
namespace {

class StateMaker {
 public:
  explicit StateMaker(Draft& draft)
      : draft_(draft), choices_(draft.choices), map_(draft.map), scenario_(draft.scenario), way_(shortest_way()) {}

  /// Parts that are drawn blindly mostly shut the agent out, so if `winnable` those that do are drawn again.
  void make(bool winnable) {
    if (Agent& agent = scenario_.agents.front(); winnable && (way_.size() < 4 || !agent.goal.contains(way_.back()))) {
      agent.goal = {};
      way_ = shortest_way();
      agent.goal = way_.back();
    }
    for (int count = choices_.pick({1, 1, 2, 2, 3, 4, 6}); count > 0; --count) {
      using Maker = StateMaker;
      const auto add = choices_.pick({&Maker::add_locks, &Maker::add_locks, &Maker::add_needs, &Maker::add_lever,
                                      &Maker::add_lever, &Maker::add_energy, &Maker::add_energy, &Maker::add_slides,
                                      &Maker::add_slides, &Maker::add_size});
      draft_.attempt(winnable, [&] { (this->*add)(); });
    }
  }

 private:
  Agent& some_agent() { return choices_.chance(80) ? scenario_.agents.front() : choices_.pick_from(scenario_.agents); }

  /// From the first agent's start to its goal, or else to some far cell.
  [[nodiscard]] std::vector<Cell> shortest_way() const {
    const Ground ground(scenario_);
    const Agent& agent = scenario_.agents.front();
    std::vector<bool> met(ground.cell_count());
    met[ground.index_of(agent.start)] = true;
    // Each cell, and the place in this list of the one before it.
    std::vector<std::pair<Cell, std::size_t>> queue{{agent.start, 0}};
    std::size_t last = 0;
    for (; !agent.goal.contains(queue[last].first); ++last) {
      ground.for_each_step({}, queue[last].first, [&](Cell to, Effort) {
        if (!met[ground.index_of(to)]) {
          met[ground.index_of(to)] = true;
          queue.emplace_back(to, last);
        }
      });
      if (last + 1 == queue.size()) {
        break;
      }
    }
    std::vector<Cell> way{queue[last].first};
    for (; last != 0; last = queue[last].second) {
      way.insert(way.begin(), queue[queue[last].second].first);
    }
    return way;
  }

  /// Between two tenths of the way.
  Cell along(int first, int last) {
    const auto steps = static_cast<int>(way_.size()) - 1;
    return way_[choices_.between((steps * first + 9) / 10, (steps * last + 9) / 10)];
  }

  /// Mostly where the agent comes before it meets a door.
  Cell early_cell() {
    const int kind = choices_.between(0, 9);
    if (kind < 6) {
      const Cell on_way = along(0, 4);
      return kind < 2 ? on_way : map_.floor_near(map_.cell_near(on_way, 2));
    }
    return map_.floor_cell();
  }

  /// The floor in a line through a cell, along the shorter of its row and its column.
  [[nodiscard]] Rect span_through(Cell cell) const {
    const auto extent = [&](int dx, int dy) {
      int count = 0;
      while (scenario_.grid.is_floor({cell.x + dx * (count + 1), cell.y + dy * (count + 1)})) {
        ++count;
      }
      return count;
    };
    const Rect row{cell.x - extent(-1, 0), cell.y, extent(-1, 0) + extent(1, 0) + 1, 1};
    const Rect column{cell.x, cell.y - extent(0, -1), 1, extent(0, -1) + extent(0, 1) + 1};
    return row.width < column.height ? row : column;
  }

  /// Mostly the narrowest of a few places, on the way or off it.
  Cells door_cells(bool on_the_way) {
    if (choices_.chance(15)) {
      return choices_.chance(50) ? Cells(map_.barrier_through(along(3, 10))) : map_.some_cells();
    }
    std::optional<Rect> best;
    for (int tries = 0; tries < 4; ++tries) {
      const Rect span = span_through(on_the_way ? along(3, 10) : map_.floor_cell());
      const bool narrower = !best || span.width + span.height < best->width + best->height;
      best = narrower && !Cells(span).contains(way_.front()) ? span : best;
    }
    return best ? Cells(*best) : map_.some_cells();
  }

  void add_gate(Gate gate) {
    gate.name = "gate" + std::to_string(scenario_.gates.size());
    gate.opaque = choices_.chance(70);
    scenario_.gates.push_back(std::move(gate));
  }

  /// An old kind of item or a new one, with up to so many more on the map. No name if there is neither to be had.
  std::string item(int count) {
    Cells cells;
    for (; count > 0 && draft_.affords(1.7); --count) {
      cells.add(choices_.chance(5) ? map_.any_cell() : early_cell());
    }
    if (scenario_.items.empty() && cells.empty()) {
      return {};
    }
    if (!cells.empty() && (scenario_.items.empty() || choices_.chance(45))) {
      scenario_.items.push_back({"item" + std::to_string(scenario_.items.size()), cells});
      return scenario_.items.back().name;
    }
    Item& old = choices_.pick_from(scenario_.items);
    old.cells.add(cells);
    return old.name;
  }

  /// Often more doors than keys.
  void add_locks() {
    const std::string key = item(choices_.pick({1, 1, 1, 2, 2, 3}));
    for (int door = 0, doors = choices_.pick({1, 2, 2, 3, 4}); door < doors && !key.empty(); ++door) {
      const Cells cells = door_cells(choices_.chance(door == 0 ? 85 : 30));
      bool apart = true;
      for (const Gate& other : scenario_.gates) {
        for_each_cell(cells,
                      [&](Cell cell) { apart = apart && (other.spends.empty() || !other.cells.contains(cell)); });
      }
      if (apart && draft_.affords(1.3)) {
        add_gate({.cells = cells, .spends = key});
      }
    }
  }

  void add_needs() {
    Gate gate{.cells = door_cells(choices_.chance(75))};
    for (int kinds = choices_.pick({1, 1, 1, 2}); kinds > 0; --kinds) {
      const int count = choices_.pick({1, 1, 2, 2, 3});
      if (const std::string name = item(count - choices_.pick({0, 0, 0, 1})); !name.empty()) {
        gate.needs[name] = count;
      }
    }
    if (const Timed timetable = random_timed(draft_); choices_.chance(15) && draft_.fits(timetable.every.value_or(1))) {
      gate.shut = timetable.during;
      gate.every = timetable.every;
    }
    add_gate(std::move(gate));
  }

  void add_lever() {
    if (scenario_.levers.size() == 4 || !draft_.affords(2)) {
      return;
    }
    Lever lever{"lever" + std::to_string(scenario_.levers.size()), early_cell(), choices_.chance(30)};
    if (choices_.chance(35)) {
      lever.cells.add(choices_.chance(50) ? map_.some_cells() : map_.rect_at(early_cell(), 1));
    }
    for (int doors = choices_.pick({0, 1, 1, 2, 2, 3}); doors > 0; --doors) {
      Gate gate{.cells = door_cells(choices_.chance(70))};
      (choices_.chance(doors % 2 == 1 ? 80 : 20) ? gate.unless : gate.while_) = lever.name;
      add_gate(std::move(gate));
    }
    scenario_.levers.push_back(std::move(lever));
  }

  Cells ground_cells() {
    const int kind = choices_.between(0, 9);
    if (kind < 5) {
      const Cell corner = along(0, 10);
      return map_.rect_at(corner, choices_.pick({1, 2, 3, 20}));
    }
    if (kind < 7) {
      return map_.barrier_through(along(2, 10));
    }
    return kind < 9 ? map_.some_cells() : map_.room();
  }

  /// Fuel that each step uses, about enough for the way; or health that only some ground takes.
  void add_energy() {
    Agent& agent = some_agent();
    const bool fuel = choices_.chance(55);
    const int steps = static_cast<int>(way_.size());
    const int amount =
        fuel ? std::max(0, steps / choices_.pick({1, 1, 2, 3}) + choices_.between(-1, 4)) : choices_.between(0, 5);
    if (agent.energy || !draft_.affords(1 + amount / 2.0)) {
      return;
    }
    const auto units = [&](int low, int high) {
      return std::min<std::int64_t>(unit_ * choices_.between(low, high), 1'000'000'000);
    };
    agent.energy = units(amount, amount);
    agent.drain = fuel ? unit_ : 0;
    if (choices_.chance(25)) {
      agent.max_energy = units(amount, amount + 4);
    }
    for (int count = choices_.between(fuel ? 0 : 1, 3); count > 0; --count) {
      scenario_.terrain.push_back(
          {.cells = ground_cells(), .drain = units(choices_.chance(90) ? 1 : 0, choices_.pick({1, 2, 3}))});
    }
    for (int count = choices_.pick({0, 1, 1, 2, 3}); count > 0; --count) {
      const Cells cells =
          choices_.chance(60) ? Cells(map_.floor_near(map_.cell_near(along(2, 8), 1))) : map_.some_cells();
      scenario_.terrain.push_back({.cells = cells, .refill = units(choices_.chance(50) ? amount : 0, amount + 4)});
    }
  }

  void add_slides() {
    using enum Slide;
    if (choices_.chance(12)) {
      add_carousel(map_.rect_at(along(0, 10), 3));
      return;
    }
    for (int count = choices_.pick({1, 1, 2, 3, 5}); count > 0; --count) {
      const Slide slide = choices_.pick({ahead, ahead, ahead, ahead, right, down, left, up, none});
      if (slide != ahead || draft_.affords(1.3)) {
        scenario_.terrain.push_back({.cells = ground_cells(), .slide = slide});
      }
    }
  }

  /// Belts that lead round the rectangle, and may carry an agent for ever.
  void add_carousel(Rect ring) {
    const auto [x, y, width, height] = ring;
    scenario_.terrain.push_back({.cells = Rect{x, y, 1, height}, .slide = Slide::up});
    scenario_.terrain.push_back({.cells = Rect{x, y, width, 1}, .slide = Slide::right});
    scenario_.terrain.push_back({.cells = Rect{x + width - 1, y, 1, height}, .slide = Slide::down});
    if (width > 1) {
      scenario_.terrain.push_back({.cells = Rect{x + 1, y + height - 1, width - 1, 1}, .slide = Slide::left});
    }
  }

  void add_size() {
    Agent& agent = some_agent();
    Agent large = agent;
    large.size = choices_.pick<Size>({{2, 1}, {1, 2}, {2, 2}, {2, 2}, {3, 1}, {1, 3}, {3, 2}, {17, 1}});
    const Ground ground(scenario_);
    for (int tries = 0; tries < 6 && !ground.fits(large, large.start); ++tries) {
      large.start = map_.cell_near(agent.start, 1 + tries);
    }
    if (ground.fits(large, large.start)) {
      agent = large;
    }
  }

  Draft& draft_;
  Choices& choices_;
  RandomMap& map_;
  Scenario& scenario_;
  std::vector<Cell> way_;
  /// Every amount of energy is a small multiple of this.
  std::int64_t unit_ = choices_.pick({1, 1, 1, 1, 2, 7, 1'000'000});
};

/// Makes a hazard or a gate depend on a lever, or on two.
template <typename Kind>
void tie_to_levers(Draft& draft, Kind& kind) {
  Choices& choices = draft.choices;
  for (int count = choices.pick({1, 1, 1, 1, 2}); count > 0; --count) {
    const std::string& name = choices.pick_from(draft.scenario.levers).name;
    (choices.chance(50) ? kind.while_ : kind.unless) = name;
  }
}

/// With a size, a route that wraps, or a sweep, if its cycle still fits.
void vary_mover(Draft& draft, Mover& mover) {
  Choices& choices = draft.choices;
  Mover varied = mover;
  if (choices.chance(35)) {
    varied.size = {choices.pick({1, 2, 2, 3, 18}), choices.pick({1, 1, 2, 2, 3})};
  }
  if (choices.chance(25)) {
    varied.ending = Ending::wrap;
  }
  if (choices.chance(mover.sight ? 40 : 12)) {
    varied.sight =
        mover.sight.value_or(Sight{.range = choices.pick({2.0, 3.0, 5.0}), .angle = choices.pick({30.0, 90.0})});
    varied.sight->facing.clear();
    varied.sight->sweep = {45.0 * choices.between(-4, 8), 30.0 * choices.between(-6, 12),
                           choices.pick({1, 2, 3, 4, 6, 30}), choices.pick({0, 0, 1, 2, 3})};
  }
  if (draft.fits(period_of(varied))) {
    mover = std::move(varied);
  }
  for (int count = mover.sight ? choices.between(0, 3) : 0; count > 0; --count) {
    const Cells cells = draft.map.rect_at(draft.map.cell_near(mover.route.front().at, 2), 2);
    draft.scenario.terrain.push_back({.cells = cells, .sight = choices.pick({Visibility::clear, Visibility::cover})});
  }
}

}  // namespace

void add_state(Draft& draft, bool winnable) { StateMaker(draft).make(winnable); }

void vary_hazards(Draft& draft) {
  Scenario& scenario = draft.scenario;
  for (Hazard& hazard : scenario.hazards) {
    if (auto* mover = std::get_if<Mover>(&hazard)) {
      vary_mover(draft, *mover);
    }
    if (!scenario.levers.empty() && draft.choices.chance(55)) {
      std::visit([&](auto& kind) { tie_to_levers(draft, kind); }, hazard);
    }
  }
  for (Gate& gate : scenario.gates) {
    if (!scenario.levers.empty() && gate.spends.empty() && draft.choices.chance(15)) {
      tie_to_levers(draft, gate);
    }
  }
}

}  // namespace sidestep::reference
