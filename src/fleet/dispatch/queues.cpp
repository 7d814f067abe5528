#include "fleet/dispatch/queues.hpp"

#include <cmath>

namespace sidestep::dispatch {
namespace {

/// For so many units of effort, a visitor waits for a worker that makes no progress, or that finds new stops in the
/// spur.
constexpr std::int64_t longest_hold_up = 64;

Node spur_under(const Worker& worker) { return worker.kind->roads().spur_of(worker.node()); }

/// The spur that it is about to enter, or `none`. It stops far enough off to let another come out.
Node spur_ahead(const Scene& scene, const Worker& worker) {
  const Agent& agent = worker.kind->agent();
  const double gap = std::max(agent.clearance, 2 * agent.radius.value_or(0)) + static_cast<double>(agent.margin);
  int steps = scene.window + static_cast<int>(std::min(std::ceil(gap), 64.0));
  Node spur = none;
  worker.distances->follow(worker.kind->roads(), worker.pose, 0, [&](Arc /*arc*/, Node /*from*/, Node to) {
    spur = worker.kind->roads().spur_of(to);
    return spur == none && --steps > 0;
  });
  return spur;
}

/// Where it is to stop in the spur, or `none` if it is not to go in or is on its way out.
Node stop_in(Node spur, const Worker& worker) {
  const Roads& roads = worker.kind->roads();
  const auto stop = std::ranges::find(worker.errand.stop, spur, [&](Node node) { return roads.spur_of(node); });
  return stop == worker.errand.stop.end() ? none : *stop;
}

}  // namespace

void Queues::add_newcomers(const Scene& scene) {
  std::vector<bool> is_known(scene.workers.size());
  for (const Visitor& visitor : visitors_) {
    is_known[visitor.id] = true;
  }
  for (WorkerId id = 0; id < scene.workers.size(); ++id) {
    const Worker& worker = scene.workers[id];
    if (is_known[id] || worker.errand.aim != Errand::Aim::serve ||
        worker.kind->roads().spur_of(worker.errand.target) == none || spur_under(worker) != none) {
      continue;
    }
    const Node spur = spur_ahead(scene, worker);
    if (const Node stop = spur == none ? none : stop_in(spur, worker); stop != none) {
      visitors_.push_back({id, spur, stop, worker.errand.since, scene.now});
    }
  }
}

void Queues::attend(const Scene& scene) {
  std::erase_if(visitors_, [&](const Visitor& visitor) {
    Worker& worker = scene.workers[visitor.id];
    worker.queues = false;
    return worker.errand.since != visitor.since || worker.errand.stop.empty() || spur_under(worker) != none;
  });
  add_newcomers(scene);
  if (visitors_.empty()) {
    return;
  }
  // By spur, the workers that are in it or have been let in.
  std::multimap<Node, const Worker*> users;
  for (const Worker& worker : scene.workers) {
    if (spur_under(worker) != none && worker.errand.aim == Errand::Aim::serve) {
      users.emplace(spur_under(worker), &worker);
    }
  }
  for (const Visitor& visitor : visitors_) {
    Worker& worker = scene.workers[visitor.id];
    const auto is_in_the_way = [&](const auto& entry) {
      const Worker& user = *entry.second;
      const Node stop = stop_in(visitor.spur, user);
      const bool is_stuck = !user.errand.cause.queues && user.held_up(scene.now) >= longest_hold_up;
      const bool stays_on = user.errand.since > visitor.came + user.kind->pace().ticks_for_units(longest_hold_up);
      // It can follow one that is going further in.
      return !is_stuck && (stop == none || !(stays_on || worker.kind->roads().leads_out(stop, visitor.stop)));
    };
    const auto [first, last] = users.equal_range(visitor.spur);
    if (worker.queues = std::any_of(first, last, is_in_the_way); !worker.queues) {
      users.emplace(visitor.spur, &worker);
    }
  }
}

}  // namespace sidestep::dispatch
