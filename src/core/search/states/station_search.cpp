// The two searches of the stations: for the shortest way, and for any order in which the gates can be unlocked.
#include <queue>

#include "core/search/states/station_graph.hpp"

namespace sidestep {
namespace {

constexpr std::uint32_t no_node = UINT32_MAX;

constexpr std::uint32_t steps_added(std::uint32_t a, std::uint32_t b) {
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(std::uint64_t{a} + b, no_steps));
}

/// Of steps and a node, the fewest steps first.
using NodeQueue = std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>>;

}  // namespace

template <class Visitor>
void StationGraph::for_each_rest(InventoryId held, StationId station, Visitor visit) {
  const Place place = stations_[station].place;
  if (!transitions_->is_station(place)) {
    return;
  }
  const Fixtures::Levers levers = motion_->fixtures() != nullptr ? motion_->fixtures()->all_levers(place) : 0;
  const auto visit_if_new = [&](Fixtures::Levers unarmed) {
    const Transitions::Rest rest = transitions_->after_rest(held, place, unarmed);
    if (const InventoryId after = rest.held == held && rest.dwell > 0 ? transitions_->after_dwell(held) : rest.held;
        after != held) {
      visit(after);
    }
  };
  visit_if_new(levers);
  for (Fixtures::Levers lever = 1; lever != 0 && lever <= levers; lever <<= 1U) {
    visit_if_new(levers & ~lever);
  }
}

template <class Visitor>
void StationGraph::for_each_arrival(InventoryId held, StationId station, Visitor visit) {
  if (stations_[station].sources.empty()) {
    for_each_rest(held, station, visit);
  } else if (is_open(stations_[station], (*transitions_)[held])) {
    if (const auto entered = transitions_->after_entry(held, stations_[station].place)) {
      visit(*entered);
    }
  }
}

StationGraph::Layer& StationGraph::layer_of(InventoryId held) {
  while (layers_.size() <= held) {
    memory_.make_room(layers_);
    layers_.emplace_back();
  }
  return layers_[held];
}

std::uint32_t StationGraph::node_of(InventoryId held, StationId station) {
  Layer& layer = layer_of(held);
  if (layer.nodes.empty()) {
    memory_.add(stations_.size() * sizeof(std::uint32_t));
    meter_->spend(stations_.size() / 8);
    layer.nodes.assign(stations_.size(), no_node);
    layer.is_goal = is_goal_ && is_goal_((*transitions_)[held]);
  }
  if (layer.nodes[station] == no_node) {
    memory_.make_room(nodes_);
    layer.nodes[station] = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back({held, station});
  }
  return layer.nodes[station];
}

// A* from the start finds the nodes that matter. The distances back from the goal among those are exact, or else at
// least those by way of a node that was not expanded.
void StationGraph::measure(InventoryId held, Place place, std::uint64_t work) {
  if (stations_.empty()) {
    return;
  }
  NodeQueue queue;
  std::vector<Edge> edges;
  Reservation memory(meter_->budget());
  std::uint32_t shortest = no_steps;
  const auto arrive = [&](InventoryId with, StationId station, std::uint32_t from, std::uint32_t steps) {
    const std::uint32_t id = node_of(with, station);
    Node& node = nodes_[id];
    if (from != no_node) {
      memory.make_room(edges);
      edges.push_back({from, steps, std::exchange(node.first_edge_in, static_cast<std::uint32_t>(edges.size()))});
      steps = steps_added(steps, nodes_[from].steps_so_far);
    }
    if (steps < node.steps_so_far) {
      node.steps_so_far = steps;
      queue.push(paired(steps_added(steps, least_steps(stations_[station].place)), id));
    }
  };
  const auto leave = [&](InventoryId with, Place at, std::span<const Way> ways, std::uint32_t from) {
    for (const Way way : ways) {
      const auto visit = [&](InventoryId after) { arrive(after, way.to, from, way.steps); };
      if (way.to != goal_) {
        stations_[way.to].place == at ? for_each_rest(with, way.to, visit) : for_each_arrival(with, way.to, visit);
      } else if (!is_goal_ && transitions_->is_done(with)) {
        shortest = std::min(shortest, finish_from(from, way.steps));
      }
    }
    meter_->spend(8 + 6 * ways.size());
  };
  leave(held, place, ways_from(place), no_node);
  constexpr std::uint32_t room_for_dodging = 32;
  for (const std::uint64_t enough = meter_->spent() + work;
       !queue.empty() && queue.top() >> 32U <= steps_added(shortest, room_for_dodging + shortest / 16) &&
       meter_->spent() < enough;) {
    const auto id = static_cast<std::uint32_t>(queue.top());
    queue.pop();
    if (layers_[nodes_[id].held].is_goal) {
      shortest = std::min(shortest, nodes_[id].steps_so_far);
    } else if (!std::exchange(nodes_[id].is_expanded, true)) {
      const Station& station = stations_[nodes_[id].station];
      leave(nodes_[id].held, station.place, station.ways, id);
    }
  }
  measure_back(edges);
  is_measured_ = true;
}

/// Notes that a node, or else the start, has a way to the goal. Returns the length of the whole.
std::uint32_t StationGraph::finish_from(std::uint32_t node, std::uint32_t steps) {
  if (node == no_node) {
    return steps;
  }
  nodes_[node].steps_to_go = steps;
  return steps_added(steps, nodes_[node].steps_so_far);
}

void StationGraph::measure_back(const std::vector<Edge>& edges) {
  NodeQueue queue;
  for (std::uint32_t id = 0; id < nodes_.size(); ++id) {
    Node& node = nodes_[id];
    node.steps_to_go = node.is_expanded ? node.steps_to_go : least_steps(stations_[node.station].place);
    if (node.steps_to_go != no_steps) {
      queue.push(paired(node.steps_to_go, id));
    }
  }
  while (!queue.empty()) {
    const Node& node = nodes_[static_cast<std::uint32_t>(queue.top())];
    const bool is_stale = queue.top() >> 32U > node.steps_to_go;
    queue.pop();
    for (std::uint32_t edge = node.first_edge_in; !is_stale && edge != UINT32_MAX; edge = edges[edge].next) {
      const auto [from, steps, next] = edges[edge];
      if (const std::uint32_t through = steps_added(node.steps_to_go, steps); through < nodes_[from].steps_to_go) {
        nodes_[from].steps_to_go = through;
        queue.push(paired(through, from));
      }
    }
    meter_->spend(16);
  }
}

std::uint32_t StationGraph::steps_on(InventoryId held, StationId station) {
  const std::vector<std::uint32_t>& ids = layer_of(held).nodes;
  return ids.empty() || ids[station] == no_node ? least_steps(stations_[station].place)
                                                : nodes_[ids[station]].steps_to_go;
}

std::uint32_t StationGraph::steps_by_stations(InventoryId held, Place place) {
  if (!is_measured_ || held >= layers_.size() || layers_[held].nodes.empty() || layers_[held].is_goal) {
    return least_steps(place);
  }
  if (is_barrier(place)) {
    const auto station = station_at_.find(place);
    return station == station_at_.end() ? least_steps(place) : steps_on(held, station->second);
  }
  if (layers_[held].onward.empty()) {
    std::vector<std::uint32_t> onward(goal_ + 1, no_steps);
    for (StationId station = 0; station < goal_; ++station) {
      for_each_arrival(held, station, [&](InventoryId after) {
        onward[station] = std::min(onward[station], steps_on(after, station));
      });
    }
    onward[goal_] = !is_goal_ && transitions_->is_done(held) ? 0 : no_steps;
    memory_.add(onward.size() * sizeof(std::uint32_t));
    meter_->spend(4 * onward.size());
    layers_[held].onward = std::move(onward);
  }
  std::uint32_t least = no_steps;
  for (const Page& page : pages_[place / no_spot]) {
    least = std::min(least, steps_added(page.steps->at(place % no_spot), layers_[held].onward[page.to]));
  }
  meter_->spend(pages_[place / no_spot].size());
  return least;
}

bool StationGraph::may_finish(InventoryId held, Place place) {
  if (stations_.empty() || is_goal_ || least_steps(place) == no_steps) {
    return least_steps(place) != no_steps;
  }
  // Cells from which the same stations can be reached have the same answer.
  const std::vector<Way> ways = ways_from(place);
  std::vector<StationId> ahead(ways.size());
  std::ranges::transform(ways, ahead.begin(), &Way::to);
  const auto [known, is_new] = finishes_from_.try_emplace({held, ahead}, true);
  if (is_new) {
    memory_.add(96 + ahead.size() * sizeof(StationId));
    Reach start{(*transitions_)[held]};
    if (const auto station = station_at_.find(place); station != station_at_.end() && is_barrier(place)) {
      reach(start, station->second, ahead);
    }
    int tries = 4'096;
    known->second = can_finish(std::move(start), std::move(ahead), tries);
  }
  return known->second;
}

void StationGraph::reach(Reach& reach, StationId station, std::vector<StationId>& ahead) {
  const Place place = stations_[station].place;
  reach.stations.add(station);
  reach.held = motion_->after_rest(std::move(reach.held), motion_->layout().cell_at(place));
  for (const std::uint32_t lever :
       motion_->fixtures() != nullptr ? motion_->fixtures()->on(place).levers : std::vector<std::uint32_t>{}) {
    reach.levers.add(lever);
  }
  // The ways from any other station are among those that led to it.
  for (const Way way : is_barrier(place) ? std::span{stations_[station].ways} : std::span<Way>{}) {
    ahead.push_back(way.to);
  }
  meter_->spend(24);
}

/// Takes all that can be reached, and then tries each gate that it can unlock. True once it has no tries left.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the gates are many
bool StationGraph::can_finish(Reach reach, std::vector<StationId> ahead, int& tries) {
  const Fixtures* fixtures = motion_->fixtures();
  const auto is_locked = [&](const Station& station) {
    return fixtures != nullptr && !std::ranges::all_of(fixtures->on(station.place).locks,
                                                       [&](Key lock) { return reach.held.unlocked.has(lock); });
  };
  for (bool grew = true; std::exchange(grew, false);) {
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows
    for (std::size_t i = 0; i < ahead.size(); ++i) {
      const StationId next = ahead[i];
      if (next == goal_) {
        reach.stations.add(goal_);
      } else if (!reach.stations.has(next) && is_open(stations_[next], reach.held, reach.levers) &&
                 !is_locked(stations_[next])) {
        this->reach(reach, next, ahead);
        grew = true;
      }
    }
    std::erase_if(ahead, [&](StationId station) { return reach.stations.has(station); });
    std::ranges::sort(ahead);
    ahead.erase(std::ranges::unique(ahead).begin(), ahead.end());
  }
  const auto is_reached = [&](const TileSet& stop) {
    return std::ranges::any_of(station_at_, [&](const auto& station) {
      return reach.stations.has(station.second) && shared_cells(stop, patch_of(station.first)).any();
    });
  };
  if (--tries < 0 || (reach.stations.has(goal_) && reach.held.collected.size() == motion_->collect().size() &&
                      std::ranges::all_of(std::span{motion_->via()}.subspan(reach.held.stage), is_reached))) {
    return true;
  }
  std::pair key{reach, ahead};
  if (const auto known = finishes_.find(key); known != finishes_.end()) {
    return known->second;
  }
  const bool finishes = std::ranges::any_of(ahead, [&](StationId gate) {  // NOLINT(misc-no-recursion)
    if (!is_locked(stations_[gate]) || !is_open(stations_[gate], reach.held, reach.levers)) {
      return false;
    }
    Reach further = reach;
    std::vector<StationId> further_ahead = ahead;
    if (!fixtures->unlock(further.held, stations_[gate].place)) {
      return false;
    }
    this->reach(further, gate, further_ahead);
    return can_finish(std::move(further), std::move(further_ahead), tries);
  });
  memory_.add(sizeof key + 64 + reach.held.bytes() + ahead.size() * sizeof(StationId));
  meter_->spend(64);
  return finishes_[std::move(key)] = finishes;
}

}  // namespace sidestep
