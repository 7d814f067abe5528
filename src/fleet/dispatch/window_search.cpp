#include "fleet/dispatch/window_search.hpp"

namespace sidestep::dispatch {
namespace {

constexpr std::int64_t most_regret = 1 << 20;
constexpr std::size_t most_labels = 16'000;

Parts horizon_of(const Scene& scene, const Worker& worker) {
  return worker.kind->pace().after(scene.now) + scene.window * whole;
}

/// What a move from a pose loses against the guide's cheapest way. `is_done` says that it has no errand left.
std::int64_t regret_of(const Scene& scene, const Worker& worker, Parts horizon, const Move& before, const Move& move,
                       bool is_done) {
  const Roads& roads = worker.kind->roads();
  std::int64_t regret = 0;
  if (move.arc == staying) {
    // One that is made to move had best end where few pass.
    const Node node = roads.node_of(move.pose);
    const bool is_pushed = worker.errand.aim == Errand::Aim::idle && node != worker.node();
    return is_pushed && scene.flows->into(node) > scene.flows->into(worker.node()) / 2 ? plain_price : 0;
  }
  if (is_done) {
    return is_step(move.arc) ? 2 : move.arc == turning ? 1 : 0;
  }
  if (move.arc == waiting || move.arc == serving) {
    const bool is_there =
        move.arc == serving || (worker.errand.aim == Errand::Aim::stay && worker.distances->at(move.pose) == 0);
    regret = is_there ? 0 : 16 * (std::min(move.end, std::max(horizon, before.end + whole)) - before.end) / whole;
  } else {
    const Distances& distances = *worker.distances;
    regret = std::int64_t{distances.prices().of(move.arc)} + distances.at(move.pose) - distances.at(before.pose);
    regret = std::clamp<std::int64_t>(regret, 0, most_regret / 64);
  }
  // A later loss may yet be mended. Past the window, only safety is planned for.
  const std::int64_t left = (horizon - before.end) / whole;
  return before.end >= horizon ? (regret + 3) / 4 : regret + regret * left * 2 / 64;
}

/// The first tick of a move at which its worker would be caught, or `forever`.
Tick caught_at(Kind& kind, Parts begin, const Move& move) {
  const Tick first = kind.pace().tick_of(begin);
  if (move.arc == staying && !kind.agent().wait) {
    return first;
  }
  if (!kind.has_dangers()) {
    return forever;
  }
  const Tick until = kind.safe_until(kind.roads().node_of(move.pose), first);
  if (until > first && is_step(move.arc) && kind.is_cut(move.arc, first)) {
    return first;
  }
  return move.arc == staying || until < kind.pace().tick_of(move.end) ? until : forever;
}

Tick before_tick(Tick tick) { return tick == forever ? forever : tick - 1; }

}  // namespace

void reckon(const Scene& scene, Worker& worker) {
  const Parts horizon = horizon_of(scene, worker);
  Move last{waiting, worker.pose, worker.free};
  bool is_done = worker.distances == nullptr;
  worker.plan.regret = 0;
  const auto take = [&](const Move& move) {
    worker.plan.regret += regret_of(scene, worker, horizon, last, move, is_done);
    is_done = is_done || move.arc == serving;
    last = move;
  };
  std::ranges::for_each(worker.plan.moves, take);
  while (last.end < horizon) {
    take({waiting, last.pose, (last.end / whole + 1) * whole});
  }
  take({staying, last.pose, never});
}

Tick safe_through(const Worker& worker) {
  Tick caught = forever;
  Move last{waiting, worker.pose, worker.free};
  for (const Move& move : worker.plan.moves) {
    const bool loiters = move.arc == waiting && !worker.kind->agent().wait;
    caught =
        std::min(caught, loiters ? worker.kind->pace().tick_of(last.end) : caught_at(*worker.kind, last.end, move));
    last = move;
  }
  caught = std::min(caught, caught_at(*worker.kind, last.end, {staying, last.pose, never}));
  return std::min(before_tick(caught), worker.firmly_safe_through);
}

inline int WindowSearch::depth_of(Parts effort) const {
  return static_cast<int>(std::min<Parts>((effort - worker_->free) / whole, 63));
}

inline void WindowSearch::push(std::uint16_t index) {
  const Label& label = labels_[index];
  noise_ = noise_ * 6'364'136'223'846'793'005U + 1;
  const auto shallowness = static_cast<std::uint64_t>(63 - depth_of(label.move.end));
  heap_.push_back(static_cast<std::uint64_t>(label.cost) << 32U | shallowness << 26U | noise_ >> 54U << 16U | index);
  std::ranges::push_heap(heap_, std::greater{});
}

inline bool WindowSearch::is_new(const Label& label, bool notes) {
  const std::uint64_t state = static_cast<std::uint64_t>(label.move.end - worker_->free) / 1'024 << 3U |
                              victims_[label.victims].count << 1U | (label.is_done ? 1U : 0U);
  const std::uint64_t key = (state << 32U ^ label.move.pose) * 0x9E37'79B9'7F4A'7C15U + searches_;
  std::uint64_t& entry = seen_[key >> 53U];
  return (notes ? std::exchange(entry, key) : entry) != key;
}

inline void WindowSearch::offer(std::uint16_t parent, const Move& move) {
  Label label = labels_[parent];
  const auto regret =
      static_cast<std::int32_t>(regret_of(*scene_, *worker_, horizon_, label.move, move, label.is_done));
  label.move = move;
  label.regret += regret;
  label.cost += regret;
  label.parent = parent;
  label.is_done = label.is_done || move.arc == serving;
  label.has_stepped = label.has_stepped || is_step(move.arc);
  label.is_tested = false;
  if (label.regret <= terms_->most && labels_.size() < most_labels && (move.arc == staying || is_new(label, false))) {
    labels_.push_back(label);
    push(static_cast<std::uint16_t>(labels_.size() - 1));
  }
}

void WindowSearch::expand(std::uint16_t index) {
  const Label label = labels_[index];
  const Kind& kind = *worker_->kind;
  const Roads& roads = kind.roads();
  const auto [arc, pose, end] = label.move;
  if (!label.is_done && worker_->errand.aim == Errand::Aim::serve && worker_->is_near &&
      worker_->distances->at(pose) == 0 && (is_step(arc) || index == 0)) {
    const Tick rests_from = label.has_stepped ? kind.pace().tick_paying(end) : worker_->rests_from;
    offer(index, {serving, pose, std::max(kind.pace().after(worker_->served_at(rests_from, scene_->now + 1)), end)});
    if (index == 0 && worker_->errand.dwell > 0 && !terms_->is_desperate) {
      return;
    }
  }
  if (end >= horizon_) {
    offer(index, {staying, pose, never});
    if (scene_->reservations->is_table() || depth_of(end) > Scene::lookahead) {
      return;
    }
  }
  if (kind.agent().wait) {
    offer(index, {waiting, pose, (end / whole + 1) * whole});
  }
  const Pose turned_from = arc == turning ? labels_[label.parent].move.pose : none;
  const std::uint32_t component = kind.reach().component(roads.node_of(pose));
  const bool may_leave = terms_->is_desperate || (worker_->is_near && !label.is_done);
  roads.for_each_move(pose, [&](Arc next, Pose to) {
    if (to != turned_from && (may_leave || next == turning || kind.reach().component(roads.node_of(to)) == component)) {
      offer(index, {next, to, std::min(end + roads.effort(next), never / 2)});
    }
  });
}

inline bool WindowSearch::may_displace(Label& label, const Meeting& meeting) {
  if (meeting.is_firm || meeting.tick <= scene_->kept_through[meeting.other]) {
    return false;
  }
  Victims victims = victims_[label.victims];
  for (std::size_t i = 0; i < victims.count; ++i) {
    if (victims.meetings[i].other == meeting.other) {
      return true;
    }
  }
  if (victims.count == terms_->victims) {
    return false;
  }
  victims.meetings[victims.count++] = meeting;
  label.victims = static_cast<std::uint16_t>(victims_.size());
  victims_.push_back(victims);
  const std::int64_t cost = terms_->push * scene_->workers[meeting.other].weight / worker_->weight;
  label.cost += static_cast<std::int32_t>(std::min(cost, most_regret));
  return true;
}

inline bool WindowSearch::passes(Label& label) {
  const Move& before = labels_[label.parent].move;
  Kind& kind = *worker_->kind;
  const Node to = kind.roads().node_of(label.move.pose);
  if (terms_->strip.first != INT_MIN && !terms_->strip.has(scene_->nodes->cell(to))) {
    return false;
  }
  if (!scene_->reservations->is_table()) {
    const Tick caught = caught_at(kind, before.end, label.move);
    if (caught != forever && (label.move.arc != staying || caught <= terms_->safe_through)) {
      return false;
    }
  }
  return scene_->reservations->all_met(id_, kind.roads().node_of(before.pose), to, before.end, label.move,
                                       [&](const Meeting& meeting) { return may_displace(label, meeting); });
}

bool WindowSearch::find(const Scene& scene, WorkerId id, const Terms& terms, Chance& chance, Plan& plan,
                        Victims& victims) {
  scene_ = &scene;
  worker_ = &scene.workers[id];
  id_ = id;
  terms_ = &terms;
  noise_ = chance.next();
  horizon_ = horizon_of(scene, *worker_);
  ++searches_;
  labels_.assign(1, {.move = {waiting, worker_->pose, worker_->free}, .is_done = worker_->distances == nullptr});
  victims_.resize(1);
  heap_.clear();
  for (expand(0); !heap_.empty();) {
    std::ranges::pop_heap(heap_, std::greater{});
    const auto index = static_cast<std::uint16_t>(heap_.back());
    heap_.pop_back();
    Label& label = labels_[index];
    const bool is_last = label.move.arc == staying;
    // A move is tested only when it comes up, which most never do.
    if (const std::int32_t cost = label.cost; !std::exchange(label.is_tested, true)) {
      if ((!is_last && !is_new(label, false)) || !passes(label)) {
        continue;
      }
      if (label.cost != cost) {
        push(index);
        continue;
      }
    }
    if (!is_last) {
      is_new(label, true) ? expand(index) : void();
    } else if (label.victims != 0 || label.regret <= terms.most_alone) {
      victims = victims_[label.victims];
      plan.regret = label.regret;
      const Tick caught = caught_at(*worker_->kind, labels_[label.parent].move.end, label.move);
      plan.safe_through = std::min(before_tick(caught), worker_->firmly_safe_through);
      plan.moves.clear();
      for (std::uint16_t at = label.parent; at != 0; at = labels_[at].parent) {
        plan.moves.push_back(labels_[at].move);
      }
      std::ranges::reverse(plan.moves);
      return true;
    }
  }
  return false;
}

}  // namespace sidestep::dispatch
