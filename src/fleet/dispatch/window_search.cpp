#include "fleet/dispatch/window_search.hpp"

namespace sidestep::dispatch {
namespace {

constexpr std::int64_t most_regret = 1 << 20;
constexpr std::size_t most_labels = 16'000;
/// What it counts for to wait for one unit of effort.
constexpr std::int32_t price_of_waiting = 16;
/// A loss counts for so many 64ths more for each unit of the window that lies after it.
constexpr std::int32_t impatience = 6;

Parts horizon_of(const Scene& scene, const Worker& worker, int window) {
  return worker.kind->pace().after(scene.now) + window * whole;
}

/// What the moves from one state lose against the guide's cheapest way.
class Regrets {
 public:
  /// `is_done` says that the worker has no errand left.
  Regrets(const Scene& scene, const Worker& worker, Parts horizon, const Move& last, bool is_done)
      : scene_(&scene),
        worker_(&worker),
        distances_(is_done ? nullptr : worker.distances),
        distance_(is_done ? 0 : distances_->at(last.pose)),
        begin_(last.end),
        // A later loss may yet be mended. Past the window, only safety is planned for.
        factor_(last.end >= horizon ? 16 : 64 + static_cast<std::int32_t>((horizon - last.end) / whole) * impatience) {}

  [[nodiscard]] bool is_on_goal() const { return distances_ != nullptr && distance_ == 0; }

  /// Of a step or a turn.
  [[nodiscard]] std::int32_t of_move(Arc arc, Pose to) const {
    if (distances_ == nullptr) {
      return arc == turning ? 1 : 2;
    }
    const std::int64_t loss = std::int64_t{distances_->prices().of(arc)} + distances_->at(to) - distance_;
    return scaled(static_cast<std::int32_t>(std::clamp<std::int64_t>(loss, 0, most_regret / 64)));
  }
  /// Of a wait that ends by the end of its unit.
  [[nodiscard]] std::int32_t of_wait(Parts end) const {
    const bool is_there = distances_ == nullptr || (distance_ == 0 && worker_->errand.aim == Errand::Aim::stay);
    return is_there ? 0
                    : scaled(static_cast<std::int32_t>(price_of_waiting * std::min(end - begin_, 16 * whole) / whole));
  }
  /// An idle worker that is made to move had best end where few pass.
  [[nodiscard]] std::int32_t of_staying(Pose pose) const {
    if (worker_->errand.aim != Errand::Aim::idle) {
      return 0;
    }
    const Node node = worker_->kind->roads().node_of(pose);
    const bool is_busy =
        node != worker_->node() && scene_->flows->into(node) > scene_->flows->into(worker_->node()) / 2;
    return is_busy ? std::int32_t{plain_price} : 0;
  }

 private:
  [[nodiscard]] std::int32_t scaled(std::int32_t loss) const { return (loss * factor_ + 63) / 64; }

  const Scene* scene_;
  const Worker* worker_;
  const Distances* distances_;
  Price distance_;
  Parts begin_;
  std::int32_t factor_;
};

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
  const Parts horizon = horizon_of(scene, worker, scene.window_of(worker));
  Move last{waiting, worker.pose, worker.free};
  bool is_done = worker.distances == nullptr;
  worker.plan.regret = 0;
  const auto take = [&](const Move& move) {
    const Regrets regrets(scene, worker, horizon, last, is_done);
    worker.plan.regret += move.arc == serving   ? 0
                          : move.arc == staying ? regrets.of_staying(move.pose)
                          : move.arc == waiting ? regrets.of_wait(move.end)
                                                : regrets.of_move(move.arc, move.pose);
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

inline std::uint64_t WindowSearch::depth_of(Parts effort) const {
  return std::min<std::uint64_t>(static_cast<std::uint64_t>(effort - start_) / whole, 63);
}

// The cheapest comes first, then the deepest, then any.
inline void WindowSearch::push(const Label& label, std::size_t index) {
  noise_ = noise_ * 6'364'136'223'846'793'005U + 1;
  std::uint64_t key = static_cast<std::uint64_t>(label.cost) << 32U | (63 - depth_of(label.move.end)) << 26U |
                      noise_ >> 54U << 16U | index;
  // The least is kept off the heap, since it is usually the next to come up.
  if (key < least_) {
    std::swap(key, least_);
  }
  if (key != UINT64_MAX) {
    heap_.push_back(key);
    std::ranges::push_heap(heap_, std::greater{});
  }
}

inline std::uint16_t WindowSearch::pop() {
  if (heap_.empty() || least_ < heap_.front()) {
    return static_cast<std::uint16_t>(std::exchange(least_, UINT64_MAX));
  }
  std::ranges::pop_heap(heap_, std::greater{});
  const std::uint64_t key = heap_.back();
  heap_.pop_back();
  return static_cast<std::uint16_t>(key);
}

inline bool WindowSearch::is_new(const Label& label, bool notes) {
  const std::uint64_t state = static_cast<std::uint64_t>(label.move.end - start_) / 1'024 * 2 + (label.is_done ? 1 : 0);
  const std::uint64_t key = ((state << 32U ^ label.move.pose) * 0x9E37'79B9'7F4A'7C15U >> 2U) + searches_;
  std::uint64_t& entry = seen_[key >> 51U];
  // One that has displaced no more workers has come up before, and so for no more.
  if (entry >> 2U == key && entry % 4 <= label.count) {
    return false;
  }
  entry = notes ? key << 2U | label.count : entry;
  return true;
}

inline void WindowSearch::offer(const Label& parent, const Move& move, std::int32_t regret) {
  if (parent.regret + regret > terms_->most || labels_.size() == most_labels) {
    return;
  }
  Label label = parent;
  label.move = move;
  label.regret += regret;
  label.cost += regret;
  label.is_done = label.is_done || move.arc == serving;
  label.has_stepped = label.has_stepped || is_step(move.arc);
  if (move.arc == staying || is_new(label, false)) {
    push(label, labels_.size());
    labels_.push_back(label);
  }
}

void WindowSearch::expand(std::uint16_t index) {
  Label label = labels_[index];
  const Kind& kind = *worker_->kind;
  const Roads& roads = kind.roads();
  const auto [arc, pose, end] = label.move;
  const Pose turned_from = arc == turning ? labels_[label.parent].move.pose : none;
  label.parent = index;
  label.is_tested = false;
  const Regrets regrets(*scene_, *worker_, horizon_, label.move, label.is_done);
  if (regrets.is_on_goal() && worker_->errand.aim == Errand::Aim::serve && worker_->is_near &&
      (is_step(arc) || index == 0)) {
    const Tick rests_from = label.has_stepped ? kind.pace().tick_paying(end) : worker_->rests_from;
    offer(label, {serving, pose, std::max(kind.pace().after(worker_->served_at(rests_from, scene_->now + 1)), end)}, 0);
    if (index == 0 && worker_->errand.dwell > 0 && !terms_->is_desperate) {
      return;
    }
  }
  // One that cannot last for the window may end its plan sooner.
  if (end >= horizon_ || (terms_->is_desperate && kind.pace().tick_of(horizon_) > terms_->safe_through + 1)) {
    offer(label, {staying, pose, never}, regrets.of_staying(pose));
  }
  if (end >= horizon_ && (scene_->reservations->is_table() || depth_of(end) > Scene::lookahead)) {
    return;
  }
  if (const Parts unit_end = (end / whole + 1) * whole; kind.agent().wait) {
    offer(label, {waiting, pose, unit_end}, regrets.of_wait(unit_end));
  }
  const bool may_leave = terms_->is_desperate || (worker_->is_near && !label.is_done);
  roads.for_each_move(pose, [&, from = roads.node_of(pose), begin = end](Arc next, Pose to) {
    if (next == turning ? to != turned_from
                        : may_leave || kind.reach().component(roads.node_of(to)) == kind.reach().component(from)) {
      offer(label, {next, to, std::min(begin + roads.effort(next), never / 2)}, regrets.of_move(next, to));
    }
  });
}

inline bool WindowSearch::may_displace(Label& label, const Meeting& meeting) {
  if (meeting.is_firm || meeting.tick <= scene_->kept_through[meeting.other]) {
    return false;
  }
  for (std::size_t i = 0; i < label.count; ++i) {
    if (victims_[label.victims].meetings[i].other == meeting.other) {
      return true;
    }
  }
  if (label.count == terms_->victims) {
    return false;
  }
  Victims victims = victims_[label.victims];
  victims.meetings[victims.count++] = meeting;
  label.victims = static_cast<std::uint16_t>(victims_.size());
  ++label.count;
  victims_.push_back(victims);
  const std::int64_t left = std::max<Parts>(horizon_ - label.move.end, 0) / whole;
  const std::int64_t cost =
      terms_->push * scene_->workers[meeting.other].weight / worker_->weight + terms_->hurry * left;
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
  horizon_ = horizon_of(scene, *worker_, std::max(terms.window, scene.window_of(*worker_)));
  ++searches_;
  labels_.assign(1, {.move = {waiting, worker_->pose, worker_->free}, .is_done = worker_->distances == nullptr});
  victims_.resize(1);
  heap_.clear();
  least_ = UINT64_MAX;
  start_ = worker_->free;
  for (expand(0); least_ != UINT64_MAX || !heap_.empty();) {
    const std::uint16_t index = pop();
    Label& label = labels_[index];
    const bool is_last = label.move.arc == staying;
    // A move is tested only when it comes up, which most never do.
    if (const std::int32_t cost = label.cost; !std::exchange(label.is_tested, true)) {
      if ((!is_last && !is_new(label, false)) || !passes(label)) {
        continue;
      }
      if (label.cost != cost) {
        push(label, index);
        continue;
      }
    }
    if (!is_last) {
      if (is_new(label, true)) {
        expand(index);
      }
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
