#include "fleet/dispatch/improver.hpp"

#include "core/questions/parallel.hpp"

namespace sidestep::dispatch {
namespace {

/// A strip has at least so many workers on average, and is so many cells wide.
constexpr std::size_t least_crew = 200;
constexpr int least_strip = 40;
/// The loss that a chain is typically allowed as a tick's planning begins.
constexpr std::int64_t first_temperature = 4;
/// The searches that one chain may take. One of the first round, or that breaks up a jam, may have to move a whole
/// crowd.
constexpr int usual_searches = 12;
constexpr int first_searches = 300;
/// In the first round, a chain may lose this much for each unit of its first worker's weight, and so much more for
/// each step's time that the worker has been held up.
constexpr std::int64_t insistence = 30;
constexpr std::int64_t obstinacy = 32;

}  // namespace

void Improver::keep_firm_moves(const Scene& scene) {
  for (std::size_t id = 0; id < scene.workers.size(); ++id) {
    scene.kept_through[id] = scene.reservations->is_table() ? scene.workers[id].free / whole : scene.now;
  }
}

void Improver::rescue(const Scene& scene, Budget& budget) {
  keep_firm_moves(scene);
  for (WorkerId id = 0; id < scene.workers.size() && !scene.reservations->is_table(); ++id) {
    const Worker& worker = scene.workers[id];
    const Tick safe = worker.plan.safe_through;
    if (safe >= scene.far_ahead(worker, Scene::lookahead / 2) || safe >= worker.firmly_safe_through) {
      continue;
    }
    // If it cannot be safe for long, a little longer will do.
    const int tries = safe <= scene.far_ahead(worker, 2) ? 8 : 1;
    for (Tick more = scene.far_ahead(worker) - safe; more > 0 && worker.plan.safe_through == safe; more /= 2) {
      for (int i = 0; i < tries && !pushers_[0].rescue(scene, id, safe + more, chance_); ++i) {
        budget.poll();
      }
    }
  }
}

void Improver::run_by_priority(const Scene& scene, Budget& budget) {
  keep_firm_moves(scene);
  std::vector<std::tuple<std::int64_t, Price, WorkerId>> order;
  for (WorkerId id = 0; id < scene.workers.size(); ++id) {
    order.emplace_back(-scene.workers[id].weight, scene.workers[id].distance(), id);
  }
  std::ranges::sort(order);
  std::vector<bool> moved(order.size());
  Meter meter(budget);
  for (const auto& [rank, distance, id] : order) {
    if (const Worker& worker = scene.workers[id]; worker.plan.regret > 0 && !moved[id]) {
      meter.spend(256);
      const std::int64_t allowed =
          worker.errand.aim == Errand::Aim::serve
              ? (insistence + obstinacy * std::min<Tick>(worker.held_up(scene.now), 64)) * worker.weight
              : 0;
      pushers_[0].insist(scene, id, allowed, first_searches, chance_, moved);
    }
    scene.kept_through[id] = scene.workers[id].errand.aim == Errand::Aim::serve || scene.workers[id].urgency > 0
                                 ? forever
                                 : scene.kept_through[id];
  }
}

void Improver::form_crews(const Scene& scene) {
  const bool in_strips = scene.reservations->is_table();
  Rect area{INT_MAX, INT_MAX, 0, 0};
  for (const Worker& worker : scene.workers.first(in_strips ? scene.workers.size() : 1)) {
    const Cell cell = scene.nodes->cell(worker.node());
    area = {std::min(area.x, cell.x), std::min(area.y, cell.y), std::max(area.width, cell.x),
            std::max(area.height, cell.y)};
  }
  const bool is_wide = area.width - area.x >= area.height - area.y;
  const auto axis = is_wide ? &Cell::x : &Cell::y;
  const int length = is_wide ? area.width - area.x : area.height - area.y;
  const int strips = std::min(length / least_strip, static_cast<int>(scene.workers.size() / least_crew));
  const int width = length / std::max(strips, 1) + 1;
  const int first = (is_wide ? area.x : area.y) - static_cast<int>(chance_.below(static_cast<std::size_t>(width)));
  crews_.resize(strips < 2 ? 1 : static_cast<std::size_t>(strips) + 1);
  for (std::size_t i = 0; i < crews_.size(); ++i) {
    const int from = first + static_cast<int>(i) * width;
    crews_[i].strip = strips < 2 ? Strip{} : Strip{axis, from, from + width};
    crews_[i].workers.clear();
    crews_[i].chance = Chance(chance_.next());
  }
  keep_firm_moves(scene);
  for (WorkerId id = 0; id < scene.workers.size(); ++id) {
    const Worker& worker = scene.workers[id];
    Crew& crew =
        crews_[strips < 2 ? 0 : static_cast<std::size_t>((scene.nodes->cell(worker.node()).*axis - first) / width)];
    const auto is_inside = [&](const Move& move) {
      return crew.strip.has(scene.nodes->cell(worker.kind->roads().node_of(move.pose)));
    };
    if (strips < 2 || std::ranges::all_of(worker.plan.moves, is_inside)) {
      crew.workers.push_back(id);
    } else {
      scene.kept_through[id] = forever;
    }
  }
}

void Improver::run_round(const Scene& scene, Crew& crew, Pusher& pusher, const Allowance& allowance,
                         std::int64_t heat) {
  crew.chance.shuffle(crew.workers);
  crew.is_held_up = false;
  std::size_t count = 0;
  for (const WorkerId id : crew.workers) {
    const Worker& worker = scene.workers[id];
    if (worker.plan.regret == 0) {
      continue;
    }
    crew.is_held_up = true;
    if (allowance.until && ++count % 32 == 0 && Stopwatch::now() >= *allowance.until) {
      return;
    }
    // About exponential, and the same on every machine.
    const std::uint64_t bits = crew.chance.next();
    const auto luck = static_cast<std::int64_t>(16 * static_cast<unsigned>(std::countl_zero(bits)) + bits % 16);
    const std::int64_t allowed = usual_weight * first_temperature * heat * luck / (256 * 16);
    pusher.improve(scene, id, allowed, worker.urgency > 0 ? first_searches : usual_searches, crew.strip, crew.chance);
  }
}

void Improver::improve(const Scene& scene, const Allowance& allowance, Budget& budget) {
  const Stopwatch::time_point began = Stopwatch::now();
  run_by_priority(scene, budget);
  bool is_held_up = true;
  for (std::int64_t round = 1; is_held_up; ++round) {
    const Stopwatch::time_point now = Stopwatch::now();
    if (allowance.until ? now >= *allowance.until : round == allowance.rounds) {
      return;
    }
    const std::int64_t heat = !allowance.until         ? 256 * (allowance.rounds - round - 1) / allowance.rounds
                              : now < *allowance.until ? 256 * (*allowance.until - now) / (*allowance.until - began)
                                                       : 0;
    budget.poll();
    form_crews(scene);
    const std::size_t threads = std::min(static_cast<std::size_t>(budget.options().threads), crews_.size());
    pushers_.resize(std::max(pushers_.size(), threads));
    for_each_job(crews_.size(), threads, budget, [&](std::size_t thread, std::size_t index) {
      run_round(scene, crews_[index], pushers_[thread], allowance, heat);
    });
    is_held_up = std::ranges::any_of(crews_, &Crew::is_held_up);
  }
}

}  // namespace sidestep::dispatch
