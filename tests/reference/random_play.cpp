#include "reference/random_play.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "reference/states.hpp"

namespace sidestep::reference {
namespace {

class PlayMaker {
 public:
  PlayMaker(Scenario& scenario, Question question, Choices& choices)
      : scenario_(scenario), whole_(scenario), ground_(whole_), question_(question), choices_(choices) {}

  std::vector<TimedEdit> make() && {
    const int draw = choices_.between(0, 9);
    Tick now = draw < 2 ? choices_.between(1, 9) : 0;
    scenario_.since = now;
    for (int count = draw % 2 == 1 ? choices_.pick({1, 1, 2, 3, 6}) : 0; count > 0; --count) {
      edits_.push_back({now += choices_.pick({0, 1, 1, 2, 3, 7})});
    }
    for (Agent& agent : scenario_.agents) {
      agent.start_tick = std::max(agent.start_tick, now + choices_.pick({0, 0, 0, 1, 4}));
    }
    if (choices_.chance(80)) {
      add_passing_danger();
    }
    if (question_ == Question::solve && choices_.chance(8)) {
      wall_up_goal();
    }
    if (!edits_.empty()) {
      fill_edits();
    }
    for (Agent& agent : scenario_.agents) {
      if (choices_.chance(50)) {
        give_holdings(agent);
      }
      if (question_ != Question::fleet && choices_.chance(40)) {
        interrupt(agent);
      }
    }
    return std::move(edits_);
  }

 private:
  Cell floor_cell() { return choices_.pick_from(ground_.floor()); }

  /// Floor or wall, but never between floors. It is often near the first agent.
  Cell some_cell() {
    const Cell near = choices_.chance(40) ? scenario_.agents.front().start : floor_cell();
    const Cell cell{near.x + choices_.between(-2, 2), near.y + choices_.between(-2, 2)};
    return whole_.grid.contains(cell) && !ground_.between_floors(cell) ? cell : floor_cell();
  }

  Cells some_area() {
    const Cell a = some_cell();
    const Cell b = choices_.chance(50) ? a : some_cell();
    return Rect{std::min(a.x, b.x), std::min(a.y, b.y), std::abs(a.x - b.x) + 1, std::abs(a.y - b.y) + 1};
  }

  void let_pass(Spread& spread) {
    if (choices_.chance(50)) {
      spread.range = choices_.pick({0, 1, 1, 2, 3, 5, 20});
    }
    if (choices_.chance(question_ == Question::slack ? 10 : 65)) {
      spread.lasts = choices_.pick({1, 1, 2, 3, 5, 12});
    }
  }

  void let_clear(Onset& onset) {
    const int percent = choices_.pick({50, 90, 100});
    onset.clears.assign(onset.ticks.size(), forever);
    for (std::size_t i = 0; i < onset.ticks.size(); ++i) {
      if (onset.ticks[i] != forever && choices_.chance(percent)) {
        onset.clears[i] = std::max<Tick>(onset.ticks[i] + choices_.pick({-1, 0, 1, 1, 2, 4, 9}), 0);
      }
    }
    if (choices_.chance(25)) {
      onset.ticks.clear();
    }
  }

  /// A wave that crosses the map along its rows.
  Onset tide() {
    Onset onset{.ticks = std::vector<Tick>(ground_.cell_count(), forever)};
    const Tick first = choices_.between(0, 12);
    const Cell from = some_cell();
    for (const Cell cell : ground_.floor()) {
      onset.ticks[ground_.index_of(cell)] = choices_.chance(85) ? first + std::abs(cell.x - from.x) : forever;
    }
    return onset;
  }

  void add_passing_danger() {
    for (int count = choices_.pick({0, 1, 1, 2, 3}); count > 0; --count) {
      const Spread fire{
          .sources = choices_.chance(20) ? some_cell() : floor_cell(),
          .start = choices_.between(0, static_cast<int>(std::min<Tick>(scenario_.agents[0].start_tick, 40)) + 4),
          .speed = choices_.pick<Speed>({1, 1, 2, 9, {1, 2}, {1, 3}, {1, 5}, {3, 2}}),
          .moves = choices_.pick({4, 4, 8}),
          .through_walls = choices_.chance(10)};
      Hazard& added = scenario_.hazards.emplace_back(choices_.chance(75) ? Hazard{fire} : Hazard{tide()});
      std::visit([&](auto& kind) { kind.name = "passing" + std::to_string(count); }, added);
    }
    for (Hazard& hazard : scenario_.hazards) {
      if (auto* spread = std::get_if<Spread>(&hazard)) {
        let_pass(*spread);
      } else if (auto* onset = std::get_if<Onset>(&hazard); onset != nullptr && choices_.chance(80)) {
        let_clear(*onset);
      }
    }
  }

  /// With two cells, since one is an error unless `closest` is asked for.
  void wall_up_goal() {
    const Cell one = some_cell();
    const Cell other = some_cell();
    if (one != other && !whole_.grid.is_floor(one) && !whole_.grid.is_floor(other)) {
      scenario_.agents.front().goal = {one, other};
    }
  }

  Edit& some_edit() { return choices_.pick_from(edits_).change; }

  /// Each of the hazards or gates may come with an edit, go with one, or both, in either order.
  template <typename Part, typename Name>
  void come_and_go(std::vector<Part>& parts, const Name& name) {
    std::erase_if(parts, [&](const Part& part) {
      const bool comes_late = choices_.chance(30);
      bool is_there = !comes_late;
      for (TimedEdit& edit : edits_) {
        if (is_there && choices_.chance(25 / static_cast<int>(edits_.size()))) {
          edit.change.remove.push_back(name(part));
          is_there = false;
        }
        if (!is_there && choices_.chance(comes_late ? 60 : 15)) {
          edit.change.add.emplace_back(part);
          is_there = true;
        }
      }
      return comes_late;
    });
  }

  /// No agent starts on it, and no goal or link needs it. A wall that comes `late` may take a link away.
  [[nodiscard]] bool may_be_walled(Cell cell, bool late = false) const {
    const auto needs = [&](const Agent& agent) { return is_on(agent, agent.start, cell) || agent.goal.contains(cell); };
    const auto ends_there = [&](const Link& link) {
      return (link.from == cell || link.to == cell) && (!late || std::ranges::count(scenario_.links, link) == 0);
    };
    return std::ranges::none_of(scenario_.agents, needs) && std::ranges::none_of(whole_.links, ends_there);
  }

  void move_walls() {
    // A wall that is there at first, and is blown up, may have held a spread back.
    if (const Cell cell = floor_cell(); choices_.chance(60)) {
      for (int y = 0; y < whole_.grid.height(); ++y) {
        if (const Cell part{cell.x, y}; whole_.grid.is_floor(part) && may_be_walled(part)) {
          scenario_.grid.set_wall(part);
          some_edit().floor.add(part);
        }
      }
    }
    for (int count = choices_.pick({0, 1, 2, 4, 8}); count > 0; --count) {
      const Cell cell = some_cell();
      Edit& change = some_edit();
      (choices_.chance(50) && may_be_walled(cell, true) ? change.walls : change.floor).add(cell);
    }
  }

  /// The settings of some entry on other cells, a whole cost, or plain ground again.
  Terrain new_terrain() {
    Terrain terrain = whole_.terrain.empty() || choices_.chance(30) ? Terrain{.cost = choices_.pick({1, 2, 3})}
                                                                    : choices_.pick_from(whole_.terrain);
    if (choices_.chance(40)) {
      const auto reset = [](auto& setting, auto plain) { setting = setting ? plain : setting; };
      reset(terrain.cost, Cost{});
      reset(terrain.enter, Directions::all());
      reset(terrain.leave, Directions::all());
      reset(terrain.drain, std::int64_t{0});
      reset(terrain.refill, std::int64_t{0});
      reset(terrain.slide, Slide::none);
    }
    // A long cost on many cells would be too much for the brute force.
    const bool is_long = terrain.cost && terrain.cost->numerator() > 7;
    terrain.cells = is_long ? some_cell() : terrain.cells.empty() || choices_.chance(70) ? some_area() : terrain.cells;
    return terrain;
  }

  void fill_edits() {
    come_and_go(scenario_.hazards, [](const Hazard& hazard) { return name_of(hazard); });
    come_and_go(scenario_.gates, [](const Gate& gate) { return gate.name; });
    const auto hold_back = [&](auto& parts, auto Edit::*list) {
      std::erase_if(parts, [&](const auto& part) {
        const bool late = choices_.chance(40);
        if (late) {
          (some_edit().*list).emplace_back(part);
        }
        return late;
      });
    };
    hold_back(scenario_.links, &Edit::add);
    hold_back(scenario_.terrain, &Edit::terrain);
    for (int count = choices_.pick({0, 0, 1, 2, 4}); count > 0; --count) {
      Terrain terrain = new_terrain();
      some_edit().terrain.push_back(std::move(terrain));
    }
    if (scenario_.pixels.empty()) {
      move_walls();
    }
  }

  void maybe_add(const Cells& cells, Cells& rested_on) {
    for (const Rect rect : cells.rects()) {
      if (const Cell cell{rect.x, rect.y}; choices_.chance(35) && whole_.grid.is_floor(cell)) {
        rested_on.add(cell);
      }
    }
  }

  void give_holdings(Agent& agent) {
    AgentState& state = agent.state;
    maybe_add(floor_cell(), state.rested_on);
    for (const Cells& stop : agent.collect) {
      maybe_add(stop, state.rested_on);
    }
    for (const Hazard& hazard : whole_.hazards) {
      std::visit([&](const auto& kind) { maybe_add(kind.until, state.rested_on); }, hazard);
    }
    for (const Gate& gate : scenario_.gates) {
      maybe_add(gate.key, state.rested_on);
      if (!gate.spends.empty() && choices_.chance(35)) {
        state.unlocked.push_back(gate.name);
      }
    }
    for (const Item& item : scenario_.items) {
      maybe_add(item.cells, state.rested_on);
      if (choices_.chance(30)) {
        state.items[item.name] = choices_.pick({0, 1, 1, 2, 100});
      }
    }
    for (const Lever& lever : scenario_.levers) {
      if (choices_.chance(40)) {
        state.on.push_back(lever.name);
      }
    }
  }

  /// Leaves the agent in the middle of a step, a turn or a dwell.
  void interrupt(Agent& agent) {
    AgentState& state = agent.state;
    state.unhurt = choices_.chance(50);
    state.sliding = static_cast<Heading>(choices_.between(0, 4));
    // The brute force may turn late, which a plan cannot, and fractions of effort let that matter.
    const bool in_wholes = turns(agent) && (!scenario_.levers.empty() || question_ == Question::stuck);
    const Cost owed = in_wholes ? choices_.pick<Cost>({1, 2}) : choices_.pick<Cost>({1, 1, 2, 5, {1, 2}, {4, 3}});
    if (!agent.dwell.empty() && agent.dwell[0] > 1 && choices_.chance(70)) {
      agent.via[0].add(agent.start);
      state.dwelt = choices_.between(1, static_cast<int>(agent.dwell[0]) - 1);
    } else if (turns(agent) && agent.heading != Heading::any && choices_.chance(50)) {
      state.turn_debt = owed;
    } else if (choices_.chance(75)) {
      state.debt = choices_.chance(25) ? Cost::zero() : owed;
      arm_levers(agent);
    }
  }

  void arm_levers(Agent& agent) {
    for (Lever& lever : scenario_.levers) {
      if (choices_.chance(30)) {
        lever.cells.add(agent.start);
      }
      if (is_on(agent, agent.start, lever.cells) && agent.state.debt != Cost::zero() && choices_.chance(60)) {
        agent.state.armed.push_back(lever.name);
      }
    }
  }

  Scenario& scenario_;
  /// The scenario as it came.
  Scenario whole_;
  Ground ground_;
  Question question_;
  Choices& choices_;
  std::vector<TimedEdit> edits_;
};

}  // namespace

std::vector<TimedEdit> add_play(Scenario& scenario, Question question, Choices& choices) {
  return PlayMaker(scenario, question, choices).make();
}

}  // namespace sidestep::reference
