// The questions that follow an agent forward in time.
#include <algorithm>
#include <set>
#include <string>
#include <tuple>

#include "reference/reference.hpp"
#include "reference/tick_rules.hpp"

namespace sidestep::reference {
namespace {

/// A set of cells that can be listed and emptied in proportion to its size.
class CellSet {
 public:
  explicit CellSet(const Dangers& dangers) : dangers_(&dangers), member_(dangers.cell_count(), 0) {}

  [[nodiscard]] const std::vector<Cell>& cells() const { return cells_; }
  [[nodiscard]] const std::string& members() const { return member_; }
  [[nodiscard]] bool contains(Cell cell) const { return member_[dangers_->index_of(cell)] != 0; }

  void add(Cell cell) {
    if (!contains(cell)) {
      member_[dangers_->index_of(cell)] = 1;
      cells_.push_back(cell);
    }
  }

  void clear() {
    for (const Cell cell : cells_) {
      member_[dangers_->index_of(cell)] = 0;
    }
    cells_.clear();
  }

 private:
  const Dangers* dangers_;
  std::string member_;
  std::vector<Cell> cells_;
};

/// Replaces `reached` with the cells where the steps of one tick can finish, before the test of the last cell.
void take_steps(const TickRules& rules, const Agent& agent, const CellSet& from, CellSet& reached) {
  const auto step_from = [&](Cell cell) {
    for (const Cell offset : directions_of(agent)) {
      if (const Cell next{cell.x + offset.x, cell.y + offset.y}; rules.may_step(cell, next)) {
        reached.add(next);
      }
    }
  };
  reached.clear();
  for (const Cell cell : from.cells()) {
    if (rules.steps() > 0 && rules.may_leave(cell)) {
      step_from(cell);
    }
  }
  std::size_t done = 0;
  for (Tick step = 1; step < rules.steps(); ++step) {
    for (const std::size_t end = reached.cells().size(); done < end; ++done) {
      step_from(reached.cells()[done]);
    }
  }
  for (const Cell cell : from.cells()) {
    if (rules.may_stand() && rules.may_leave(cell)) {
      reached.add(cell);
    }
  }
}

/// Where an agent can be, whatever its goal.
class Whereabouts {
 public:
  Whereabouts(Dangers& dangers, const Agent& agent)
      : dangers_(&dangers), agent_(&agent), safe_(dangers), last_(dangers) {}

  /// Call for each tick in turn, from the agent's first or earlier.
  void advance(Tick tick) {
    if (tick == agent_->start_tick && !dangers_->deadly(agent_->start, tick)) {
      safe_.add(agent_->start);
      last_.add(agent_->start);
    } else if (tick > agent_->start_tick) {
      const TickRules rules(*dangers_, *agent_, tick);
      take_steps(rules, *agent_, safe_, last_);
      safe_.clear();
      for (const Cell cell : last_.cells()) {
        if (rules.may_end(cell)) {
          safe_.add(cell);
        }
      }
    }
  }

  /// Where it can end the tick and go on.
  [[nodiscard]] const CellSet& safe() const { return safe_; }
  /// Where it can end the tick if its run ends there.
  [[nodiscard]] const CellSet& last() const { return dangers_->rules().order == Order::agents_first ? last_ : safe_; }

 private:
  Dangers* dangers_;
  const Agent* agent_;
  CellSet safe_;
  CellSet last_;
};

/// Notices when the state after a tick has been met before, a whole number of periods earlier.
class Repeats {
 public:
  explicit Repeats(const Dangers& dangers) : dangers_(&dangers) {}

  template <typename Parts, typename SetOf>
  bool seen(Tick tick, const Parts& parts, const SetOf& set_of) {
    if (dangers_->folded(tick) != dangers_->settled()) {
      return false;
    }
    std::string state;
    for (const auto& part : parts) {
      state += set_of(part).members();
    }
    return !states_.insert(state).second;
  }

  bool seen(Tick tick, std::span<const Whereabouts> agents) {
    return seen(tick, agents, [](const Whereabouts& agent) -> const CellSet& { return agent.safe(); });
  }

 private:
  const Dangers* dangers_;
  std::set<std::string> states_;
};

/// Calls `visit(tick, cells)` for each tick that the agent lives. Returns whether it can live for ever.
template <typename Visitor>
bool roam(Dangers& dangers, const Agent& agent, const Visitor& visit) {
  Whereabouts whereabouts(dangers, agent);
  Repeats repeats(dangers);
  for (Tick tick = agent.start_tick;; ++tick) {
    whereabouts.advance(tick);
    if (whereabouts.safe().cells().empty()) {
      return false;
    }
    visit(tick, whereabouts.safe().cells());
    if (repeats.seen(tick, {&whereabouts, 1})) {
      return true;
    }
  }
}

/// By cell, the steps to the nearest goal cell through floor, or -1.
std::vector<Tick> steps_to_goal(const Dangers& dangers, const Agent& agent) {
  std::vector<Tick> steps(dangers.cell_count(), -1);
  std::vector<Cell> queue;
  for (const Cell cell : dangers.floor()) {
    if (agent.goal.contains(cell)) {
      steps[dangers.index_of(cell)] = 0;
      queue.push_back(cell);
    }
  }
  for (std::size_t done = 0; done < queue.size(); ++done) {
    const Cell cell = queue[done];
    for (const Cell offset : directions_of(agent)) {
      const Cell next{cell.x + offset.x, cell.y + offset.y};
      if (is_step(dangers.grid(), agent, cell, next) && steps[dangers.index_of(next)] < 0) {
        steps[dangers.index_of(next)] = steps[dangers.index_of(cell)] + 1;
        queue.push_back(next);
      }
    }
  }
  return steps;
}

Tick squared_distance_to_goal(const Dangers& dangers, const Agent& agent, Cell cell) {
  Tick least = forever;
  for (const Cell goal : dangers.floor()) {
    if (agent.goal.contains(goal)) {
      least = std::min<Tick>(least, (goal.x - cell.x) * (goal.x - cell.x) + (goal.y - cell.y) * (goal.y - cell.y));
    }
  }
  return least;
}

}  // namespace

std::optional<Tick> solve(Dangers& dangers, const Agent& agent) {
  if (dangers.deadly(agent.start, agent.start_tick)) {
    return std::nullopt;
  }
  if (succeeds(dangers, agent, 0, agent.start, agent.start_tick)) {
    return agent.start_tick;
  }
  // One set for each number of stops served. Going from the most down, a cell joins only sets that have moved.
  std::vector<CellSet> stages(agent.via.size() + 1, CellSet(dangers));
  stages[served_after(agent, 0, agent.start)].add(agent.start);
  CellSet reached(dangers);
  Repeats repeats(dangers);
  for (Tick tick = agent.start_tick + 1;; ++tick) {
    const TickRules rules(dangers, agent, tick);
    for (std::size_t served = stages.size(); served-- > 0;) {
      take_steps(rules, agent, stages[served], reached);
      stages[served].clear();
      for (const Cell cell : reached.cells()) {
        if (rules.may_end(cell, true) && succeeds(dangers, agent, served, cell, tick)) {
          return tick;
        }
        if (rules.may_end(cell)) {
          stages[served_after(agent, served, cell)].add(cell);
        }
      }
    }
    if (std::all_of(stages.begin(), stages.end(), [](const CellSet& set) { return set.cells().empty(); }) ||
        repeats.seen(tick, stages, [](const CellSet& set) -> const CellSet& { return set; })) {
      return std::nullopt;
    }
  }
}

std::optional<Tick> meet(Dangers& dangers, const std::vector<Agent>& agents) {
  std::vector<Whereabouts> all;
  all.reserve(agents.size());
  for (const Agent& agent : agents) {
    all.emplace_back(dangers, agent);
  }
  Repeats repeats(dangers);
  for (Tick tick = 0;; ++tick) {
    for (std::size_t i = 0; i < all.size(); ++i) {
      all[i].advance(tick);
      if (tick >= agents[i].start_tick && all[i].last().cells().empty()) {
        return std::nullopt;
      }
    }
    for (const Cell cell : all.front().last().cells()) {
      if (std::all_of(all.begin(), all.end(), [&](const Whereabouts& other) { return other.last().contains(cell); })) {
        return tick;
      }
    }
    if (repeats.seen(tick, all)) {
      return std::nullopt;
    }
  }
}

std::optional<Tick> survive(Dangers& dangers, const Agent& agent) {
  std::optional<Tick> last;
  return roam(dangers, agent, [&](Tick tick, const std::vector<Cell>&) { last = tick; }) ? forever : last;
}

TickMap arrival(Dangers& dangers, const Agent& agent) {
  TickMap map = blank_map(dangers);
  roam(dangers, agent, [&](Tick tick, const std::vector<Cell>& cells) {
    for (const Cell cell : cells) {
      Tick& first = map.ticks[dangers.index_of(cell)];
      first = first == TickMap::none ? tick : first;
    }
  });
  return map;
}

std::optional<Step> closest(Dangers& dangers, const Agent& agent) {
  const TickMap ticks = arrival(dangers, agent);
  const std::vector<Tick> steps = steps_to_goal(dangers, agent);
  const bool parted = steps[dangers.index_of(agent.start)] < 0;
  std::optional<Step> best;
  Tick least = forever;
  for (const Cell cell : dangers.floor()) {
    if (const Tick tick = ticks.at(cell); tick != TickMap::none) {
      const Tick distance = parted ? squared_distance_to_goal(dangers, agent, cell) : steps[dangers.index_of(cell)];
      if (!best || std::tie(distance, tick) < std::tie(least, best->tick)) {
        best = Step{cell, tick};
        least = distance;
      }
    }
  }
  return best;
}

}  // namespace sidestep::reference
