#include "fleet/dispatch/navigator.hpp"

#include "core/questions/parallel.hpp"
#include "fleet/dispatch/improver.hpp"

namespace sidestep::dispatch {
namespace {

/// The poses that may be measured in one tick for tables that lead through what has been shut.
constexpr std::size_t haste = 2'000'000;
/// A worker gets distances of its own when it is so near its region, and new ones after so many ticks.
constexpr Price near = 24 * plain_price;
constexpr Tick near_ticks = 16;
/// The flows are those of the last so many routes for each worker. Each tick samples so many steps for each.
constexpr std::size_t routes_each = 4;
constexpr std::size_t steps_each = 4;
/// The most poses that are measured to let lanes form before the first tick.
constexpr std::uint64_t rehearsal = 300 * std::uint64_t{1'000'000};
/// A worker that is at its stop counts for about 1 + 16 / `knee` times one at the mean distance.
constexpr std::int64_t knee = 4;
/// It counts for as much again for each so many steps' time without progress, and so many times over as it leaves a
/// dead end.
constexpr Tick doubling = 64;
constexpr std::int64_t leaving_factor = 8;

/// Of a few of the nodes that are in reach, the one that seems nearest; or `none`.
Node choose_target(const Worker& worker, std::span<const Node> nodes) {
  Kind& kind = *worker.kind;
  std::vector<Node> open;
  std::ranges::copy_if(nodes, std::back_inserter(open),
                       [&](Node node) { return kind.reach().leads(worker.node(), node); });
  std::pair<Price, Node> best{no_price, none};
  for (std::size_t i = 0; i < open.size(); i += open.size() / 16 + 1) {
    best = std::min(best, {kind.guide().towards(open[i]).at(worker.pose), open[i]});
  }
  return best.second;
}

/// Whether it needs distances to its very nodes, and lacks good ones.
bool needs_measuring(const Scene& scene, const Worker& worker, Price beyond) {
  const Reach& reach = worker.kind->reach();
  if (!worker.is_near) {
    const Price distance = worker.distance();
    return distance <= near || distance == no_price || worker.urgency > 0 ||
           reach.component(worker.node()) != reach.component(worker.errand.target);
  }
  // An urgent worker keeps to one way, whatever the traffic does.
  const bool is_old = worker.urgency == 0 && scene.now >= worker.measured + near_ticks &&
                      &worker.own->prices() != worker.kind->guide().prices().get();
  return is_old || (worker.own->limit() != no_price && worker.distance() + beyond / 2 > worker.own->limit());
}

bool is_leaving_dead_end(const Worker& worker) {
  const Roads& roads = worker.kind->roads();
  bool leaves = false;
  if (roads.is_dead_end(worker.node())) {
    worker.distances->follow(roads, worker.pose, 0, [&](Arc /*arc*/, Node from, Node to) {
      leaves = roads.leads_out(from, to);
      return false;
    });
  }
  return leaves;
}

/// Those count for more that are nearly there, have been held up, or must get out before others can get in.
std::int64_t weight_of(const Worker& worker, std::int64_t mean_distance, Tick now) {
  constexpr std::int64_t usual = Improver::usual_weight;
  if (worker.urgency > 0 || worker.errand.aim != Errand::Aim::serve) {
    return worker.urgency > 0 ? worker.urgency : usual / 4;
  }
  const std::int64_t distance = worker.distance();
  const std::int64_t offset = mean_distance * knee / 16 + 1;
  std::int64_t weight = usual * (mean_distance + offset) / (distance + offset);
  weight += weight * std::min<Tick>(worker.held_up(now), 256) / doubling;
  return std::clamp<std::int64_t>(weight, 1, 16 * usual) * (is_leaving_dead_end(worker) ? leaving_factor : 1);
}

}  // namespace

Navigator::Upkeep& Navigator::upkeep_of(Kind& kind) {
  const auto found = std::ranges::find(upkeeps_, &kind, &Upkeep::kind);
  Upkeep& upkeep = found != upkeeps_.end() ? *found : upkeeps_.emplace_back();
  upkeep.kind = &kind;
  return upkeep;
}

void Navigator::survey(Kind& kind, Tick now) {
  if (kind.survey(now)) {
    flows_.resize(kind.roads().nodes(), memory_);
    kind.set_prices(flows_);
    Upkeep& upkeep = upkeep_of(kind);
    upkeep.outdated = kind.guide().tables_in_use();
    upkeep.outdated -= kind.guide().renew(haste / (kind.roads().poses() + 1) + 1);
  }
}

const Distances* Navigator::way_to_park(Kind& kind) {
  Upkeep& upkeep = upkeep_of(kind);
  if (std::exchange(upkeep.park_version, kind.version()) != kind.version()) {
    std::vector<Node> nodes = kind.nodes_among(park_);
    std::erase_if(nodes, [&](Node node) { return kind.reach().is_closed(node); });
    upkeep.to_park.measure(kind.roads(), kind.guide().prices(), nodes, *budget_);
  }
  return &upkeep.to_park;
}

void Navigator::set_errand(Worker& worker, const Errand::Cause& cause, Tick now) {
  const Errand old = std::exchange(worker.errand, {.since = now,
                                                   .origin = worker.pose,
                                                   .cause = cause,
                                                   .nearest = worker.pose,
                                                   .progressed = std::max(now, worker.rests_from)});
  Errand& errand = worker.errand;
  const bool is_same_stop = old.cause.kind != nullptr && old.cause.task == cause.task && old.cause.stop == cause.stop;
  if (is_same_stop) {
    errand.since = old.since;
    errand.progressed = old.cause.queues ? errand.progressed : old.progressed;
  }
  worker.distances = nullptr;
  worker.is_near = false;
  if (cause.task != nullptr) {
    const Job& job = *cause.task->job;
    errand.stop = worker.kind->nodes_among(job.via[cause.stop]);
    std::ranges::sort(errand.stop);
    errand.dwell = cause.stop < job.dwell.size() ? std::min(job.dwell[cause.stop], latest_tick) : 0;
  }
  if (errand.target = cause.queues ? none : choose_target(worker, worker.goals()); errand.target != none) {
    errand.aim = cause.aside != none ? Errand::Aim::stay : Errand::Aim::serve;
  } else if (!cause.queues && !park_.empty() && way_to_park(*worker.kind)->at(worker.pose) != no_price) {
    errand.aim = Errand::Aim::stay;
    worker.distances = way_to_park(*worker.kind);
    worker.is_near = true;
  }
  if (is_same_stop && old.aim == errand.aim) {
    return;
  }
  std::erase_if(worker.plan.moves, [&](const Move& move) { return move.end <= worker.free && !is_step(move.arc); });
  for (Move& move : worker.plan.moves) {
    move.arc = move.arc == serving ? waiting : move.arc;
  }
  if (!worker.kind->agent().wait) {
    worker.plan.safe_through = std::min(worker.plan.safe_through, safe_through(worker));
  }
}

void Navigator::set_errands(const Scene& scene, const Board& board) {
  for (WorkerId id = 0; id < scene.workers.size(); ++id) {
    Worker& worker = scene.workers[id];
    const Task* task = board.task_of(id);
    const Kind& kind = *worker.kind;
    const Errand::Cause cause{task,
                              task == nullptr ? 0 : task->served,
                              &kind,
                              kind.version(),
                              kind.reach().component(worker.node()),
                              worker.aside,
                              worker.queues && worker.aside == none};
    if (cause != worker.errand.cause) {
      set_errand(worker, cause, scene.now);
    }
  }
}

std::size_t Navigator::sample(const Scene& scene, std::size_t steps, bool mixes) {
  const auto is_busy = [](const Worker& worker) { return worker.errand.aim == Errand::Aim::serve; };
  const std::size_t count = scene.workers.size();
  for (std::size_t i = 0, taken = 0; i < count && taken < steps; ++i) {
    const Worker& worker = scene.workers[next_sample_++ % count];
    const Worker& other = mixes ? scene.workers[chance_.below(count)] : worker;
    if (is_busy(worker) && !flows_.is_full()) {
      const Pose from = other.kind == worker.kind ? other.pose : worker.errand.origin;
      const Distances& distances = worker.kind->guide().towards(worker.errand.target);
      taken += 1 + flows_.add_route(worker.kind->roads(), distances, from, chance_.next());
    }
  }
  return static_cast<std::size_t>(std::ranges::count_if(scene.workers, is_busy));
}

void Navigator::rehearse(const Scene& scene) {
  // Without a crowd there is nothing to learn.
  const std::uint64_t most = std::min<std::uint64_t>(scene.workers.size() * scene.workers.size() * 400, rehearsal);
  std::uint64_t spent = 0;
  for (int round = 0; round < 64 && spent < most; ++round) {
    const std::size_t busy = sample(scene, 64 * scene.workers.size(), true);
    flows_.settle(busy, std::min(routes_each * busy, Flows::most_routes));
    for (Upkeep& upkeep : upkeeps_) {
      Kind& kind = *upkeep.kind;
      kind.set_prices(flows_);
      spent += (kind.guide().renew(kind.guide().tables_in_use() / 8 + 1) + 1) * kind.roads().poses();
    }
    for (const Worker& worker : scene.workers) {
      if (worker.errand.target != none) {
        (void)worker.kind->guide().towards(worker.errand.target);
      }
    }
  }
}

void Navigator::renew(Upkeep& upkeep, const Scene& scene, std::size_t busy) {
  Kind& kind = *upkeep.kind;
  const std::size_t poses = kind.roads().poses() + 1;
  const std::size_t share = kind.guide().tables_in_use() / 8 + 1;
  if (upkeep.outdated > 0) {
    const std::size_t renewed = kind.guide().renew(std::min(upkeep.outdated, haste / poses + 1));
    upkeep.outdated = renewed == 0 ? 0 : upkeep.outdated - renewed;
  }
  if (upkeep.due == 0 && upkeep.credit >= 2 * poses && scene.now >= upkeep.priced + 2) {
    flows_.settle(busy, std::clamp<std::size_t>(routes_each * busy, 1, Flows::most_routes));
    kind.set_prices(flows_);
    upkeep.credit -= 2 * poses;
    upkeep.due = share;
    upkeep.priced = scene.now;
  }
  const std::size_t count = std::min<std::size_t>(upkeep.due, static_cast<std::size_t>(upkeep.credit / poses));
  upkeep.credit = std::min<std::uint64_t>(upkeep.credit - kind.guide().renew(count) * poses, 2 * poses);
  upkeep.due -= count;
}

void Navigator::follow_traffic(const Scene& scene, std::uint64_t work) {
  for (const Worker& worker : scene.workers) {
    if (worker.errand.aim == Errand::Aim::serve &&
        (worker.rests_from == scene.now || (worker.plan.regret > 0 && worker.rests_from < scene.now))) {
      flows_.add_visit(worker.node(), worker.rests_from < scene.now);
    }
  }
  const std::size_t busy = sample(scene, steps_each * scene.workers.size(), false);
  for (Upkeep& upkeep : upkeeps_) {
    upkeep.credit += work / upkeeps_.size();
    renew(upkeep, scene, busy);
  }
}

void Navigator::set_distances(const Scene& scene) {
  const auto beyond = static_cast<Price>(3 * scene.window) * plain_price;
  std::vector<Worker*> lacking;
  for (Worker& worker : scene.workers) {
    if (worker.errand.target != none) {
      worker.distances = worker.is_near ? worker.own.get() : &worker.kind->guide().towards(worker.errand.target);
      if (needs_measuring(scene, worker, beyond)) {
        lacking.push_back(&worker);
      }
    }
    if (worker.errand.target == none || !worker.is_near) {
      worker.own.reset();
    }
  }
  const auto threads = std::min(static_cast<std::size_t>(budget_->options().threads), lacking.size() / 8 + 1);
  for_each_job(lacking.size(), threads, *budget_, [&](std::size_t /*thread*/, std::size_t index) {
    Worker& worker = *lacking[index];
    worker.own = worker.own ? std::move(worker.own) : std::make_unique<Distances>();
    worker.own->measure(worker.kind->roads(), worker.kind->guide().prices(), worker.goals(), *budget_, worker.pose,
                        beyond);
    worker.distances = worker.own.get();
    worker.is_near = true;
    worker.measured = scene.now;
  });
}

void Navigator::weigh(const Scene& scene) {
  std::int64_t sum = 0;
  std::int64_t count = 0;
  for (Worker& worker : scene.workers) {
    Errand& errand = worker.errand;
    if (errand.aim == Errand::Aim::serve) {
      const Price distance = worker.distance();
      if (distance == 0 || distance < worker.distances->at(errand.nearest)) {
        errand.nearest = worker.pose;
        errand.progressed = std::max(scene.now, worker.kind->pace().tick_paying(worker.free));
      }
      sum += distance;
      ++count;
    }
    reckon(scene, worker);
  }
  for (Worker& worker : scene.workers) {
    worker.weight = weight_of(worker, sum / std::max<std::int64_t>(count, 1), scene.now);
  }
}

}  // namespace sidestep::dispatch
