#include "fleet/dispatch/pusher.hpp"

namespace sidestep::dispatch {

bool Pusher::improve(const Scene& scene, WorkerId id, std::int64_t allowed, int searches, Strip strip, Chance& chance) {
  strip_ = strip;
  allowed_ = allowed;
  searches_ = searches;
  safe_through_.reset();
  return run(scene, id, chance);
}

bool Pusher::rescue(const Scene& scene, WorkerId id, Tick safe_through, Chance& chance) {
  strip_ = {};
  allowed_ = INT64_MAX / 2;
  searches_ = 64;
  safe_through_ = safe_through;
  return run(scene, id, chance);
}

bool Pusher::run(const Scene& scene, WorkerId id, Chance& chance) {
  scene_ = &scene;
  chance_ = &chance;
  count_ = 0;
  std::int64_t change = 0;
  const bool is_kept = place(withdraw(id), change, true);
  undo(is_kept ? count_ : 0);
  for (const Withdrawn& entry : std::span{log_}.first(count_)) {
    scene.kept_through[entry.id] = entry.kept_through;
  }
  for (; !bans_.empty(); bans_.pop_back()) {
    scene.kept_through[bans_.back().first] = bans_.back().second;
  }
  return is_kept;
}

std::size_t Pusher::withdraw(WorkerId id) {
  log_.resize(std::max(log_.size(), count_ + 1));
  Withdrawn& entry = log_[count_];
  scene_->reservations->withdraw(id);
  entry.id = id;
  std::swap(entry.plan, scene_->workers[id].plan);
  entry.kept_through = std::exchange(scene_->kept_through[id], forever);
  entry.is_placed = false;
  return count_++;
}

void Pusher::undo(std::size_t first) {
  const auto entries = std::span{log_}.subspan(first, count_ - first);
  for (const Withdrawn& entry : entries) {
    entry.is_placed ? scene_->reservations->withdraw(entry.id) : void();
  }
  for (Withdrawn& entry : entries) {
    std::swap(entry.plan, scene_->workers[entry.id].plan);
    scene_->reservations->add(entry.id);
    scene_->kept_through[entry.id] = entry.kept_through;
  }
  count_ = first;
}

WindowSearch::Terms Pusher::terms_for(std::size_t entry, std::int64_t change, bool is_last) {
  const Worker& worker = scene_->workers[log_[entry].id];
  const Plan& old = log_[entry].plan;
  // Those that it displaces may do better than before, so a chain may run at a loss for a while.
  const std::int64_t room = allowed_ - change;
  const std::int64_t exact = old.regret + (room >= 0 ? room : room - worker.weight + 1) / worker.weight;
  const std::int64_t hopeful = exact + 16;
  const Tick as_before = old.safe_through == forever && !safe_through_ && !worker.kind->has_dangers()
                             ? 0
                             : std::min(old.safe_through, safe_through_.value_or(scene_->far_ahead(worker)));
  return {.most_alone = is_last ? exact : hopeful,
          .most = hopeful,
          .push = static_cast<std::int64_t>(chance_->below(32)) + 1,
          .victims = safe_through_ ? WindowSearch::most_victims : static_cast<std::size_t>(entry == 0 ? 1 : 1),
          .safe_through = entry == 0 ? safe_through_.value_or(as_before) : as_before,
          .is_desperate = safe_through_.has_value(),
          .strip = strip_};
}

bool Pusher::place(std::size_t entry, std::int64_t& change,
                   bool is_last) {  // NOLINT(misc-no-recursion): searches_ bounds it
  const WorkerId id = log_[entry].id;
  Worker& worker = scene_->workers[id];
  WindowSearch::Victims victims;
  for (int tries = 0; (entry == 0 || tries < 100) && searches_-- > 0 &&
                      search_.find(*scene_, id, terms_for(entry, change, is_last), *chance_, worker.plan, victims);
       ++tries) {
    const std::size_t first = count_;
    for (std::size_t i = 0; i < victims.count; ++i) {
      withdraw(victims.meetings[i].other);
    }
    scene_->reservations->add(id);
    log_[entry].is_placed = true;
    std::int64_t sum = change + worker.weight * (worker.plan.regret - log_[entry].plan.regret);
    std::size_t placed = 0;
    while (placed < victims.count && place(first + placed, sum, is_last && placed + 1 == victims.count)) {
      ++placed;
    }
    if (placed == victims.count) {
      change = sum;
      return true;
    }
    scene_->reservations->withdraw(id);
    log_[entry].is_placed = false;
    undo(first);
    // Given more time, it may yet get away.
    const Meeting& failed = victims.meetings[placed];
    bans_.emplace_back(failed.other, std::exchange(scene_->kept_through[failed.other], failed.tick + 0));
  }
  return false;
}

}  // namespace sidestep::dispatch
