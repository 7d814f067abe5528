#include "fleet/dispatch/pusher.hpp"

namespace sidestep::dispatch {
namespace {

/// Those that a worker displaces may do better than before, so a chain may run at such a loss for a while.
constexpr std::int64_t hope = 32;
/// Each search counts a push as costing up to this much, by chance, so that it sometimes goes round instead.
constexpr std::size_t dearest_push = 48;
/// And up to so much more for each unit of the window that is left: one that is pushed late has had time to turn.
constexpr std::size_t dearest_hurry = 8;

}  // namespace

bool Pusher::improve(const Scene& scene, WorkerId id, std::int64_t allowed, int searches, Strip strip, Chance& chance) {
  strip_ = strip;
  allowed_ = allowed;
  searches_ = searches;
  safe_through_.reset();
  return run(scene, id, chance);
}

void Pusher::insist(const Scene& scene, WorkerId id, std::int64_t allowed, int searches, Chance& chance,
                    std::vector<bool>& moved) {
  must_gain_ = true;
  improve(scene, id, allowed, searches, {}, chance);
  must_gain_ = false;
  for (const Withdrawn& entry : std::span{log_}.first(count_)) {
    moved[entry.id] = true;
  }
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
    if (entry.is_placed) {
      scene_->reservations->withdraw(entry.id);
    }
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
  const std::int64_t room = allowed_ - change;
  const std::int64_t most = old.regret + (room >= 0 ? room : room - worker.weight + 1) / worker.weight;
  const Tick wanted = safe_through_.value_or(scene_->far_ahead(worker));
  // A table does not hold what a withdrawn worker has begun, so only a rescue, which needs claims, withdraws several.
  const std::int64_t cap = entry == 0 && must_gain_ ? old.regret - 1 : INT64_MAX;
  return {.most_alone = std::min(is_last ? most : most + hope, cap),
          .most = std::min(most + hope, cap),
          .push = static_cast<std::int64_t>(chance_->below(dearest_push)) + 1,
          .hurry = static_cast<std::int64_t>(chance_->below(dearest_hurry)) + 1,
          .victims = safe_through_ ? WindowSearch::most_victims : 1,
          .safe_through = entry == 0 && safe_through_ ? wanted : std::min(old.safe_through, wanted),
          .is_desperate = safe_through_.has_value(),
          .strip = strip_,
          .window = scene_->window_of(scene_->workers[log_[0].id])};
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than it has searches
bool Pusher::place(std::size_t entry, std::int64_t& change, bool is_last) {
  const WorkerId id = log_[entry].id;
  Worker& worker = scene_->workers[id];
  WindowSearch::Victims victims;
  while (searches_-- > 0 &&
         search_.find(*scene_, id, terms_for(entry, change, is_last), *chance_, worker.plan, victims)) {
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
    bans_.emplace_back(failed.other, std::exchange(scene_->kept_through[failed.other], failed.tick));
  }
  return false;
}

}  // namespace sidestep::dispatch
