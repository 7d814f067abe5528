// Makes a failing trial smaller, one simplification at a time, for as long as it still fails.
#include <algorithm>
#include <utility>

#include "core/model/robot.hpp"
#include "core/model/validate.hpp"
#include "core/trial.hpp"
#include "reference/fleet.hpp"
#include "reference/reference.hpp"

namespace sidestep::trials {
namespace {

bool is_valid(Scenario scenario, Question question, std::span<const reference::TimedEdit> edits) {
  if (!edits.empty()) {
    return is_valid(scenario, question, {}) && edits[0].tick >= scenario.since &&
           is_valid(reference::edited(scenario, edits[0]), question, edits.subspan(1));
  }
  try {
    for (const Agent& agent : scenario.agents) {
      validate(agent, scenario.grid, scenario.robot_radius);
      require_true_diagonals(with_body(agent, scenario.robot_radius));
      require_goal(question == Question::fleet ? reference::in_fleet(agent) : agent, "a trial");
    }
    name_and_validate_world(scenario);
    return !scenario.agents.empty();
  } catch (const InputError&) {
    return false;
  }
}

class Shrinker {
 public:
  Shrinker(Trial& trial, const std::function<bool(const Trial&)>& fails) : trial_(trial), fails_(fails) {}

  /// One pass over every part. Says whether any became simpler.
  bool pass() {
    Scenario& scenario = trial_.scenario;
    changed_ = false;
    simplify_each(trial_.edits);
    drop_entries(scenario.hazards);
    lower(scenario.since);
    drop_entries(scenario.agents);
    simplify_each(scenario.gates);
    simplify_each(scenario.terrain);
    simplify_each(scenario.links);
    simplify_each(scenario.items);
    simplify_each(scenario.levers);
    attempt(scenario.pixels, {});
    attempt(scenario.floors, {});
    attempt(trial_.max_ticks, forever);
    attempt(scenario.rules.order, Order::together);
    attempt(scenario.rules.swaps, Swaps::deadly);
    for (Agent& agent : scenario.agents) {
      simplify(agent);
    }
    for (Hazard& hazard : scenario.hazards) {
      simplify(hazard);
    }
    while (trial_.edits.empty() && (crop(1, 0) || crop(0, 1))) {
    }
    open_walls();
    return changed_;
  }

 private:
  /// Keeps `simpler` in place of `part` if the trial still fails.
  template <typename Part>
  bool attempt(Part& part, std::type_identity_t<Part> simpler) {
    if (part == simpler) {
      return false;
    }
    std::swap(part, simpler);
    if (is_valid(trial_.scenario, trial_.question, trial_.edits) && fails_(trial_)) {
      changed_ = true;
      return true;
    }
    std::swap(part, simpler);
    return false;
  }

  template <typename Entry>
  void drop_entries(std::vector<Entry>& entries) {
    for (auto i = std::ssize(entries); i-- > 0;) {
      std::vector<Entry> fewer = entries;
      fewer.erase(fewer.begin() + i);
      attempt(entries, std::move(fewer));
    }
  }

  template <typename Entry>
  void simplify_each(std::vector<Entry>& entries) {
    drop_entries(entries);
    for (Entry& entry : entries) {
      simplify(entry);
    }
  }

  void lower(Tick& tick) {
    for (Tick cut = tick; cut > 0 && tick != forever; cut /= 2) {
      attempt(tick, std::max<Tick>(tick - cut, 0));
    }
  }

  void simplify(Cells& cells) {
    const Cells all = cells;
    bool done = attempt(cells, Cells{});
    for (const Rect rect : all.rects()) {
      done = done || attempt(cells, Cell{rect.x, rect.y}) || attempt(cells, rect);
    }
    for (std::size_t half = 0; !done && all.rects().size() > 2 && half < 2; ++half) {
      Cells fewer;
      for (std::size_t i = half; i < all.rects().size(); i += 2) {
        fewer.add(all.rects()[i]);
      }
      done = attempt(cells, fewer);
    }
  }

  void simplify(Cost& cost) {
    const std::int64_t whole = cost.numerator() / cost.denominator();
    for (const Cost simpler :
         {Cost{}, Cost{2}, Cost{3, 2}, Cost{whole / 2}, Cost{std::max<std::int64_t>(whole - 1, 0)}}) {
      if (simpler.numerator() < cost.numerator() && simpler != Cost::zero() && attempt(cost, simpler)) {
        return;
      }
    }
  }

  void simplify(std::optional<Cost>& cost) {
    if (!attempt(cost, std::nullopt) && cost) {
      simplify(*cost);
    }
  }

  void simplify(Interval& interval) {
    lower(interval.first);
    lower(interval.last);
  }

  void simplify(Terrain& terrain) {
    simplify(terrain.cells);
    simplify(terrain.cost);
    attempt(terrain.enter, std::nullopt);
    attempt(terrain.leave, std::nullopt);
    attempt(terrain.drain, std::nullopt);
    attempt(terrain.refill, std::nullopt);
    attempt(terrain.slide, std::nullopt);
    attempt(terrain.sight, std::nullopt);
  }

  void simplify(Item& item) { simplify(item.cells); }

  void simplify(Lever& lever) {
    simplify(lever.cells);
    attempt(lever.once, false);
  }

  void simplify(Link& link) {
    simplify(link.cost);
    attempt(link.both_ways, true);
    attempt(link.sealed, false);
  }

  void simplify(Gate& gate) {
    simplify(gate.cells);
    simplify(gate.key);
    attempt(gate.every, std::nullopt);
    attempt(gate.opaque, true);
    attempt(gate.needs, {});
    attempt(gate.spends, {});
    attempt(gate.while_, {});
    attempt(gate.unless, {});
    simplify_each(gate.shut);
  }

  void simplify(reference::TimedEdit& edit) {
    simplify(edit.change.walls);
    simplify(edit.change.floor);
    simplify_each(edit.change.terrain);
    drop_entries(edit.change.remove);
    drop_entries(edit.change.add);
    for (auto& added : edit.change.add) {
      std::visit([this](auto& part) { simplify(part); }, added);
    }
    lower(edit.tick);
  }

  void simplify(Hazard& hazard) {
    std::visit(
        [this](auto& kind) {
          simplify(kind.until);
          attempt(kind.while_, {});
          attempt(kind.unless, {});
          simplify(kind);
        },
        hazard);
  }

  void simplify(AgentState& state) {
    attempt(state, {});
    simplify(state.rested_on);
    drop_entries(state.unlocked);
    drop_entries(state.on);
    attempt(state.items, {});
    simplify(state.debt);
    attempt(state.turn_debt, Cost::zero());
    lower(state.dwelt);
    attempt(state.sliding, Heading::any);
    attempt(state.armed, {});
    attempt(state.unhurt, false);
  }

  void simplify(Agent& agent) {
    simplify(agent.state);
    attempt(agent, reference::tireless(agent));
    attempt(agent.max_energy, std::nullopt);
    attempt(agent.drain, 0);
    attempt(agent.size, {});
    attempt(agent.dwell, {});
    for (Tick& dwell : agent.dwell) {
      lower(dwell);
    }
    simplify_each(agent.via);
    simplify_each(agent.collect);
    lower(agent.margin);
    attempt(agent.clearance, 0);
    attempt(agent.heading, Heading::any);
    attempt(agent.turn_cost, Cost::zero());
    simplify(agent.turn_cost);
    simplify(agent.diagonal_cost);
    attempt(agent.parked, false);
    lower(agent.start_tick);
    simplify(agent.goal);
    attempt(agent.at_goal, AtGoal::touch);
    attempt(agent.speed, {});
    attempt(agent.wait, true);
    attempt(agent.moves, 4);
    attempt(agent.corners, Corners::never);
  }

  void simplify(Spread& spread) {
    simplify(spread.sources);
    simplify(spread.blocked_by);
    lower(spread.start);
    attempt(spread.speed, {});
    attempt(spread.moves, 4);
    attempt(spread.through_walls, false);
    attempt(spread.range, std::nullopt);
    attempt(spread.lasts, std::nullopt);
  }

  void simplify(Mover& mover) {
    if (!mover.path.empty()) {
      return;  // Its route must go on holding its path.
    }
    drop_entries(mover.route);
    for (Waypoint& waypoint : mover.route) {
      lower(waypoint.pause);
    }
    lower(mover.start);
    lower(mover.phase);
    attempt(mover.ending, Ending::stay);
    attempt(mover.speed, {});
    attempt(mover.jumps, false);
    attempt(mover.moves, 8);
    attempt(mover.radius, 0);
    attempt(mover.size, {});
    attempt(mover.sight, std::nullopt);
  }

  void simplify(Timed& timed) {
    simplify(timed.cells);
    attempt(timed.every, std::nullopt);
    simplify_each(timed.during);
  }

  void simplify(Onset& onset) {
    attempt(onset.clears, {});
    for (Tick& tick : onset.ticks.empty() ? onset.clears : onset.ticks) {
      attempt(tick, forever);
    }
  }

  /// Cuts from the right and the bottom only, so that nothing moves against the tiles.
  bool crop(int columns, int rows) {
    const Grid& grid = trial_.scenario.grid;
    if (grid.width() <= columns || grid.height() <= rows) {
      return false;
    }
    Scenario smaller = trial_.scenario;
    smaller.grid = Grid(grid.width() - columns, grid.height() - rows);
    const int width = smaller.grid.width();
    const int cells = width * smaller.grid.height();
    for (int i = 0; i < cells; ++i) {
      smaller.grid.set_wall({i % width, i / width}, !grid.is_floor({i % width, i / width}));
    }
    const auto crop_table = [&](std::vector<Tick>& table) {
      for (int i = 0; i < cells && !table.empty(); ++i) {
        table[i] = table[i / width * grid.width() + i % width];
      }
      table.resize(table.empty() ? 0 : cells);
    };
    for (Hazard& hazard : smaller.hazards) {
      if (auto* onset = std::get_if<Onset>(&hazard)) {
        crop_table(onset->ticks);
        crop_table(onset->clears);
      }
    }
    return attempt(trial_.scenario, std::move(smaller));
  }

  void open_walls() {
    attempt(trial_.scenario.grid, Grid(trial_.scenario.grid.width(), trial_.scenario.grid.height()));
  }

  Trial& trial_;
  const std::function<bool(const Trial&)>& fails_;
  bool changed_ = false;
};

}  // namespace

Trial shrunk(Trial trial, const std::function<bool(const Trial&)>& fails) {
  for (Shrinker shrinker(trial, fails); shrinker.pass();) {
  }
  return trial;
}

}  // namespace sidestep::trials
