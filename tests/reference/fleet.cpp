#include "reference/fleet.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>
#include <queue>
#include <unordered_map>
#include <vector>

#include "reference/fleet_sweeps.hpp"
#include "reference/tick_rules.hpp"

namespace sidestep::reference {
namespace {

bool trade_places(Presence a, Presence b) {
  const std::size_t now = a.trail.size() - 1;
  if (now == 0 || !a.trail[now - 1] || !a.trail[now]) {
    return false;
  }
  const Cell from = *a.trail[now - 1];
  const Cell to = *a.trail[now];
  const Cell one{from.x, to.y};
  const Cell two{to.x, from.y};
  const auto b_steps = [&](Cell first, Cell second) { return b.trail[now - 1] == first && b.trail[now] == second; };
  const bool diagonal = touch(from, to) && one != from && two != from;
  return b_steps(to, from) || (diagonal && (b_steps(one, two) || b_steps(two, one)));
}

/// One agent's part of a joint state.
struct Part {
  enum class Phase { due, going, stopped, gone };

  Phase phase = Phase::due;
  int state = 0;
  /// As far back as any margin reaches.
  std::vector<std::optional<Cell>> trail;
  /// If any agent has a body.
  Sweeps sweeps{};
};

/// The ways in which one agent can spend a tick, whatever the others do. Its parts and those ways are numbered.
class Member {
 public:
  struct Way {
    /// With a trail one tick longer, and all the sweeps that this tick's can meet.
    Part part;
    int next = 0;
  };

  Member(Dangers& dangers, const Agent& agent, const SweepClock* clock)
      : dangers_(dangers, agent), graph_(dangers.ground(), agent), clock_(clock) {}

  [[nodiscard]] const Agent& agent() const { return graph_.agent(); }
  [[nodiscard]] Cycle cycle() const { return dangers_.cycle(); }
  [[nodiscard]] const Part& part(int id) const { return parts_[id]; }
  [[nodiscard]] const Way& way(int id) const { return ways_[id]; }

  int id_of(const Part& part) {
    std::vector<std::int64_t> key{static_cast<int>(part.phase), part.state};
    for (const std::optional<Cell>& place : part.trail) {
      key.push_back(place ? graph_.ground().index_of(*place) : -1);
    }
    part.sweeps.append_to(key);
    const auto [entry, added] = ids_.try_emplace(std::move(key), static_cast<int>(parts_.size()));
    if (added) {
      parts_.push_back(part);
    }
    return entry->second;
  }

  /// The first of its ways, and one past the last.
  std::pair<int, int> ways_from(int id, Tick tick) {
    const auto [entry, added] = ways_from_.try_emplace(tick << 32U | id);
    if (added) {
      entry->second.first = static_cast<int>(ways_.size());
      add_ways(parts_[id], tick);
      entry->second.second = static_cast<int>(ways_.size());
    }
    return entry->second;
  }

 private:
  void add_way(const Part& before, Tick tick, Part::Phase phase, int state, std::optional<Cell> place) {
    Part part{phase, state, before.trail};
    part.trail.push_back(place);
    if (clock_ != nullptr) {
      part.sweeps =
          clock_->after_tick(before.sweeps, agent(), tick, before.trail.back(), place, phase == Part::Phase::gone);
    }
    const int next = id_of({phase,
                            state,
                            {part.trail.begin() + 1, part.trail.end()},
                            clock_ != nullptr ? clock_->recent(part.sweeps) : Sweeps{}});
    ways_.push_back({std::move(part), next});
  }

  void add_ways(const Part& part, Tick tick) {
    using enum Part::Phase;
    if (part.phase == stopped || part.phase == gone) {
      add_way(part, tick, part.phase, 0, part.phase == stopped ? part.trail.back() : std::nullopt);
      return;
    }
    if (part.phase == due && tick < agent().start_tick) {
      add_way(part, tick, due, 0, agent().parked ? std::optional{agent().start} : std::nullopt);
      return;
    }
    TickRules rules(dangers_, agent(), tick, part.phase == due);
    for (const int end : part.phase == due ? std::vector{graph_.id_of(first_state(dangers_.ground(), agent()))}
                                           : ends(rules, part.state)) {
      const Cell cell = graph_[end].state.cell;
      const bool touches = agent().at_goal == AtGoal::touch;
      const bool arrives = rules.succeeds(graph_, end);
      if (arrives) {
        add_way(part, tick, touches ? gone : stopped, 0, cell);
      }
      if (!(arrives && touches) && rules.may_end(graph_[end].state.keys, graph_[end].cell_index)) {
        add_way(part, tick, going, graph_.after_tick(end), cell);
      }
    }
  }

  /// At a speed of at most 1, a tick gives one move or none.
  std::vector<int> ends(TickRules& rules, int state) {
    if (rules.effort() == 0) {
      return {state};
    }
    std::vector<int> states;
    for (const Move& move : graph_.moves(state)) {
      if ((!move.idle || may_idle(agent(), graph_[state].state)) && rules.allows(graph_, move)) {
        states.push_back(move.to);
      }
    }
    return states;
  }

  AgentDangers dangers_;
  StateGraph graph_;
  const SweepClock* clock_;
  std::deque<Part> parts_;
  std::map<std::vector<std::int64_t>, int> ids_;
  std::deque<Way> ways_;
  std::unordered_map<std::int64_t, std::pair<int, int>> ways_from_;
};

/// Dijkstra's search, in which a tick costs one for each agent that is going as it begins.
class JointSearch {
 public:
  JointSearch(Dangers& dangers, std::int64_t most_moves)
      : dangers_(dangers), cycle_(dangers.cycle()), moves_left_(most_moves) {
    const std::vector<Agent>& agents = dangers.scenario().agents;
    if (std::ranges::any_of(agents, [](const Agent& agent) { return agent.radius.has_value(); })) {
      clock_.emplace(dangers.ground());
    }
    for (const Agent& agent : agents) {
      const Member& member = members_.emplace_back(dangers, in_fleet(agent), clock_ ? &*clock_ : nullptr);
      cycle_.settled = std::max({cycle_.settled, member.cycle().settled, agent.start_tick + 1});
      remembered_ = std::max(remembered_, agent.margin);
    }
  }

  JointAnswer run() && {
    for (Member& member : members_) {
      next_.push_back(member.id_of({.trail = std::vector<std::optional<Cell>>(remembered_)}));
    }
    next_.push_back(0);
    offer(0);
    while (!open_.empty() && moves_left_ > 0) {
      const auto [minus_cost, order, entry] = open_.top();
      open_.pop();
      if (entry->second == -minus_cost && expand(entry->first, entry->second)) {
        return {true, entry->second};
      }
    }
    return {.decided = moves_left_ > 0};
  }

 private:
  /// Each agent's part, and then the tick to be played next.
  using Node = std::vector<int>;

  struct NodeHash {
    std::size_t operator()(const Node& node) const {
      return std::accumulate(node.begin(), node.end(), std::size_t{0},
                             [](std::size_t hash, int part) { return hash * 1'000'003 + part; });
    }
  };

  /// True if all have arrived for good.
  bool expand(const Node& node, Tick cost) {
    bool is_over = true;
    choices_.clear();
    for (std::size_t i = 0; i < members_.size(); ++i) {
      const Part::Phase phase = members_[i].part(node[i]).phase;
      cost += phase == Part::Phase::going ? 1 : 0;
      is_over = is_over && phase != Part::Phase::going && phase != Part::Phase::due;
      choices_.push_back(members_[i].ways_from(node[i], node.back()));
    }
    if (is_over) {
      return can_stay(node);
    }
    next_.back() = static_cast<int>(cycle_.folded(node.back() + 1));
    combine(cost);
    return false;
  }

  /// A slow robot that has stopped is known to stand only up to its last whole of effort.
  bool can_stay(const Node& node) {
    std::vector<Sweeps> sweeps;
    for (std::size_t i = 0; clock_ && i < members_.size(); ++i) {
      const Part& part = members_[i].part(node[i]);
      sweeps.push_back(part.sweeps);
      if (part.phase == Part::Phase::stopped) {
        sweeps[i].all.push_back({*part.trail.back(), *part.trail.back(), part.sweeps.all.back().end, INT32_MAX});
      }
      for (std::size_t other = 0; other < i; ++other) {
        if (clock_->collide(members_[i].agent(), sweeps[i], members_[other].agent(), sweeps[other])) {
          return false;
        }
      }
    }
    return true;
  }

  bool ways_collide(std::size_t a, int a_way, std::size_t b, int b_way) {
    const std::uint64_t key = std::uint64_t{a * members_.size() + b} << 48U | static_cast<std::uint64_t>(a_way) << 24U |
                              static_cast<std::uint64_t>(b_way);
    const auto [entry, added] = collisions_.try_emplace(key);
    if (added) {
      const Part& ours = members_[a].way(a_way).part;
      const Part& theirs = members_[b].way(b_way).part;
      const Agent& one = members_[a].agent();
      const Agent& other = members_[b].agent();
      entry->second = collide({&one, ours.trail}, {&other, theirs.trail}, dangers_) ||
                      (clock_ && clock_->collide(one, ours.sweeps, other, theirs.sweeps));
    }
    return entry->second;
  }

  /// Extends `chosen_` by a way for each further agent.
  void combine(Tick cost) {
    const std::size_t member = chosen_.size();
    if (member == members_.size()) {
      offer(cost);
      return;
    }
    for (int way = choices_[member].first; way < choices_[member].second; ++way) {
      bool fits = --moves_left_ > 0;
      for (std::size_t other = 0; fits && other < member; ++other) {
        fits = !ways_collide(member, way, other, chosen_[other]);
      }
      if (fits) {
        chosen_.push_back(way);
        next_[member] = members_[member].way(way).next;
        combine(cost);
        chosen_.pop_back();
      }
    }
  }

  void offer(Tick cost) {
    if (const auto [known, added] = least_costs_.try_emplace(next_, cost); added || cost < known->second) {
      known->second = cost;
      open_.emplace(-cost, -moves_left_, &*known);
    }
  }

  Dangers& dangers_;
  Cycle cycle_;
  std::int64_t moves_left_;
  Tick remembered_ = 1;
  std::optional<SweepClock> clock_;
  std::deque<Member> members_;
  std::unordered_map<Node, Tick, NodeHash> least_costs_;
  std::priority_queue<std::tuple<Tick, std::int64_t, const std::pair<const Node, Tick>*>> open_;
  std::unordered_map<std::uint64_t, bool> collisions_;
  std::vector<std::pair<int, int>> choices_;
  std::vector<int> chosen_;
  Node next_;
};

}  // namespace

bool collide(Presence a, Presence b, const Dangers& dangers) {
  const double clearance = std::max(a.agent->clearance, b.agent->clearance);
  const auto too_near = [&](std::optional<Cell> p, std::optional<Cell> q) {
    return p && q && (p->x - q->x) * (p->x - q->x) + (p->y - q->y) * (p->y - q->y) <= clearance * clearance &&
           dangers.ground().may_reach(*p, *q);
  };
  const Tick now = std::ssize(a.trail) - 1;
  for (Tick then = std::max<Tick>(now - std::max(a.agent->margin, b.agent->margin), 0); then <= now; ++then) {
    if (too_near(a.trail[now], b.trail[then]) || too_near(a.trail[then], b.trail[now])) {
      return true;
    }
  }
  return dangers.scenario().rules.swaps == Swaps::deadly && trade_places(a, b);
}

JointAnswer solve_jointly(Dangers& dangers, std::int64_t most_moves) { return JointSearch(dangers, most_moves).run(); }

}  // namespace sidestep::reference
