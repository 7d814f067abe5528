#include "reference/fleet.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <vector>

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
};

/// The ways in which one agent can spend a tick, whatever the others do.
class Member {
 public:
  Member(Dangers& dangers, const Agent& agent) : dangers_(dangers, agent), graph_(dangers.ground(), agent) {}

  [[nodiscard]] const Agent& agent() const { return graph_.agent(); }
  [[nodiscard]] Cycle cycle() const { return dangers_.cycle(); }

  /// Each has a trail one tick longer.
  std::vector<Part> successors(const Part& part, Tick tick) {
    using enum Part::Phase;
    std::vector<Part> parts;
    const auto add = [&](Part::Phase phase, int state, std::optional<Cell> place) {
      parts.emplace_back(Part{phase, state, part.trail}).trail.push_back(place);
    };
    if (part.phase == stopped || part.phase == gone) {
      add(part.phase, 0, part.phase == stopped ? part.trail.back() : std::nullopt);
      return parts;
    }
    if (part.phase == due && tick < agent().start_tick) {
      add(due, 0, agent().parked ? std::optional{agent().start} : std::nullopt);
      return parts;
    }
    TickRules rules(dangers_, agent(), tick, part.phase == due);
    for (const int end : part.phase == due ? std::vector{graph_.id_of(first_state(dangers_.ground(), agent()))}
                                           : ends(rules, part.state)) {
      const Cell cell = graph_[end].state.cell;
      const bool touches = agent().at_goal == AtGoal::touch;
      const bool arrives = rules.succeeds(graph_, end);
      if (arrives) {
        add(touches ? gone : stopped, 0, cell);
      }
      if (!(arrives && touches) && rules.may_end(graph_[end].state.keys, graph_[end].cell_index)) {
        add(going, graph_.after_tick(end), cell);
      }
    }
    return parts;
  }

 private:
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
};

/// Dijkstra's search, in which a tick costs one for each agent that is going as it begins.
class JointSearch {
 public:
  JointSearch(Dangers& dangers, std::int64_t most_moves)
      : dangers_(dangers), cycle_(dangers.cycle()), moves_left_(most_moves) {
    for (const Agent& agent : dangers.scenario().agents) {
      cycle_.settled = std::max(cycle_.settled, members_.emplace_back(dangers, in_fleet(agent)).cycle().settled);
      remembered_ = std::max(remembered_, agent.margin);
    }
  }

  JointAnswer run() && {
    open_.emplace(0, Node{0, std::vector<Part>(members_.size(), {.trail = Trail(remembered_)})});
    while (!open_.empty() && moves_left_ > 0) {
      const auto entry = open_.extract(open_.begin());
      const Node& node = entry.mapped();
      const auto count = [&](Part::Phase phase) { return std::ranges::count(node.parts, phase, &Part::phase); };
      if (count(Part::Phase::due) + count(Part::Phase::going) == 0) {
        return {true, entry.key()};
      }
      if (least_costs_[key_of(node)] == entry.key()) {
        choices_.clear();
        for (std::size_t i = 0; i < members_.size(); ++i) {
          choices_.push_back(members_[i].successors(node.parts[i], node.tick));
        }
        combine(cycle_.folded(node.tick + 1), entry.key() + count(Part::Phase::going));
      }
    }
    return {.decided = moves_left_ > 0};
  }

 private:
  using Trail = std::vector<std::optional<Cell>>;

  struct Node {
    /// The one to be played next.
    Tick tick = 0;
    std::vector<Part> parts;
  };

  [[nodiscard]] std::vector<int> key_of(const Node& node) const {
    std::vector<int> key{static_cast<int>(node.tick)};
    for (const Part& part : node.parts) {
      key.insert(key.end(), {static_cast<int>(part.phase), part.state});
      for (const std::optional<Cell>& place : part.trail) {
        key.push_back(place ? dangers_.ground().index_of(*place) : -1);
      }
    }
    return key;
  }

  /// Extends `chosen_` by a choice for each further agent.
  void combine(Tick next_tick, Tick cost) {
    const std::size_t member = chosen_.size();
    if (member == members_.size()) {
      offer(next_tick, cost);
      return;
    }
    for (const Part& part : choices_[member]) {
      bool fits = --moves_left_ > 0;
      for (std::size_t other = 0; fits && other < member; ++other) {
        fits = !collide({&members_[member].agent(), part.trail}, {&members_[other].agent(), chosen_[other]->trail},
                        dangers_);
      }
      if (fits) {
        chosen_.push_back(&part);
        combine(next_tick, cost);
        chosen_.pop_back();
      }
    }
  }

  void offer(Tick next_tick, Tick cost) {
    Node node{next_tick, {}};
    for (const Part* part : chosen_) {
      node.parts.push_back({part->phase, part->state, {part->trail.begin() + 1, part->trail.end()}});
    }
    if (const auto [known, added] = least_costs_.try_emplace(key_of(node), cost); added || cost < known->second) {
      known->second = cost;
      open_.emplace(cost, std::move(node));
    }
  }

  Dangers& dangers_;
  Cycle cycle_;
  std::int64_t moves_left_;
  Tick remembered_ = 1;
  std::deque<Member> members_;
  std::multimap<Tick, Node> open_;
  std::map<std::vector<int>, Tick> least_costs_;
  std::vector<std::vector<Part>> choices_;
  std::vector<const Part*> chosen_;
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
