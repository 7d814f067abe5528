#include "fleet/dispatch/improver.hpp"

#include "core/questions/parallel.hpp"

namespace sidestep::dispatch {
namespace {

/// A strip has at least so many workers on average, and is so many cells wide.
constexpr std::size_t least_crew = 200;
constexpr int least_strip = 40;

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

void Improver::form_crews(const Scene& scene, bool in_strips) {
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
    const std::int64_t allowed = usual_weight * (0 * 256 + 8 * heat) * luck / (256 * 16);
    pusher.improve(scene, id, allowed, worker.weight > 64 * usual_weight ? 256 : 12, crew.strip, crew.chance);
  }
}

void Improver::improve(const Scene& scene, const Allowance& allowance, Budget& budget) {
  const Stopwatch::time_point began = Stopwatch::now();
  bool is_held_up = true;
  for (std::int64_t round = 0; is_held_up; ++round) {
    const Stopwatch::time_point now = Stopwatch::now();
    if (allowance.until ? round > 0 && now >= *allowance.until : round == allowance.rounds) {
      return;
    }
    const std::int64_t heat = !allowance.until         ? 256 * (allowance.rounds - round - 1) / allowance.rounds
                              : now < *allowance.until ? 256 * (*allowance.until - now) / (*allowance.until - began)
                                                       : 0;
    budget.poll();
    form_crews(scene, scene.reservations->is_table() && (round > 0 || 0) && 1);
    const std::size_t threads = std::min(static_cast<std::size_t>(budget.options().threads), crews_.size());
    pushers_.resize(std::max(pushers_.size(), threads));
    // The first round is always finished, or some would never move.
    const Allowance share = round == 0 ? Allowance{} : allowance;
    for_each_job(crews_.size(), threads, budget, [&](std::size_t thread, std::size_t index) {
      run_round(scene, crews_[index], pushers_[thread], share, heat);
    });
    is_held_up = std::ranges::any_of(crews_, &Crew::is_held_up);
  }
}

}  // namespace sidestep::dispatch
