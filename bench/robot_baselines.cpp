#include "robot_baselines.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace sidestep::bench {
namespace {

std::vector<std::vector<int>> numbered_routes(const Scenario& scenario, const Board& board) {
  std::vector<std::vector<int>> routes;
  for (const Hazard& hazard : scenario.hazards) {
    routes.emplace_back();
    for (const Waypoint& waypoint : std::get<Mover>(hazard).route) {
      routes.back().push_back(board.index_of(waypoint.at));
    }
  }
  return routes;
}

int place_on(const std::vector<int>& route, int tick) { return route[std::min<std::size_t>(tick, route.size() - 1)]; }

/// The bit of the direction from one cell to the other; none if they are the same.
unsigned direction_bit(const Board& board, int from, int to) {
  const auto offsets = board.offsets();
  return (1U << (std::find(offsets.begin(), offsets.end(), to - from) - offsets.begin())) & 15U;
}

/// The first tick from which no robot is on the cell.
int clearing_tick(const std::vector<std::vector<int>>& routes, int cell) {
  int tick = 0;
  for (const std::vector<int>& route : routes) {
    const auto after = static_cast<int>(route.rend() - std::find(route.rbegin(), route.rend(), cell));
    tick = std::max(tick, route.back() == cell ? never : after);
  }
  return tick;
}

using ByHeading = std::array<Effort, 4>;

void lower(Effort& best, Effort other) {
  best = {std::min(best.steps, other.steps), std::min(best.turns, other.turns)};
}

/// Way 4 is a wait.
void lower_by_move(ByHeading& best, const ByHeading& before, unsigned way) {
  for (unsigned heading = 0; heading < 4; ++heading) {
    const auto [steps, turns] = before[heading];
    lower(best[way < 4 ? way : heading],
          way < 4 ? Effort{steps + 1, turns + (way == heading ? 0 : 1)} : before[heading]);
  }
}

}  // namespace

TimedBfs::TimedBfs(const Scenario& scenario) : board_(scenario.grid), routes_(numbered_routes(scenario, board_)) {
  for (const std::vector<int>& route : routes_) {
    last_move_ = std::max(last_move_, static_cast<int>(route.size()));
  }
}

std::optional<Tick> TimedBfs::solve(const Agent& agent) const {
  const int goal = board_.index_of(only_cell(agent.goal));
  const int goal_clears = clearing_tick(routes_, goal);
  std::vector<int> closed_at(board_.size(), 0);
  std::vector<unsigned> exits(board_.size(), 0);
  std::vector<int> wave{board_.index_of(agent.start)};
  std::vector<int> before;
  for (int tick = 1; tick <= last_move_ + 1 || wave.size() > before.size(); ++tick) {
    for (const std::vector<int>& route : routes_) {
      closed_at[place_on(route, tick)] = tick;
      exits[place_on(route, tick - 1)] |= direction_bit(board_, place_on(route, tick - 1), place_on(route, tick));
    }
    const bool goal_free = tick >= goal_clears;
    before.swap(wave);
    wave.clear();
    for (const int cell : before) {
      for (unsigned way = 0; way < 5; ++way) {
        const int next = way < 4 ? cell + board_.offsets()[way] : cell;
        if (board_.is_floor(next) && closed_at[next] != tick && ((exits[next] >> (way ^ 1U)) & 1U) == 0) {
          closed_at[next] = tick;
          wave.push_back(next);
        }
      }
    }
    if (goal_free && closed_at[goal] == tick) {
      return tick;
    }
    for (const std::vector<int>& route : routes_) {
      exits[place_on(route, tick - 1)] = 0;
    }
  }
  return std::nullopt;
}

Effort TimedBfs::least_effort(const Agent& agent, int arrival) const {
  constexpr Effort none{never, never};
  const std::vector<int> to_go = board_.flood(board_.index_of(only_cell(agent.goal)));
  std::unordered_map<int, ByHeading> wave{{board_.index_of(agent.start), {}}};
  for (int tick = 1; tick <= arrival; ++tick) {
    std::unordered_map<int, unsigned> exits;
    std::unordered_set<int> closed;
    for (const std::vector<int>& route : routes_) {
      closed.insert(place_on(route, tick));
      exits[place_on(route, tick - 1)] |= direction_bit(board_, place_on(route, tick - 1), place_on(route, tick));
    }
    for (const auto& [cell, efforts] : std::exchange(wave, {})) {
      for (unsigned way = 0; way < 5; ++way) {
        const int next = way < 4 ? cell + board_.offsets()[way] : cell;
        if (tick + to_go[next] > arrival || closed.contains(next) || ((exits[next] >> (way ^ 1U)) & 1U) != 0) {
          continue;
        }
        lower_by_move(wave.try_emplace(next, ByHeading{none, none, none, none}).first->second, efforts, way);
      }
    }
  }
  Effort least = none;
  for (const Effort effort : wave.at(board_.index_of(only_cell(agent.goal)))) {
    lower(least, effort);
  }
  return least;
}

SafeIntervalAStar::SafeIntervalAStar(const Scenario& scenario) : board_(scenario.grid) {
  std::vector<std::tuple<int, int, unsigned>> visits;  // cell, tick, the way out or 0 if it parks
  for (const std::vector<int>& route : numbered_routes(scenario, board_)) {
    for (int tick = 0; tick < std::ssize(route); ++tick) {
      visits.emplace_back(route[tick], tick, direction_bit(board_, route[tick], place_on(route, tick + 1)));
    }
  }
  std::sort(visits.begin(), visits.end());
  auto visit = visits.begin();
  for (int cell = 0; cell <= board_.size(); ++cell) {
    first_node_.push_back(static_cast<int>(nodes_.size()));
    Node gap{.cell = cell, .last = never};
    for (; visit != visits.end() && std::get<0>(*visit) == cell; ++visit) {
      const auto [same_cell, tick, way_out] = *visit;
      if (tick > gap.first) {
        nodes_.push_back({cell, gap.first, tick - 1, gap.exits});
      }
      gap.exits = (tick + 1 == gap.first ? gap.exits : 0) | way_out;
      gap.first = std::max(gap.first, way_out == 0 ? never : tick + 1);
    }
    if (cell < board_.size() && board_.is_floor(cell) && gap.first != never) {
      nodes_.push_back(gap);
    }
  }
}

void SafeIntervalAStar::reach(int node, int arrival, int parent) {
  Node& to = nodes_[node];
  if (to.query != query_ || arrival < to.arrival) {
    std::tie(to.query, to.arrival, to.parent) = std::tuple{query_, arrival, parent};
    const Cell cell = board_.cell_of(to.cell);
    open_.push_back({arrival + std::abs(cell.x - goal_.x) + std::abs(cell.y - goal_.y), arrival, node});
    std::push_heap(open_.begin(), open_.end());
  }
}

void SafeIntervalAStar::expand(int node) {
  const Node from = nodes_[node];
  for (unsigned way = 0; way < 4; ++way) {
    const int cell = from.cell + board_.offsets()[way];
    for (int next = first_node_[cell]; next < first_node_[cell + 1] && nodes_[next].first <= from.last + 1; ++next) {
      const Node& to = nodes_[next];
      const int arrival = std::max(from.arrival + 1, to.first);
      // A robot that swaps takes the cell behind, so leaving a tick later is no way round it.
      if (arrival <= to.last && (arrival > to.first || ((to.exits >> (way ^ 1U)) & 1U) == 0)) {
        reach(next, arrival, node);
      }
    }
  }
}

std::optional<Tick> SafeIntervalAStar::solve(const Agent& agent) {
  ++query_;
  goal_ = only_cell(agent.goal);
  open_.clear();
  for (reach(first_node_[board_.index_of(agent.start)], 0, -1); !open_.empty();) {
    std::pop_heap(open_.begin(), open_.end());
    const Open best = open_.back();
    open_.pop_back();
    const Node& node = nodes_[best.node];
    if (node.cell == board_.index_of(goal_) && node.last == never) {
      plan_.clear();
      for (int step = best.node; step >= 0; step = nodes_[step].parent) {
        plan_.push_back(step);
      }
      return node.arrival;
    }
    if (best.arrival == node.arrival) {
      expand(best.node);
    }
  }
  return std::nullopt;
}

}  // namespace sidestep::bench
