#include "fleet/dispatch/jams.hpp"

#include <set>

#include "fleet/holds.hpp"

namespace sidestep::dispatch {
namespace {

/// The weights of the oldest leader and of the others, and by how much one that is sent aside outweighs its leader.
constexpr std::int64_t first_weight = std::int64_t{1} << 30U;
constexpr std::int64_t other_weight = std::int64_t{1} << 16U;
constexpr std::int64_t aside_factor = 64;

constexpr int tries_in_a_turn = 4;
/// Leaders cost the others dear, so there are few.
constexpr std::size_t least_leaders = 1;

Tick patience_of(const Scene& scene, const Worker& worker) {
  const Roads& roads = worker.kind->roads();
  const Parts turns = 4 * std::min(roads.effort(turning), 1'024 * whole);
  return worker.kind->pace().ticks_for_units((scene.reservations->is_table() ? 1 : 6) * scene.window + turns / whole) +
         2 * std::min(worker.kind->agent().margin, latest_tick);
}

/// Whether the two could not both stand on these cells.
bool are_too_near(const Worker& a, Cell a_cell, const Worker& b, Cell b_cell) {
  const Agent& one = a.kind->agent();
  const Agent& other = b.kind->agent();
  const double distance = std::max({one.clearance, other.clearance, sum_of_radii(one, other) - 1e-6});
  return within_reach(a_cell.x - b_cell.x, a_cell.y - b_cell.y, distance);
}

std::vector<Cell> route_of(const Scene& scene, const Worker& worker) {
  std::vector<Cell> route{scene.nodes->cell(worker.node())};
  worker.distances->follow(worker.kind->roads(), worker.pose, 0, [&](Arc /*arc*/, Node /*from*/, Node to) {
    route.push_back(scene.nodes->cell(to));
    return route.size() < 256;
  });
  return route;
}

/// The first worker on the next few cells of a route.
WorkerId first_in_the_way(const Scene& scene, const Worker& leader, std::span<const Cell> route) {
  for (const Cell cell : route.first(std::min(route.size(), static_cast<std::size_t>(scene.window)))) {
    for (WorkerId id = 0; id < scene.workers.size(); ++id) {
      const Worker& other = scene.workers[id];
      if (&other != &leader && are_too_near(leader, cell, other, scene.nodes->cell(other.node()))) {
        return id;
      }
    }
  }
  return none;
}

/// The nearest nodes that are clear of the leader's route, and past a fork at which the leader can let it by.
std::vector<Node> refuges_for(const Scene& scene, const Worker& worker, const Worker& leader,
                              std::span<const Cell> route, std::size_t most) {
  const Kind& kind = *worker.kind;
  std::vector<std::pair<Node, bool>> queue{{worker.node(), false}};
  std::set<Node> seen{worker.node()};
  std::vector<Node> found;
  std::vector<Node> neighbours;
  for (std::size_t i = 0; i < queue.size() && found.size() < most; ++i) {
    const auto [node, is_past_fork] = queue[i];
    const auto is_near = [&, here = scene.nodes->cell(node)](Cell cell) {
      return are_too_near(leader, cell, worker, here);
    };
    if (is_past_fork && std::ranges::none_of(route, is_near)) {
      found.push_back(node);
    }
    kind.roads().neighbours_of(node, neighbours);
    kind.roads().for_each_arc(node, [&, forks = is_past_fork || neighbours.size() > 2](Arc /*arc*/, Node to) {
      if (kind.reach().component(to) == kind.reach().component(worker.node()) && seen.insert(to).second) {
        queue.emplace_back(to, forks);
      }
    });
  }
  return found;
}

}  // namespace

void Jams::send_aside(const Scene& scene, Leader& leader) {
  const Worker& worker = scene.workers[leader.id];
  const std::vector<Cell> route = route_of(scene, worker);
  const WorkerId id = first_in_the_way(scene, worker, route);
  if (id == none || scene.workers[id].urgency > worker.urgency) {
    return;
  }
  // Each failure widens the choice.
  const auto most = std::size_t{1} << static_cast<unsigned>(std::min(leader.tries + 2 * led_[leader.id].second, 8));
  const std::vector<Node> refuges = refuges_for(scene, scene.workers[id], worker, route, most);
  if (!refuges.empty()) {
    scene.workers[id].aside = refuges[chance_.below(refuges.size())];
    leader.aside.emplace_back(id, no_price);
  }
}

bool Jams::help(const Scene& scene, Leader& leader) {
  const Worker& worker = scene.workers[leader.id];
  if (worker.errand.aim != Errand::Aim::serve || worker.errand.since != leader.since || worker.aside != none) {
    return false;
  }
  if (worker.errand.progressed > leader.helped) {
    leader.tries = led_[leader.id].second = 0;
    leader.helped = worker.errand.progressed;
  }
  // It waits for as long as it regains ground, or one that it has sent aside gets nearer.
  if (worker.distance() < leader.nearest) {
    leader.nearest = worker.distance();
    leader.helped = std::max({leader.helped, scene.now, worker.rests_from});
  }
  Tick patience = patience_of(scene, worker);
  for (auto& [id, nearest] : leader.aside) {
    const Worker& other = scene.workers[id];
    patience = std::max(patience, patience_of(scene, other));
    if (other.is_near && other.errand.cause.aside != none && other.distance() < nearest) {
      nearest = other.distance();
      leader.nearest = no_price;
      leader.helped = std::max(scene.now, other.rests_from);
    }
  }
  if (scene.now < leader.helped + patience) {
    return true;
  }
  leader.helped = scene.now;
  for (const auto& [id, nearest] : std::exchange(leader.aside, {})) {
    scene.workers[id].aside = none;
    scene.workers[id].urgency = 0;
  }
  if (leader.tries == tries_in_a_turn) {
    ++led_[leader.id].second;
    return false;
  }
  send_aside(scene, leader);
  ++leader.tries;
  return true;
}

void Jams::promote(const Scene& scene) {
  std::pair<Tick, WorkerId> longest{forever, none};
  for (WorkerId id = 0; id < scene.workers.size(); ++id) {
    const Worker& worker = scene.workers[id];
    const Tick since = std::max(worker.errand.progressed, led_[id].first);
    if (worker.errand.aim == Errand::Aim::serve && worker.urgency == 0 && since < longest.first &&
        scene.now >= since + 2 * patience_of(scene, worker)) {
      longest = {since, id};
    }
  }
  if (longest.second != none) {
    leaders_.push_back({longest.second, scene.workers[longest.second].errand.since, scene.now});
  }
}

void Jams::attend(const Scene& scene) {
  led_.resize(scene.workers.size());
  std::vector<Leader> leaders = std::exchange(leaders_, {});
  for (Leader& leader : leaders) {
    if (help(scene, leader)) {
      leaders_.push_back(std::move(leader));
      continue;
    }
    led_[leader.id].first = scene.now;
    for (const auto& [id, nearest] : leader.aside) {
      scene.workers[id].aside = none;
    }
  }
  if (leaders_.size() < least_leaders + scene.workers.size() / 1'000) {
    promote(scene);
  }
  for (Worker& worker : scene.workers) {
    worker.urgency = 0;
  }
  for (const Leader& leader : leaders_) {
    const std::int64_t weight = &leader == leaders_.data() ? first_weight : other_weight;
    scene.workers[leader.id].urgency = std::max(scene.workers[leader.id].urgency, weight);
    for (const auto& [id, nearest] : leader.aside) {
      // Once it is out of the way, it need only keep so.
      scene.workers[id].urgency = nearest == 0 ? weight / aside_factor : weight * aside_factor;
    }
  }
}

}  // namespace sidestep::dispatch
