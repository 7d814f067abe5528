// Random terrain, links, gates and keys, and the agents' costs and stops.
#include <algorithm>
#include <numeric>
#include <string>
#include <utility>

#include "reference/draft.hpp"
#include "reference/ground.hpp"

namespace sidestep::reference {
namespace {

double value_of(Cost cost) { return static_cast<double>(cost.numerator()) / static_cast<double>(cost.denominator()); }

class WorldMaker {
 public:
  explicit WorldMaker(Draft& draft)
      : draft_(draft), choices_(draft.choices), map_(draft.map), scenario_(draft.scenario) {}

  /// The rules come in a random order, since the brute force can afford only some, and often alone, since an engine may
  /// have a special path for one.
  std::vector<Cells> make() && {
    if (map_.divided()) {
      add_links();
      add_links();
    }
    if (draft_.shape == Shape::dungeon) {
      add_quest();
    }
    for (int count = choices_.pick({1, 1, 2, 3, 4, 6, 9}); count > 0; --count) {
      using Maker = WorldMaker;
      (this->*choices_.pick({&Maker::add_slow_ground, &Maker::add_slow_ground, &Maker::add_one_way, &Maker::add_links,
                             &Maker::add_gate, &Maker::add_gate, &Maker::add_switch, &Maker::add_diagonal_cost,
                             &Maker::add_turning, &Maker::add_collect, &Maker::add_dwell}))();
    }
    if (choices_.chance(1)) {
      wall_up_goal();
    }
    return std::move(switches_);
  }

 private:
  [[nodiscard]] double floor_size() const { return static_cast<double>(map_.floor().size()); }
  Agent& some_agent() { return choices_.chance(70) ? scenario_.agents.front() : choices_.pick_from(scenario_.agents); }
  bool wants_long() { return choices_.chance(draft_.shape == Shape::slow ? 50 : 4); }

  /// A cost that is paid on `share` of the floor; 1 if the brute force cannot afford it.
  Cost afforded(Cost cost, double share) {
    const std::int64_t finer = std::lcm(parts_, cost.denominator()) / parts_;
    if (!draft_.affords(static_cast<double>(finer) * (1 + (value_of(cost) - 1) * share))) {
      return {};
    }
    parts_ *= finer;
    return cost;
  }

  Cost cost_on(double cells) {
    const double share = std::min(1.0, cells / floor_size());
    if (wants_long()) {
      return afforded(choices_.between(8, choices_.pick({20, 70, 300})), share);
    }
    if (choices_.chance(35)) {
      return afforded(choices_.pick<Cost>({{3, 2}, {3, 2}, {5, 2}, {4, 3}, {7, 5}, {9, 4}, {11, 10}}), share);
    }
    return afforded(choices_.pick({2, 2, 2, 3, 3, 4, 5, 1}), share);
  }

  Cells ground_cells() {
    const int kind = choices_.between(0, 9);
    if (kind < 3) {
      return map_.barrier_through(draft_.on_the_way());
    }
    if (kind < 6) {
      const Cell corner = draft_.on_the_way();
      return map_.rect_at(corner, choices_.pick({1, 3, 20, 60}));
    }
    if (kind < 8) {
      Cells scattered;
      for (auto count = std::min<std::size_t>(map_.floor().size() / 3 + 1, 400); count > 0; --count) {
        scattered.add(map_.any_cell());
      }
      return scattered;
    }
    return kind == 8 ? map_.some_cells() : map_.room();
  }

  void add_slow_ground() {
    Terrain terrain{.cells = ground_cells()};
    double cells = 0;
    for (const Rect rect : terrain.cells.rects()) {
      cells += rect.width * rect.height;
    }
    terrain.cost = cost_on(cells);
    if (choices_.chance(10)) {
      terrain.leave = directions();
    }
    scenario_.terrain.push_back(std::move(terrain));
  }

  Directions directions() {
    const int way = choices_.between(0, 3);
    const int bits = choices_.chance(60) ? 15 - (1 << way) : choices_.chance(40) ? 1 << way : choices_.between(0, 15);
    return {(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0, (bits & 8) != 0};
  }

  void add_one_way() {
    Terrain terrain{.cells = ground_cells()};
    (choices_.chance(50) ? terrain.enter : terrain.leave) = directions();
    if (choices_.chance(20)) {
      terrain.enter = terrain.leave = directions();
    }
    scenario_.terrain.push_back(std::move(terrain));
  }

  void add_links() {
    for (int count = choices_.pick({1, 1, 2, 4}); count > 0; --count) {
      const Agent& agent = some_agent();
      const Rect goal = agent.goal.rects().front();
      const auto end_near = [&](Cell cell) {
        return choices_.chance(40) ? map_.floor_near(map_.cell_near(cell, 2)) : map_.floor_cell();
      };
      Link link{.from = end_near(agent.start),
                .to = end_near({goal.x, goal.y}),
                .both_ways = choices_.chance(65),
                .sealed = choices_.chance(25)};
      if (choices_.chance(30)) {
        std::swap(link.from, link.to);
      }
      const auto repeats = [&](const Link& other) {
        return (other.from == link.from && other.to == link.to) ||
               (other.from == link.to && other.to == link.from && (other.both_ways || link.both_ways));
      };
      if (link.from != link.to && !touch(link.from, link.to) &&
          std::none_of(scenario_.links.begin(), scenario_.links.end(), repeats)) {
        link.cost = choices_.chance(60) ? std::optional{cost_on(2)} : std::nullopt;
        scenario_.links.push_back(link);
      }
    }
  }

  /// A new key or an old one; no cells if there is neither to be had.
  Cells key() {
    if (draft_.question == Question::slack && choices_.chance(85)) {
      return {};
    }
    if ((keys_.empty() || choices_.chance(75)) && draft_.affords(1.8)) {
      const Agent& agent = some_agent();
      const Cell near_start = map_.floor_near(map_.cell_near(agent.start, 3));
      return keys_.emplace_back(choices_.chance(45) ? Cells(near_start) : map_.some_cells());
    }
    return keys_.empty() ? Cells{} : choices_.pick_from(keys_);
  }

  void add_gate() {
    const Timed timetable = random_timed(draft_);
    const Cell spot = draft_.on_the_way();
    const Rect line = map_.barrier_through(spot);
    const bool on_the_way = choices_.chance(60) && !Cells(line).contains(scenario_.agents.front().start);
    Gate gate{.name = "gate" + std::to_string(scenario_.gates.size()),
              .cells = on_the_way            ? Cells(line)
                       : choices_.chance(40) ? Cells(spot)
                                             : timetable.cells,
              .key = choices_.chance(65) ? key() : Cells{},
              .opaque = choices_.chance(70)};
    if (choices_.chance(gate.key.empty() ? 80 : 30) && draft_.fits(timetable.every.value_or(1))) {
      gate.shut = timetable.during;
      gate.every = timetable.every;
    }
    scenario_.gates.push_back(std::move(gate));
  }

  /// Many keys and stops, mostly for an agent that turns.
  void add_quest() {
    if (choices_.chance(60)) {
      add_turning();
    }
    for (int count = choices_.between(2, 7); count > 0; --count) {
      if (choices_.chance(25)) {
        add_collect();
      } else {
        scenario_.gates.push_back(
            {.name = "gate" + std::to_string(scenario_.gates.size()), .cells = map_.floor_cell(), .key = key()});
      }
    }
  }

  void add_switch() { switches_.push_back(key()); }

  void add_diagonal_cost() {
    if (Agent& agent = some_agent(); agent.turn_cost == Cost::zero() && agent.diagonal_cost == Cost{}) {
      const Cost cost = choices_.pick<Cost>({{3, 2}, {3, 2}, {7, 5}, {7, 5}, 2, 3, {4, 3}});
      agent.moves = 8;
      agent.diagonal_cost = draft_.affords(static_cast<double>(cost.numerator())) ? cost : Cost{};
    }
  }

  void add_turning() {
    Agent& agent = some_agent();
    const Cost cost = wants_long() ? Cost{choices_.between(6, choices_.pick({12, 60}))}
                                   : choices_.pick<Cost>({1, 1, 1, 1, 2, 2, 3, {1, 2}, {1, 2}, {3, 2}, {1, 3}, {1, 4}});
    agent.heading = choices_.pick({Heading::any, Heading::right, Heading::down, Heading::left, Heading::up});
    if (agent.turn_cost == Cost::zero() &&
        draft_.affords(std::max(3.0, 3 * value_of(cost)) * static_cast<double>(cost.denominator()))) {
      agent.turn_cost = cost;
      agent.moves = 4;
      agent.wait = true;
    }
  }

  /// Often on cells that have another role.
  Cells stop_for(const Agent& agent) {
    if (choices_.chance(75)) {
      return map_.some_cells();
    }
    return choices_.pick<Cells>({agent.start, agent.goal, agent.via.empty() ? agent.goal : agent.via.back(),
                                 keys_.empty() ? agent.start : keys_.back()});
  }

  void add_collect() {
    Agent& agent = some_agent();
    for (int count = choices_.pick({1, 2, 2, 3, 4}); count > 0 && draft_.affords(1.8); --count) {
      agent.collect.push_back(stop_for(agent));
    }
  }

  void add_dwell() {
    Agent& agent = some_agent();
    for (int count = choices_.pick({1, 1, 2}); count > 0; --count) {
      const Tick dwell = wants_long() ? choices_.between(8, choices_.pick({40, 300})) : choices_.between(1, 5);
      const Cells stop = stop_for(agent);
      double cells = 0;
      for_each_cell(stop, [&](Cell) { ++cells; });
      if (draft_.affords(1.4 + static_cast<double>(dwell) * cells / floor_size())) {
        agent.via.push_back(stop);
        agent.dwell.resize(agent.via.size());
        agent.dwell.back() = dwell;
      }
    }
  }

  /// A goal of several cells may have no floor.
  void wall_up_goal() {
    std::vector<Cell> walls;
    for_each_cell(map_.room(), [&](Cell cell) {
      if (!map_.grid().is_floor(cell) && walls.size() < 2) {
        walls.push_back(cell);
      }
    });
    if (walls.size() == 2) {
      some_agent().goal = walls;
    }
  }

  Draft& draft_;
  Choices& choices_;
  RandomMap& map_;
  Scenario& scenario_;
  std::vector<Cells> keys_;
  std::vector<Cells> switches_;
  /// The common denominator of the map's costs.
  std::int64_t parts_ = 1;
};

}  // namespace

std::vector<Cells> add_world(Draft& draft) { return WorldMaker(draft).make(); }

void add_switches(Draft& draft, const std::vector<Cells>& keys) {
  for (Hazard& hazard : draft.scenario.hazards) {
    if (!keys.empty() && draft.choices.chance(60)) {
      std::visit([&](auto& kind) { kind.until = draft.choices.pick_from(keys); }, hazard);
    }
  }
}

}  // namespace sidestep::reference
